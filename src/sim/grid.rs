//! Finds the aircraft or targets near a place without looking at them all.

use std::marker::PhantomData;

use glam::{IVec2, Vec2, ivec2};

use super::{AircraftId, TargetId};

const NONE: u32 = u32::MAX;

/// Square cells that wrap around, so a search may also turn up things a whole grid away.
#[derive(Debug)]
pub struct Grid<Id> {
    cell_m: f32,
    side: i32,
    first: Vec<u32>,
    next: Vec<u32>,
    filled: Vec<usize>,
    ids: PhantomData<Id>,
}

pub trait Numbered: Copy {
    fn from_number(number: u32) -> Self;
    fn number(self) -> u32;
}

impl Numbered for AircraftId {
    fn from_number(number: u32) -> Self {
        Self(number)
    }

    fn number(self) -> u32 {
        self.0
    }
}

impl Numbered for TargetId {
    fn from_number(number: u32) -> Self {
        Self(number)
    }

    fn number(self) -> u32 {
        self.0
    }
}

impl<Id: Numbered> Grid<Id> {
    /// For what touches.
    pub fn close() -> Self {
        Self::new(128.0, 128)
    }

    /// For what is seen.
    pub fn wide() -> Self {
        Self::new(700.0, 128)
    }

    /// `side` is a power of two.
    fn new(cell_m: f32, side: i32) -> Self {
        Self {
            cell_m,
            side,
            first: vec![NONE; (side * side) as usize],
            next: Vec::new(),
            filled: Vec::new(),
            ids: PhantomData,
        }
    }

    pub fn refill(&mut self, ids: usize, places: impl Iterator<Item = (Id, Vec2)>) {
        for slot in self.filled.drain(..) {
            self.first[slot] = NONE;
        }
        self.next.resize(ids, NONE);
        for (id, place) in places {
            let slot = self.slot_of(self.cell_of(place));
            self.next[id.number() as usize] = std::mem::replace(&mut self.first[slot], id.number());
            self.filled.push(slot);
        }
    }

    /// At least all those within `reach`, which is small beside a cell.
    pub fn close_to(&self, place: Vec2, reach: f32) -> impl Iterator<Item = Id> {
        let (low, high) = (self.cell_of(place - reach), self.cell_of(place + reach));
        // Written out, because nested iterators here took a tenth of a battle's time.
        let (mut cell, mut number) = (low, self.first[self.slot_of(low)]);
        std::iter::from_fn(move || {
            while number == NONE {
                cell = if cell.x < high.x { cell + IVec2::X } else { ivec2(low.x, cell.y + 1) };
                number = (cell.y <= high.y).then(|| self.first[self.slot_of(cell)])?;
            }
            let next = self.next[number as usize];
            Some(Id::from_number(std::mem::replace(&mut number, next)))
        })
    }

    /// At least all those within `reach`, each once, in rings of cells from the nearest outwards.
    pub fn outwards_from(&self, place: Vec2, reach: f32) -> impl Iterator<Item = Id> {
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

    fn in_cell(&self, cell: IVec2) -> impl Iterator<Item = Id> {
        let some = |id: u32| (id != NONE).then(|| Id::from_number(id));
        std::iter::successors(some(self.first[self.slot_of(cell)]), move |id: &Id| {
            some(self.next[id.number() as usize])
        })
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
