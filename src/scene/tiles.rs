//! One tile of land and water as triangles: two when far, and its submap's 128 when near.

use glam::{IVec2, Vec2, Vec3, ivec2, vec2};

use super::Stage;
use super::land::{Corner, DEEP_M, SEA_STRIP, TileKind};
use super::scratch::{GroundPoint, Scratch};
use crate::math::ramp;
use crate::raster::{DrawList, Facing, Paint, Shore};
use crate::terrain::grid::{Axis, far_to_near};
use crate::terrain::{
    CELL_M, CELLS, FLOODED_M, HALF_MAP_M, TILE_CORNERS, TILE_M, TILES, cell_at, corner_position,
    is_south_east_of_the_cut, shares_within, tile_of_cell,
};

/// How much of a triangle's own slope shows through the smooth shading.
const FACETING: f32 = 0.3;
/// The sea around the map reaches so far that it is all haze before it ends.
const OCEAN_M: f32 = 900_000.0;
/// A tile narrower than this on the screen is drawn in plain colours, if a pixel spans that much of it.
const PLAIN: (f32, f32) = (44.0, 58.0);
/// A tile with no fields is Gouraud-shaded while it is wider than this, and then flat.
const GOURAUD_PIXELS: f32 = 22.0;
/// Ground this high is above any beach.
const INLAND_M: f32 = FLOODED_M + 3.0;
/// A skyline shows unless something is this many times nearer. Its own slope is seen edge-on, and so may well be.
const SKYLINE_SLACK: f32 = 1.12;
const SIDE: usize = CELLS as usize + 1;

/// Where these are among a [`GroundPoint`]'s values.
const HAZE: usize = 3;
const FARMED: usize = 6;
const WOODED: usize = 7;
const SUN: usize = 8;
const SUNNY: usize = 11;
const RUGGED: usize = 12;
const SHALLOW: usize = 13;
const BRIGHT: usize = 14;

/// What all of a tile's triangles are painted as. A shore has its name in the list.
#[derive(Clone, Copy)]
enum Surface {
    Water,
    Shore(u16),
    Land,
}

/// A tile or a cell, which is cut in two from its south-west corner.
struct Square<'a> {
    corners: [&'a GroundPoint; 4],
    origin: Vec2,
    side_m: f32,
    surface: Surface,
}

