//! What the land looks like at each tile corner, worked out once: colour, sun, fields and woods.

use std::ops::Range;
use std::sync::Arc;

use glam::{IVec2, Vec2, Vec3, ivec2, vec2, vec3};
use rayon::iter::{IntoParallelRefIterator, ParallelIterator};

use super::clouds::Clouds;
use super::daylight::Daylight;
use crate::assets::{Content, Landscape};
use crate::math::{Pose, direction_of, lerp, noise, ramp, smoothstep};
use crate::raster::{FIELD_M, field_is_wooded};
use crate::terrain::{
    AltitudeColours, LightTables, MAX_RELIEF_M, TILE_M, TILES, Terrain, all_tiles, corner_position, index_of,
    is_south_east_of_the_cut, on_triangles, tile_at, woodland,
};

/// The fine relief is drawn within these distances, for the gentlest land and the most broken. It is all
/// there within half of that, which is further than any corner of the tile that a wheel is on.
const RELIEF_REACH_M: (f32, f32) = (740.0, 1600.0);
/// Water is at its darkest from this depth down.
pub const DEEP_M: f32 = 26.0;
pub const SEA_STRIP: i32 = 8;

#[derive(Clone, Copy, Debug, Default)]
pub struct Corner {
    pub height: f32,
    pub colour: Vec3,
    /// The cosine between the smoothed slope and the sun.
    pub to_sun: f32,
    /// The share of the sunlight that hills and clouds let through.
    pub sunny: f32,
    pub field: Vec2,
    pub farmed: f32,
    pub wooded: f32,
}

/// A place on the ground, with its height in the two parts that the picture fades between.
#[derive(Clone, Copy, Debug)]
pub struct Footing {
    pub at: Vec2,
    base: f32,
    relief: f32,
}

#[derive(Debug)]
pub struct Land {
    pub content: Arc<Content>,
    pub terrain: Arc<Terrain>,
    pub light_tables: LightTables,
    corners: Vec<Corner>,
    relief_reaches: Vec<f32>,
    /// The middle height of each tile, and how far it reaches above and below that.
    pub spans: Vec<(f32, f32)>,
    /// For each strip of [`SEA_STRIP`] rows, the columns outside which there is only deep water.
    pub inshore: Vec<Range<i32>>,
}

impl Footing {
    /// The place with all its relief, as it is drawn from near by.
    pub fn rough(&self) -> Vec3 {
        self.with_relief(1.0)
    }

    /// Does what [`Land::stand`] does, in a tile whose corners show these shares of their relief.
    #[inline]
    pub fn stand_in(&self, tile: IVec2, shares: &[f32; 4]) -> Vec3 {
        let parts = shares_within((self.at - corner_position(tile)) / TILE_M);
        self.with_relief(parts.iter().map(|&(corner, weight)| shares[corner] * weight).sum())
    }

    #[inline]
    fn with_relief(&self, share: f32) -> Vec3 {
        self.at.extend((self.base + self.relief * share).max(0.0))
    }
}

impl Corner {
    /// The weights add up to 1.
    #[inline]
    pub fn mix(parts: [(&Self, f32); 3]) -> Self {
        let [(a, p), (b, q), (c, r)] = parts;
        Self {
            height: a.height * p + b.height * q + c.height * r,
            colour: a.colour * p + b.colour * q + c.colour * r,
            to_sun: a.to_sun * p + b.to_sun * q + c.to_sun * r,
            sunny: a.sunny * p + b.sunny * q + c.sunny * r,
            field: a.field * p + b.field * q + c.field * r,
            farmed: a.farmed * p + b.farmed * q + c.farmed * r,
            wooded: a.wooded * p + b.wooded * q + c.wooded * r,
        }
    }

    pub fn is_wood(&self) -> bool {
        field_is_wooded(self.field, self.wooded)
    }
}

/// A tile's corners, in the order that [`shares_within`] counts them.
pub const TILE_CORNERS: [IVec2; 4] = [ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(1, 1)];

