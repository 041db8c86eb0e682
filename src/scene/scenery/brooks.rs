//! Running water that is narrower than a tile: the river's first bends, and brooks.
//!
//! Rain is let run from every corner to the sea, by flooding the land from the coast upwards. A brook is wherever enough
//! of it has gathered, and it widens as it goes.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f32::consts::TAU;

use glam::{IVec2, Vec2, ivec2, vec2, vec3};

use super::Site;
use super::markings::Finish;
use crate::math::{direction_of, lerp, noise, unit_hash};
use crate::sim::Country;
use crate::terrain::{TILE_M, TILES, Terrain, all_tiles, corner_position, index_of};

/// A brook is cut into this many pieces between two corners.
const PIECES: usize = 9;

/// Lists the dry corners from the sea upwards, each with the one that it drains to. Water keeps off what is built.
fn drainage(terrain: &Terrain, country: &Country) -> Vec<(IVec2, IVec2)> {
    let is_built = |at: Vec2| {
        terrain.airfields().iter().any(|it| it.distance_from(at) < 1.5 * TILE_M)
            || country.villages.iter().any(|it| it.place.distance(at) < 1.5 * TILE_M)
    };
    let mut reached: Vec<bool> = all_tiles().map(|it| terrain.corner_height(it) < 0.0).collect();
    let shallows = all_tiles().filter(|&it| (-30.0..0.0).contains(&terrain.corner_height(it)));
    let (mut frontier, mut order) =
        (shallows.map(|it| Reverse((0, it.to_array()))).collect::<BinaryHeap<_>>(), Vec::new());
    while let Some(Reverse((level, corner))) = frontier.pop() {
        for next in (0..9).map(|it| IVec2::from(corner) + ivec2(it % 3, it / 3) - 1) {
            if next.min_element() >= 0
                && next.max_element() < TILES
                && !std::mem::replace(&mut reached[index_of(next)], true)
                && !is_built(corner_position(next))
            {
                // Chance makes it wander over level ground.
                let height = 10.0 * terrain.corner_height(next) + 55.0 * unit_hash(6, next.x, next.y);
                frontier.push(Reverse(((height as i32).max(level + 1), next.to_array())));
                order.push((next, corner.into()));
            }
        }
    }
    order
}

fn course_at(corner: IVec2) -> Vec2 {
    corner_position(corner) + (vec2(unit_hash(8, corner.x, corner.y), unit_hash(9, corner.x, corner.y)) - 0.5) * 110.0
}

/// Pushes a place aside by a smooth field, so that brooks which meet still meet.
fn meandering(at: Vec2) -> Vec2 {
    let sway = |along: f32| 20.0 * noise::wave(along / 260.0) + 8.0 * noise::wave(along / 147.0);
    at + vec2(sway(at.y + 0.4 * at.x), sway(at.x - 0.4 * at.y))
}

impl Site<'_> {
    pub(super) fn lay_headwater(&mut self) {
        let stretches: Vec<_> = self.land.terrain.headwater().collect();
        let course: Vec<_> = stretches.iter().map(|it| it[0]).chain(stretches.last().map(|it| it[1])).collect();
        let steps = course.windows(2).flat_map(|it| {
            (0..5)
                .map(|step| step as f32 / 5.0)
                .map(|share| (it[0].0.lerp(it[1].0, share), lerp(it[0].1, it[1].1, share)))
        });
        let steps: Vec<_> = steps.chain(course.last().copied()).collect();
        for stretch in steps.split(|it| self.land.terrain.height(it.0) > 12.0) {
            self.scenery.markings.add_strip(self.land, stretch, Finish::Water);
        }
    }

    pub(super) fn lay_brooks(&mut self, country: &Country) {
        let (terrain, brooks) = (&self.land.terrain, self.land.region().brooks);
        if brooks == 0.0 {
            return;
        }
        let (order, least) = (drainage(terrain, country), lerp(140.0, 36.0, brooks));
        let (mut gathered, mut drains_to) =
            (vec![1.0_f32; (TILES * TILES) as usize], vec![None; (TILES * TILES) as usize]);
        for &(corner, below) in order.iter().rev() {
            // Water that would have to climb out of a hollow stays there.
            if terrain.corner_height(below) < terrain.corner_height(corner) + 10.0 {
                gathered[index_of(below)] += gathered[index_of(corner)];
                drains_to[index_of(corner)] = Some(below);
            }
        }
        let mut courses = Vec::new();
        let half_width = |corner: IVec2| (0.55 * (gathered[index_of(corner)] - least).max(0.0).sqrt()).min(11.0);
        for &(corner, below) in
            order.iter().filter(|it| gathered[index_of(it.0)] > least && drains_to[index_of(it.0)].is_some())
        {
            // Each piece is a curve from the middle of one step to the middle of the next.
            let (from, bend, next) = (course_at(corner), course_at(below), drains_to[index_of(below)]);
            let river = terrain
                .nature
                .headwater
                .iter()
                .copied()
                .filter(|it| it.distance(bend) < 1.6 * TILE_M)
                .min_by_key(|it| it.distance(bend) as u32);
            let is_a_tarn = next.is_none() && terrain.corner_height(below) > 0.0;
            let to = next.map_or(if is_a_tarn { bend } else { river.unwrap_or(bend + 0.6 * (bend - from)) }, |it| {
                bend.midpoint(course_at(it))
            });
            let widths = (
                half_width(corner),
                half_width(if next.is_some() { below } else { corner }).min(half_width(corner) + 2.0),
            );
            let point = |piece: usize| {
                // Pieces overlap, since their ends are not cut at quite the same angle.
                let share = lerp(-0.025, 1.025, piece as f32 / PIECES as f32);
                (
                    meandering(from.midpoint(bend).lerp(bend, share).lerp(bend.lerp(to, share), share)),
                    lerp(widths.0, widths.1, share),
                )
            };
            let mut points: Vec<_> = (0..=PIECES).map(point).collect();
            points.truncate(points.iter().position(|it| terrain.surface(it.0).water).map_or(usize::MAX, |it| it + 1));
            courses.push(points);
            if is_a_tarn {
                let rim: Vec<_> =
                    (0..14).map(|it| bend + direction_of(-it as f32 * TAU / 14.0) * vec2(34.0, 24.0)).collect();
                self.scenery.markings.add(self.land, &rim, Finish::Water, 40.0);
            }
        }
        // All the banks go first, so that none lies across the water where two brooks meet.
        let mud = Finish::Stain((self.land.region().sand.0 * vec3(0.42, 0.46, 0.3)).extend(0.38));
        for course in &courses {
            let banks: Vec<_> = course.iter().map(|&(at, half)| (at, 1.35 * half + 2.5)).collect();
            self.scenery.markings.add_strip(self.land, &banks, mud);
        }
        for course in &courses {
            self.scenery.markings.add_strip(self.land, course, Finish::Water);
            self.brooks.extend(course.iter().map(|it| it.0));
        }
    }
}
