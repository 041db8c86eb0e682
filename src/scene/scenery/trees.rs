//! Trees in the woods that the ground shader paints, and bushes between them.
//!
//! A tile's trees are planted when it is first seen close. Each stays within its tile, so they are
//! painted with it and need no sorting.

use std::f32::consts::TAU;
use std::sync::OnceLock;

use glam::{IVec2, Vec2, Vec3, ivec2, vec2, vec3};

use super::Scenery;
use crate::math::direction_of;
use crate::math::{lerp, ramp, smoothstep, unit_hash};
use crate::raster::{Crown, DrawList, Facing, Paint, Point, Sprite};
use crate::scene::land::Footing;
use crate::scene::{Land, Stage};
use crate::terrain::{Clearings, TILE_M, TILES, corner_position, index_of, tile_at};

/// Places for a tree along a tile's side.
const PLACES: i32 = 13;
/// A tree grows from nothing as the eye comes from the first to the second of these many heights away.
const SIGHT_HEIGHTS: (f32, f32) = (165.0, 120.0);
pub const TALLEST_TREE_M: f32 = 19.0;
/// Nearer than this many heights, a tree has a trunk, a rounder crown and a shadow.
const CLOSE_HEIGHTS: f32 = 45.0;
/// Down to this many, its flat stand-in shrinks away in front of it.
const SOLID_HEIGHTS: f32 = 35.0;
/// A camera starts to rise this many of a crown's radii from its trunk.
const CLEARANCE_RADII: f32 = 4.0;
const SIDES: usize = 5;

/// Each ring has a radius and a height, as shares of the tree's own. The top ring comes first.
const BROADLEAF: [[f32; 2]; 3] = [[0.62, 0.86], [1.0, 0.52], [0.6, 0.22]];
const CONIFER: [[f32; 2]; 3] = [[0.42, 0.6], [1.0, 0.16], [0.2, 0.16]];

#[derive(Debug)]
struct Tree {
    footing: Footing,
    height: f32,
    radius: f32,
    turn: f32,
    colour: Vec3,
    sunny: f32,
    conifer: bool,
}

#[derive(Debug)]
pub struct Woods {
    pub taken: Clearings,
    planted: Vec<OnceLock<Vec<Tree>>>,
}

impl Default for Woods {
    fn default() -> Self {
        Self { taken: Clearings::default(), planted: (0..TILES * TILES).map(|_| OnceLock::new()).collect() }
    }
}

impl Woods {
    /// The tallest tree comes first.
    fn trees_of(&self, land: &Land, tile: IVec2) -> &[Tree] {
        self.planted[index_of(tile)].get_or_init(|| self.plant(land, tile))
    }

    fn plant(&self, land: &Land, tile: IVec2) -> Vec<Tree> {
        let tree = |place: i32| {
            let [x, y, size, shade, luck, turn] =
                [0, 1, 2, 3, 4, 5].map(|draw| unit_hash(index_of(tile) as u32, place, draw));
            let inside = (ivec2(place % PLACES, place / PLACES).as_vec2() + vec2(x, y)) * (TILE_M / PLACES as f32);
            let rough = land.look_at(corner_position(tile) + inside);
            let height = match 1.0 - luck < lerp(0.8 * rough.wooded, f32::from(rough.is_wood()), rough.farmed) {
                true => lerp(12.0, TALLEST_TREE_M, size),
                false if luck < 0.012 + 0.05 * rough.wooded => lerp(9.0, 15.0, size),
                false if (0.3..0.37).contains(&luck) => lerp(2.2, 4.2, size),
                false => return None,
            };
            let conifer = height > 5.0 && shade < ramp(60.0, 380.0, rough.height) + 0.12;
            let radius = height
                * if conifer {
                    0.34
                } else if height < 5.0 {
                    0.7
                } else {
                    0.5
                };
            let at = corner_position(tile) + inside.clamp(Vec2::splat(radius), Vec2::splat(TILE_M - radius));
            let ground = land.terrain.surface(at);
            let grows = (4.0..800.0).contains(&ground.height) && ground.normal.z > 0.8 && self.taken.is_free(at, 3.0);
            let colour = if conifer {
                vec3(0.15, 0.36, 0.22).lerp(vec3(0.22, 0.44, 0.22), x)
            } else {
                vec3(0.24, 0.47, 0.18).lerp(vec3(0.5, 0.6, 0.2), x * x * x)
            };
            grows.then(|| Tree {
                footing: land.footing(at),
                height,
                radius,
                turn: TAU * turn,
                colour,
                sunny: rough.sunny,
                conifer,
            })
        };
        let mut trees: Vec<Tree> = (0..PLACES * PLACES).filter_map(tree).collect();
        trees.sort_by(|a, b| b.height.total_cmp(&a.height));
        trees
    }
}

