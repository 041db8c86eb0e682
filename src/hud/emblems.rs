//! How camps and quarries are told apart: by colour, shape and name.

use glam::{Vec2, Vec3, Vec4, vec2};

use crate::gui::canvas::{Canvas, INK, faded};
use crate::gui::words::Words;
use crate::raster::Outline;
use crate::sim::{Camp, Quarry, Situation};
use crate::view::Snapshot;

pub fn camp_ink(camp: Camp) -> Vec4 {
    crate::scene::camp_colour(camp).lerp(Vec3::ONE, 0.12).extend(1.0)
}

/// Each camp has a shape as well as a colour: disc, diamond, square and cross.
pub fn draw_emblem(canvas: &mut Canvas, camp: Camp, centre: Vec2, radius: f32, opacity: f32) {
    for (radius, colour) in [(radius + 1.0, faded(INK, opacity)), (radius, faded(camp_ink(camp), opacity))] {
        match camp {
            Camp::Rditvu => canvas.disc(centre, radius, colour),
            Camp::LowWanana => {
                let square =
                    Outline::panel(centre * canvas.scale, Vec2::splat(0.85 * radius * canvas.scale), 0.0, colour);
                canvas.outline(Outline { axes: glam::Mat2::from_angle(std::f32::consts::FRAC_PI_4), ..square });
            }
            Camp::SierraFreedom => canvas.panel(centre, Vec2::splat(1.75 * radius), 0.0, colour),
            Camp::Almouchy => {
                for size in [vec2(2.2, 0.9), vec2(0.9, 2.2)] {
                    canvas.panel(centre, size * radius, 0.0, colour);
                }
            }
        }
    }
}

/// Names an ace or an aircraft's type, or a target's kind.
pub fn name_of(words: &Words, snapshot: &Snapshot, quarry: Quarry) -> String {
    match quarry {
        Quarry::Aircraft(id) if snapshot.aircraft(id).kit.livery > 0 && snapshot.board.name_of(id).is_some() => {
            snapshot.pilot_name(id)
        }
        _ => kind_of(words, snapshot, quarry),
    }
}

/// Unlike an ace's name, this can follow "a" or "the".
pub fn kind_of(words: &Words, snapshot: &Snapshot, quarry: Quarry) -> String {
    match quarry {
        Quarry::Aircraft(id) => snapshot.aircraft(id).frame.spec.name.clone(),
        Quarry::Target(id) => words.of("target", snapshot.target(id).kind.name()),
    }
}
