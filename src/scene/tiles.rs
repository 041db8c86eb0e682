//! One tile of land and water as triangles: two when far, and its submap's 128 when near.

use glam::{IVec2, Vec2, Vec3, ivec2, vec2};

use super::Stage;
use super::land::{Corner, DEEP_M, SEA_STRIP, TILE_CORNERS, shares_within};
use super::scratch::{GroundPoint, Scratch};
use crate::math::ramp;
use crate::raster::{DrawList, FIELD_M, Facing, Paint, mean_field_tint};
use crate::terrain::grid::{Axis, far_to_near};
use crate::terrain::{
    CELL_M, CELLS, HALF_MAP_M, TILE_M, TILES, cell_at, corner_position, is_south_east_of_the_cut, tile_of_cell,
};

/// How much of a triangle's own slope shows through the smooth shading.
const FACETING: f32 = 0.5;
/// The sea around the map reaches so far that it is all haze before it ends.
const OCEAN_M: f32 = 900_000.0;
/// A tile narrower than this on the screen, and too edge-on to show its fields, is drawn in plain colours.
const PLAIN_PIXELS: f32 = 40.0;
const SIDE: usize = CELLS as usize + 1;

impl Stage<'_> {
    fn draw_plain_tile(&self, Scratch { list, corners: recent, .. }: &mut Scratch, tile: IVec2) {
        let slots = TILE_CORNERS.map(|step| {
            let corner = tile + step;
            let (row, along) = if self.outer_axis == Axis::X { (corner.x, corner.y) } else { (corner.y, corner.x) };
            let slot = ((row & 1) * TILES + (along & (TILES - 1))) as usize;
            if std::mem::replace(&mut recent.names[slot], corner) != corner {
                recent.points[slot] = self.ground_point(corner_position(corner), self.land.corner(corner), 0.0);
            }
            slot
        });
        self.draw_square(list, slots.map(|it| &recent.points[it]), corner_position(tile));
    }

    pub(super) fn draw_tile(&self, scratch: &mut Scratch, tile: IVec2) {
        let (shares, origin) = (self.land.relief_shares(tile, self.view.eye), corner_position(tile));
        if shares == [0.0; 4] {
            return self.draw_plain_tile(scratch, tile);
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
            let square =
                TILE_CORNERS.map(|corner| &points[(cell.y + corner.y) as usize * SIDE + (cell.x + corner.x) as usize]);
            self.draw_square(list, square, origin + cell.as_vec2() * CELL_M);
        }
    }

    /// The open sea, in a few large pieces. It is painted first, as it can hide nothing.
    pub(super) fn draw_ocean(&self, list: &mut DrawList) {
        let deep = Corner { height: -DEEP_M, sunny: 1.0, ..Corner::default() };
        let mut outward = Vec2::X;
        for _ in 0..4 {
            let at = |out: f32, along: f32| self.ground_point(outward.rotate(vec2(out, along)), &deep, 0.0);
            // It reaches under the map's edge, whose own corners it does not share.
            let shore = HALF_MAP_M - TILE_M;
            let [a, b, c, d] = [at(shore, -shore), at(OCEAN_M, -OCEAN_M), at(OCEAN_M, OCEAN_M), at(shore, shore)];
            self.draw_water(list, [&a, &b, &c]);
            self.draw_water(list, [&a, &c, &d]);
            outward = outward.perp();
        }
        for (strip, inshore) in (0..).zip(&self.land.inshore) {
            for [west, east] in [[0, inshore.start], [inshore.end, TILES]] {
                // Each overlaps its neighbours a little, as they share no corners.
                let low = corner_position(ivec2(west, strip * SEA_STRIP)) - CELL_M;
                let high = corner_position(ivec2(east, (strip + 1) * SEA_STRIP)) + CELL_M;
                let corners = TILE_CORNERS.map(|it| self.ground_point(low + (high - low) * it.as_vec2(), &deep, 0.0));
                self.draw_square(list, corners.each_ref(), low);
            }
        }
    }

    #[inline]
    fn ground_point(&self, at: Vec2, look: &Corner, fine_light: f32) -> GroundPoint {
        let surface = at.extend(look.height.max(0.0));
        let (haze, to_sun) = (self.daylight.sky.haze(surface.distance(self.view.eye)), look.to_sun + fine_light);
        let flash = self.flash_at(surface);
        let colour = look.colour * (self.daylight.on(to_sun * look.sunny, 1.0) + flash) * (1.0 - haze);
        GroundPoint {
            world: at.extend(look.height),
            point: self.view.project(surface),
            values: [colour.x, colour.y, colour.z, haze, look.field.x, look.field.y, look.farmed, look.wooded],
            to_sun,
            sunny: look.sunny,
            brightness: 1.0
                + (0.25 * (look.sunny - 1.0) + fine_light + flash.x) * ramp(-DEEP_M, -DEEP_M / 2.0, look.height),
        }
    }

    /// The triangle across the diagonal from the eye comes first.
    #[inline]
    fn draw_square(
        &self,
        list: &mut DrawList,
        [south_west, south_east, north_west, north_east]: [&GroundPoint; 4],
        origin: Vec2,
    ) {
        let mut halves = [[south_west, south_east, north_east], [south_west, north_east, north_west]];
        if is_south_east_of_the_cut(self.view.eye.truncate() - origin) {
            halves.swap(0, 1);
        }
        for corners in halves {
            match corners.iter().filter(|corner| corner.world.z > 0.0).count() {
                0 | 3 if !DrawList::may_cover([&corners[0].point, &corners[1].point, &corners[2].point]) => {}
                3 => self.draw_land(list, corners),
                0 => self.draw_water(list, corners),
                _ => self.draw_shore(list, corners),
            }
        }
    }

    #[inline]
    fn draw_land(&self, list: &mut DrawList, [a, b, c]: [&GroundPoint; 3]) {
        let (points, normal) = ([&a.point, &b.point, &c.point], (b.world - a.world).cross(c.world - a.world));
        let sight = (a.world + b.world + c.world) * (1.0 / 3.0) - self.view.eye;
        let light = || {
            let (smooth, sunny) = ((a.to_sun + b.to_sun + c.to_sun) / 3.0, (a.sunny + b.sunny + c.sunny) / 3.0);
            let own = normal.dot(self.daylight.sky.sun) / normal.length_squared().sqrt();
            let facet = self.daylight.on((smooth + FACETING * (own - smooth)) * sunny, 1.0)
                / self.daylight.on(smooth * sunny, 1.0);
            (facet, self.daylight.sky.haze_colour(sight / sight.length_squared().sqrt()))
        };
        // How many metres of this slope a pixel spans, squared, times the divisor that follows.
        let (spanned, divisor) = (
            sight.length_squared().powi(2) * normal.length_squared(),
            (self.view.lens.focal * normal.dot(sight)).powi(2),
        );
        if spanned > (0.5 * FIELD_M).powi(2) * divisor
            && sight.length_squared() > (TILE_M * self.view.lens.focal / PLAIN_PIXELS).powi(2)
        {
            return list.triangle(points, Facing::Front, || {
                let [red, green, blue, haze, _, _, farmed, wooded] =
                    std::array::from_fn(|it| (a.values[it] + b.values[it] + c.values[it]) * (1.0 / 3.0));
                let (facet, air) = light();
                (
                    Paint::FarGround(
                        Vec3::new(red, green, blue) * facet * mean_field_tint(farmed, wooded) + air * haze,
                    ),
                    [[]; 3],
                )
            });
        }
        list.triangle(points, Facing::Front, || {
            let (facet, haze) = light();
            let shade = |it: &GroundPoint| {
                let [red, green, blue, haze, u, v, farmed, wooded] = it.values;
                [red * facet.x, green * facet.y, blue * facet.z, haze, u, v, farmed, wooded]
            };
            (Paint::Ground { haze }, [shade(a), shade(b), shade(c)])
        });
    }

    #[inline]
    fn draw_water(&self, list: &mut DrawList, corners: [&GroundPoint; 3]) {
        let values = |it: &GroundPoint| [ramp(-DEEP_M, 0.0, it.world.z), it.brightness];
        list.triangle([&corners[0].point, &corners[1].point, &corners[2].point], Facing::Front, || {
            (Paint::Water, corners.map(values))
        });
    }

    /// Cut along the water's edge. The water goes first: the land may hide it, but never the reverse.
    fn draw_shore(&self, list: &mut DrawList, mut corners: [&GroundPoint; 3]) {
        let dry = |it: &GroundPoint| it.world.z > 0.0;
        while dry(corners[1]) != dry(corners[2]) {
            corners.rotate_left(1);
        }
        let [odd, next, last] = corners;
        let edge = |other: &GroundPoint| if dry(odd) { self.waterline(odd, other) } else { self.waterline(other, odd) };
        let (first_cut, second_cut) = (edge(next), edge(last));
        let (tip, base) =
            ([[odd, &first_cut, &second_cut]], [[&first_cut, next, last], [&first_cut, last, &second_cut]]);
        let (wet, land) = if dry(odd) { (&base[..], &tip[..]) } else { (&tip[..], &base[..]) };
        for &corners in wet.iter() {
            self.draw_water(list, corners);
        }
        for &corners in land.iter() {
            self.draw_land(list, corners);
        }
    }

    fn waterline(&self, dry: &GroundPoint, wet: &GroundPoint) -> GroundPoint {
        let share = dry.world.z / (dry.world.z - wet.world.z);
        let world = dry.world.lerp(wet.world, share).with_z(0.0);
        let mut values: [f32; 8] = std::array::from_fn(|it| dry.values[it] + (wet.values[it] - dry.values[it]) * share);
        // Every shore is sand, however steep the bank.
        let light = self.daylight.on(dry.to_sun * dry.sunny, 1.0) * (1.0 - values[3]);
        (self.sand * light).write_to_slice(&mut values);
        values[6..].fill(0.0);
        GroundPoint { world, point: self.view.project(world), values, brightness: wet.brightness, ..*dry }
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
