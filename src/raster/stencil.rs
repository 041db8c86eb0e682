//! Letters and icons, kept as runs of pixels so that drawing skips the empty ones.

use std::ops::Range;
use std::sync::Arc;

use fearless_simd::prelude::*;
use glam::{IVec2, UVec2, Vec4};

use super::lanes::{Floats, Pixels, Rows, Shader, WIDEST, Words, packed};

/// A gap narrower than this is cheaper to paint than to skip.
const LEAST_GAP: usize = 4;

#[derive(Clone, Copy, Debug)]
struct Run {
    x: u16,
    y: u16,
    length: u16,
    /// Where its coverage starts.
    first: u32,
}

#[derive(Debug)]
pub struct Mask {
    pub(super) size: UVec2,
    /// The runs start from the top.
    runs: Vec<Run>,
    /// From 0 to 1, padded so that a vector can be read from any pixel.
    coverage: Vec<f32>,
}

#[derive(Clone, Debug)]
pub struct Stencil {
    pub corner: IVec2,
    pub mask: Arc<Mask>,
    /// The last channel is opacity.
    pub colour: Vec4,
    /// See [`Pixels::glare`].
    pub shades: bool,
}

impl Mask {
    /// Makes a mask from rows of coverage, each `width` long.
    pub fn new(width: usize, pixels: &[f32]) -> Self {
        let size = UVec2::new(width as u32, (pixels.len() / width.max(1)) as u32);
        let mut mask = Self { size, runs: Vec::new(), coverage: Vec::new() };
        for (y, row) in pixels.chunks(width.max(1)).enumerate() {
            let inked: Vec<usize> = (0..row.len()).filter(|&x| row[x] > 0.002).collect();
            for run in inked.chunk_by(|a, b| b - a <= LEAST_GAP) {
                let (x, end) = (run[0], run[run.len() - 1] + 1);
                mask.runs.push(Run {
                    x: x as u16,
                    y: y as u16,
                    length: (end - x) as u16,
                    first: mask.coverage.len() as u32,
                });
                mask.coverage.extend(row[x..end].iter().map(|it| it.min(1.0)));
            }
        }
        mask.coverage.extend([0.0; WIDEST]);
        mask
    }

    #[cfg(test)]
    pub fn pixels_kept(&self) -> usize {
        self.coverage.len() - WIDEST
    }
}

struct Ink<'a> {
    coverage: &'a [f32],
    /// The column of the first of those.
    origin: usize,
    colour: u32,
    opacity: f32,
    shades: bool,
}

impl Stencil {
    /// Gives those of `rows` that it reaches.
    pub(super) fn rows(&self, rows: Range<usize>) -> Range<usize> {
        let row = |y: i32| (y.max(0) as usize).clamp(rows.start, rows.end);
        row(self.corner.y)..row(self.corner.y + self.mask.size.y as i32)
    }

    /// The part of it within these rows and columns.
    #[inline(always)]
    pub(super) fn paint<S: Simd>(&self, simd: S, band: &mut Rows, rows: Range<usize>, width: usize) {
        let (runs, colour) = (&self.mask.runs, packed(self.colour.truncate()));
        let above = |row: usize| runs.partition_point(|it| self.corner.y + i32::from(it.y) < row as i32);
        for run in &runs[above(rows.start)..above(rows.end.max(rows.start))] {
            let left = self.corner.x + i32::from(run.x);
            let span = left.max(0) as usize..((left + i32::from(run.length)).max(0) as usize).min(width);
            if !span.is_empty() {
                let coverage = &self.mask.coverage[run.first as usize + (span.start as i32 - left) as usize..];
                let mut ink = Ink { coverage, origin: span.start, colour, opacity: self.colour.w, shades: self.shades };
                band.fill(simd, (self.corner.y + i32::from(run.y)) as usize, span, &mut ink);
            }
        }
    }
}

impl<S: Simd> Shader<S> for Ink<'_> {
    #[inline(always)]
    fn shade(&mut self, mut pixels: Pixels<S>) {
        let cover =
            Floats::<S>::from_slice(pixels.simd, &self.coverage[pixels.first - self.origin..][..Floats::<S>::LEN])
                * self.opacity;
        pixels.cover_with(
            Words::<S>::splat(pixels.simd, self.colour),
            if self.shades { cover * pixels.glare() } else { cover },
        );
    }
}
