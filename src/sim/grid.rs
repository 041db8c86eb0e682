//! Finds the aircraft or targets near a place without looking at them all.
//!
//! Things are sorted by cell into one array, each with its place, so a search reads a few unbroken stretches of it and
//! nothing else. There are about as many cells as things. Rows of cells are laid end to end round a ring, so things far
//! apart may share a cell, and are told apart by their places.

use std::slice::Iter;

use glam::Vec2;

use crate::math::{nearest_whole, smaller, square};

/// Further than any two things are apart.
const EVERYWHERE_M: f32 = 80_000.0;

#[derive(Debug)]
pub struct Grid<Id> {
    cells_per_m: f32,
    /// A power of two.
    side: usize,
    /// Where each cell's entries start, and where the last end. The first row comes again after the last, so that
    /// no stretch is broken.
    starts: Vec<u32>,
    entries: Vec<(Id, Vec2)>,
}

/// A search of the ring between two distances, and then of ever wider ones.
pub struct Search<'a, Id> {
    grid: &'a Grid<Id>,
    place: Vec2,
    /// These two are squared.
    inner: f32,
    outer: f32,
    reach: f32,
    stretch: Iter<'a, (Id, Vec2)>,
    /// The first cell of the next row, the cells in each, and the rows still to come.
    cell: usize,
    width: usize,
    rows: usize,
}

impl<Id: Copy> Default for Grid<Id> {
    fn default() -> Self {
        Self::new(256.0)
    }
}

impl<Id: Copy> Grid<Id> {
    pub fn new(cell_m: f32) -> Self {
        Self { cells_per_m: 1.0 / cell_m, side: 1, starts: vec![0; 3], entries: Vec::new() }
    }

    pub fn refill(&mut self, places: &[(Id, Vec2)]) {
        self.side = (places.len().isqrt() + 4).next_power_of_two();
        self.starts.clear();
        self.starts.resize(self.side * self.side + 1, 0);
        for &(_, place) in places {
            let slot = self.slot_of(self.cell_of(place));
            self.starts[slot] += 1;
        }
        let mut so_far = 0;
        for start in &mut self.starts {
            so_far += *start;
            *start = so_far;
        }
        self.entries.clear();
        self.entries.extend_from_slice(places);
        for &entry in places.iter().rev() {
            let slot = self.slot_of(self.cell_of(entry.1));
            self.starts[slot] -= 1;
            self.entries[self.starts[slot] as usize] = entry;
        }
        self.entries.extend_from_within(..self.starts[self.side] as usize);
        for cell in 1..=self.side {
            self.starts.push(so_far + self.starts[cell]);
        }
    }

    /// Those whose places are within `reach`.
    #[inline(always)]
    pub fn close_to(&self, place: Vec2, reach: f32) -> Search<'_, Id> {
        self.outwards_from(place, reach, reach)
    }

    /// The same, but those within `first` come first, then those within twice that, and so on.
    #[inline(always)]
    pub fn outwards_from(&self, place: Vec2, first: f32, reach: f32) -> Search<'_, Id> {
        let (stretch, reach) = (Iter::default(), reach.min(EVERYWHERE_M));
        let mut search =
            Search { grid: self, place, inner: 0.0, outer: -1.0, reach, stretch, cell: 0, width: 0, rows: 0 };
        search.widen_to(smaller(first, reach));
        search
    }

    #[inline(always)]
    fn cell_of(&self, place: Vec2) -> [usize; 2] {
        [place.x, place.y].map(|it| nearest_whole(it * self.cells_per_m) as usize)
    }

    #[inline(always)]
    fn slot_of(&self, [x, y]: [usize; 2]) -> usize {
        y.wrapping_mul(self.side).wrapping_add(x) & (self.side * self.side - 1)
    }
}

impl<Id: Copy> Search<'_, Id> {
    #[inline(always)]
    fn widen_to(&mut self, reach: f32) {
        let (grid, side) = (self.grid, self.grid.side);
        let (low, high) = (grid.cell_of(self.place - reach), grid.cell_of(self.place + reach));
        let (across, down) = (high[0].wrapping_sub(low[0]), high[1].wrapping_sub(low[1]));
        (self.inner, self.outer) = (self.outer, square(reach));
        (self.cell, self.width, self.rows) =
            if across | down < side { (grid.slot_of(low), across + 1, down + 1) } else { (0, side * side, 1) };
    }
}

impl<Id: Copy> Iterator for Search<'_, Id> {
    type Item = Id;

    #[inline(always)]
    fn next(&mut self) -> Option<Id> {
        loop {
            for &(id, at) in &mut self.stretch {
                let distance = at.distance_squared(self.place);
                if distance <= self.outer && distance > self.inner {
                    return Some(id);
                }
            }
            if self.rows == 0 {
                (self.outer < square(self.reach))
                    .then(|| self.widen_to(smaller(2.0 * self.outer.sqrt(), self.reach)))?;
            }
            let Grid { starts, entries, side, .. } = self.grid;
            self.stretch = entries[starts[self.cell] as usize..starts[self.cell + self.width] as usize].iter();
            (self.cell, self.rows) = ((self.cell + side) & (side * side - 1), self.rows - 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::{Stream, in_ball, random_stream};

    #[test]
    fn searches_find_just_what_a_plain_scan_finds_and_the_nearer_first() {
        let mut random = random_stream(1, Stream::Deployment);
        for (count, spread) in [(1, 10.0), (12, 20_000.0), (400, 1500.0), (700, 20_000.0)] {
            let places: Vec<(usize, Vec2)> =
                (0..count).map(|id| (id, in_ball(&mut random).truncate() * spread)).collect();
            let mut grid = Grid::new(100.0);
            grid.refill(&places);
            for (&(_, from), reach) in places.iter().zip([0.0, 30.0, 99.0, 250.0, 1000.0, f32::MAX].into_iter().cycle())
            {
                let distance = |id: usize| places[id].1.distance(from);
                let [mut close, mut outwards]: [Vec<_>; 2] =
                    [grid.close_to(from, reach).collect(), grid.outwards_from(from, 50.0, reach).collect()];
                assert!(outwards.windows(2).all(|it| distance(it[0]) <= 50.0_f32.max(2.0 * distance(it[1]))));
                for it in [&mut close, &mut outwards] {
                    it.sort_unstable();
                }
                let scanned: Vec<_> = (0..count).filter(|&id| distance(id) <= reach).collect();
                assert!(close == scanned && outwards == scanned, "{count} within {reach}");
            }
        }
    }
}
