//! Roads between the villages, found by the easiest way over the land.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{IVec2, Vec2, ivec2};
use serde::Serialize;

use super::Plan;
use crate::math::rounded;
use crate::sim::Target;
use crate::terrain::{Clearings, TILE_M, TILES, Terrain, all_tiles, corner_position, index_of, tile_at};

const STEPS: [IVec2; 8] =
    [ivec2(1, 0), ivec2(0, 1), ivec2(-1, 0), ivec2(0, -1), ivec2(1, 1), ivec2(-1, 1), ivec2(1, -1), ivec2(-1, -1)];

#[derive(Debug, Serialize)]
pub struct Road {
    /// There are at least two points, evenly spaced.
    pub points: Vec<Vec2>,
}

impl Road {
    /// The points are this far apart.
    pub const STEP_M: f32 = 32.0;
    pub const HALF_WIDTH_M: f32 = 4.5;
    /// Over water it is this high.
    pub const DECK_M: f32 = 4.0;

    pub fn clear_way(&self, taken: &mut Clearings) {
        let places = self.points.windows(2).flat_map(|pair| [pair[0], pair[0].midpoint(pair[1])]);
        for at in places {
            taken.clear(at, Self::HALF_WIDTH_M + 2.0);
        }
    }
}

impl Plan<'_> {
    /// Each village is joined to the nearest that is joined already, and that reaches them all.
    pub(super) fn lay_roads(&mut self) {
        let mut tolls = self.tolls();
        let mut waiting: Vec<Vec2> = self.country.villages.iter().map(|village| village.place).collect();
        let mut joined: Vec<Vec2> = waiting.pop().into_iter().collect();
        loop {
            let pairs = (0..waiting.len()).flat_map(|new| joined.iter().map(move |&old| (new, old)));
            let Some((new, old)) = pairs.min_by_key(|&(new, old)| waiting[new].distance(old) as u32) else { break };
            let new = waiting.swap_remove(new);
            joined.push(new);
            self.lay_road(&mut tolls, old, new);
        }
    }

    pub(super) fn tolls(&self) -> Vec<f32> {
        let industry: Vec<&Target> = self.buildings.iter().filter(|it| it.kind.is_industry()).collect();
        all_tiles().map(|corner| toll(self.terrain, corner, &industry)).collect()
    }

    /// Returns the whole way.
    pub(super) fn lay_road(&mut self, tolls: &mut [f32], from: Vec2, to: Vec2) -> Vec<Vec2> {
        let way = easiest_way(self.terrain, tolls, tile_at(from + TILE_M / 2.0), tile_at(to + TILE_M / 2.0));
        // Later roads keep off this one, or two would lie side by side.
        for &corner in way.iter() {
            tolls[index_of(corner)] += 2.0;
        }
        let points = evenly_spaced(
            &(0..3).fold(way.into_iter().map(corner_position).collect(), |it: Vec<Vec2>, _| rounded(&it, Vec2::lerp)),
        );
        // With little land, a village may be beside an airfield, and the only way to it across the runway.
        let is_on_an_airfield =
            |at: &Vec2| self.terrain.airfields().iter().any(|it| it.distance_from(*at) < Road::STEP_M);
        for stretch in points.split(is_on_an_airfield).filter(|it| it.len() > 2) {
            let road = Road { points: stretch.to_vec() };
            road.clear_way(&mut self.taken);
            self.country.roads.push(road);
        }
        points
    }
}

/// What passing a tile corner costs, in tile lengths.
fn toll(terrain: &Terrain, corner: IVec2, targets: &[&Target]) -> f32 {
    let at = corner_position(corner);
    let in_the_way = terrain.airfields().iter().any(|field| field.distance_from(at) < 1.2 * TILE_M)
        || targets.iter().any(|target| target.place().distance_squared(at) < TILE_M * TILE_M);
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

fn evenly_spaced(points: &[Vec2]) -> Vec<Vec2> {
    let (mut spaced, mut to_next) = (Vec::new(), 0.0);
    for pair in points.windows(2) {
        let length = pair[0].distance(pair[1]);
        while to_next < length {
            spaced.push(pair[0].lerp(pair[1], to_next / length));
            to_next += Road::STEP_M;
        }
        to_next -= length;
    }
    spaced
}
