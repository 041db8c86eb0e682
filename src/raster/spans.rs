//! The columns that a shape covers in each row of a band, worked out for a vector of rows at a time.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::BAND_ROWS;
use super::lanes::{Floats, Ints, lane_numbers};

/// A band's rows, one above, and a vector's overrun below.
pub const SLOTS: usize = 2 * BAND_ROWS;
/// Where an empty span starts. It ends at 0, so it adds nothing to a union.
pub const NOWHERE: i32 = 1 << 24;

pub struct Spans {
    pub rows: Range<usize>,
    /// These begin at the row above the first.
    pub starts: [i32; SLOTS],
    pub ends: [i32; SLOTS],
    /// Whether no row has a pixel.
    pub is_empty: bool,
}

/// For each row of a band, one unbroken run that the cockpit is certain to cover. Nothing behind it need be painted.
pub struct Occlusion {
    pub is_active: bool,
    pub starts: [i32; SLOTS],
    pub ends: [i32; SLOTS],
}

impl Default for Occlusion {
    fn default() -> Self {
        Self { is_active: false, starts: [0; SLOTS], ends: [0; SLOTS] }
    }
}

impl Default for Spans {
    fn default() -> Self {
        Self { is_empty: true, rows: 0..0, starts: [NOWHERE; SLOTS], ends: [0; SLOTS] }
    }
}

#[inline(always)]
pub fn load<S: Simd>(simd: S, slots: &[i32; SLOTS], first: usize) -> Ints<S> {
    Ints::<S>::from_slice(simd, &slots[first..][..Floats::<S>::LEN])
}

#[inline(always)]
pub fn store<S: Simd>(values: Ints<S>, slots: &mut [i32; SLOTS], first: usize) {
    values.store_slice(&mut slots[first..][..Floats::<S>::LEN]);
}

/// Whatever the numbers, even none, they come out within `columns`.
#[inline(always)]
pub fn within<S: Simd>(simd: S, [start, end]: [Floats<S>; 2], columns: &Range<usize>) -> [Ints<S>; 2] {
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
        occlusion: &Occlusion,
        shape: impl Fn(Floats<S>) -> [Floats<S>; 2],
    ) {
        let (count, mut done) = (rows.len().min(BAND_ROWS), 0);
        self.is_empty = true;
        while done < count {
            let y = rows.start + done;
            let [mut start, mut end] = within(simd, shape(lane_numbers(simd) + y as i32 as f32), &columns);
            if occlusion.is_active {
                // A span that shows on both sides stays whole.
                let (from, to) =
                    (load(simd, &occlusion.starts, y % BAND_ROWS), load(simd, &occlusion.ends, y % BAND_ROWS));
                start = (start.simd_ge(from) & start.simd_lt(to)).select(to, start);
                end = (end.simd_gt(from) & end.simd_le(to)).select(from, end);
            }
            let shows = start.simd_lt(end) & lane_numbers(simd).simd_lt((count - done) as i32 as f32);
            self.is_empty &= !shows.any_true();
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
