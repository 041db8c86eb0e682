//! Keeps labels off each other, and off what matters.

use glam::{Vec2, vec2};

/// The middle and the size of each box that is taken.
#[derive(Default)]
pub struct Labels(pub Vec<(Vec2, Vec2)>);

impl Labels {
    /// Keeps a box, given by its middle and its size, free of labels.
    pub fn reserve(&mut self, centre: Vec2, size: Vec2) {
        self.0.push((centre, size));
    }

    /// The area of what is taken that a box would cover.
    pub fn hidden_by(&self, centre: Vec2, size: Vec2) -> f32 {
        let overlap = |&(other, extent): &(Vec2, Vec2)| {
            ((size + extent) / 2.0 - (centre - other).abs()).min(size).min(extent).max(Vec2::ZERO).element_product()
        };
        self.0.iter().map(overlap).sum()
    }

    /// The middle of a free place for a label beside `at`, if there is one.
    pub fn place(&mut self, at: Vec2, size: Vec2) -> Option<Vec2> {
        let steps =
            [[0.0, 1.0], [0.0, -1.0], [1.0, 0.0], [-1.0, 0.0], [1.0, 1.0], [-1.0, 1.0], [1.0, -1.0], [-1.0, -1.0]];
        let is_free = |centre: &Vec2| self.hidden_by(*centre, size) == 0.0;
        let centre =
            steps.map(|step| at + Vec2::from(step) * (size / 2.0 + vec2(10.0, 8.0))).into_iter().find(is_free)?;
        self.reserve(centre, size);
        Some(centre)
    }
}
