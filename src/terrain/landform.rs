//! The height of a seed's land at any place, before airfields are cut into it.
//!
//! Plains carry whatever a country's [`Shape`] asks for: hills, mesas, one range along a side, and massifs. The massifs
//! stand in the cells of a Voronoi diagram, whose borders are valleys or straits. A river is then cut from the foot of
//! the range to the opposite coast, and last the land is lowered into the sea.

use std::f32::consts::TAU;

use glam::{IVec2, Vec2, ivec2, vec2};
use rand::RngExt;

use super::{HALF_MAP_M, metres_of};
use crate::assets::Shape;
use crate::math::{Random, direction_of, distance_to_segment, lerp, noise, ramp, smoothstep, square, trig, unit_hash};

const MASSIFS_APART_M: f32 = 7400.0;
/// The river narrows to its spring over this many of its bends.
const HEADWATER_BENDS: usize = 12;

pub(super) struct Landform<'a> {
    pub seed: u32,
    shape: &'a Shape,
    /// The direction from the middle of the map towards the mountains.
    inland: Vec2,
    /// The river runs from the spring to the sea.
    river: Vec<Vec2>,
    /// These two are from -1 to 1, and 0 as a rule.
    hilly: f32,
    smooth: f32,
}

/// Where a place is among the massifs.
struct Massif {
    from_border_m: f32,
    from_summit_m: f32,
    /// It is from 0 to 1, and the same all over one massif.
    luck: f32,
}

impl<'a> Landform<'a> {
    pub fn new(shape: &'a Shape, [hilly, smooth]: [f32; 2], random: &mut Random) -> Self {
        let seed = random.random::<u32>() >> 1;
        let inland = direction_of(random.random_range(0.0..TAU));
        let (phase, offset) = (random.random_range(0.0..TAU), random.random_range(-900.0..900.0));
        let river = (0..if shape.has_river { 80 } else { 0 })
            .map(|bend| {
                let down = bend as f32 * 330.0;
                let meander =
                    750.0 * trig::sin(down / 900.0 + phase) + 1500.0 * noise::smooth(seed, vec2(down / 6000.0, 0.5));
                inland * (6500.0 - down) + inland.perp() * (offset + meander)
            })
            .collect();
        Self { seed, shape, inland, river, hilly, smooth }
    }

    pub fn headwater(&self) -> Vec<Vec2> {
        self.river.iter().take(HEADWATER_BENDS).copied().collect()
    }

    fn noise(&self, layer: u32, at: Vec2, size: f32, octaves: u32) -> f32 {
        noise::layered(self.seed + layer * 1009, at / size, octaves)
    }

    pub fn height(&self, at: Vec2) -> f32 {
        let (shape, bent) = (self.shape, at + 700.0 * vec2(self.noise(1, at, 3500.0, 2), self.noise(2, at, 3500.0, 2)));
        let plain = 45.0 + 45.0 * self.noise(3, at, 4200.0, 3);
        let hilliness = smoothstep(
            -0.12,
            0.3,
            self.noise(4, at, 7500.0, 2) + 0.25 * ramp(3000.0, 9000.0, at.length()) - 0.06 + 0.3 * self.hilly,
        );
        let (tall, wide) = (
            1.0 + self.hilly * if self.hilly < 0.0 { 0.92 } else { 0.35 },
            1.0 + self.smooth * if self.smooth < 0.0 { 0.45 } else { 1.2 },
        );
        let hills = shape.hills_m * tall * hilliness * square((0.55 + self.noise(5, bent, 1900.0 * wide, 3)).max(0.0));
        let off_crest = bent.dot(self.inland) - 9000.0 + square(bent.perp_dot(self.inland)) / 45_000.0;
        let range =
            smoothstep(5200.0, 600.0, off_crest.abs()) * smoothstep(13_000.0, 6000.0, bent.perp_dot(self.inland).abs());
        let crests = noise::ridged(self.seed + 6, bent / (3600.0 * wide), 4);
        let mountains = range * tall * (shape.range_m / 12.5 + shape.range_m * crests * crests);
        let massif = (shape.massifs_m + shape.straits_m > 0.0).then(|| self.massif(at));
        let others = self.mesas(bent, wide) + massif.as_ref().map_or(0.0, |it| self.massif_height(it, bent, crests));
        let land = plain.max(12.0) + hills * (1.0 - 0.7 * range) + mountains + tall * others;
        // Peaks are rounded off short of the highest height byte.
        let land = land - square((land - 1100.0).clamp(0.0, 700.0)) / 1400.0;
        self.coast(at, self.valley(at, land.min(1470.0)), massif.as_ref())
    }

