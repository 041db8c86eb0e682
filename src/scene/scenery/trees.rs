//! The trees and bushes that the land has, drawn with their tiles.
//!
//! A tile's trees are listed when it is first seen close. Each stays within its tile, so they need no sorting. A far
//! one is a flat crown with the outline of its model, and the model itself grows out of that.

use std::f32::consts::TAU;
use std::sync::{Arc, OnceLock};

use glam::{IVec2, Mat2, Vec2, Vec3, ivec2, vec2, vec3};

use super::Scenery;
use crate::assets::model::Model;
use crate::math::{Pose, lerp, ramp, smoothstep};
use crate::raster::{Blot, Crown, DrawList, Facing, Paint, Sprite};
use crate::scene::Stage;
use crate::scene::figure::Figure;
use crate::scene::land::{Footing, Land};
use crate::scene::scratch::Scratch;
use crate::sim::Target;
use crate::terrain::{TALLEST_TREE_M, TILE_CORNERS, TILE_M, TILES, TREE_PLACES, corner_position, index_of, tile_at};

/// A tree grows from nothing as the eye comes from the first to the second of these many heights away.
const SIGHT_HEIGHTS: (f32, f32) = (116.0, 84.0);
/// Nearer than this many heights, a tree has a shadow.
const SHADOW_HEIGHTS: f32 = 40.0;
/// Beyond this many of its radii, a shadow is too small for perspective to bend it.
const BLOT_RADII: f32 = 22.0;
/// Between these many heights, the model takes the flat crown's place.
const SOLID_HEIGHTS: (f32, f32) = (24.0, 18.0);
/// A camera starts to rise this many of a crown's radii from its trunk.
const CLEARANCE_RADII: f32 = 4.0;

/// A plant's model, which is one metre high, and the outline of its leaves.
#[derive(Debug)]
struct Species {
    model: Arc<Model>,
    radius: f32,
    /// The crown is widest at this height, and begins at that one.
    waist: f32,
    base: f32,
}

#[derive(Debug)]
struct Plant {
    footing: Footing,
    height: f32,
    turn: f32,
    colour: Vec3,
    species: usize,
}

#[derive(Debug, Default)]
pub struct Woods {
    species: Vec<Species>,
    buildings: Vec<Target>,
    planted: Vec<OnceLock<Vec<Plant>>>,
}

impl Species {
    fn of(model: &Arc<Model>, land: &Land) -> Self {
        let is_leaf = |material: u16| land.content.models().materials[usize::from(material)].tinted;
        let leaves = model.levels[0].iter().flat_map(|piece| {
            let faces = piece.faces.iter().filter(|it| is_leaf(it.material));
            faces.flat_map(|it| it.corners).map(|it| piece.vertices[usize::from(it)].at)
        });
        let widest = leaves
            .clone()
            .max_by(|a, b| a.truncate().length().total_cmp(&b.truncate().length()))
            .unwrap_or(Vec3::splat(0.3));
        let waist = widest.z.clamp(0.05, 0.9);
        Self {
            model: model.clone(),
            radius: widest.truncate().length().clamp(0.05, 0.8),
            waist,
            base: leaves.map(|it| it.z).fold(waist, f32::min),
        }
    }

    fn is_pointed(&self) -> bool {
        self.waist < 0.25 && self.radius < 0.45
    }
}

impl Woods {
    pub fn new(land: &Land, targets: &[Target]) -> Self {
        Self {
            species: ["tree", "high_tree", "bush"].iter().map(|it| Species::of(land.model(it), land)).collect(),
            buildings: targets.iter().filter(|it| it.kind.is_building()).cloned().collect(),
            planted: (0..TILES * TILES).map(|_| OnceLock::new()).collect(),
        }
    }
}

impl Scenery {
    /// The tallest comes first.
    fn plants_of(&self, land: &Land, tile: IVec2) -> &[Plant] {
        self.woods.planted.get(index_of(tile)).map_or(&[], |it| it.get_or_init(|| self.plant(land, tile)))
    }

