//! Paints each band of rows in a buffer that stays in the cache, then copies it to the frame.

use std::cell::RefCell;
use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::blind::Blind;
use super::deliver::deliver;
use super::ground::Ground;
use super::lanes::{Rows, Shader, WIDEST, packed};
use super::list::{BAND_ROWS, DrawList, Entry, Paint, Plane, Triangle};
use super::phong::Phong;
use super::plasma::Plasma;
use super::sampled::{Sampled, Samples, Spans};
use super::sprites::{Fire, Glow, Sprite, Stroke};
use super::surfaces::{Cover, Flat, Glass, Gouraud, Shadow, Veil};
use super::water::Water;
use super::{Dissolve, Frame, SkyView};

/// In a picture with more pixels than this, they are small enough for land and water to be shaded coarsely.
const FINE_PIXELS: u32 = 1_100_000;
/// A puff with a smaller radius has lumps too fine for coarse shading.
const FINE_PUFF: f32 = 14.0;

/// What the lists are painted over.
#[derive(Clone, Copy, Debug)]
pub enum Backdrop<'a> {
    /// Water and fire show only against this.
    Outdoors(&'a SkyView, &'a Plasma),
    /// What the frame holds already.
    Frame,
}

#[derive(Default)]
pub(super) struct Band {
    width: usize,
    canvas: Rows,
    samples: Samples,
    blind: Blind,
}

thread_local! {
    static BAND: RefCell<Band> = RefCell::default();
}

/// Paints the lists in order. They were started with lenses of the frame's size.
pub fn paint(frame: &mut Frame, backdrop: Backdrop, lists: &[&DrawList], level: Level) {
    let width = frame.width() as usize;
    frame.pixels.par_chunks_mut(width * BAND_ROWS).with_max_len(1).enumerate().for_each(|(number, pixels)| {
        BAND.with_borrow_mut(|band| band.paint(number, pixels, width, backdrop, lists, level));
    });
}

impl Band {
    pub(super) fn paint(
        &mut self,
        number: usize,
        pixels: &mut [u32],
        width: usize,
        backdrop: Backdrop,
        lists: &[&DrawList],
        level: Level,
    ) {
        let stride = width.next_multiple_of(WIDEST) + 2 * WIDEST;
        let Rows { rows, colours, depths, .. } = &mut self.canvas;
        *rows = number * BAND_ROWS..number * BAND_ROWS + pixels.len() / width;
        colours.resize(stride * BAND_ROWS, 0);
        depths.clear();
        depths.resize(stride * BAND_ROWS, 0.0);
        // Outdoors needs no clearing: sky, sea and land cover every pixel between them.
        if let Backdrop::Frame = backdrop {
            colours
                .chunks_mut(stride)
                .zip(pixels.chunks(width))
                .for_each(|(row, old)| row[..width].copy_from_slice(old));
        }
        (self.width, self.canvas.stride) = (width, stride);
        self.samples.resize(width);
        dispatch!(level, simd => self.paint_with(simd, number, pixels, backdrop, lists));
    }

    #[cfg(test)]
    pub(super) fn depth_rows(&self) -> impl Iterator<Item = &[f32]> {
        self.canvas.depths.chunks(self.canvas.stride).take(self.canvas.rows.len()).map(|row| &row[..self.width])
    }

    #[inline(always)]
    fn paint_with<S: Simd>(
        &mut self,
        simd: S,
        number: usize,
        pixels: &mut [u32],
        backdrop: Backdrop,
        lists: &[&DrawList],
    ) {
        let front = lists.iter().find(|list| list.in_front > 0);
        self.blind = front.map(|list| Blind::behind(list, number, &self.canvas.rows)).unwrap_or_default();
        if let Backdrop::Outdoors(view, _) = backdrop {
            let width = self.width;
            // In halves, so that each has an end for the cockpit to hide.
            for half in [0..width / 2, width / 2..width] {
                let span = |y| {
                    let sky = view.span(y, width);
                    sky.start.max(half.start)..sky.end.min(half.end)
                };
                self.sample(simd, self.canvas.rows.clone(), view, true, span);
            }
        }
        for list in lists {
            if list.in_front > 0 {
                self.blind = Blind::default();
            }
            list.prefetch(number);
            for entry in &list.bands[number] {
                match *entry {
                    Entry::Triangle(index) => self.triangle(simd, list, &list.triangles[index as usize], backdrop),
                    Entry::Sprite(index) => self.sprite(simd, list, &list.sprites[index as usize], backdrop),
                }
            }
        }
        deliver(self.canvas.colours.chunks(self.canvas.stride).zip(pixels.chunks_mut(self.width)));
    }

