//! Roads between the villages, found by the easiest way over the land, with their bridges and cars.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{IVec2, Vec2, Vec3, ivec2, vec3};
use rand::RngExt;

use super::Site;
use super::props::Habit;
use crate::assets::Colour;
use crate::math::heading_of;
use crate::sim::Target;
use crate::terrain::{TILE_M, TILES, Terrain, all_tiles, corner_position, index_of, tile_at};

/// Between the points of a road, and the length of a bridge's span.
const STEP_M: f32 = 32.0;
const HALF_WIDTH_M: f32 = 4.5;
const DECK_M: f32 = 4.0;
const TARMAC: Vec3 = vec3(0.74, 0.69, 0.58);
const CARS: usize = 400;
const STEPS: [IVec2; 8] =
    [ivec2(1, 0), ivec2(0, 1), ivec2(-1, 0), ivec2(0, -1), ivec2(1, 1), ivec2(-1, 1), ivec2(1, -1), ivec2(-1, -1)];

#[derive(Debug)]
pub struct Road {
    /// At least two, evenly spaced.
    pub points: Vec<Vec2>,
}

impl Road {
    fn length(&self) -> f32 {
        (self.points.len() - 1) as f32 * STEP_M
    }

    /// Place, heading and least height of a car that has driven `distance` there and back, keeping right.
    pub(super) fn traffic_at(&self, distance: f64) -> (Vec2, f32, Option<f32>) {
        let round_trip = (distance % f64::from(2.0 * self.length())) as f32;
        let steps = round_trip.min(2.0 * self.length() - round_trip) / STEP_M;
        let index = (steps as usize).min(self.points.len() - 2);
        let (from, to) = (self.points[index], self.points[index + 1]);
        let along = (to - from) * if round_trip < self.length() { 1.0 } else { -1.0 };
        (from.lerp(to, steps - index as f32) - along.perp() * (2.0 / STEP_M), heading_of(along), Some(DECK_M))
    }
}

impl Site<'_> {
    /// Each village is joined to the nearest that is joined already, and that reaches them all.
    pub(super) fn lay_roads(&mut self, targets: &[Target]) {
        let terrain = &self.land.terrain;
        let mut tolls: Vec<f32> = all_tiles().map(|corner| toll(terrain, corner, targets)).collect();
        let mut waiting: Vec<Vec2> = self.scenery.villages.iter().map(|village| village.place).collect();
        let mut joined: Vec<Vec2> = waiting.pop().into_iter().collect();
        loop {
            let pairs = (0..waiting.len()).flat_map(|new| joined.iter().map(move |&old| (new, old)));
            let Some((new, old)) = pairs.min_by_key(|&(new, old)| waiting[new].distance(old) as u32) else { break };
            let new = waiting.swap_remove(new);
            joined.push(new);
            let way = easiest_way(terrain, &tolls, tile_at(old + TILE_M / 2.0), tile_at(new + TILE_M / 2.0));
            // Later roads keep off this one, or two would lie side by side.
            way.iter().for_each(|&corner| tolls[index_of(corner)] += 2.0);
            let points = evenly_spaced(&(0..3).fold(way.into_iter().map(corner_position).collect(), rounded));
            if points.len() > 2 {
                self.pave(&points);
                self.scenery.roads.push(Road { points });
            }
        }
        self.send_cars();
    }

    fn pave(&mut self, points: &[Vec2]) {
        let side = |index: usize| {
            (points[(index + 1).min(points.len() - 1)] - points[index.saturating_sub(1)]).normalize_or_zero().perp()
                * HALF_WIDTH_M
        };
        for (index, pair) in points.windows(2).enumerate() {
            let (from, to, middle) = (pair[0], pair[1], pair[0].midpoint(pair[1]));
            if self.land.terrain.height(from).min(self.land.terrain.height(to)) < DECK_M - 1.5 {
                self.put("bridge_span", middle, heading_of(to - from), Vec3::ONE, Habit::Raised(DECK_M));
            } else {
                let outline = [from - side(index), to - side(index + 1), to + side(index + 1), from + side(index)];
                self.scenery.markings.add(self.land, &outline, TARMAC, 2.0 * HALF_WIDTH_M);
            }
            [from, middle].into_iter().for_each(|at| self.scenery.woods.clear(at, HALF_WIDTH_M + 2.0));
        }
    }

    fn send_cars(&mut self) {
        let total: f32 = self.scenery.roads.iter().map(Road::length).sum();
        for road in 0..self.scenery.roads.len() {
            let (length, first) = (self.scenery.roads[road].length(), self.scenery.roads[road].points[0]);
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

/// What passing a tile corner costs, in tile lengths.
fn toll(terrain: &Terrain, corner: IVec2, targets: &[Target]) -> f32 {
    let at = corner_position(corner);
    let in_the_way = terrain.airfields().iter().any(|field| field.distance_from(at) < 1.2 * TILE_M)
        || targets.iter().any(|target| target.position.truncate().distance(at) < TILE_M);
    let height = terrain.corner_height(corner);
    200.0 * f32::from(in_the_way) + 9.0 * f32::from(height < 0.0) + 1.5 * f32::from(height < 8.0)
}

/// Dijkstra's search over tile corners, shy of slopes.
fn easiest_way(terrain: &Terrain, tolls: &[f32], from: IVec2, to: IVec2) -> Vec<IVec2> {
    let mut reached_from: Vec<Option<IVec2>> = vec![None; tolls.len()];
    let mut frontier = BinaryHeap::from([Reverse((0, to.to_array(), to.to_array()))]);
    while let Some(Reverse((cost, corner, before))) = frontier.pop().filter(|_| reached_from[index_of(from)].is_none())
    {
        let corner = IVec2::from(corner);
        if reached_from[index_of(corner)].is_none() {
            reached_from[index_of(corner)] = Some(before.into());
            let on_map = |next: &IVec2| next.min_element() >= 0 && next.max_element() < TILES;
            for next in STEPS
                .map(|step| corner + step)
                .into_iter()
                .filter(on_map)
                .filter(|&it| reached_from[index_of(it)].is_none())
            {
                let length = (next - corner).as_vec2().length();
                let slope =
                    (terrain.corner_height(next).max(0.0) - terrain.corner_height(corner).max(0.0)) / (length * TILE_M);
                let step_cost = 100.0 * length * (1.0 + 220.0 * slope * slope + tolls[index_of(next)]);
                frontier.push(Reverse((cost + step_cost as u32, next.to_array(), corner.to_array())));
            }
        }
    }
    std::iter::successors(Some(from), |&corner| reached_from[index_of(corner)].filter(|_| corner != to)).collect()
}

/// Cuts every corner, and keeps the ends.
fn rounded(points: Vec<Vec2>, _pass: i32) -> Vec<Vec2> {
    let cuts = points.windows(2).flat_map(|pair| [pair[0].lerp(pair[1], 0.25), pair[0].lerp(pair[1], 0.75)]);
    points.first().copied().into_iter().chain(cuts).chain(points.last().copied()).collect()
}

fn evenly_spaced(points: &[Vec2]) -> Vec<Vec2> {
    let (mut spaced, mut to_next) = (Vec::new(), 0.0);
    for pair in points.windows(2) {
        let length = pair[0].distance(pair[1]);
        while to_next < length {
            spaced.push(pair[0].lerp(pair[1], to_next / length));
            to_next += STEP_M;
        }
        to_next -= length;
    }
    spaced
}
