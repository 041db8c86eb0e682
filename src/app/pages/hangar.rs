//! The hangar: each aircraft, turning beside its figures.

use std::sync::Arc;

use glam::{Vec2, vec2};

use super::{App, Item, Page, Sheet};
use crate::assets::document::plain;
use crate::assets::{AircraftType, Airframe};
use crate::gui::canvas::{AMBER, Align, Canvas, DIM, WHITE};
use crate::gui::menu::Side;
use crate::gui::words::figure;
use crate::lab::envelope::Envelope;

pub(super) const WIDTH: f32 = 360.0;
const ROW: f32 = 25.0;

pub(super) fn figures_of(shown: AircraftType, app: &App) -> Side {
    let (spec, words) = (&app.content().airframe(shown).spec, &app.words);
    let flown = app.library.envelope(shown, &*app.folders.storage);
    let measured = |name, most: f32, value: fn(&Envelope) -> f32, text: &dyn Fn(f32) -> String| {
        (words.say(name), flown.map_or(0.0, value) / most, flown.map_or("…".to_owned(), |it| text(value(it))))
    };
    let (speed, turn) = (|it| figure(words.speed(it)), |it: f32| format!("{it:.0}°/s"));
    let (guns, bombs) = (spec.guns.muzzles.len(), spec.bombs.racks.len());
    let (stall, _, stall_speed) = measured("hangar.stall", 1.0, |it| it.stall_mps, &speed);
    let rows = [
        measured("hangar.speed", 145.0, |it| it.top_speed_mps, &speed),
        measured("hangar.climb", 23.0, |it| it.climb_mps, &|it| figure(words.height(it)) + "/s"),
        measured("hangar.turn", 48.0, |it| it.turn_deg_s, &turn),
        measured("hangar.roll", 170.0, |it| it.roll_deg_s, &turn),
        // A longer bar is better, in this row as in the rest.
        (stall, flown.map_or(0.0, |it| 19.0 / it.stall_mps), stall_speed),
        (
            words.say("hangar.guns"),
            guns as f32 * spec.guns.damage * spec.guns.rounds_per_s / 50.0,
            format!("{guns} / {}", spec.guns.rounds),
        ),
        (
            words.say("hangar.bombs"),
            bombs as f32 * spec.bombs.mass_kg / 500.0,
            format!("{bombs} × {} kg", spec.bombs.mass_kg),
        ),
        (words.say("hangar.strength"), spec.body.toughness / 32.0, spec.body.toughness.to_string()),
    ];
    let size = vec2(WIDTH, ROW * rows.len() as f32);
    let draw = move |canvas: &mut Canvas, corner: Vec2| {
        for (row, (name, level, text)) in rows.iter().enumerate() {
            let at = corner + Vec2::Y * ROW * (row as f32 + 0.5);
            canvas.fitted(at, Align::Left, 16.0, 118.0, DIM, name);
            canvas.bar(at + Vec2::X * 124.0, vec2(135.0, 7.0), *level, AMBER);
            canvas.print(
                at + Vec2::X * WIDTH,
                Align::Right,
                16.0,
                WHITE,
                if text.starts_with("0 ×") { "–" } else { text },
            );
        }
    };
    Side { size, draw: Box::new(draw) }
}

impl App {
    pub(super) fn open_hangar(&mut self) {
        self.menus.open(Page::Hangar);
    }

    pub(super) fn hangar_page(&self, shown: AircraftType) -> Sheet {
        let (words, spec) = (&self.words, &self.content().airframe(shown).spec);
        let item = |frame: &Arc<Airframe>| {
            let (kind, spec) = (frame.kind, &frame.spec);
            let item = Item::button(spec.name.clone(), move |app| app.start_instant_action(Some(kind)));
            item.showing(words.money(spec.price))
                .noted(words.if_any(&format!("hangar.{}", plain(&spec.stem))).unwrap_or_default())
        };
        let items = self.content().airframes.iter().map(item).chain([self.back_button()]).collect();
        let body = Some(figures_of(shown, self));
        Sheet {
            intro: words.say("hangar.intro"),
            body,
            aside: true,
            ..Sheet::new(spec.name.clone(), WIDTH + 48.0, items)
        }
    }
}
