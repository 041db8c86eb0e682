//! The columns that a shape covers in each row of a band, worked out for a vector of rows at a time.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::lanes::{Floats, Ints, lane_numbers};
use super::list::{BAND_ROWS, Entry, Paint};

/// A band's rows, one above, and a vector's overrun below.
const SLOTS: usize = 2 * BAND_ROWS;
/// Where an empty span starts. It ends at 0, so it adds nothing to a union.
const NOWHERE: i32 = 1 << 24;
/// The cockpit's pieces join up in no more steps than this.
const BLIND_PASSES: usize = 4;

pub struct Spans {
    pub rows: Range<usize>,
    /// From the row above the first.
    starts: [i32; SLOTS],
    ends: [i32; SLOTS],
}

/// For each row of a band, one unbroken run that the cockpit is certain to cover. Nothing behind it need be painted.
pub struct Blind {
    pub is_down: bool,
    starts: [i32; SLOTS],
    ends: [i32; SLOTS],
}

impl Default for Spans {
    fn default() -> Self {
        Self { rows: 0..0, starts: [NOWHERE; SLOTS], ends: [0; SLOTS] }
    }
}

impl Default for Blind {
    fn default() -> Self {
        Self { is_down: false, starts: [0; SLOTS], ends: [0; SLOTS] }
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, slots: &[i32; SLOTS], first: usize) -> Ints<S> {
    Ints::<S>::from_slice(simd, &slots[first..][..Floats::<S>::LEN])
}

#[inline(always)]
fn store<S: Simd>(values: Ints<S>, slots: &mut [i32; SLOTS], first: usize) {
    values.store_slice(&mut slots[first..][..Floats::<S>::LEN]);
}

/// Whatever the numbers, even none, they come out within `columns`.
#[inline(always)]
fn within<S: Simd>(simd: S, [start, end]: [Floats<S>; 2], columns: &Range<usize>) -> [Ints<S>; 2] {
    let (first, last) = (Ints::<S>::splat(simd, columns.start as i32), Ints::<S>::splat(simd, columns.end as i32));
    let limit = Floats::<S>::splat(simd, 100_000.0);
    [start.min(limit).to_int::<Ints<S>>().max(first), end.min(limit).to_int::<Ints<S>>().min(last)]
}

impl Spans {
    /// `rows` are of one band, and `shape` gives the columns of a vector of them.
    #[inline(always)]
    pub fn measure<S: Simd>(
        &mut self,
        simd: S,
        (columns, rows): (Range<usize>, Range<usize>),
        blind: &Blind,
        shape: impl Fn(Floats<S>) -> [Floats<S>; 2],
    ) {
        let (count, mut done) = (rows.len().min(BAND_ROWS), 0);
        while done < count {
            let y = rows.start + done;
            let [mut start, mut end] = within(simd, shape(lane_numbers(simd) + y as i32 as f32), &columns);
            if blind.is_down {
                // A span that shows on both sides stays whole.
                let (from, to) = (load(simd, &blind.starts, y % BAND_ROWS), load(simd, &blind.ends, y % BAND_ROWS));
                start = (start.simd_ge(from) & start.simd_lt(to)).select(to, start);
                end = (end.simd_gt(from) & end.simd_le(to)).select(from, end);
            }
            let shows = start.simd_lt(end);
            store::<S>(shows.select(start, Ints::<S>::splat(simd, NOWHERE)), &mut self.starts, done + 1);
            store::<S>(shows.select(end, Ints::<S>::splat(simd, 0)), &mut self.ends, done + 1);
            done += Floats::<S>::LEN;
        }
        self.starts[count + 1..count + 3].fill(NOWHERE);
        self.ends[count + 1..count + 3].fill(0);
        self.rows = rows;
    }

    /// The start and the end, from one row above the shape to two below. An empty one ends before it starts.
    #[inline(always)]
    pub fn at(&self, y: usize) -> (usize, usize) {
        let slot = y.wrapping_add(1).wrapping_sub(self.rows.start) % SLOTS;
        (self.starts[slot] as u32 as usize, self.ends[slot] as u32 as usize)
    }
}

impl Blind {
    /// Grows a run from the middle of each row, over the solid triangles among `entries`.
    #[inline(always)]
    pub fn draw_over<S: Simd>(&mut self, simd: S, entries: &[Entry], first_row: usize, width: usize) {
        self.is_down = !entries.is_empty();
        for row in (0..BAND_ROWS).step_by(Floats::<S>::LEN) {
            let y = lane_numbers(simd) + (first_row + row) as i32 as f32;
            let [mut from, mut to] = [Ints::<S>::splat(simd, width as i32 / 2); 2];
            for entry in entries.iter().cycle().take(BLIND_PASSES * entries.len()) {
                let Entry::Triangle(it) = entry else { continue };
                if it.coverage.stout && matches!(it.paint, Paint::Flat(_) | Paint::Gouraud | Paint::Phong { .. }) {
                    let ([start, end], rows) =
                        (within(simd, it.coverage.columns(simd, y), &(0..width)), it.coverage.rows());
                    let (top, bottom) = (
                        Floats::<S>::splat(simd, rows.start as i32 as f32),
                        Floats::<S>::splat(simd, rows.end as i32 as f32),
                    );
                    let joins = y.simd_ge(top) & y.simd_lt(bottom) & start.simd_le(to) & end.simd_ge(from);
                    (from, to) = (joins.select(from.min(start), from), joins.select(to.max(end), to));
                }
            }
            store::<S>(from, &mut self.starts, row);
            store::<S>(to, &mut self.ends, row);
        }
    }
}
