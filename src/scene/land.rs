//! What the land looks like at each tile corner, worked out once: colour, sun, fields and woods.

use std::ops::Range;
use std::sync::Arc;

use glam::{IVec2, Vec2, Vec3, Vec4, ivec2, vec3};
use rayon::iter::{IntoParallelIterator, IntoParallelRefIterator, ParallelIterator};

use super::clouds::Clouds;
use crate::assets::model::Model;
use crate::assets::{Content, Region, TargetKind};
use crate::math::{Pose, direction_of, lerp, ramp, smoothstep};
use crate::raster::{Shore, Soil};
use crate::terrain::{
    AltitudeColours, LightTables, MAX_RELIEF_M, SEA_LEVEL_STEPS, SubmapId, TILE_CORNERS, TILE_M, TILES, Terrain,
    Vegetation, all_tiles, corner_position, index_of, on_triangles, shares_within, tile_at,
};

/// The fine relief is drawn within these distances, for the gentlest land and the most broken. It is all
/// there within half of that, which is further than any corner of the tile that a wheel is on.
const RELIEF_REACH_M: (f32, f32) = (740.0, 1600.0);
/// Water is at its darkest from this depth down.
pub const DEEP_M: f32 = 26.0;
/// A tile's span has this much room for its relief and its trees.
pub const SPAN_MARGIN_M: f32 = MAX_RELIEF_M + 30.0;
pub const SEA_STRIP: i32 = 8;

#[derive(Clone, Copy, Debug, Default)]
pub struct Corner {
    pub height: f32,
    pub grass: Vec3,
    /// The colour with its rock and its snow, for where those are not worked out at each pixel.
    pub colour: Vec3,
    pub fall: Vec2,
    /// The cosine between the smoothed slope and the sun.
    pub to_sun: f32,
    /// The share of the sunlight that hills and clouds let through.
    pub sunny: f32,
    /// These two run from 0 to 1: how broken the ground is, and how open its shore is to the sea.
    pub rugged: f32,
    pub exposed: f32,
    pub cover: Vegetation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TileKind {
    Water,
    Shore,
    Land,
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
    kinds: Vec<TileKind>,
    /// Each row of corners was lit for this sun and this much cloud.
    lit_for: Vec<Vec4>,
    relief_reaches: Vec<f32>,
    /// No relief is drawn further off than this.
    pub relief_limit_m: f32,
    /// Each kind of building that stands has its model here, which saves looking for it by name.
    buildings: Vec<Option<Arc<Model>>>,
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

    /// The place with none of its relief, as it is drawn from afar.
    #[inline]
    pub fn smooth(&self) -> Vec3 {
        self.with_relief(0.0)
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
            grass: a.grass * p + b.grass * q + c.grass * r,
            fall: a.fall * p + b.fall * q + c.fall * r,
            to_sun: a.to_sun * p + b.to_sun * q + c.to_sun * r,
            sunny: a.sunny * p + b.sunny * q + c.sunny * r,
            rugged: a.rugged * p + b.rugged * q + c.rugged * r,
            exposed: a.exposed * p + b.exposed * q + c.exposed * r,
            cover: Vegetation::mix([(&a.cover, p), (&b.cover, q), (&c.cover, r)]),
        }
    }
}

impl Land {
    /// Tilts what drives over the ground to its slope.
    pub fn on_the_slope(&self, ground: Vec3, heading: f32) -> Pose {
        let normal = self.terrain.surface(ground.truncate()).normal;
        Pose::facing(ground, direction_of(heading).extend(0.0).reject_from_normalized(normal), normal)
    }

