//! Costly colour, worked out for all of a shape's rows in a band at once.
//!
//! Most spans of a landscape are shorter than a vector or two, so their places are first packed end
//! to end, and shaded in full vectors. Where colour is smooth, only every second pixel of every
//! second row is shaded and the rest are averaged; outlines and depth stay exact. Those samples lie
//! on a grid that is fixed to the picture, so they too are the same for any bands and any vectors.

use fearless_simd::prelude::*;

use super::BAND_ROWS;
use super::lanes::{Floats, Lanes, Pixels, Rows, WIDEST, Words, lane_numbers};
use super::spans::Spans;

/// What [`Sampled::begin`] hands on.
pub type Ahead<S> = [Floats<S>; 3];

/// Vectors that are begun together.
const BATCH: usize = 8;

/// A shader in two halves, so that the first can be run apart from the second.
pub trait Sampled<S: Simd> {
    /// Four bytes for each lane, which mean something when averaged with their neighbours'.
    fn sample(&self, lanes: &Lanes<S>, ahead: Ahead<S>) -> Words<S>;

    /// The first steps of a sample, for a shader whose every step waits on the one before. Run in a
    /// loop of their own, they leave the processor more samples to overlap.
    #[inline(always)]
    fn begin(&self, lanes: &Lanes<S>) -> Ahead<S> {
        [lanes.x; 3]
    }

    fn finish(&self, pixels: Pixels<S>, sample: Words<S>);
}

/// Packed places and their samples.
#[derive(Default)]
pub struct SampleStore {
    x: Vec<f32>,
    y: Vec<f32>,
    found: Vec<u32>,
}

/// The store while one shape uses it.
pub struct Samples<'a> {
    x: &'a mut [f32],
    y: &'a mut [f32],
    found: &'a mut [u32],
}

#[inline(always)]
fn average<S: Simd>(a: Words<S>, b: Words<S>) -> Words<S> {
    (a | b) - ((a ^ b) >> 1 & 0x7f7f_7f7f)
}

impl SampleStore {
    pub fn resize(&mut self, width: usize) {
        let most = (width + 2) * BAND_ROWS + 4 * WIDEST;
        self.x.resize(most, 0.0);
        self.y.resize(most, 0.0);
        self.found.resize(most, 0);
    }

    #[inline(always)]
    pub fn borrow(&mut self) -> Samples<'_> {
        let length = self.found.len();
        Samples { x: &mut self.x[..length], y: &mut self.y[..length], found: &mut self.found }
    }
}

impl Samples<'_> {
    /// Packs `count` places `step` apart at `cursor`, and returns where the next go.
    #[inline(always)]
    fn add<S: Simd>(&mut self, simd: S, cursor: usize, [x, y]: [usize; 2], count: usize, step: f32) -> usize {
        let width = Floats::<S>::LEN;
        let (mut xs, ys) = (lane_numbers(simd) * step + x as i32 as f32, Floats::<S>::splat(simd, y as i32 as f32));
        let mut at = cursor;
        loop {
            xs.store_slice(&mut self.x[at..at + width]);
            ys.store_slice(&mut self.y[at..at + width]);
            (xs, at) = (xs + step * width as f32, at + width);
            if at >= cursor + count {
                return cursor + count;
            }
        }
    }

    #[inline(always)]
    fn shade<S: Simd>(&mut self, simd: S, count: usize, shader: &impl Sampled<S>) {
        let width = Floats::<S>::LEN;
        let mut ahead = [[Floats::<S>::splat(simd, 0.0); 3]; BATCH];
        let places = self.x.chunks(BATCH * width).zip(self.y.chunks(BATCH * width));
        for (found, (x, y)) in self.found[..count.next_multiple_of(width)].chunks_mut(BATCH * width).zip(places) {
            let places = || x[..found.len()].chunks_exact(width).zip(y.chunks_exact(width));
            let (begun, sampled) = (places(), places());
            for (ahead, (x, y)) in ahead.iter_mut().zip(begun) {
                *ahead = shader.begin(&Lanes::read(simd, x, y));
            }
            for ((found, ahead), (x, y)) in found.chunks_exact_mut(width).zip(&ahead).zip(sampled) {
                shader.sample(&Lanes::read(simd, x, y), *ahead).store_slice(found);
            }
        }
    }

    #[inline(always)]
    fn found<S: Simd>(&self, simd: S, at: usize) -> Words<S> {
        Words::<S>::from_slice(simd, &self.found[at..at + Floats::<S>::LEN])
    }

    /// Fills with a sample for every pixel.
    #[inline(always)]
    pub fn fill_finely<S: Simd>(&mut self, simd: S, band: &mut Rows, spans: &Spans, shader: &impl Sampled<S>) {
        let mut cursor = 0;
        for y in spans.rows.clone() {
            let (start, end) = spans.at(y);
            cursor = self.add(simd, cursor, [start, y], end.saturating_sub(start), 1.0);
        }
        self.shade(simd, cursor, shader);
        cursor = 0;
        for y in spans.rows.clone() {
            let (start, end) = spans.at(y);
            let mut x = start;
            while x < end {
                shader.finish(band.pixels(simd, x, y, start..end), self.found(simd, cursor + x - start));
                x += Floats::<S>::LEN;
            }
            cursor += end.saturating_sub(start);
        }
    }

    /// Fills with a sample for every four pixels.
    #[inline(always)]
    pub fn fill_coarsely<S: Simd>(&mut self, simd: S, band: &mut Rows, spans: &Spans, shader: &impl Sampled<S>) {
        // This is where each even row's sample of column 0 would be. That may wrap.
        let mut origins = [0_usize; BAND_ROWS / 2 + 1];
        let (first_pair, mut cursor) = (spans.rows.start / 2, 0);
        for (pair, origin) in (first_pair..spans.rows.end / 2 + 1).zip(&mut origins) {
            let (above, own, below) =
                (spans.at((2 * pair).wrapping_sub(1)), spans.at(2 * pair), spans.at(2 * pair + 1));
            let (first, last) = (above.0.min(own.0).min(below.0) / 2, above.1.max(own.1).max(below.1) / 2);
            *origin = usize::wrapping_sub(cursor, first);
            cursor = self.add(simd, cursor, [2 * first, 2 * pair], (last + 1).saturating_sub(first), 2.0);
        }
        self.shade(simd, cursor, shader);
        let width = Floats::<S>::LEN;
        for y in spans.rows.clone() {
            let (start, end) = spans.at(y);
            let (above, below) = (origins[y / 2 - first_pair], origins[y.div_ceil(2) - first_pair]);
            let mut x = start / 2 * 2;
            while x < end {
                let (above, below) = (above.wrapping_add(x / 2), below.wrapping_add(x / 2));
                let here = average::<S>(self.found(simd, above), self.found(simd, below));
                let next = average::<S>(self.found(simd, above + 1), self.found(simd, below + 1));
                let (left, right) = here.interleave(average::<S>(here, next));
                shader.finish(band.pixels(simd, x, y, start..end), left);
                if x + width < end {
                    shader.finish(band.pixels(simd, x + width, y, start..end), right);
                }
                x += 2 * width;
            }
        }
    }
}