impl Scenery {
    /// The height above the ground that keeps a camera at a place out of the trees. It rises smoothly over each.
    pub(super) fn treetops(&self, land: &Land, at: Vec2) -> f32 {
        let reach = CLEARANCE_RADII * TALLEST_TREE_M;
        let (first, last) = (tile_at(at - reach), tile_at(at + reach));
        let tiles = (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| ivec2(x, y)));
        let over = |tree: &Tree| {
            let radii = tree.footing.at.distance(at) / tree.radius;
            (tree.height + 1.0) * smoothstep(CLEARANCE_RADII, 1.0, radii)
        };
        tiles.flat_map(|tile| self.woods.trees_of(land, tile)).map(over).fold(0.0, f32::max)
    }
}

impl Stage<'_> {
    pub(in crate::scene) fn draw_trees(&self, list: &mut DrawList, tile: IVec2) {
        let (woods, eye) = (&self.scenery.woods, self.view.eye);
        let middle = (corner_position(tile) + TILE_M / 2.0).extend(self.land.spans[index_of(tile)].0);
        if middle.distance_squared(eye) > (SIGHT_HEIGHTS.0 * TALLEST_TREE_M + TILE_M).powi(2) {
            return;
        }
        let trees = woods.trees_of(self.land, tile);
        let (nearest, shares) = (middle.distance(eye) - TILE_M, self.land.relief_shares(tile, eye));
        let showing = |sight_heights: f32| {
            trees.iter().take_while(move |tree| nearest < sight_heights * tree.height).filter_map(move |tree| {
                let foot = tree.footing.stand_in(tile, &shares);
                let heights = foot.distance(eye) / tree.height;
                (heights < sight_heights && self.view.sees(foot, 1.5 * tree.height)).then_some((tree, foot, heights))
            })
        };
        for (tree, foot, heights) in showing(CLOSE_HEIGHTS) {
            self.draw_tree_shadow(list, tree, foot, ramp(CLOSE_HEIGHTS, 0.6 * CLOSE_HEIGHTS, heights));
        }
        let sky = &self.daylight.sky;
        let haze_colour = sky.haze_colour((middle - eye).normalize_or_zero());
        let sun = self.view.to_camera * sky.sun;
        for (tree, foot, heights) in showing(SIGHT_HEIGHTS.0) {
            let haze = sky.haze(heights * tree.height);
            let air = (1.0 - haze, haze_colour * haze);
            let solid = ramp(CLOSE_HEIGHTS, SOLID_HEIGHTS, heights);
            if solid > 0.0 {
                let trunk = ramp(0.6 * CLOSE_HEIGHTS, 0.4 * CLOSE_HEIGHTS, heights);
                self.draw_close_tree(list, tree, foot, (lerp(0.6, 1.0, solid.sqrt()), trunk), air);
            }
            if solid < 1.0 {
                let grown = ramp(SIGHT_HEIGHTS.0, SIGHT_HEIGHTS.1, heights);
                self.draw_far_tree(list, tree, foot, (grown, 1.0 - solid * solid), air, sun);
            }
        }
    }

    /// The share of the sun that reaches a crown: under a low sun, trees shade each other.
    fn leaf_catch(&self) -> f32 {
        (0.35 + 1.2 * self.daylight.sky.sun.z).min(1.0)
    }

    fn draw_tree_shadow(&self, list: &mut DrawList, tree: &Tree, foot: Vec3, strength: f32) {
        let normal = self.land.terrain.surface(foot.truncate()).normal;
        let (away, radius) = (self.shadow_direction().truncate().normalize_or(Vec2::X), tree.radius);
        let outline = [[-0.3, 0.0], [0.3, -0.75], [1.3, -0.8], [2.3, 0.0], [1.3, 0.8], [0.3, 0.75]].map(|it| {
            let offset = away.rotate(Vec2::from(it)) * radius;
            self.view.project(foot + offset.extend(-offset.dot(normal.truncate()) / normal.z))
        });
        let paint = self.shadow_paint(foot, 0.8 * strength);
        for fan in 2..outline.len() {
            list.triangle([&outline[0], &outline[fan - 1], &outline[fan]], Facing::Front, || (paint, [[]; 3]));
        }
    }

    /// A sunny half and a shaded one, facing the camera. It has `grown` from the ground, and is `left` in
    /// the middle of the solid tree. `clear` multiplies colours and `air` is added; `sun` is in camera axes.
    fn draw_far_tree(
        &self,
        list: &mut DrawList,
        tree: &Tree,
        foot: Vec3,
        (grown, left): (f32, f32),
        (clear, air): (f32, Vec3),
        sun: Vec3,
    ) {
        let (lens, rise) = (&self.view.lens, self.view.to_camera.z_axis * tree.height * grown);
        let (waist, crown) = if tree.conifer { (0.15, 1.0) } else { (0.5, 0.95) };
        let middle = self.view.camera_space(foot) + rise * waist;
        if middle.z < 2.0 * tree.height {
            return;
        }
        let (centre, z) = (lens.pixel_of(middle), middle.z);
        let (up, length) =
            (lens.pixel_of(middle + rise * (crown - waist)) - centre + vec2(0.0, -1e-3)).normalize_and_length();
        let radius = 1.15 * tree.radius * grown * left * lens.focal / z;
        let steepness = (self.view.eye.z - foot.z).abs() / z;
        let (sunward, facing) = (sun.truncate().dot(up.perp()), 0.5 - 0.25 * sun.z);
        let colour = |side: f32| {
            tree.colour
                * self.daylight.on((facing + 0.36 * side * sunward) * tree.sunny * self.leaf_catch(), 1.0)
                * clear
                + air
        };
        list.sprite(Sprite::Crown(Crown {
            centre,
            up,
            radius,
            tip: (length * left).max(0.8 * radius),
            base: radius * if tree.conifer { 0.7 * steepness.clamp(0.01, 1.0) } else { 0.75 },
            shoulder: if tree.conifer { 0.5 } else { lerp(0.55, 0.68, ramp(2.0, 4.5, radius)) },
            depth: 1.0 / (z - tree.radius),
            colours: [colour(-1.0), colour(1.0)],
        }));
    }

    fn draw_close_tree(
        &self,
        list: &mut DrawList,
        tree: &Tree,
        foot: Vec3,
        (girth, trunk): (f32, f32),
        (clear, air): (f32, Vec3),
    ) {
        let (sun, flash) = (self.daylight.sky.sun, self.flash_at(foot));
        let paint = |colour: Vec3, normal: Vec3| {
            colour
                * (self.daylight.on(normal.dot(sun) * tree.sunny * self.leaf_catch(), 2.0 * normal.z - 1.0) + flash)
                * clear
                + air
        };
        let (base, up) = (self.view.camera_space(foot), self.view.to_camera.z_axis * tree.height);
        let fifth = vec2(0.309_017, 0.951_056_5);
        let mut spread = direction_of(tree.turn) * tree.radius * girth;
        let spokes: [(Vec2, Vec3); SIDES] = std::array::from_fn(|_| {
            spread = fifth.rotate(spread);
            (spread, self.view.to_camera * spread.extend(0.0))
        });
        let ring = |[radius, height]: [f32; 2]| {
            spokes.map(|(_, spoke)| self.view.lens.project(base + spoke * radius + up * height))
        };
        let tip = self.view.lens.project(base + up);
        // `None` for the upper ring is the tip.
        let mut band = |upper: Option<&[Point; SIDES]>, lower: &[Point; SIDES], colour: Vec3, lean: f32| {
            for (side, next) in (0..SIDES).map(|side| (side, (side + 1) % SIDES)) {
                let fill = || {
                    (
                        Paint::Flat(paint(
                            colour,
                            (spokes[side].0 + spokes[next].0).normalize_or_zero().extend(lean).normalize(),
                        )),
                        [[]; 3],
                    )
                };
                list.triangle([&lower[side], &lower[next], upper.map_or(&tip, |it| &it[side])], Facing::Front, fill);
                if let Some(upper) = upper {
                    list.triangle([&lower[next], &upper[next], &upper[side]], Facing::Front, fill);
                }
            }
        };
        let rings = if tree.conifer { CONIFER } else { BROADLEAF };
        let [top, widest, under] = rings.map(ring);
        band(None, &top, tree.colour * 1.08, if tree.conifer { 0.6 } else { 2.0 });
        band(Some(&top), &widest, tree.colour, 0.5);
        band(Some(&widest), &under, tree.colour, -0.4);
        if trunk > 0.0 {
            band(Some(&ring([0.1 * trunk, 0.3])), &ring([0.13 * trunk, -0.1]), vec3(0.36, 0.25, 0.16), 0.0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::assets::TimeOfDay;
    use crate::battle::{Battle, Mode, Setup};
    use crate::scene::Scene;
    use crate::terrain::all_tiles;

    #[test]
    fn a_camera_is_lifted_over_every_tree() {
        let snapshot = crate::view::Snapshot::of(&Battle::new(&Setup::new(Mode::KillEmAll, 1)));
        let Scene { scenery, land, .. } = Scene::new(&snapshot, TimeOfDay::Day);
        let trees: Vec<&Tree> = all_tiles().step_by(97).flat_map(|it| scenery.woods.trees_of(&land, it)).collect();
        assert!(trees.len() > 1000);
        for tree in trees {
            let rim = tree.footing.at + direction_of(tree.turn) * tree.radius;
            let ground = land.terrain.height(rim);
            assert!(scenery.lift_clear(&land, rim.extend(ground + 1.0)).z > ground + tree.height);
        }
    }
}
