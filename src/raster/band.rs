//! Paints each band of rows in a buffer that stays in the cache, then copies it to the frame.

use std::cell::RefCell;
use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::crown::Leaves;
use super::deliver::deliver;
use super::ground::Ground;
use super::lanes::{Canvas, Shader, WIDEST, packed};
use super::list::{DrawList, Entry, Paint, Strip, Triangle};
use super::phong::Phong;
use super::plane::Plane;
use super::plasma::Plasma;
use super::sampled::{SampleStore, Sampled};
use super::spans::{Occlusion, Spans};
use super::sprites::{Fire, Sprite, Stroke};
use super::surfaces::{Cover, Flat, Glass, Gouraud, Shadow, Veil};
use super::water::Water;
use super::{BAND_ROWS, Dissolve, Frame, Lens, SkyView};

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
    canvas: Canvas,
    samples: SampleStore,
    spans: Spans,
    occlusion: Occlusion,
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
        let Canvas { rows, colours, depths, .. } = &mut self.canvas;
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
        let front = lists.iter().find(|list| list.in_front).map_or(&[][..], |list| &list.bands[number].entries);
        self.occlusion.cover(simd, front, self.canvas.rows.start, self.width);
        if let Backdrop::Outdoors(view, _) = backdrop {
            // The band is measured in halves, so that each has an end for the cockpit to hide.
            for half in [0..self.width / 2, self.width / 2..self.width] {
                self.spans.measure(
                    simd,
                    (half, self.canvas.rows.clone()),
                    &self.occlusion,
                    #[inline(always)]
                    |y| view.columns(simd, y),
                );
                self.sample(simd, view, true);
            }
        }
        for list in lists {
            self.occlusion.is_active &= !list.in_front;
            let Strip { entries, planes } = &list.bands[number];
            for entry in entries {
                match entry {
                    Entry::Triangle(triangle) => self.triangle(simd, &list.lens, triangle, planes, backdrop),
                    Entry::Sprite(sprite, bounds) => self.sprite(simd, sprite, bounds, backdrop),
                    Entry::Stencil(index) => {
                        self.canvas.dissolve = Dissolve::WHOLE;
                        let rows = self.canvas.rows.clone();
                        list.stencils[*index as usize].paint(simd, &mut self.canvas.borrow(), rows, self.width);
                    }
                }
            }
        }
        deliver(self.canvas.colours.chunks(self.canvas.stride).zip(pixels.chunks_mut(self.width)));
    }

    #[inline(always)]
    fn triangle<S: Simd>(&mut self, simd: S, lens: &Lens, triangle: &Triangle, planes: &[Plane], backdrop: Backdrop) {
        #[inline(always)]
        fn all<const N: usize>(triangle: &Triangle, planes: &[Plane]) -> [Plane; N] {
            let mut all = [triangle.depth; N];
            all[1..].copy_from_slice(&planes[triangle.planes as usize..][..N - 1]);
            all
        }
        let Triangle { coverage, depth, .. } = triangle;
        let bounds = (0..self.width, self.own_part(coverage.rows()));
        self.spans.measure(
            simd,
            bounds,
            &self.occlusion,
            #[inline(always)]
            |y| coverage.columns(simd, y),
        );
        self.canvas.dissolve = triangle.dissolve;
        let large = lens.size.element_product() > FINE_PIXELS;
        let (coarse, step) = (large && coverage.stout, if large { 1.7 } else { 1.0 });
        match (triangle.paint, backdrop) {
            (Paint::Ground { haze }, _) => {
                self.sample(simd, Ground::new(all(triangle, planes), haze, lens.focal, step), coarse)
            }
            (Paint::Water, Backdrop::Outdoors(view, _)) => {
                self.sample(simd, Water { planes: all(triangle, planes), view }, coarse)
            }
            (Paint::Veil(colour), _) => self.fill(simd, Veil(*depth, packed(colour.truncate()), colour.w)),
            (Paint::Water, Backdrop::Frame) => {}
            (Paint::FarGround(colour), _) => self.fill(simd, Cover(*depth, packed(colour))),
            (Paint::Flat(colour), _) => self.fill(simd, Flat(*depth, packed(colour))),
            (Paint::Shadow(kept), _) => self.fill(simd, Shadow(*depth, kept)),
            (Paint::Gouraud, _) => self.fill(simd, Gouraud(all(triangle, planes))),
            (Paint::Phong { highlight }, _) => self.fill(simd, Phong::new(simd, all(triangle, planes), highlight)),
            (paint @ (Paint::Glass | Paint::Decal), _) => {
                self.fill(simd, Glass { planes: all(triangle, planes), tests_depth: paint == Paint::Glass });
            }
        }
    }

    #[inline(always)]
    fn sprite<S: Simd>(&mut self, simd: S, sprite: &Sprite, [columns, rows]: &[[u16; 2]; 2], backdrop: Backdrop) {
        let bounds = (columns[0].into()..columns[1].into(), self.own_part(rows[0].into()..rows[1].into()));
        self.spans.measure(
            simd,
            bounds,
            &self.occlusion,
            #[inline(always)]
            |y| sprite.columns(simd, y),
        );
        self.canvas.dissolve = Dissolve::WHOLE;
        match (sprite, backdrop) {
            (Sprite::Crown(crown), _) => self.fill(simd, Leaves::of(crown)),
            (&Sprite::Puff(puff), _) => self.sample(simd, puff, puff.radius > FINE_PUFF),
            (&Sprite::Glow(glow), _) => self.fill(simd, glow),
            (&Sprite::Fire { centre, radius, depth, palette, heat, shift }, Backdrop::Outdoors(_, plasma)) => {
                self.fill(simd, Fire { centre, radius, depth, heat, shift, palette, plasma });
            }
            (Sprite::Fire { .. }, Backdrop::Frame) => {}
            (&Sprite::Outline(outline), _) => self.fill(simd, Stroke::new(outline)),
        }
    }

    #[inline(always)]
    fn own_part(&self, rows: Range<usize>) -> Range<usize> {
        rows.start.max(self.canvas.rows.start)..rows.end.min(self.canvas.rows.end)
    }

    /// Paints the spans that were last measured. Each shader gets a function of its own, so that its loop has the
    /// registers to itself.
    #[inline(never)]
    fn fill<S: Simd>(&mut self, simd: S, shader: impl Shader<S>) {
        simd.vectorize(
            #[inline(always)]
            move || {
                // As locals these can stay in registers: no store to a pixel could be a store to them.
                let (mut shader, mut canvas) = (shader, self.canvas.borrow());
                for y in self.spans.rows.clone() {
                    let (start, end) = self.spans.at(y);
                    canvas.fill(simd, y, start..end, &mut shader);
                }
            },
        );
    }

    #[inline(never)]
    fn sample<S: Simd>(&mut self, simd: S, shader: impl Sampled<S>, coarse: bool) {
        simd.vectorize(
            #[inline(always)]
            move || {
                let (shader, mut canvas, mut samples) = (shader, self.canvas.borrow(), self.samples.borrow());
                if coarse {
                    samples.fill_coarsely(simd, &mut canvas, &self.spans, &shader);
                } else {
                    samples.fill_finely(simd, &mut canvas, &self.spans, &shader);
                }
            },
        );
    }
}
