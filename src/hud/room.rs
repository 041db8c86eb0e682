//! Where in the picture a label can go without hiding anything.

use glam::{Vec2, vec2};

use crate::gui::labels::Labels;

/// How far down the radar reaches, and how far in from the right.
const RADAR: Vec2 = vec2(170.0, 180.0);
const STATUS_WIDTH: f32 = 520.0;
const CARD: Vec2 = vec2(195.0, 140.0);

pub struct Room {
    size: Vec2,
    status_height: f32,
    pub taken: Labels,
}

impl Room {
    /// `size` ends at the panel, if there is one; `height` is that of the whole picture.
    pub fn new(size: Vec2, height: f32, status_height: f32) -> Self {
        let taken = vec![
            (vec2(size.x, status_height) / 2.0, vec2(STATUS_WIDTH, status_height)),
            (vec2(size.x - RADAR.x / 2.0, RADAR.y / 2.0), RADAR),
            (vec2(CARD.x / 2.0, height - CARD.y / 2.0), CARD),
            (vec2(size.x, height) - CARD / 2.0, CARD),
        ];
        Self { size, status_height, taken: Labels(taken) }
    }

    pub fn below_the_status(&self, at: Vec2) -> Vec2 {
        let least_y = match self.size.x {
            width if at.x > width - RADAR.x => RADAR.y,
            width if (at.x - width / 2.0).abs() < STATUS_WIDTH / 2.0 => self.status_height,
            _ => 0.0,
        };
        at.with_y(at.y.max(least_y + 14.0))
    }

    /// Takes a place for something of this `size`, `gap` from `at`: on that `side`, or where it hides the least.
    pub fn find(&mut self, at: Vec2, gap: f32, side: Vec2, size: Vec2) -> Vec2 {
        let inside = |middle: Vec2| middle.min(self.size - size / 2.0).max(size / 2.0);
        let places = [side, -side, side.perp(), -side.perp()].map(|way| inside(at + way * (size / 2.0 + gap)));
        self.taken.reserve(at, Vec2::splat(2.0 * gap - 1.0));
        let last_resort = inside(self.below_the_status(places[0]));
        let best = places
            .into_iter()
            .chain([last_resort])
            .min_by_key(|&it| self.taken.hidden_by(it, size) as u32)
            .unwrap_or(at);
        self.taken.reserve(best, size);
        best
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_never_lies_on_its_target_nor_on_a_sight_beside_it() {
        let (picture, size) = (vec2(1280.0, 720.0), vec2(130.0, 24.0));
        let covers = |middle: Vec2, at: Vec2| (middle - at).abs().cmplt(size / 2.0 + 8.0).all();
        for (step, at) in (0..700).map(|it| (it, vec2(200.0 + (it * 37 % 880) as f32, 20.0 + (it * 53 % 680) as f32))) {
            let (mut room, sight) = (Room::new(picture, picture.y, 110.0), at + Vec2::from_angle(step as f32) * 30.0);
            room.taken.reserve(sight, Vec2::splat(32.0));
            let middle = room.find(at, 18.0, Vec2::NEG_Y, size);
            assert!(!covers(middle, at) && (!(130.0..540.0).contains(&at.y) || !covers(middle, sight)), "{at}");
            assert!(middle.cmpge(size / 2.0).all() && middle.cmple(picture - size / 2.0).all());
        }
    }
}
