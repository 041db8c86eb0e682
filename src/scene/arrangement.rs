//! Which tiles and objects show, and the order that they are drawn in.

use std::ops::Range;

use glam::{IVec2, ivec2, vec3};

use super::Stage;
use super::horizon::Horizon;
use super::placement::{Kind, Placed, Placement};
use crate::math::square;
use crate::terrain::{TILE_M, TILES, corner_position, index_of};

/// Tiles are tested for sight in squares this many wide, and then one by one.
const BLOCK: i32 = 8;

/// A tile that shows or has objects that do.
pub struct Turn {
    pub tile: IVec2,
    pub shows: bool,
    pub objects: Range<usize>,
    /// Roughly the triangles up to and with this tile.
    pub work_so_far: usize,
}

impl Stage<'_> {
    pub(super) fn arrange(&self, placement: &mut Placement) -> Vec<Turn> {
        placement.start(self.view.eye, self.outer_axis);
        let order = std::mem::take(&mut placement.order);
        let ((), mut showing) = rayon::join(|| self.place_objects(placement), || self.tiles_in_sight(&order));
        let (mut turns, mut next_object, mut work_so_far) = (Vec::with_capacity(showing.len() + 200), 0, 0);
        while let Some(turn) = showing.last().copied().into_iter().chain(placement.turn_of(next_object)).min() {
            let (tile, objects) = (order[turn], placement.of_turn(turn, next_object));
            let shows = showing.pop_if(|it| *it == turn).is_some();
            work_so_far += if shows { self.work_of_tile(tile) } else { 0 };
            work_so_far += placement.objects[objects.clone()].iter().map(|it| self.work_of(it)).sum::<usize>();
            next_object = objects.end;
            turns.push(Turn { tile, shows, objects, work_so_far });
        }
        placement.order = order;
        turns
    }

    fn place_objects(&self, placement: &mut Placement) {
        if !self.daylight.hides_the_land() {
            self.place_props(placement);
            self.place_lamps(placement);
            self.place_targets(placement);
            self.place_searchlights(placement);
        }
        self.place_aircraft(placement);
        self.place_effects(placement);
        self.place_clouds(placement);
        self.place_billows(placement);
        placement.sort();
    }

    /// Gives their places in the order, from near to far.
    fn tiles_in_sight(&self, order: &[IVec2]) -> Vec<usize> {
        let (blocks, mut horizon, mut showing) =
            (self.blocks_in_sight(), Horizon::new(self.view.eye), Vec::with_capacity(4096));
        for (turn, &tile) in order.iter().enumerate().rev() {
            if blocks[(tile.y as u32 / BLOCK as u32) as usize] >> (tile.x as u32 / BLOCK as u32) & 1 == 0
                || self.land.is_open_sea(tile)
            {
                continue;
            }
            let (height, reach) = self.land.spans[index_of(tile)];
            let centre = (corner_position(tile) + TILE_M / 2.0).extend(height);
            if self.view.sees_box(centre, vec3(TILE_M / 2.0, TILE_M / 2.0, reach)) && horizon.admits(self.land, tile) {
                showing.push(turn);
            }
        }
        showing
    }

    /// For each row of blocks, a bit for each that may show.
    fn blocks_in_sight(&self) -> [u32; (TILES / BLOCK) as usize] {
        let half = BLOCK as f32 * TILE_M / 2.0;
        let shows = |x: i32, y: usize| {
            let middle = corner_position(ivec2(x, y as i32) * BLOCK) + half;
            let rise = self.land.terrain.ceiling(middle) / 2.0 + 50.0;
            !self.daylight.hides_the_land() && self.view.sees_box(middle.extend(rise - 25.0), vec3(half, half, rise))
        };
        std::array::from_fn(|y| (0..TILES / BLOCK).map(|x| u32::from(shows(x, y)) << x).sum())
    }

    fn work_of_tile(&self, tile: IVec2) -> usize {
        let distance = (corner_position(tile) + TILE_M / 2.0)
            .extend(self.land.spans[index_of(tile)].0)
            .distance_squared(self.view.eye);
        if distance < square(1500.0) {
            160
        } else if distance < square(3000.0) {
            30
        } else {
            3
        }
    }

    fn work_of(&self, object: &Placed) -> usize {
        match object.kind {
            Kind::Aircraft | Kind::Lot => (self.view.pixels(60.0, object.centre) as usize).clamp(2, 1200),
            Kind::Prop
            | Kind::PropShadow
            | Kind::Target
            | Kind::TargetShadow
            | Kind::LotShadow
            | Kind::AircraftShadow
            | Kind::Debris => 25,
            _ => 1,
        }
    }
}
