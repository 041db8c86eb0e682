//! The Hall of Shame.

use glam::{Vec2, vec2};

use super::{App, Sheet};
use crate::battle::campaign::rank_of;
use crate::battle::war::career::rank_for;
use crate::formats::records::{HALL_LINES, Shame};
use crate::gui::canvas::{AMBER, Align, Canvas, DIM, WHITE};
use crate::gui::menu::Side;

const HALL_ROW: f32 = 28.0;

impl App {
    pub(super) fn hall_page(&self) -> Sheet {
        let (campaigns, careers) = (&self.records.hall, &self.records.careers);
        let intro = self.words.say(match (campaigns.is_empty(), careers.is_empty()) {
            (true, true) => "hall.empty",
            (false, true) => "hall.intro",
            (true, false) => "hall.careers",
            (false, false) => "hall.both",
        });
        let (body, side) = match (campaigns.is_empty(), careers.is_empty()) {
            (true, true) => (None, None),
            (_, true) => (Some(hall(campaigns, rank_of, None, 590.0)), None),
            (none, false) => {
                (Some(hall(careers, rank_for, None, 590.0)), (!none).then(|| hall(campaigns, rank_of, None, 270.0)))
            }
        };
        Sheet { intro, body, side, ..Sheet::new(self.words.say("main.hall"), 638.0, vec![self.back_button()]) }
    }
}

/// Draws the Hall of Shame, with the player's own line picked out. A narrow one leaves the ranks off.
pub fn hall(lines: &[Shame], rank_of: fn(i32) -> usize, own: Option<usize>, width: f32) -> Side {
    let lines: Vec<_> = lines.iter().take(HALL_LINES).cloned().collect();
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
