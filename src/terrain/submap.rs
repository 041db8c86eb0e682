//! The ten shared 8x8 submaps that give tiles their fine relief, and their light tables.

use std::f32::consts::TAU;

use glam::{IVec2, Vec3, ivec2, vec3};
use serde::Serialize;

use super::{CELL_M, CELLS, MAX_RELIEF_M};
use crate::math::{trig, unit_hash};

const COUNT: usize = 10;
const POINTS: usize = (CELLS * CELLS) as usize;
const RELIEF_STEP_M: f32 = MAX_RELIEF_M / 128.0;
const LIGHT_STEP: f32 = 1.0 / 128.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct SubmapId(pub u8);

impl SubmapId {
    pub const FLAT: Self = Self(0);
    pub const WATER: Self = Self(1);

    pub fn exists(self) -> bool {
        usize::from(self.0) < COUNT
    }

    /// A land submap, from the gentlest at 0 to the most broken at 1.
    pub fn by_roughness(roughness: f32) -> Self {
        Self(2 + (roughness.clamp(0.0, 0.999) * 8.0) as u8)
    }
}

#[derive(Debug, Serialize)]
pub struct Submaps {
    /// Row by row, from the south.
    pub relief: [[[i8; CELLS as usize]; CELLS as usize]; COUNT],
}

/// Brightness at each submap point relative to its tile, under one sun.
#[derive(Debug)]
pub struct LightTables([[i8; POINTS]; COUNT]);

/// Submaps wrap, so any cell of the map-wide grid names a point.
fn point_of(cell: IVec2) -> usize {
    ((cell.y & (CELLS - 1)) * CELLS + (cell.x & (CELLS - 1))) as usize
}

fn table(value: impl Fn(IVec2) -> f32) -> [i8; POINTS] {
    std::array::from_fn(|point| value(ivec2(point as i32 % CELLS, point as i32 / CELLS)).round() as i8)
}

impl Submaps {
    /// The first two are flat, and `bumps_m` are the highest bumps of the others.
    pub fn generate(seed: u32, bumps_m: [f32; COUNT - 2]) -> Self {
        let relief = std::array::from_fn(|submap| {
            let rough = |at: IVec2| 2.0 * unit_hash(seed, submap as i32, point_of(at) as i32) - 1.0;
            let softened = |at: IVec2| {
                let around: f32 = IVec2::AXES.iter().map(|&axis| rough(at + axis) + rough(at - axis)).sum();
                (0.55 * rough(at) + 0.25 * around).clamp(-1.0, 1.0)
            };
            let points = table(|at| softened(at) * submap.checked_sub(2).map_or(0.0, |it| bumps_m[it]) / RELIEF_STEP_M);
            std::array::from_fn(|row| points.as_chunks().0[row])
        });
        Self { relief }
    }

    pub fn relief(&self, submap: SubmapId, cell: IVec2) -> f32 {
        f32::from(self.relief[submap.0 as usize].as_flattened()[point_of(cell)]) * RELIEF_STEP_M
    }

    pub fn highest_bump(&self, submap: SubmapId) -> f32 {
        let points = self.relief[usize::from(submap.0)].as_flattened().iter();
        f32::from(points.map(|it| it.unsigned_abs()).max().unwrap_or(0)) * RELIEF_STEP_M
    }

    pub fn light_tables(&self, sun: Vec3) -> LightTables {
        LightTables(std::array::from_fn(|submap| {
            let relief = |at| self.relief(SubmapId(submap as u8), at);
            table(|at| {
                let fall = |axis: IVec2| (relief(at - axis) - relief(at + axis)) / (2.0 * CELL_M);
                (vec3(fall(IVec2::X), fall(IVec2::Y), 1.0).normalize().dot(sun) - sun.z) / LIGHT_STEP
            })
        }))
    }
}

impl LightTables {
    /// What to add to the tile's own cosine to the sun.
    pub fn light(&self, submap: SubmapId, cell: IVec2) -> f32 {
        f32::from(self.0[submap.0 as usize][point_of(cell)]) * LIGHT_STEP
    }

    /// Rolls a swell across the water submap. Only its light moves: the sea stays where wheels and
    /// bullets find it.
    pub fn animate_water(&mut self, seconds: f32) {
        let wave = |at: IVec2, crests: IVec2, speed: f32| {
            trig::sin(TAU * at.dot(crests) as f32 / CELLS as f32 + seconds * speed)
        };
        self.0[SubmapId::WATER.0 as usize] =
            table(|at| 5.0 * wave(at, ivec2(2, 1), 0.9) + 4.0 * wave(at, ivec2(-1, 3), 1.3));
    }
}