    #[inline(always)]
    fn triangle<S: Simd>(&mut self, simd: S, list: &DrawList, triangle: &Triangle, backdrop: Backdrop) {
        #[inline(always)]
        fn first<const N: usize>(planes: &[Plane]) -> [Plane; N] {
            planes.first_chunk().copied().expect("a paint's values are all given")
        }
        let (planes, rows, width) = (&list.planes[triangle.planes as usize..], triangle.coverage.rows(), self.width);
        let span = |y| triangle.coverage.span(y, width);
        self.canvas.dissolve = triangle.dissolve;
        let large = list.lens.size.element_product() > FINE_PIXELS;
        let (coarse, focal, step) = (large && triangle.coverage.stout, list.lens.focal, if large { 1.7 } else { 1.0 });
        match (triangle.paint, backdrop) {
            (Paint::Ground { haze }, _) => {
                self.sample(simd, rows, Ground::new(first(planes), haze, focal, step), coarse, span)
            }
            (Paint::Water, Backdrop::Outdoors(view, _)) => {
                self.sample(simd, rows, Water { planes: first(planes), view }, coarse, span)
            }
            (Paint::Veil(colour), _) => {
                self.fill(simd, rows, Veil(planes[0], packed(colour.truncate()), colour.w), span)
            }
            (Paint::Water, Backdrop::Frame) => {}
            (Paint::FarGround(colour), _) => self.fill(simd, rows, Cover(planes[0], packed(colour)), span),
            (Paint::Flat(colour), _) => self.fill(simd, rows, Flat(planes[0], packed(colour)), span),
            (Paint::Shadow(kept), _) => self.fill(simd, rows, Shadow(planes[0], kept), span),
            (Paint::Gouraud, _) => self.fill(simd, rows, Gouraud(first(planes)), span),
            (Paint::Phong { highlight }, _) => self.fill(simd, rows, Phong::new(simd, first(planes), highlight), span),
            (paint @ (Paint::Glass | Paint::Decal), _) => {
                self.fill(simd, rows, Glass { planes: first(planes), tests_depth: paint == Paint::Glass }, span);
            }
        }
    }

    #[inline(always)]
    fn sprite<S: Simd>(&mut self, simd: S, list: &DrawList, sprite: &Sprite, backdrop: Backdrop) {
        let (columns, rows) = sprite.bounds(list.lens.size);
        let span = |y| sprite.span(y, &columns);
        self.canvas.dissolve = Dissolve::WHOLE;
        match (sprite, backdrop) {
            (&Sprite::Puff(puff), _) => self.sample(simd, rows, puff, puff.radius > FINE_PUFF, span),
            (&Sprite::Glow { centre, radius, depth, colour }, _) => {
                self.fill(simd, rows, Glow { centre, radius, depth, colour }, span)
            }
            (&Sprite::Fire { centre, radius, depth, palette, heat, shift }, Backdrop::Outdoors(_, plasma)) => {
                self.fill(simd, rows, Fire { centre, radius, depth, heat, shift, palette, plasma }, span);
            }
            (Sprite::Fire { .. }, Backdrop::Frame) => {}
            (&Sprite::Outline(outline), _) => self.fill(simd, rows, Stroke::new(outline), span),
            (Sprite::Stencil(stencil), _) => {
                let rows = self.own_part(rows);
                stencil.paint(simd, &mut self.canvas, rows, self.width);
            }
        }
    }

    #[inline(always)]
    fn own_part(&self, rows: Range<usize>) -> Range<usize> {
        rows.start.max(self.canvas.rows.start)..rows.end.min(self.canvas.rows.end)
    }

    /// Each shader gets a function of its own, so that its loop has the registers to itself.
    #[inline(never)]
    fn fill<S: Simd>(
        &mut self,
        simd: S,
        rows: Range<usize>,
        shader: impl Shader<S>,
        span: impl Fn(usize) -> Range<usize>,
    ) {
        simd.vectorize(
            #[inline(always)]
            move || {
                // As a local it can stay in registers: no store to a pixel could be a store to it.
                let mut shader = shader;
                for y in self.own_part(rows) {
                    self.canvas.fill(simd, y, self.blind.trim(y, span(y)), &mut shader);
                }
            },
        );
    }

    #[inline(never)]
    fn sample<S: Simd>(
        &mut self,
        simd: S,
        rows: Range<usize>,
        shader: impl Sampled<S>,
        coarse: bool,
        span: impl Fn(usize) -> Range<usize>,
    ) {
        simd.vectorize(
            #[inline(always)]
            move || {
                let (shader, spans) = (shader, Spans::new(self.own_part(rows), |y| self.blind.trim(y, span(y))));
                if coarse {
                    self.samples.fill_coarsely(simd, &mut self.canvas, &spans, &shader);
                } else {
                    self.samples.fill_finely(simd, &mut self.canvas, &spans, &shader);
                }
            },
        );
    }
}