    fn plant(&self, land: &Land, tile: IVec2) -> Vec<Plant> {
        let (corners, taken) =
            (TILE_CORNERS.map(|it| land.corner(tile + it).cover), self.country.clearings(&land.terrain));
        let middle = corner_position(tile) + TILE_M / 2.0;
        let buildings: Vec<_> = self.woods.buildings.iter().filter(|it| it.place().distance(middle) < TILE_M).collect();
        let places = (0..TREE_PLACES * TREE_PLACES).map(|it| ivec2(it % TREE_PLACES, it / TREE_PLACES));
        let trees = places.filter_map(|place| land.terrain.tree(tile, place, &corners, taken));
        let trees = trees.filter(|tree| {
            !(buildings.iter().any(|it| it.displaces(tree)) || tree.is_bush() && self.markings.cover(tree.at))
        });
        let plant = |tree: crate::terrain::Tree| {
            let (footing, [shade, turn]) = (land.footing(tree.at), [37.0, 991.0].map(|it| (tree.luck * it).fract()));
            let is_high =
                tree.luck < ramp(0.07, 0.45, footing.rough().z / land.terrain.nature.growth.tree_line_m) + 0.12;
            let species = if tree.is_bush() { 2 } else { usize::from(is_high) };
            let [usual, rare] = land.region().leaves[species];
            Plant {
                footing,
                height: tree.height,
                turn: TAU * turn,
                colour: usual.0.lerp(rare.0, shade.powi(3)) * lerp(0.9, 1.1, turn),
                species,
            }
        };
        let mut plants: Vec<Plant> = trees.map(plant).collect();
        plants.sort_by(|a, b| b.height.total_cmp(&a.height));
        plants
    }

    /// The height above the ground that keeps a camera at a place out of the trees. It rises smoothly over each.
    pub(super) fn treetops(&self, land: &Land, at: Vec2) -> f32 {
        let reach = CLEARANCE_RADII * TALLEST_TREE_M;
        let (first, last) = (tile_at(at - reach), tile_at(at + reach));
        let tiles = (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| ivec2(x, y)));
        let over = |plant: &Plant| {
            let radii = plant.footing.at.distance(at) / (0.5 * plant.height);
            (plant.height + 1.0) * smoothstep(CLEARANCE_RADII, 1.0, radii)
        };
        tiles.flat_map(|tile| self.plants_of(land, tile)).map(over).fold(0.0, f32::max)
    }
}

