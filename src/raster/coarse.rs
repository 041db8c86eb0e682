//! Costly, smooth colour worked out at every second pixel of every second row, and averaged between.
//!
//! Outlines and depth stay exact: only the colour inside a shape is coarse. Samples lie on a grid
//! that is fixed to the picture, so they too are the same for any bands and any vectors.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::lanes::{Floats, Lanes, Pixels, Shader, WIDEST, Words};

/// A shader in two halves, so that the first can be run less often than the second.
pub trait Sampled<S: Simd> {
    /// Four bytes for each lane, which mean something when averaged with their neighbours'.
    fn sample(&self, lanes: &Lanes<S>) -> Words<S>;

    fn finish(&self, pixels: Pixels<S>, sample: Words<S>);
}

/// Samples at every pixel.
pub struct Fine<T>(pub T);

impl<S: Simd, T: Sampled<S>> Shader<S> for Fine<T> {
    #[inline(always)]
    fn shade(&mut self, pixels: Pixels<S>) {
        let sample = self.0.sample(&pixels);
        self.0.finish(pixels, sample);
    }
}

/// The last two rows of samples, each spread to the picture's width.
#[derive(Default)]
pub struct SampleRows {
    samples: Vec<u32>,
    above: Vec<u32>,
    below: Vec<u32>,
}

/// A row half way between two rows of samples, which may be the same one.
pub struct Between<'a, T> {
    shader: &'a T,
    rows: [&'a [u32]; 2],
}

#[inline(always)]
fn average<S: Simd>(a: Words<S>, b: Words<S>) -> Words<S> {
    (a | b) - ((a ^ b) >> 1 & 0x7f7f_7f7f)
}

impl SampleRows {
    pub fn resize(&mut self, width: usize) {
        [&mut self.samples, &mut self.above, &mut self.below]
            .into_iter()
            .for_each(|row| row.resize(width + 4 * WIDEST, 0));
    }

    /// Moves down to the even row `y`, and samples enough of it for the pixels of `span`.
    #[inline(always)]
    pub fn advance<S: Simd>(&mut self, simd: S, y: usize, span: Range<usize>, shader: &impl Sampled<S>) {
        std::mem::swap(&mut self.above, &mut self.below);
        if span.is_empty() {
            return;
        }
        // The dither repeats every four samples, so a vector may start at any fourth.
        let (width, first) = (Floats::<S>::LEN, span.start / 8 * 4);
        let end = first + (span.end / 2 + 1 - first).next_multiple_of(width);
        let mut lanes = Lanes::new(simd, first, y / 2, 2);
        for samples in self.samples[first..end].chunks_exact_mut(width) {
            shader.sample(&lanes).store_slice(samples);
            lanes.x += 2.0 * width as f32;
        }
        let (samples, spread) = (&self.samples[first..end + width], &mut self.below[2 * first..2 * end]);
        for ((here, next), spread) in samples
            .chunks_exact(width)
            .zip(samples[width..].chunks_exact(width))
            .zip(spread.chunks_exact_mut(2 * width))
        {
            let here = Words::<S>::from_slice(simd, here);
            let (left, right) =
                here.interleave(average::<S>(here, here.slide::<1>(Words::<S>::from_slice(simd, next))));
            left.store_slice(&mut spread[..width]);
            right.store_slice(&mut spread[width..]);
        }
    }

    /// For the row last sampled, or the odd one above it.
    #[inline(always)]
    pub fn shader_for<'a, T>(&'a self, y: usize, shader: &'a T) -> Between<'a, T> {
        Between { shader, rows: [if y % 2 == 1 { &self.above } else { &self.below }, &self.below] }
    }
}

impl<S: Simd, T: Sampled<S>> Shader<S> for Between<'_, T> {
    #[inline(always)]
    fn shade(&mut self, pixels: Pixels<S>) {
        let lanes = pixels.first..pixels.first + Floats::<S>::LEN;
        let (above, below) = (&self.rows[0][lanes.clone()], &self.rows[1][lanes]);
        let sample =
            average::<S>(Words::<S>::from_slice(pixels.simd, above), Words::<S>::from_slice(pixels.simd, below));
        self.shader.finish(pixels, sample);
    }
}
