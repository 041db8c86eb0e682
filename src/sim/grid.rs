//! Finds the aircraft or targets near a place without looking at them all.
//!
//! Things are sorted by cell into one array, each with its place, so a search reads a few unbroken stretches of it and
//! nothing else. There are about as many cells as things. Rows of cells are laid end to end round a ring, so things far
//! apart may share a cell, and are told apart by their places.

use std::ops::Range;

use glam::Vec2;

use crate::math::{nearest_whole, smaller, square};

/// Further than any two things are apart.
pub const EVERYWHERE_M: f32 = 80_000.0;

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

/// The stretches of a grid's entries that a search must read: one for each row of cells.
#[derive(Clone)]
pub struct Stretches<'a> {
    starts: &'a [u32],
    side: usize,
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

    /// They are in the order that [`Self::stretches`] counts them in, and some come twice.
    pub fn entries(&self) -> &[(Id, Vec2)] {
        &self.entries
    }

    /// Those whose places are within `reach`.
    #[inline(always)]
    pub fn close_to(&self, place: Vec2, reach: f32) -> impl Iterator<Item = Id> {
        let entries = self.stretches(place, reach, 0).flat_map(|stretch| &self.entries[stretch]);
        entries.filter(move |it| it.1.distance_squared(place) <= square(reach)).map(|it| it.0)
    }

    /// Gives the nearest within `reach` that counts, with the square of its distance.
    #[inline]
    pub fn nearest(&self, place: Vec2, reach: f32, counts: impl Fn(Id) -> bool) -> Option<(Id, f32)> {
        let (mut nearest, mut least) = (None, square(reach));
        for stretch in self.stretches(place, reach, 8) {
            for &(id, at) in &self.entries[stretch] {
                if at.distance_squared(place) < least && counts(id) {
                    (nearest, least) = (Some(id), at.distance_squared(place));
                }
            }
        }
        Some((nearest?, least))
    }

    /// These hold each entry within `reach` once. Starting a stretch costs as much as reading `overhead` entries, so
    /// it may be quicker to read them all.
    #[inline(always)]
    pub fn stretches(&self, place: Vec2, reach: f32, overhead: usize) -> Stretches<'_> {
        let (side, reach) = (self.side, smaller(reach, EVERYWHERE_M));
        let (low, high) = (self.cell_of(place - reach), self.cell_of(place + reach));
        let (across, down) = (high[0].wrapping_sub(low[0]), high[1].wrapping_sub(low[1]));
        if across | down >= side || down * overhead > self.entries.len() {
            return self.whole();
        }
        Stretches { starts: &self.starts, side, cell: self.slot_of(low), width: across + 1, rows: down + 1 }
    }

    #[inline(always)]
    pub fn whole(&self) -> Stretches<'_> {
        Stretches { starts: &self.starts, side: self.side, cell: 0, width: self.side * self.side, rows: 1 }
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

impl Stretches<'_> {
    #[inline(always)]
    pub fn is_over(&self) -> bool {
        self.rows == 0
    }
}

impl Iterator for Stretches<'_> {
    type Item = Range<usize>;

    #[inline(always)]
    fn next(&mut self) -> Option<Range<usize>> {
        self.rows = self.rows.checked_sub(1)?;
        let stretch = self.starts[self.cell] as usize..self.starts[self.cell + self.width] as usize;
        self.cell = (self.cell + self.side) & (self.side * self.side - 1);
        Some(stretch)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::{Stream, in_ball, random_stream};

    #[test]
    fn searches_find_just_what_a_plain_scan_finds() {
        let mut random = random_stream(1, Stream::Deployment);
        for (count, spread) in [(1, 10.0), (12, 20_000.0), (400, 1500.0), (700, 20_000.0)] {
            let places: Vec<(usize, Vec2)> =
                (0..count).map(|id| (id, in_ball(&mut random).truncate() * spread)).collect();
            let mut grid = Grid::new(100.0);
            grid.refill(&places);
            for (&(_, from), reach) in places.iter().zip([0.0, 30.0, 99.0, 250.0, 1000.0, f32::MAX].into_iter().cycle())
            {
                let distance = |id: usize| places[id].1.distance(from);
                let mut close: Vec<_> = grid.close_to(from, reach).collect();
                close.sort_unstable();
                let scanned: Vec<_> = (0..count).filter(|&id| distance(id) <= reach).collect();
                assert_eq!(close, scanned, "{count} within {reach}");
                let odd = scanned.into_iter().filter(|id| id % 2 == 1 && reach > 0.0);
                let nearest = odd.min_by(|&a, &b| distance(a).total_cmp(&distance(b)));
                assert_eq!(grid.nearest(from, reach, |id| id % 2 == 1).map(|it| it.0), nearest);
            }
        }
    }
}