    /// It has no light until [`Self::relight`] is called.
    pub fn new(content: Arc<Content>, terrain: Arc<Terrain>, seed: u32) -> Self {
        let region = content.landscape.region(terrain.nature.biome);
        let (colours, tiles) = (AltitudeColours::new(&region.ground), all_tiles().collect::<Vec<_>>());
        let (corners, kinds) = tiles
            .par_iter()
            .map(|&tile| (survey(region, &terrain, tile, &colours, seed), kind_of(&terrain, tile)))
            .unzip();
        let span = |&tile: &IVec2| {
            let heights = TILE_CORNERS.map(|corner| terrain.corner_height(tile + corner).max(0.0));
            let (low, high) = (heights.into_iter().fold(f32::MAX, f32::min), heights.into_iter().fold(0.0, f32::max));

            ((low + high) / 2.0, (high - low) / 2.0 + SPAN_MARGIN_M)
        };
        let spans = tiles.iter().map(span).collect();
        let inshore = |strip: i32| {
            let shallow =
                |x: &i32| (0..=SEA_STRIP).any(|y| terrain.corner_height(ivec2(*x, strip * SEA_STRIP + y)) > -DEEP_M);
            (0..TILES).find(shallow).map_or(TILES / 2, |x| x - 1)
                ..(0..TILES).rfind(shallow).map_or(TILES / 2, |x| x + 1)
        };
        let inshore = (0..TILES / SEA_STRIP).map(inshore).collect();
        let bumps: [f32; 10] = std::array::from_fn(|it| terrain.submaps().highest_bump(SubmapId(it as u8)));
        let relief_reach = |&corner: &IVec2| {
            let bump = TILE_CORNERS
                .map(|it| bumps[usize::from(terrain.submap_of(corner - it).0)])
                .into_iter()
                .fold(0.0, f32::max);
            lerp(RELIEF_REACH_M.0, RELIEF_REACH_M.1, ramp(3.0, 12.0, bump))
        };
        let building = |kind: &TargetKind| {
            let is_named = kind.is_building() && !matches!(kind, TargetKind::Runway | TargetKind::Bridge);
            is_named.then(|| content.models().local(terrain.nature.biome, kind.name()).clone())
        };
        Self {
            buildings: TargetKind::ALL.iter().map(building).collect(),
            relief_limit_m: f32::INFINITY,
            content,
            relief_reaches: tiles.iter().map(relief_reach).collect(),
            inshore,
            light_tables: terrain.submaps().light_tables(Vec3::Z),
            kinds,
            lit_for: vec![Vec4::ZERO; TILES as usize],
            corners,
            spans,
            terrain,
        }
    }

    /// Follows the sun and the clouds. While they creep, only the rows that are furthest behind are done.
    pub fn relight(&mut self, sun: Vec3, clouds: &Clouds, cumulus: f32) {
        let wanted = sun.extend(cumulus);
        let lag = |row: &Vec4| row.distance(wanted);
        let worst = self.lit_for.iter().map(lag).fold(0.0, f32::max);
        if worst < 0.002 {
            return;
        }
        let stale = self.corners.chunks_mut(TILES as usize).zip(&mut self.lit_for).enumerate();
        let stale = stale.filter(|it| lag(it.1.1) >= if worst > 0.05 { 0.0 } else { worst });
        let stale: Vec<_> = stale.take(if worst > 0.05 { usize::MAX } else { 4 }).collect();
        stale.into_par_iter().for_each(|(y, (row, lit_for))| {
            for (x, corner) in (0..).zip(row) {
                let at = corner_position(ivec2(x, y as i32)).extend(corner.height.max(0.0));
                corner.to_sun = corner.fall.extend(1.0).normalize().dot(sun);
                corner.sunny =
                    sun_past_hills(&self.terrain, at, sun) * (1.0 - 0.6 * cumulus * clouds.shade_at(at, sun));
            }
            *lit_for = wanted;
        });
        self.light_tables = self.terrain.submaps().light_tables(sun);
    }

    pub fn region(&self) -> &Region {
        self.content.landscape.region(self.terrain.nature.biome)
    }

    /// Gives this country's form of a model.
    pub fn model(&self, name: &str) -> &Arc<Model> {
        self.content.models().local(self.terrain.nature.biome, name)
    }

    pub fn building(&self, kind: TargetKind) -> Option<&Arc<Model>> {
        self.buildings[kind as usize].as_ref()
    }