/// The three corners around a place in a tile, each with its weight.
#[inline]
pub fn shares_within(inside: Vec2) -> [(usize, f32); 3] {
    let (more, less) = (inside.max_element(), inside.min_element());
    [(0, 1.0 - more), (if is_south_east_of_the_cut(inside) { 1 } else { 2 }, more - less), (3, less)]
}

impl Land {
    /// Tilts what drives over the ground to its slope.
    pub fn on_the_slope(&self, ground: Vec3, heading: f32) -> Pose {
        let normal = self.terrain.surface(ground.truncate()).normal;
        Pose::facing(ground, direction_of(heading).extend(0.0).reject_from_normalized(normal), normal)
    }

    pub fn new(content: Arc<Content>, terrain: Arc<Terrain>, daylight: &Daylight, clouds: &Clouds, seed: u32) -> Self {
        let colours = AltitudeColours::new(&content.landscape.ground);
        let tiles: Vec<IVec2> = all_tiles().collect();
        let corners = tiles
            .par_iter()
            .map(|&tile| survey(&content.landscape, &terrain, tile, &colours, daylight.sky.sun, clouds, seed))
            .collect();
        let span = |&tile: &IVec2| {
            let heights = TILE_CORNERS.map(|corner| terrain.corner_height(tile + corner).max(0.0));
            let (low, high) = (heights.into_iter().fold(f32::MAX, f32::min), heights.into_iter().fold(0.0, f32::max));
            // The margin holds the relief and the trees.
            ((low + high) / 2.0, (high - low) / 2.0 + MAX_RELIEF_M + 30.0)
        };
        let spans = tiles.iter().map(span).collect();
        let inshore = |strip: i32| {
            let shallow =
                |x: &i32| (0..=SEA_STRIP).any(|y| terrain.corner_height(ivec2(*x, strip * SEA_STRIP + y)) > -DEEP_M);
            (0..TILES).find(shallow).map_or(TILES / 2, |x| x - 1)
                ..(0..TILES).rfind(shallow).map_or(TILES / 2, |x| x + 1)
        };
        let inshore = (0..TILES / SEA_STRIP).map(inshore).collect();
        let relief_reach = |&corner: &IVec2| {
            let bump =
                TILE_CORNERS.map(|it| terrain.submap_of(corner - it).highest_bump()).into_iter().fold(0.0, f32::max);
            lerp(RELIEF_REACH_M.0, RELIEF_REACH_M.1, ramp(3.0, 12.0, bump))
        };
        Self {
            content,
            relief_reaches: tiles.iter().map(relief_reach).collect(),
            inshore,
            light_tables: terrain.submaps().light_tables(daylight.sky.sun),
            corners,
            spans,
            terrain,
        }
    }

    #[inline]
    pub fn corner(&self, corner: IVec2) -> &Corner {
        &self.corners[index_of(corner)]
    }

    pub fn is_open_sea(&self, tile: IVec2) -> bool {
        !self.inshore[(tile.y / SEA_STRIP) as usize].contains(&tile.x)
    }

    pub fn look_at(&self, at: Vec2) -> Corner {
        let tile = tile_at(at);
        let inside = ((at - corner_position(tile)) / TILE_M).clamp(Vec2::ZERO, Vec2::ONE);
        Corner::mix(shares_within(inside).map(|(corner, share)| (self.corner(tile + TILE_CORNERS[corner]), share)))
    }

    /// How much of the fine relief is drawn at a tile corner.
    #[inline]
    pub fn relief_share(&self, corner: IVec2, eye: Vec3) -> f32 {
        let distance = corner_position(corner).extend(self.corner(corner).height).distance(eye);
        let reach = self.relief_reaches[index_of(corner)];
        smoothstep(reach, reach / 2.0, distance)
    }

    /// Gives the share at each of a tile's corners.
    #[inline]
    pub fn relief_shares(&self, tile: IVec2, eye: Vec3) -> [f32; 4] {
        let near = Self::may_show_relief(corner_position(tile).extend(0.0), eye);
        if near { TILE_CORNERS.map(|corner| self.relief_share(tile + corner, eye)) } else { [0.0; 4] }
    }

