//! The roads' tarmac, bridges and cars.

use glam::{Vec2, Vec3, vec3};
use rand::RngExt;

use super::markings::Finish;
use super::{Habit, Site};
use crate::assets::Colour;
use crate::math::{heading_of, square};
use crate::sim::Road;

const TARMAC: Vec3 = vec3(0.74, 0.69, 0.58);
const CARS: usize = 400;

fn length_of(road: &Road) -> f32 {
    (road.points.len() - 1) as f32 * Road::STEP_M
}

/// Place, heading and least height of a car that has driven `distance` there and back, keeping right.
pub(super) fn traffic_at(road: &Road, distance: f64) -> (Vec2, f32, Option<f32>) {
    let length = length_of(road);
    let round_trip = (distance % f64::from(2.0 * length)) as f32;
    let steps = round_trip.min(2.0 * length - round_trip) / Road::STEP_M;
    let index = (steps as usize).min(road.points.len() - 2);
    let (from, to) = (road.points[index], road.points[index + 1]);
    let along = (to - from) * if round_trip < length { 1.0 } else { -1.0 };
    (from.lerp(to, steps - index as f32) - along.perp() * (2.0 / Road::STEP_M), heading_of(along), Some(Road::DECK_M))
}

impl Site<'_> {
    /// The spans at `bridges` are targets, and are left out.
    pub(super) fn pave(&mut self, road: &Road, bridges: &[Vec2]) {
        let (points, mut last_bridge) = (&road.points, 0);
        let side = |index: usize| {
            let along = points[(index + 1).min(points.len() - 1)] - points[index.saturating_sub(1)];
            along.normalize_or_zero().perp() * Road::HALF_WIDTH_M
        };
        for (index, pair) in points.windows(2).enumerate() {
            let (from, to) = (pair[0], pair[1]);
            if bridges.iter().any(|it| it.distance(from.midpoint(to)) < Road::STEP_M) {
                continue;
            }
            if [from, to]
                .iter()
                .map(|&it| self.land.terrain.surface(it))
                .any(|it| it.water || it.height < Road::DECK_M - 1.5)
            {
                self.put(
                    "bridge_span",
                    from.midpoint(to),
                    heading_of(to - from),
                    Vec3::ONE,
                    Habit::Raised(Road::DECK_M),
                );
            } else {
                let outline = [from - side(index), to - side(index + 1), to + side(index + 1), from + side(index)];
                self.scenery.markings.add(self.land, &outline, Finish::Paving(TARMAC), 2.0 * Road::HALF_WIDTH_M);
                let is_a_ford = |it: &Vec2| it.distance_squared(from.midpoint(to)) < square(0.7 * Road::STEP_M);
                if index > last_bridge + 2 && self.brooks.iter().any(is_a_ford) {
                    self.put("parapets", from.midpoint(to), heading_of(to - from), Vec3::ONE, Habit::Still);
                    last_bridge = index;
                }
            }
        }
    }

    pub(super) fn send_cars(&mut self, roads: &[Road]) {
        let total: f32 = roads.iter().map(length_of).sum();
        for (road, (length, first)) in roads.iter().map(|it| (length_of(it), it.points[0])).enumerate() {
            // One speed for a road, so that no car drives through another.
            let (cars, speed) = ((CARS as f32 * length / total).round(), self.random.random_range(13.0..20.0));
            for car in 0..cars as usize {
                let start = 2.0 * length * (car as f32 + self.random.random_range(0.0..0.9)) / cars;
                let paint = Colour::hex([0xc8372d, 0x2d5fa8, 0xf0e6c8, 0x2c2c30, 0xe8b23a][car % 5]).0;
                self.put("car", first, 0.0, paint, Habit::Driving { road, start, speed });
            }
        }
    }
}