    #[inline]
    pub fn kind(&self, tile: IVec2) -> TileKind {
        self.kinds[index_of(tile)]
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

    /// These two of [`Self::look_at`] are all that most things need.
    pub fn height_and_sun(&self, at: Vec2) -> (f32, f32) {
        let tile = tile_at(at);
        let inside = ((at - corner_position(tile)) / TILE_M).clamp(Vec2::ZERO, Vec2::ONE);
        let parts = shares_within(inside).map(|(corner, share)| (self.corner(tile + TILE_CORNERS[corner]), share));
        parts.iter().fold((0.0, 0.0), |sum, (it, share)| (sum.0 + it.height * share, sum.1 + it.sunny * share))
    }

    /// How much of the fine relief is drawn at a tile corner.
    #[inline]
    pub fn relief_share(&self, corner: IVec2, eye: Vec3) -> f32 {
        let distance = corner_position(corner).extend(self.corner(corner).height).distance(eye);
        let reach = self.relief_reaches[index_of(corner)].min(self.relief_limit_m);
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

    /// Does what [`Self::stand`] does, for a place with no footing. Far off, its relief need not be looked up.
    pub fn ground_at(&self, at: Vec2, eye: Vec3) -> Vec3 {
        if Self::may_show_relief(at.extend(0.0), eye) {
            self.stand(&self.footing(at), eye)
        } else {
            at.extend(self.terrain.base_height(at).max(0.0))
        }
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

fn survey(region: &Region, terrain: &Terrain, corner: IVec2, colours: &AltitudeColours, seed: u32) -> Corner {
    let (height, fall, cover) =
        (terrain.corner_height(corner), terrain.fall_at(corner), terrain.vegetation(corner, seed));
    let grass = colours.at(terrain.corner_steps(corner).max(SEA_LEVEL_STEPS.ceil() as u8));
    let green = (grass.y - grass.x).clamp(0.03, 0.15) / 0.15;
    let grass = grass * (Vec3::ONE + vec3(0.3, 0.1, 0.05) * cover.dryness * green);
    let bare_from_m = 0.8 * terrain.nature.growth.tree_line_m.max(400.0);
    let bare = fall.length() + 0.4 * ramp(0.0, 400.0, height - bare_from_m) - 0.3 * cover.wooded - Soil::ROCK_FALL;
    let snow = height - Soil::SNOW_SHED.1 * (fall.length() - Soil::SNOW_SHED.0).max(0.0) - region.snow_line_m;
    // A ridge or a summit has little fall of its own, so the sharpest step to a neighbour counts.
    let steps = IVec2::AXES
        .into_iter()
        .flat_map(|it| [it, -it])
        .map(|it| terrain.corner_height(corner + it).max(0.0) - height.max(0.0));
    let steepest = steps.map(f32::abs).fold(0.0, f32::max) / TILE_M;
    let around = (0..49).map(|it| corner + ivec2(it % 7, it / 7) - 3);
    let wet = if height < 60.0 { around.filter(|&it| terrain.corner_height(it) < 0.0).count() } else { 49 };
    Corner {
        height,
        grass,
        colour: grass.lerp(region.rock.0, ramp(-0.12, 0.12, bare)).lerp(Soil::SNOW, ramp(-70.0, 70.0, snow)),
        fall,
        rugged: ramp(0.21, 0.5, steepest).max(0.6 * ramp(-250.0, 0.0, height - bare_from_m.min(region.snow_line_m))),
        exposed: ramp(12.0, 20.0, wet as f32),
        cover,
        ..Corner::default()
    }
}

fn kind_of(terrain: &Terrain, tile: IVec2) -> TileKind {
    let heights = TILE_CORNERS.map(|it| terrain.corner_height(tile + it));
    let (lowest, highest) =
        (heights.into_iter().fold(f32::MAX, f32::min), heights.into_iter().fold(f32::MIN, f32::max));
    let levels = (0..9)
        .map(|it| terrain.shore_level(corner_position(tile) + ivec2(it % 3, it / 3).as_vec2() * (0.499 * TILE_M)));
    match () {
        () if highest < -30.0 || highest < 0.0 && levels.clone().all(|it| it < Shore::LEVELS.0) => TileKind::Water,
        () if lowest > 30.0 || levels.clone().all(|it| it > Shore::LEVELS.1) => TileKind::Land,
        () => TileKind::Shore,
    }
}

fn sun_past_hills(terrain: &Terrain, from: Vec3, sun: Vec3) -> f32 {
    let (along, mut blocking) = (sun / sun.truncate().length(), -1.0_f32);
    for distance in (1..40).map(|step| step as f32 * 200.0) {
        let point = from + along * distance;
        if point.z < terrain.top(point.truncate()) + 0.06 * distance {
            blocking = blocking.max((terrain.base_height(point.truncate()).max(0.0) - point.z) / distance);
        }
    }
    smoothstep(0.04, -0.06, blocking)
}