    /// False only if no corner of the tile under a place on the ground has any relief.
    #[inline]
    fn may_show_relief(place: Vec3, eye: Vec3) -> bool {
        place.truncate().distance_squared(eye.truncate()) < (RELIEF_REACH_M.1 + 1.5 * TILE_M).powi(2)
    }

    pub fn footing(&self, at: Vec2) -> Footing {
        let (base, relief) = self.terrain.layers(at);
        Footing { at, base, relief }
    }

    /// The place on the ground as it is drawn from `eye`, so that what stands there neither floats
    /// nor sinks while the relief fades.
    #[inline]
    pub fn stand(&self, footing: &Footing, eye: Vec3) -> Vec3 {
        let share = if footing.relief == 0.0 || !Self::may_show_relief(footing.at.extend(footing.base), eye) {
            0.0
        } else {
            on_triangles(footing.at / TILE_M, |corner| self.relief_share(corner + TILES / 2, eye)).0
        };
        footing.with_relief(share)
    }
}

fn survey(
    landscape: &Landscape,
    terrain: &Terrain,
    corner: IVec2,
    colours: &AltitudeColours,
    sun: Vec3,
    clouds: &Clouds,
    seed: u32,
) -> Corner {
    let (at, height) = (corner_position(corner), terrain.corner_height(corner));
    let around = |step: IVec2| terrain.corner_height(corner + step).max(0.0);
    let fall = |axis: IVec2| (around(-axis) - around(axis)) / (2.0 * TILE_M);
    let normal = vec3(fall(IVec2::X), fall(IVec2::Y), 1.0).normalize();
    let steepness = normal.truncate().length();
    let noise = |layer: u32, size: f32| noise::layered(seed.wrapping_add(layer * 7919), at / size, 2);

    let from_airfield = terrain.airfields().iter().map(|field| field.distance_from(at)).fold(f32::MAX, f32::min);
    let open = smoothstep(200.0, 480.0, from_airfield) * ramp(2.0, 12.0, height);
    let rocky =
        smoothstep(0.28, 0.6, steepness + 0.2 * ramp(400.0, 900.0, height)) * ramp(950.0, 780.0, height).max(0.2);
    let dry = noise(1, 2600.0);
    let colour = colours.at(terrain.corner_steps(corner)).lerp(landscape.rock.0, rocky);
    let green = ramp(750.0, 450.0, height) * (1.0 - rocky);
    let wooded = 0.07 + 1.3 * woodland(seed, at) + 0.9 * ramp(0.04, 0.3, steepness) * ramp(-0.3, 0.2, -dry);
    let warp = vec2(noise(3, 1500.0), noise(4, 1500.0)) * 1.7 + vec2(noise(5, 7000.0), noise(6, 7000.0)) * 9.0;
    Corner {
        height,
        colour: colour * (Vec3::ONE + vec3(0.3, 0.1, 0.05) * dry * green),
        to_sun: normal.dot(sun),
        sunny: sun_past_hills(terrain, at.extend(height.max(0.0)), sun)
            * (1.0 - 0.6 * clouds.shade_at(at.extend(height), sun)),
        field: vec2(0.82, 0.57).rotate(at / FIELD_M) + warp,
        farmed: open * ramp(0.3, 0.12, steepness) * ramp(480.0, 260.0, height),
        wooded: (wooded.clamp(0.03, 1.05) * open * ramp(760.0, 520.0, height) * (1.0 - rocky)).max(0.0),
    }
}

fn sun_past_hills(terrain: &Terrain, from: Vec3, sun: Vec3) -> f32 {
    let along = sun / sun.truncate().length();
    let blocking = (1..40).map(|step| {
        let distance = step as f32 * 200.0;
        let point = from + along * distance;
        if point.z > terrain.ceiling(point.truncate()) + 0.06 * distance {
            -1.0
        } else {
            (terrain.height(point.truncate()) - point.z) / distance
        }
    });
    smoothstep(0.04, -0.06, blocking.fold(-1.0, f32::max))
}
