//! Finds the aircraft near a place without looking at them all.

use glam::{IVec2, Vec2, ivec2};

use super::AircraftId;

const NONE: u32 = u32::MAX;

/// Square cells that wrap around, so a search may also turn up aircraft a whole grid away.
#[derive(Debug)]
pub struct Grid {
    cell_m: f32,
    side: i32,
    first: Vec<u32>,
    next: Vec<u32>,
    filled: Vec<usize>,
}

impl Grid {
    /// `side` is a power of two.
    pub fn new(cell_m: f32, side: i32) -> Self {
        Self { cell_m, side, first: vec![NONE; (side * side) as usize], next: Vec::new(), filled: Vec::new() }
    }

    pub fn refill(&mut self, ids: usize, places: impl Iterator<Item = (AircraftId, Vec2)>) {
        for slot in self.filled.drain(..) {
            self.first[slot] = NONE;
        }
        self.next.resize(ids, NONE);
        for (id, place) in places {
            let slot = self.slot_of(self.cell_of(place));
            self.next[id.index()] = std::mem::replace(&mut self.first[slot], id.0);
            self.filled.push(slot);
        }
    }

    /// At least all those within `reach`, which is small beside a cell.
    pub fn close_to(&self, place: Vec2, reach: f32) -> impl Iterator<Item = AircraftId> {
        let (low, high) = (self.cell_of(place - reach), self.cell_of(place + reach));
        (low.y..high.y + 1).flat_map(move |y| (low.x..high.x + 1).flat_map(move |x| self.in_cell(ivec2(x, y))))
    }

    /// At least all those within `reach`, each once, in rings of cells from the nearest outwards.
    pub fn outwards_from(&self, place: Vec2, reach: f32) -> impl Iterator<Item = AircraftId> {
        let centre = self.cell_of(place);
        let rings = ((reach / self.cell_m) as i32).min(self.side / 2 - 2) + 1;
        let ring = move |radius: i32| {
            (-radius..radius).flat_map(move |along| {
                [ivec2(along, -radius), ivec2(radius, along), ivec2(-along, radius), ivec2(-radius, -along)]
            })
        };
        let cells = std::iter::once(IVec2::ZERO).chain((1..rings + 1).flat_map(ring));
        cells.flat_map(move |offset| self.in_cell(centre + offset))
    }

    fn in_cell(&self, cell: IVec2) -> impl Iterator<Item = AircraftId> {
        let some = |id: u32| (id != NONE).then_some(AircraftId(id));
        std::iter::successors(some(self.first[self.slot_of(cell)]), move |id| some(self.next[id.index()]))
    }

    fn cell_of(&self, place: Vec2) -> IVec2 {
        // The shift keeps the numbers positive, so that the cast rounds down.
        (place / self.cell_m + 16_384.0).as_ivec2()
    }

    fn slot_of(&self, cell: IVec2) -> usize {
        ((cell.y & (self.side - 1)) * self.side + (cell.x & (self.side - 1))) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::{Stream, in_ball, random_stream};

    #[test]
    fn searches_find_all_that_a_plain_scan_finds_and_none_twice() {
        let mut random = random_stream(1, Stream::Deployment);
        let places: Vec<Vec2> = (0..400).map(|_| in_ball(&mut random).truncate() * 1500.0).collect();
        let mut grid = Grid::new(100.0, 32);
        grid.refill(places.len(), (0..).map(AircraftId).zip(places.iter().copied()));
        for (&from, reach) in places.iter().zip([30.0, 99.0, 250.0, 1000.0].into_iter().cycle()) {
            for found in [grid.close_to(from, reach).collect::<Vec<_>>(), grid.outwards_from(from, reach).collect()] {
                for (index, _) in places.iter().enumerate().filter(|(_, place)| place.distance(from) <= reach) {
                    assert_eq!(found.iter().filter(|id| id.index() == index).count(), 1);
                }
            }
        }
    }
}