impl Stage<'_> {
    pub(super) fn draw_tile(&self, scratch: &mut Scratch, tile: IVec2) {
        let (shares, origin) = (self.land.relief_shares(tile, self.view.eye), corner_position(tile));
        let surface = match self.land.kind(tile) {
            TileKind::Water => Surface::Water,
            TileKind::Land => Surface::Land,
            TileKind::Shore => {
                let patch = self.land.terrain.shore_patch(tile);
                Surface::Shore(scratch.list.shore(Shore {
                    corner: origin,
                    side_m: TILE_M,
                    patch,
                    flooded_m: FLOODED_M,
                }))
            }
        };
        if shares == [0.0; 4] {
            return self.draw_plain_tile(scratch, tile, surface);
        }
        let (list, corners) = (&mut scratch.list, TILE_CORNERS.map(|corner| self.land.corner(tile + corner)));
        let points: [GroundPoint; SIDE * SIDE] = std::array::from_fn(|index| {
            let step = stitched(ivec2((index % SIDE) as i32, (index / SIDE) as i32), shares);
            let (cell, parts) = (tile * CELLS + step, shares_within(step.as_vec2() / CELLS as f32));
            let mut look = Corner::mix(parts.map(|(corner, share)| (corners[corner], share)));
            let share: f32 = parts.iter().map(|&(corner, weight)| shares[corner] * weight).sum();
            look.height += self.land.terrain.relief(cell) * share;
            let light = self.land.light_tables.light(self.land.terrain.submap_of(tile_of_cell(cell)), cell);
            self.ground_point(origin + step.as_vec2() * CELL_M, &look, light * share)
        });
        for cell in far_to_near(CELLS, cell_at(self.view.eye.truncate()) - tile * CELLS, self.outer_axis) {
            let corners =
                TILE_CORNERS.map(|corner| &points[(cell.y + corner.y) as usize * SIDE + (cell.x + corner.x) as usize]);
            self.draw_square(
                list,
                &Square { corners, origin: origin + cell.as_vec2() * CELL_M, side_m: CELL_M, surface },
            );
        }
    }

    fn draw_plain_tile(&self, Scratch { list, corners: recent, .. }: &mut Scratch, tile: IVec2, surface: Surface) {
        let slots = TILE_CORNERS.map(|step| {
            let corner = tile + step;
            let (row, along) = if self.outer_axis == Axis::X { (corner.x, corner.y) } else { (corner.y, corner.x) };
            let slot = ((row & 1) * TILES + (along & (TILES - 1))) as usize;
            if std::mem::replace(&mut recent.names[slot], corner) != corner {
                recent.points[slot] = self.ground_point(corner_position(corner), self.land.corner(corner), 0.0);
            }
            slot
        });
        let corners = slots.map(|it| &recent.points[it]);
        self.draw_square(list, &Square { corners, origin: corner_position(tile), side_m: TILE_M, surface });
    }

    /// The open sea, in a few large pieces. It is painted first, as it can hide nothing.
    pub(super) fn draw_ocean(&self, list: &mut DrawList) {
        let deep = Corner { height: -DEEP_M, sunny: 1.0, ..Corner::default() };
        let mut draw = |outline: [Vec2; 4]| {
            let [a, b, c, d] = outline.map(|it| self.ground_point(it, &deep, 0.0));
            self.draw_water(list, [&a, &b, &c]);
            self.draw_water(list, [&a, &c, &d]);
        };
        // It reaches under the map's edge, whose own corners it does not share.
        let shore = HALF_MAP_M - TILE_M;
        for outward in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
            let side = [vec2(shore, -shore), vec2(OCEAN_M, -OCEAN_M), Vec2::splat(OCEAN_M), Vec2::splat(shore)];
            draw(side.map(|it| outward.rotate(it)));
        }
        for (strip, inshore) in (0..).zip(&self.land.inshore) {
            for [west, east] in [[0, inshore.start], [inshore.end, TILES]] {
                // Each overlaps its neighbours a little, as they share no corners.
                let low = corner_position(ivec2(west, strip * SEA_STRIP)) - CELL_M;
                let high = corner_position(ivec2(east, (strip + 1) * SEA_STRIP)) + CELL_M;
                draw([low, low.with_x(high.x), high, high.with_x(low.x)]);
            }
        }
    }

    #[inline]
    fn ground_point(&self, at: Vec2, look: &Corner, fine_light: f32) -> GroundPoint {
        let surface = at.extend(look.height.max(0.0));
        let (haze, to_sun) =
            (self.daylight.sky.haze(surface.z, surface.distance(self.view.eye)), look.to_sun + fine_light);
        let (flash, cover, is_plain) = (self.flash_at(surface), &look.cover, self.soil.detail.ridges == 0);
        let glare = Vec3::ONE + flash * self.per_light;
        let (grass, rugged) = if is_plain { (look.colour * glare, 0.0) } else { (look.grass * glare, look.rugged) };
        let bright =
            1.0 + (0.25 * (look.sunny - 1.0) + fine_light + flash.x) * ramp(-DEEP_M, -DEEP_M / 2.0, look.height);
        let (sun, shallow) = (to_sun.max(0.0) * look.sunny, ramp(-DEEP_M, 0.0, look.height));
        #[rustfmt::skip]
        let values = [
            grass.x, grass.y, grass.z, haze, cover.field.x, cover.field.y, cover.farmed, cover.wooded, sun,
            look.fall.x, look.fall.y, look.sunny, rugged, shallow, bright, look.exposed,
        ];
        GroundPoint {
            world: at.extend(look.height),
            point: self.view.project(surface),
            values,
            colour: look.colour,
            to_sun,
        }
    }

    /// The triangle across the diagonal from the eye comes first.
    #[inline]
    fn draw_square(&self, list: &mut DrawList, square: &Square) {
        let [south_west, south_east, north_west, north_east] = square.corners;
        let mut halves = [[south_west, south_east, north_east], [south_west, north_east, north_west]];
        if is_south_east_of_the_cut(self.view.eye.truncate() - square.origin) {
            halves.swap(0, 1);
        }
        for corners in halves {
            let dry = corners.iter().filter(|corner| corner.world.z > 0.0).count();
            if dry > 0 && list.smooths && !self.faces_the_eye(corners.map(|it| it.world)) {
                self.mark_skyline(list, corners, square.side_m);
            }
            match (dry, square.surface) {
                (0 | 3, _) if !DrawList::may_cover([&corners[0].point, &corners[1].point, &corners[2].point]) => {}
                (_, Surface::Water) => self.draw_water(list, corners),
                (3, Surface::Shore(_)) if corners.iter().all(|it| it.world.z > INLAND_M) => {
                    self.draw_land(list, corners, Surface::Land)
                }
                (0 | 3, surface) => self.draw_land(list, corners, surface),
                (_, surface) => self.draw_bank(list, corners, surface),
            }
        }
    }

    /// The corners run anticlockwise, seen from above.
    #[inline]
    fn faces_the_eye(&self, [a, b, c]: [Vec3; 3]) -> bool {
        (b - a).cross(c - a).dot(self.view.eye - a) > 0.0
    }

    /// A slope that is turned away has a skyline wherever its neighbour is not.
    fn mark_skyline(&self, list: &mut DrawList, corners: [&GroundPoint; 3], side_m: f32) {
        for side in 0..3 {
            let [from, to, third] = [0, 1, 2].map(|it| corners[(side + it) % 3]);
            let is_nearer = (to.world - from.world).truncate().perp_dot((self.view.eye - from.world).truncate()) < 0.0;
            if !is_nearer || from.world.z.min(to.world.z) < 0.0 {
                continue;
            }
            // The two triangles make a parallelogram.
            let beyond = (from.world + to.world - third.world).truncate();
            let beyond = match side_m == TILE_M {
                true => beyond.extend(self.land.terrain.corner_height(((beyond + HALF_MAP_M) / TILE_M).as_ivec2())),
                false => self.land.ground_at(beyond, self.view.eye),
            };
            if self.faces_the_eye([to.world, from.world, beyond]) {
                list.seam(&from.point, &to.point, SKYLINE_SLACK);
            }
        }
    }

    #[inline]
    fn draw_land(&self, list: &mut DrawList, [a, b, c]: [&GroundPoint; 3], surface: Surface) {
        let [first, second, third] = [a, b, c].map(|it| it.world.with_z(it.world.z.max(0.0)));
        let (points, normal) = ([&a.point, &b.point, &c.point], (second - first).cross(third - first));
        let (sight, sky) = ((first + second + third) * (1.0 / 3.0) - self.view.eye, &self.daylight.sky);
        let mean = |value: usize| (a.values[value] + b.values[value] + c.values[value]) * (1.0 / 3.0);
        let light = || {
            let (smooth, own) =
                ((a.to_sun + b.to_sun + c.to_sun) / 3.0, normal.dot(sky.sun) / normal.length_squared().sqrt());
            let facet = ((smooth + FACETING * (own - smooth)).max(0.0) - smooth.max(0.0)) * mean(SUNNY);
            (facet, sky.haze_colour(sight / sight.length_squared().sqrt()))
        };
        // How many metres of this slope a pixel spans, squared, times the divisor that follows.
        let (spanned, divisor) = (
            sight.length_squared().powi(2) * normal.length_squared(),
            (self.view.lens.focal * normal.dot(sight)).powi(2),
        );
        let haste = 1.0 / self.soil.detail.land;
        let has_no_fields =
            matches!(surface, Surface::Land) && points.iter().all(|it| it.at.z > self.soil.detail.fields_m);
        if has_no_fields && a.point.at.z * GOURAUD_PIXELS < TILE_M * self.view.lens.focal {
            return list.triangle(points, Facing::Front, || {
                let (facet, air) = light();
                let colour = |it: &GroundPoint| {
                    let light = self.soil.skylight + self.soil.sunlight * (it.values[SUN] + facet).max(0.0);
                    (self.soil.mean_colour(it.colour, it.values[FARMED], it.values[WOODED]) * light)
                        .lerp(air, it.values[HAZE])
                };
                (Paint::SmoothGround, [a, b, c].map(|it| it.point.levels(colour(it))))
            });
        }
        if has_no_fields
            || spanned > (PLAIN.1 / haste).powi(2) * divisor
                && sight.length_squared() > (TILE_M * self.view.lens.focal / (PLAIN.0 * haste)).powi(2)
        {
            if matches!(surface, Surface::Shore(_)) && first.z + second.z + third.z == 0.0 {
                return self.draw_water(list, [a, b, c]);
            }
            return list.triangle(points, Facing::Front, || {
                let ((facet, air), colour) = (light(), (a.colour + b.colour + c.colour) * (1.0 / 3.0));
                let lit = self.soil.mean_colour(colour, mean(FARMED), mean(WOODED))
                    * (self.soil.skylight + self.soil.sunlight * (mean(SUN) + facet).max(0.0));
                (Paint::FarGround(lit.lerp(air, mean(HAZE))), [[]; 3])
            });
        }
        #[inline]
        fn values<const N: usize>(corners: [&GroundPoint; 3], facet: f32) -> [[f32; N]; 3] {
            corners.map(|it| std::array::from_fn(|value| it.values[value] + if value == SUN { facet } else { 0.0 }))
        }
        let shore = if let Surface::Shore(name) = surface { Some(name) } else { None };
        if shore.is_some() || mean(RUGGED) > 0.0 {
            list.triangle(points, Facing::Front, || {
                let (facet, haze) = light();
                (Paint::WildGround { haze, shore }, values::<16>([a, b, c], facet))
            });
        } else {
            list.triangle(points, Facing::Front, || {
                let (facet, haze) = light();
                (Paint::Ground { haze }, values::<9>([a, b, c], facet))
            });
        }
    }

    #[inline]
    fn draw_water(&self, list: &mut DrawList, corners: [&GroundPoint; 3]) {
        list.triangle([&corners[0].point, &corners[1].point, &corners[2].point], Facing::Front, || {
            (Paint::Water, corners.map(|it| [it.values[SHALLOW], it.values[BRIGHT]]))
        });
    }

    /// Cuts a triangle where it rises from the level of the sea. The level part goes first, as it can hide nothing.
    fn draw_bank(&self, list: &mut DrawList, mut corners: [&GroundPoint; 3], surface: Surface) {
        let dry = |it: &GroundPoint| it.world.z > 0.0;
        while dry(corners[1]) != dry(corners[2]) {
            corners.rotate_left(1);
        }
        let [odd, next, last] = corners;
        let edge = |other: &GroundPoint| if dry(odd) { self.waterline(odd, other) } else { self.waterline(other, odd) };
        let (first_cut, second_cut) = (edge(next), edge(last));
        let mut parts = [[odd, &first_cut, &second_cut], [&first_cut, next, last], [&first_cut, last, &second_cut]];
        parts.rotate_left(usize::from(dry(odd)));
        for part in parts {
            self.draw_land(list, part, surface);
        }
        list.seam(&first_cut.point, &second_cut.point, SKYLINE_SLACK);
    }

    fn waterline(&self, dry: &GroundPoint, wet: &GroundPoint) -> GroundPoint {
        let share = dry.world.z / (dry.world.z - wet.world.z);
        let world = dry.world.lerp(wet.world, share).with_z(0.0);
        let mut values: [f32; 16] =
            std::array::from_fn(|it| dry.values[it] + (wet.values[it] - dry.values[it]) * share);
        values[SHALLOW] = 1.0;
        GroundPoint { world, point: self.view.project(world), values, ..*dry }
    }
}

/// Along an edge with no relief at either end, the neighbour may be two plain triangles. Moving that
/// edge's points to its ends gives both tiles the very same edge, and so no crack.
fn stitched(step: IVec2, [south_west, south_east, north_west, north_east]: [f32; 4]) -> IVec2 {
    let to_end = |along: i32| if along < CELLS / 2 { 0 } else { CELLS };
    let plain_row =
        (step.y == 0 && south_west + south_east == 0.0) || (step.y == CELLS && north_west + north_east == 0.0);
    let plain_column =
        (step.x == 0 && south_west + north_west == 0.0) || (step.x == CELLS && south_east + north_east == 0.0);
    ivec2(if plain_row { to_end(step.x) } else { step.x }, if plain_column { to_end(step.y) } else { step.y })
}
