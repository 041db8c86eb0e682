//! Works out what the cockpit hides in a band, so that the world behind it need not be shaded.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::BAND_ROWS;
use super::lanes::{Floats, Ints, lane_numbers};
use super::list::Entry;
use super::spans::{Occlusion, store, within};

/// The cockpit's pieces join up in no more steps than this.
const OCCLUSION_PASSES: usize = 4;

impl Occlusion {
    /// The columns that are hidden in every one of the band's rows.
    pub fn columns_hidden(&self, rows: usize) -> Range<i32> {
        let (starts, ends) = (self.starts[..rows].iter().max(), self.ends[..rows].iter().min());
        starts.copied().unwrap_or(0)..ends.copied().unwrap_or(0)
    }

    /// Grows a run from the middle of each row, over the large, solid triangles among `entries`.
    #[inline(always)]
    pub fn cover<S: Simd>(&mut self, simd: S, entries: &[Entry], first_row: usize, width: usize) {
        self.is_active = !entries.is_empty();
        let solid = |entry: &Entry| match entry {
            Entry::Triangle(it) if it.paint.is_solid() => Some(it.coverage),
            _ => None,
        };
        let large: Vec<_> =
            entries.iter().filter_map(solid).filter(|it| it.stout && it.rows().len() > BAND_ROWS).collect();
        for row in (0..BAND_ROWS).step_by(Floats::<S>::LEN) {
            let y = lane_numbers(simd) + (first_row + row) as i32 as f32;
            let [mut from, mut to] = [Ints::<S>::splat(simd, width as i32 / 2); 2];
            for _ in 0..OCCLUSION_PASSES {
                let before = to - from;
                for it in &large {
                    let ([start, end], rows) = (within(simd, it.columns(simd, y), &(0..width)), it.rows());
                    let (top, bottom) = (
                        Floats::<S>::splat(simd, rows.start as i32 as f32),
                        Floats::<S>::splat(simd, rows.end as i32 as f32),
                    );
                    let joins = y.simd_ge(top) & y.simd_lt(bottom) & start.simd_le(to) & end.simd_ge(from);
                    (from, to) = (joins.select(from.min(start), from), joins.select(to.max(end), to));
                }
                if (to - from).simd_eq(before).all_true() {
                    break;
                }
            }
            store::<S>(from, &mut self.starts, row);
            store::<S>(to, &mut self.ends, row);
        }
    }
}