    /// Two tables, one upon the other.
    fn mesas(&self, at: Vec2, wide: f32) -> f32 {
        if self.shape.mesas_m == 0.0 {
            return 0.0;
        }
        let rise = self.noise(8, at, 3300.0 * wide, 3) + 0.16 * self.noise(9, at, 9000.0, 1);
        self.shape.mesas_m * (smoothstep(0.17, 0.22, rise) + 0.7 * smoothstep(0.38, 0.42, rise))
    }

    fn massif(&self, at: Vec2) -> Massif {
        let bent = at + 1700.0 * vec2(self.noise(10, at, 5200.0, 3), self.noise(11, at, 5200.0, 3));
        let place = self.inland.rotate(bent) / MASSIFS_APART_M + self.shape.lobes * 10.0;
        let summit = |cell: IVec2| {
            let [x, y, luck] = [0, 1, 2].map(|it| unit_hash(self.seed + it, cell.x, cell.y));
            (cell.as_vec2() + 0.15 + 0.7 * vec2(x, y), luck)
        };
        let mut summits: [_; 9] =
            std::array::from_fn(|it| summit(place.floor().as_ivec2() + ivec2(it as i32 % 3, it as i32 / 3) - 1));
        summits.sort_by(|a, b| a.0.distance_squared(place).total_cmp(&b.0.distance_squared(place)));
        let [(own, luck), others @ ..] = summits;
        let borders = others.map(|(other, _)| (own.midpoint(other) - place).dot((other - own).normalize()));
        // A soft minimum rounds the cell's corners.
        let border = 1.0 / borders.iter().map(|it| 1.0 / square(square(it.max(1e-3)))).sum::<f32>().sqrt().sqrt();
        Massif { from_border_m: border * MASSIFS_APART_M, from_summit_m: own.distance(place) * MASSIFS_APART_M, luck }
    }

    /// Between valleys it is all crests, and between straits a cone.
    fn massif_height(&self, massif: &Massif, at: Vec2, crests: f32) -> f32 {
        let inside = massif.from_border_m - self.shape.valleys_m;
        let form = if self.shape.straits_m > 0.0 {
            ramp(-900.0, 300.0, inside)
                * square(ramp(2300.0, 150.0, massif.from_summit_m))
                * lerp(0.4, 1.3, massif.luck)
                * lerp(0.7, 1.15, crests)
        } else {
            let horns = noise::ridged(self.seed + 16, at / 1700.0, 2);
            smoothstep(-200.0, 1500.0, inside)
                * lerp(0.85, 1.1, massif.luck)
                * (0.33 + 0.92 * crests * crests * lerp(0.35, 1.0, horns * horns))
        };
        self.shape.massifs_m * form
    }

    /// The river lies at sea level, so its valley is a gorge where the land is high.
    fn valley(&self, at: Vec2, land: f32) -> f32 {
        let banks = self.river.windows(2).enumerate();
        let from_bank = banks
            .map(|(bend, reach)| distance_to_segment(at, reach[0], reach[1]) - (175.0 + 1.6 * bend as f32))
            .fold(1e5, f32::min);
        let floor = (0.075 * from_bank).clamp(-20.0, 12.0 + 0.004 * from_bank.max(0.0));
        lerp(floor, land, smoothstep(80.0, 1700.0, from_bank))
    }

    fn coast(&self, at: Vec2, land: f32, massif: Option<&Massif>) -> f32 {
        let shape = self.shape;
        let outline = if shape.lobes > 0.0 {
            13_900.0 - at.length()
                + 9000.0 * shape.lobes * self.noise(20 + (100.0 * shape.lobes) as u32, at.normalize_or_zero(), 0.9, 2)
        } else {
            13_700.0 - (square(square(at.x)) + square(square(at.y))).sqrt().sqrt()
        };
        let mut inshore =
            (outline + 3300.0 * self.noise(7, at, 5200.0, 4)).min(HALF_MAP_M - 1900.0 - at.abs().max_element());
        if let Some(massif) = massif.filter(|_| shape.straits_m > 0.0) {
            inshore = inshore.min(
                (massif.from_border_m - shape.straits_m * (1.0 + 1.6 * self.noise(13, at, 2300.0, 3)).max(0.5)).min(
                    lerp(3300.0, 4300.0, massif.luck) - massif.from_summit_m + 1500.0 * self.noise(15, at, 2600.0, 3),
                ),
            );
        }
        let beach = (0.03 * inshore).clamp(metres_of(0), 10.0);
        let gentle = lerp(beach, land, smoothstep(50.0, shape.shore_m, inshore)).min(land);
        if shape.cliffs == 0.0 || land < 12.0 {
            return gentle;
        }
        let sheer = lerp(
            beach - 12.0,
            land.min(120.0 + 0.5 * inshore).max(130.0 * ramp(2400.0, 500.0, inshore)),
            smoothstep(0.0, 200.0, inshore),
        );
        lerp(gentle, sheer, smoothstep(0.0, 0.12, self.noise(14, at, 4200.0, 1) + 0.9 * shape.cliffs - 0.45))
    }
}
