//! The Hall of Shame.

use glam::{Vec2, vec2};

use super::{App, Sheet};
use crate::battle::campaign::rank_of;
use crate::formats::records::{HALL_LINES, Records};
use crate::gui::canvas::{AMBER, Align, Canvas, DIM, WHITE};
use crate::gui::menu::Side;

const HALL_ROW: f32 = 28.0;

impl App {
    pub(super) fn hall_page(&self) -> Sheet {
        let intro = self.words.say(if self.records.hall.is_empty() { "hall.empty" } else { "hall.intro" });
        let body = Some(hall(&self.records, None, 590.0)).filter(|_| !self.records.hall.is_empty());
        Sheet { intro, body, ..Sheet::new(self.words.say("main.hall"), 638.0, vec![self.back_button()]) }
    }
}

/// Draws the Hall of Shame, with the player's own line picked out. A narrow one leaves the ranks off.
pub fn hall(records: &Records, own: Option<usize>, width: f32) -> Side {
    let lines: Vec<_> = records.hall.iter().take(HALL_LINES).cloned().collect();
    let size = vec2(width, HALL_ROW * lines.len() as f32);
    let draw = move |canvas: &mut Canvas, corner: Vec2| {
        for (line, shame) in lines.iter().enumerate() {
            let (at, colour) =
                (corner + Vec2::Y * HALL_ROW * (line as f32 + 0.5), if own == Some(line) { AMBER } else { WHITE });
            canvas.print(at + Vec2::X * 22.0, Align::Right, 17.0, DIM, &(line + 1).to_string());
            canvas.fitted(at + Vec2::X * 36.0, Align::Left, 19.0, (width - 130.0).min(230.0), colour, &shame.name);
            if width > 500.0 {
                canvas.fitted(
                    at + Vec2::X * 280.0,
                    Align::Left,
                    16.0,
                    205.0,
                    DIM,
                    &canvas.words.of("rank", rank_of(shame.score) + 1),
                );
            }
            canvas.print(at + Vec2::X * width, Align::Right, 19.0, colour, &canvas.words.money(shame.score));
        }
    };
    Side { size, draw: Box::new(draw) }
}
