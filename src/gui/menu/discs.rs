//! Solid discs, each on a spring from its home, that drift and knock into each other.
//!
//! A spring's swing is worked out exactly and a knock only exchanges momentum, so no energy is ever gained
//! or lost. The step is fixed, so the frame rate makes no difference.

use glam::{DVec2, Vec2};

const STEP_S: f64 = 1.0 / 240.0;
/// The discs swing at this many radians a second. Each disc's differs a little, or they would all swing in time.
const SWING: f64 = 0.9;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Disc {
    pub home: Vec2,
    pub radius: f32,
    offset: DVec2,
    velocity: DVec2,
    swing: f64,
}

#[derive(Debug)]
pub struct Discs {
    pub all: Vec<Disc>,
    owed_s: f64,
}

impl Disc {
    pub fn centre(&self) -> Vec2 {
        self.home + self.offset.as_vec2()
    }

    fn mass(&self) -> f64 {
        f64::from(self.radius * self.radius)
    }
}

impl Discs {
    /// Each has a home and a radius, and sets off at `speed`.
    pub fn new(homes: impl Iterator<Item = (Vec2, f32)>, speed: f64) -> Self {
        let disc = |(number, (home, radius)): (usize, _)| {
            let velocity = DVec2::from_angle(2.4 * number as f64) * speed;
            Disc { home, radius, offset: DVec2::ZERO, velocity, swing: SWING * (1.0 + 0.07 * (number * 4 % 9) as f64) }
        };
        Self { all: homes.enumerate().map(disc).collect(), owed_s: 0.0 }
    }

    /// Returns the speed of the hardest knock, or 0.
    pub fn advance(&mut self, seconds: f64) -> f32 {
        self.owed_s += seconds;
        let steps = (self.owed_s / STEP_S + 1e-6).floor();
        self.owed_s -= steps * STEP_S;
        (0..steps as u32).map(|_| self.step()).fold(0.0, f64::max) as f32
    }

    fn step(&mut self) -> f64 {
        for disc in &mut self.all {
            let (sine, cosine) = (disc.swing * STEP_S).sin_cos();
            (disc.offset, disc.velocity) = (
                disc.offset * cosine + disc.velocity * (sine / disc.swing),
                disc.velocity * cosine - disc.offset * (sine * disc.swing),
            );
        }
        let mut hardest = 0.0_f64;
        for last in 1..self.all.len() {
            let (others, rest) = self.all.split_at_mut(last);
            hardest = others.iter_mut().map(|other| knock(other, &mut rest[0])).fold(hardest, f64::max);
        }
        hardest
    }
}

/// Returns the speed at which they met, or 0.
fn knock(one: &mut Disc, other: &mut Disc) -> f64 {
    let (normal, apart) = ((other.home - one.home).as_dvec2() + other.offset - one.offset).normalize_and_length();
    let closing = (one.velocity - other.velocity).dot(normal);
    if apart > f64::from(one.radius + other.radius) || closing <= 0.0 {
        return 0.0;
    }
    let impulse = normal * 2.0 * closing / (1.0 / one.mass() + 1.0 / other.mass());
    one.velocity -= impulse / one.mass();
    other.velocity += impulse / other.mass();
    closing
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gui::menu::Ring;

    fn energy(discs: &Discs) -> f64 {
        discs
            .all
            .iter()
            .map(|it| it.mass() * (it.velocity.length_squared() + it.swing.powi(2) * it.offset.length_squared()) / 2.0)
            .sum()
    }

    #[test]
    fn discs_keep_their_energy_never_overlap_and_always_cover_their_homes() {
        let mut discs = Ring::new(12).discs;
        let (before, mut knocks) = (energy(&discs), 0);
        for _ in 0..60 * 1800 {
            knocks += usize::from(discs.advance(1.0 / 60.0) > 0.0);
            for (index, one) in discs.all.iter().enumerate() {
                assert!(one.centre().distance(one.home) < 0.8 * one.radius);
                assert!(
                    discs.all[..index]
                        .iter()
                        .all(|other| one.centre().distance(other.centre()) > one.radius + other.radius - 0.5)
                );
            }
        }
        assert!((energy(&discs) / before - 1.0).abs() < 1e-9 && knocks > 900, "{knocks} knocks");
    }

    #[test]
    fn discs_go_the_same_way_at_any_frame_rate() {
        let ends = [24, 60, 144, 1000].map(|rate| {
            let mut discs = Ring::new(10).discs;
            for _ in 0..30 * rate {
                _ = discs.advance(1.0 / f64::from(rate));
            }
            discs.all
        });
        assert!(ends.iter().all(|it| *it == ends[0]));
    }
}
