//! Where fields, woods and trees are. All of it follows from the land and a seed, so none of it is stored.

use glam::{IVec2, Vec2, ivec2, vec2};

use super::{Clearings, TILE_CORNERS, TILE_M, Terrain, corner_position, index_of, shares_within, tile_at, woodland};
use crate::math::{field_is_wooded, lerp, noise, ramp, smoothstep, unit_hash};

/// A tile has this many places for a tree along its side.
pub const TREE_PLACES: i32 = 13;
pub const TALLEST_TREE_M: f32 = 19.0;

/// What covers the ground at one place.
#[derive(Clone, Copy, Debug, Default)]
pub struct Vegetation {
    /// The place in the patchwork of fields, where each is about one unit across.
    pub field: Vec2,
    /// These two run from 0 to 1.
    pub farmed: f32,
    pub wooded: f32,
    /// It is above 0 where the grass is dry.
    pub dryness: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Tree {
    pub at: Vec2,
    pub height: f32,
    /// It is from 0 to 1, for whatever else should differ from tree to tree.
    pub luck: f32,
}

impl Vegetation {
    /// The weights add up to 1.
    #[inline]
    pub fn mix([(a, p), (b, q), (c, r)]: [(&Self, f32); 3]) -> Self {
        Self {
            field: a.field * p + b.field * q + c.field * r,
            farmed: a.farmed * p + b.farmed * q + c.farmed * r,
            wooded: a.wooded * p + b.wooded * q + c.wooded * r,
            dryness: a.dryness * p + b.dryness * q + c.dryness * r,
        }
    }

    pub fn is_wood(&self) -> bool {
        field_is_wooded(self.field, self.wooded)
    }
}

impl Tree {
    /// An aircraft brushes past a bush.
    pub fn is_bush(&self) -> bool {
        self.height < 5.0
    }

    /// Whether a point is in it, or within `reach` of that. It counts as a cone on a wider base than any trunk.
    pub fn holds(&self, at: Vec2, above_ground: f32, reach: f32) -> bool {
        let radius = 0.3 * self.height * ramp(1.0, 0.5, above_ground / self.height);
        above_ground < self.height && at.distance(self.at) < radius + reach
    }
}

impl Terrain {
    /// How the land falls at a corner, over the tiles around it.
    pub(crate) fn fall_at(&self, corner: IVec2) -> Vec2 {
        let around = |step: IVec2| self.corner_height(corner + step).max(0.0);
        Vec2::from_array(IVec2::AXES.map(|axis| (around(-axis) - around(axis)) / (2.0 * TILE_M)))
    }

    pub(crate) fn vegetation(&self, corner: IVec2, seed: u32) -> Vegetation {
        let (growth, at, height) = (&self.nature.growth, corner_position(corner), self.corner_height(corner));
        let steepness = self.fall_at(corner).extend(1.0).normalize().truncate().length();
        let noise = |layer: u32, size: f32| noise::layered(seed.wrapping_add(layer * 7919), at / size, 2);
        let from_airfield = self.airfields.iter().map(|field| field.distance_from(at)).fold(f32::MAX, f32::min);
        let (open, dryness) = (smoothstep(200.0, 480.0, from_airfield) * ramp(2.0, 12.0, height), noise(1, 2600.0));
        let wooded = 0.07 + 1.3 * woodland(seed, at) + 0.9 * ramp(0.04, 0.3, steepness) * ramp(-0.3, 0.2, -dryness);
        let wooded = (wooded + 0.2 * (growth.woods - 1.0).max(0.0)).clamp(0.03, 1.05) * growth.woods;
        let warp = vec2(noise(3, 1500.0), noise(4, 1500.0)) * 1.7 + vec2(noise(5, 7000.0), noise(6, 7000.0)) * 9.0;
        Vegetation {
            field: vec2(0.82, 0.57).rotate(at) / growth.field_m + warp,
            farmed: open * ramp(0.3, 0.12, steepness) * ramp(1.0, 0.55, height / growth.farm_line_m),
            wooded: wooded.min(1.05) * open * ramp(1.0, 0.7, height / growth.tree_line_m) * ramp(0.66, 0.46, steepness),
            dryness,
        }
    }

    /// What grows at one of a tile's places, given the vegetation at its corners. No crown reaches out of the tile.
    pub(crate) fn tree(&self, tile: IVec2, place: IVec2, corners: &[Vegetation; 4], taken: &Clearings) -> Option<Tree> {
        let draw = |number| unit_hash(index_of(tile) as u32, place.y * TREE_PLACES + place.x, number);
        let inside = (place.as_vec2() + vec2(draw(0), draw(1))) / TREE_PLACES as f32;
        let (cover, chance) =
            (Vegetation::mix(shares_within(inside).map(|(it, share)| (&corners[it], share))), draw(4));
        let is_stray = chance < 0.012 * self.nature.growth.woods + 0.05 * cover.wooded;
        let (least, most) = match 1.0 - chance < lerp(0.8 * cover.wooded, f32::from(cover.is_wood()), cover.farmed) {
            true => (12.0, TALLEST_TREE_M),
            false if is_stray => (9.0, 15.0),
            false if (0.3..0.37).contains(&chance) => (2.2, 4.2),
            false => return None,
        };
        let height = lerp(least, most, draw(2));
        let margin = Vec2::splat(0.5 * height + 1.0);
        let at = corner_position(tile) + (inside * TILE_M).clamp(margin, TILE_M - margin);
        let ground = self.surface(at);
        let grows = (4.6..self.nature.growth.tree_line_m.max(400.0)).contains(&ground.height) && ground.normal.z > 0.74;
        (grows && taken.is_free(at, 3.0)).then_some(Tree { at, height, luck: draw(3) })
    }

    /// Lists the trees of a place's tile that could touch it.
    pub(crate) fn trees_near(&self, at: Vec2, seed: u32, taken: &Clearings) -> impl Iterator<Item = Tree> {
        let tile = tile_at(at);
        let corners = TILE_CORNERS.map(|it| self.vegetation(tile + it, seed));
        let own = ((at - corner_position(tile)) * (TREE_PLACES as f32 / TILE_M)).as_ivec2();
        let places = (0..9).map(move |it| own + ivec2(it % 3, it / 3) - 1);
        let places = places.filter(|it| it.min_element() >= 0 && it.max_element() < TREE_PLACES);
        places.filter_map(move |place| self.tree(tile, place, &corners, taken))
    }
}