impl Stage<'_> {
    pub(in crate::scene) fn draw_trees(&self, scratch: &mut Scratch, tile: IVec2) {
        let (eye, range) = (self.view.eye, self.soil.detail.trees);
        let middle = (corner_position(tile) + TILE_M / 2.0).extend(self.land.spans[index_of(tile)].0);
        if middle.distance_squared(eye) > (range * SIGHT_HEIGHTS.0 * TALLEST_TREE_M + TILE_M).powi(2) {
            return;
        }
        let (plants, nearest, shares) = (
            self.scenery.plants_of(self.land, tile),
            middle.distance(eye) - TILE_M,
            self.land.relief_shares(tile, eye),
        );
        let showing = |sight_heights: f32| {
            plants.iter().take_while(move |it| nearest < range * sight_heights * it.height).filter_map(move |plant| {
                let foot =
                    if shares == [0.0; 4] { plant.footing.smooth() } else { plant.footing.stand_in(tile, &shares) };
                let heights = foot.distance(eye) / (range * plant.height);
                (heights < sight_heights && self.view.sees(foot, 1.5 * plant.height)).then_some((plant, foot, heights))
            })
        };
        for (plant, foot, heights) in showing(if self.soil.detail.has_trimmings { SHADOW_HEIGHTS } else { 0.0 }) {
            self.draw_tree_shadow(&mut scratch.list, plant, foot, ramp(SHADOW_HEIGHTS, 0.6 * SHADOW_HEIGHTS, heights));
        }
        let sky = &self.daylight.sky;
        let (air, sunny) = (
            sky.haze_colour((middle - eye).normalize_or_zero()),
            TILE_CORNERS.map(|it| self.land.corner(tile + it).sunny),
        );
        for (plant, foot, heights) in showing(SIGHT_HEIGHTS.0) {
            let solid = ramp(SOLID_HEIGHTS.0, SOLID_HEIGHTS.1, heights / self.soil.detail.solid_trees);
            if solid > 0.0 {
                let figure =
                    Figure::still(&self.scenery.woods.species[plant.species].model, Pose::level(foot, plant.turn));
                self.draw_figure_whole(
                    scratch,
                    &Figure {
                        scale: plant.height * lerp(0.7, 1.0, solid.sqrt()),
                        tint: plant.colour,
                        brightness: 0.9,
                        ..figure
                    },
                );
            }
            if solid < 1.0 {
                let (haze, inside) = (
                    sky.haze(foot.z, range * heights * plant.height),
                    (foot.truncate() - corner_position(tile)) / TILE_M,
                );
                let sunny = lerp(lerp(sunny[0], sunny[1], inside.x), lerp(sunny[2], sunny[3], inside.x), inside.y);
                let size = (ramp(SIGHT_HEIGHTS.0, SIGHT_HEIGHTS.1, heights), 1.0 - solid * solid);
                self.draw_far_tree(&mut scratch.list, plant, foot, size, |to_sun| {
                    (plant.colour * self.daylight.on(to_sun * sunny * (0.35 + 1.2 * sky.sun.z).min(1.0), 1.0))
                        .lerp(air, haze)
                });
            }
        }
    }

    fn draw_tree_shadow(&self, list: &mut DrawList, plant: &Plant, foot: Vec3, strength: f32) {
        let (normal, species) =
            (self.land.terrain.surface(foot.truncate()).normal, &self.scenery.woods.species[plant.species]);
        let (away, radius) = (self.shadow_direction().truncate().normalize_or(Vec2::X), plant.height * species.radius);
        let on_the_slope = |offset: Vec2| offset.extend(-offset.dot(normal.truncate()) / normal.z);
        let start = foot + on_the_slope(away * plant.height * (species.base - 0.2).max(0.0));
        let [along, across] = [away, away.perp()].map(|it| on_the_slope(it * radius));
        let (middle, kept) = (self.view.camera_space(start + along * 0.9), self.shadow_colour(foot, 0.8 * strength));
        if middle.z > BLOT_RADII * radius {
            let [along, across] =
                [along * 1.2, across * 0.82].map(|it| list.lens.stretch(middle, self.view.to_camera * it));
            if along.perp_dot(across).abs() > 0.1 {
                let (centre, axes) = (list.lens.pixel_of(middle), Mat2::from_cols(along, across));
                list.sprite(Sprite::Blot(Blot { centre, axes, depth: 1.0 / middle.z, kept }));
            }
            return;
        }
        let outline =
            [[-0.3, 0.0], [0.0, -0.6], [0.9, -0.84], [1.8, -0.6], [2.1, 0.0], [1.8, 0.6], [0.9, 0.84], [0.0, 0.6]]
                .map(|[ahead, aside]| self.view.project(start + along * ahead + across * aside));
        let paint = Paint::Shadow(kept);
        for fan in 2..outline.len() {
            list.triangle([&outline[0], &outline[fan - 1], &outline[fan]], Facing::Front, || (paint, [[]; 3]));
        }
        for side in (0..outline.len()).filter(|_| strength == 1.0) {
            list.seam(&outline[side], &outline[(side + 1) % outline.len()], self.view.ground_slack(foot));
        }
    }

    /// A sunny half and a shaded one, facing the camera. It has `grown` from the ground, and is `left` in the middle of
    /// the solid tree. `colour` is given the cosine to the sun.
    #[inline]
    fn draw_far_tree(
        &self,
        list: &mut DrawList,
        plant: &Plant,
        foot: Vec3,
        (grown, left): (f32, f32),
        colour: impl Fn(f32) -> Vec3,
    ) {
        let (lens, species) = (&self.view.lens, &self.scenery.woods.species[plant.species]);
        let (root, rise) = (self.view.camera_space(foot), self.view.to_camera.z_axis * plant.height * grown);
        let middle = root + rise * species.waist;
        if middle.z < 2.0 * plant.height {
            return;
        }
        let (centre, z) = (lens.pixel_of(middle), middle.z);
        let (up, length) = (lens.pixel_of(root + rise) - centre + vec2(0.0, -1e-3)).normalize_and_length();
        let (scale, steepness) =
            (plant.height * grown * left * lens.focal / z, ((self.view.eye.z - foot.z).abs() / z).clamp(0.01, 1.0));
        let (radius, sun) = (species.radius * scale, self.view.to_camera * self.daylight.sky.sun);
        if species.base > 0.2 && scale > 7.0 {
            list.hairline(
                [&lens.project(root), &lens.project(middle)],
                1.01,
                (colour(0.0) * vec3(1.1, 0.7, 0.7)).extend(ramp(7.0, 16.0, scale)),
            );
        }
        let (facing, aside) = (0.42 - 0.22 * sun.z, 0.3 * sun.truncate().length());
        list.sprite(Sprite::Crown(Crown {
            centre,
            up,
            radius,
            tip: (length * left).max(radius * steepness.max(0.3)),
            base: ((species.waist - species.base) * scale).max(0.8 * radius * steepness),
            shoulder: if species.is_pointed() { 0.5 } else { 0.68 },
            depth: 1.0 / (z - species.radius * plant.height * z / middle.length()),
            sunward: if species.is_pointed() {
                up.perp() * sun.truncate().dot(up.perp())
            } else {
                sun.truncate() + 0.3 * up
            },
            colours: [colour(facing - aside), colour(facing + aside)],
        }));
    }
}
