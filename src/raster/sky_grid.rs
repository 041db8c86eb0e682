//! A clear sky, shaded at every eighth pixel of every eighth row and blended between.
//!
//! Colours are held in 256ths of a level, with red and blue sharing a word. A row then takes two additions, and a
//! dither hides the steps. The grid is fixed to the picture, so it is the same for any bands and any vectors.

use fearless_simd::prelude::*;

use super::lanes::{Canvas, Floats, Ints, Lanes, Rgb, WIDEST, Words, lane_numbers};
use super::sky::SkyView;
use super::spans::Spans;

const CELL: usize = 8;
/// Through a shorter lens, the haze changes too much within a cell.
const LEAST_FOCAL: f32 = 560.0;

/// The samples along the top and the bottom of a row of cells: red and blue, and then green, in quarters of a level.
#[derive(Default)]
pub struct SkyGrid([[Vec<u32>; 2]; 2]);

#[inline(always)]
fn quarters<S: Simd>(p: &Lanes<S>, channel: Floats<S>) -> Words<S> {
    (p.unit(channel) * 1020.0 + 0.5).to_int::<Ints<S>>().cast_unsigned()
}

/// Gives eight times the value at these columns of two cells, whose three corners begin `samples`.
#[inline(always)]
fn across<S: Simd>(simd: S, samples: &[u32], columns: Words<S>) -> Words<S> {
    let [a, b, c] =
        [Words::<S>::splat(simd, samples[0]), Words::<S>::splat(simd, samples[1]), Words::<S>::splat(simd, samples[2])];
    let is_first = columns.simd_lt(Words::<S>::splat(simd, CELL as u32));
    let (left, right) = (is_first.select(a, b), is_first.select(b, c));
    (left << 3) + (right - left) * (columns & 7)
}

impl SkyGrid {
    pub fn suits(view: &SkyView) -> bool {
        view.sky.deck.is_none() && view.focal >= LEAST_FOCAL
    }

    /// Paints whole cells, without the sun's disc, wherever the spans reach. They have all the rows of the band.
    #[inline(always)]
    pub fn paint<S: Simd>(&mut self, simd: S, view: &SkyView, canvas: &mut Canvas, spans: &Spans) {
        let width = Floats::<S>::LEN;
        for top in spans.rows.clone().step_by(CELL) {
            let rows = (top..spans.rows.end.min(top + CELL)).map(|y| spans.at(y));
            let (start, end) = rows.fold((usize::MAX, 0), |all, it| (all.0.min(it.0), all.1.max(it.1)));
            if start >= end {
                continue;
            }
            let (start, end) = (start / WIDEST * WIDEST, end.next_multiple_of(WIDEST));
            let count = (end - start) / CELL + 1;
            for ([red_blue, green], y) in self.0.iter_mut().zip([top, top + CELL]) {
                red_blue.resize(count + WIDEST, 0);
                green.resize(count + WIDEST, 0);
                for first in (0..count).step_by(width) {
                    let x = lane_numbers(simd) * CELL as f32 + (start + first * CELL) as i32 as f32;
                    let p = &Lanes::new(simd, x, Floats::<S>::splat(simd, y as i32 as f32));
                    let (Rgb([r, g, b]), _) = view.clear_sky(p, view.directions(p).0, 0.0);
                    (quarters(p, r) << 16 | quarters(p, b)).store_slice(&mut red_blue[first..first + width]);
                    quarters(p, g).store_slice(&mut green[first..first + width]);
                }
            }
            let cells = &mut canvas.colours[(top - canvas.rows.start) * canvas.stride..][..CELL * canvas.stride];
            for x in (start..end).step_by(width) {
                let columns = lane_numbers(simd).to_int::<Ints<S>>().cast_unsigned() + x as u32;
                let (first, within) = ((x - start) / WIDEST * (WIDEST / CELL), columns & (WIDEST as u32 - 1));
                let [above, below] = &self.0;
                let (red_blue, green) =
                    (across(simd, &above[0][first..], within), across(simd, &above[1][first..], within));
                let steps = [
                    across(simd, &below[0][first..], within) - red_blue,
                    across(simd, &below[1][first..], within) - green,
                ];
                let (mut red_blue, mut green) = (red_blue << 3, green << 3);
                let mut dither = ((columns * 97 + top as u32 * 73) & 0xff) * 0x1_0001;
                for row in 0..CELL {
                    let colour = (red_blue + dither) >> 8 & 0xff_00ff | (green + dither) & 0xff00;
                    colour.store_slice(&mut cells[row * canvas.stride + x..][..width]);
                    (red_blue, green, dither) =
                        (red_blue + steps[0], green + steps[1], (dither + 73 * 0x1_0001) & 0xff_00ff);
                }
            }
        }
    }
}
