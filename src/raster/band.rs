//! Paints each band of rows in a buffer that stays in the cache, then copies it to the frame.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::Mutex;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::blot::Stain;
use super::crown::Leaves;
use super::deliver::deliver;
use super::ground::{Footprint, Ground, Paving};
use super::lanes::{Canvas, NO_SHADOW, SHADED, Shader, WIDEST, packed};
use super::list::{DrawList, Entry, Paint, Strip, Triangle};
use super::phong::Phong;
use super::plane::Plane;
use super::plasma::Plasma;
use super::prefetch::prefetch;
use super::sampled::{SampleStore, Sampled};
use super::seams::Stitch;
use super::sky_grid::SkyGrid;
use super::spans::{Occlusion, Spans};
use super::sprites::{Fire, Sprite, Stroke};
use super::surfaces::{Affine, Cover, Flat, GROUND_SLACK, Glass, Gouraud, Shadow, SmoothCover, Veil};
use super::water::Water;
use super::{BAND_ROWS, Dissolve, Frame, SkyView};

/// A beach that is further is thinner than two pixels, and is shaded at each.
const FAR_BEACH_M: f32 = 2400.0;
/// A puff with a smaller radius has lumps too fine for coarse shading.
const FINE_PUFF: f32 = 10.0;

/// What the lists are painted over.
#[derive(Clone, Copy, Debug)]
pub enum Backdrop<'a> {
    /// Land, water and fire show only against this.
    Outdoors(&'a SkyView, &'a Plasma),
    /// What the frame holds already.
    Frame,
}

#[derive(Default)]
pub(super) struct Band {
    width: usize,
    canvas: Canvas,

    samples: SampleStore,
    sky: SkyGrid,
    /// Whether the pixels are small enough for land and water to be shaded coarsely.
    is_coarse: bool,
    spans: Spans,
    occlusion: Occlusion,
}

thread_local! {
    static BAND: RefCell<Band> = RefCell::default();
}

/// Paints the lists in order. They were started with lenses of the frame's size.
pub fn paint(frame: &mut Frame, backdrop: Backdrop, lists: &[&DrawList], level: Level) {
    let width = frame.width() as usize;
    // The foot of the picture is usually the most work, and goes first so that the threads end together.
    let bands = Mutex::new(frame.pixels.chunks_mut(width * BAND_ROWS).enumerate().rev());
    let paint_some = |band: &mut Band| -> Vec<_> {
        let waiting = std::iter::from_fn(|| bands.lock().ok()?.next());
        waiting.map(|(number, pixels)| (number, band.paint(number, pixels, width, backdrop, lists, level))).collect()
    };
    let threads = (0..rayon::current_num_threads()).into_par_iter().with_max_len(1);
    let mut stitches: Vec<(usize, Vec<Stitch>)> = threads.flat_map_iter(|_| BAND.with_borrow_mut(paint_some)).collect();
    stitches.sort_unstable_by_key(|it| it.0);
    for stitch in stitches.iter().flat_map(|it| &it.1) {
        stitch.sew(&mut frame.pixels);
    }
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
    ) -> Vec<Stitch> {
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
        dispatch!(level, simd => self.paint_with(simd, number, pixels, backdrop, lists))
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
    ) -> Vec<Stitch> {
        let front = lists.iter().find(|list| list.in_front).map_or(&[][..], |list| &list.bands[number].entries);
        self.occlusion.cover(simd, front, self.canvas.rows.start, self.width);
        if let Backdrop::Outdoors(view, _) = backdrop {
            self.is_coarse =
                lists.first().is_some_and(|it| it.lens.size.element_product() > view.soil.detail.finely_shaded_pixels);
            self.sky(simd, view);
        }
        let hidden = self.occlusion.columns_hidden(self.canvas.rows.len());
        let (last_smoothed, mut stitches) = (lists.iter().rposition(|it| it.smooths), Vec::new());
        for (place, list) in lists.iter().enumerate() {
            self.occlusion.is_active &= !list.in_front;
            let Strip { entries, planes, .. } = &list.bands[number];
            if let Some(next) = lists.get(place + 1) {
                prefetch(&next.bands[number].entries);
                prefetch(&next.bands[number].planes);
            }
            for entry in entries {
                match entry {
                    Entry::Triangle(triangle) => self.triangle(simd, list, triangle, planes, backdrop),
                    Entry::Sprite(sprite, bounds, dissolve) => {
                        self.canvas.dissolve = *dissolve;
                        self.sprite(simd, sprite, bounds, backdrop);
                    }
                    Entry::Hairline(line, colour) => self.canvas.hairline(
                        line,
                        *colour,
                        self.width,
                        if self.occlusion.is_active { hidden.clone() } else { 0..0 },
                    ),
                    Entry::Inlay(index) => list.inlays[*index as usize].paint(&mut self.canvas, self.width),
                    Entry::Stencil(index) => {
                        self.canvas.dissolve = Dissolve::WHOLE;
                        let rows = self.canvas.rows.clone();
                        list.stencils[*index as usize].paint(simd, &mut self.canvas.borrow(), rows, self.width);
                    }
                }
            }
            if last_smoothed == Some(place) {
                let seams = lists
                    .iter()
                    .map(|it| (&it.bands[number].seams[..], if it.in_front { 0..0 } else { hidden.clone() }));
                stitches = self.canvas.smooth(seams, [self.width, list.lens.size.y as usize]);
            }
        }
        deliver(self.canvas.colours.chunks(self.canvas.stride).zip(pixels.chunks_mut(self.width)));
        stitches
    }

    #[inline(always)]
    fn sky<S: Simd>(&mut self, simd: S, view: &SkyView) {
        // The band is measured in halves, so that each has an end for the cockpit to hide.
        for half in [0..self.width / 2, self.width / 2..self.width] {
            self.spans.measure(
                simd,
                (half, self.canvas.rows.clone()),
                &self.occlusion,
                #[inline(always)]
                |y| view.columns(simd, y),
            );
            if SkyGrid::suits(view) {
                self.sky.paint(simd, view, &mut self.canvas, &self.spans);
            } else {
                self.sample(simd, view, true);
            }
        }
        if let Some([low, high]) = view.sun_box.filter(|_| SkyGrid::suits(view)) {
            let bounds =
                (low.x as usize..self.width.min(high.x as usize), self.own_part(low.y as usize..high.y as usize));
            if !bounds.0.is_empty() && !bounds.1.is_empty() {
                self.spans.measure(
                    simd,
                    bounds,
                    &self.occlusion,
                    #[inline(always)]
                    |y| view.columns(simd, y),
                );
                self.sample(simd, view, false);
            }
        }
    }

    #[inline(always)]
    fn triangle<S: Simd>(
        &mut self,
        simd: S,
        list: &DrawList,
        triangle: &Triangle,
        planes: &[Plane],
        backdrop: Backdrop,
    ) {
        #[inline(always)]
        fn all<const N: usize>(triangle: &Triangle, planes: &[Plane]) -> [Plane; N] {
            let mut all = [triangle.depth; N];
            all[1..].copy_from_slice(&planes[triangle.planes as usize..][..N - 1]);
            all
        }
        let (Triangle { coverage, depth, .. }, lens) = (triangle, &list.lens);
        let bounds = (0..self.width, self.own_part(coverage.rows()));
        self.spans.measure(
            simd,
            bounds,
            &self.occlusion,
            #[inline(always)]
            |y| coverage.columns(simd, y),
        );
        if self.spans.is_empty {
            return;
        }
        self.canvas.dissolve = triangle.dissolve;
        let (coarse, step) = (self.is_coarse && coverage.stout, if self.is_coarse { 1.7 } else { 1.0 });
        let footprint = || Footprint::on(depth, lens.focal, step);
        match (triangle.paint, backdrop) {
            (Paint::Ground { haze }, Backdrop::Outdoors(view, _)) => self.sample(
                simd,
                Ground::<10> { planes: all(triangle, planes), haze, view, shore: None, footprint: footprint() },
                coarse,
            ),
            (Paint::WildGround { haze, shore }, Backdrop::Outdoors(view, _)) => {
                let shore = shore.map(|it| &list.shores[usize::from(it)]);

                let coarse = coarse
                    && (shore.is_none()
                        || !view.soil.detail.has_fine_beaches
                        || depth.at(coverage.middle) > 1.0 / FAR_BEACH_M);
                self.sample(
                    simd,
                    Ground::<17> { planes: all(triangle, planes), haze, view, shore, footprint: footprint() },
                    coarse,
                )
            }
            (Paint::Paving, Backdrop::Outdoors(view, _)) => {
                self.sample(simd, Paving { planes: all(triangle, planes), view, footprint: footprint() }, coarse)
            }
            (paint @ (Paint::Water | Paint::Stream), Backdrop::Outdoors(view, _)) => self.sample(
                simd,
                Water { planes: all(triangle, planes), view, has_depth: paint == Paint::Water },
                coarse,
            ),
            (Paint::Veil(colour), _) => self.fill(simd, Veil(*depth, packed(colour.truncate()), colour.w)),
            (
                Paint::Ground { .. } | Paint::WildGround { .. } | Paint::Paving | Paint::Water | Paint::Stream,
                Backdrop::Frame,
            ) => {}
            (Paint::SmoothGround, _) => self.fill(simd, SmoothCover(all(triangle, planes))),
            (Paint::FarGround(colour), _) => self.fill(simd, Cover(*depth, packed(colour))),
            (Paint::Flat(colour), _) => self.fill(simd, Flat(*depth, packed(colour))),

            (Paint::Shadow(kept), _) => {
                self.fill(simd, Shadow { depth: *depth, kept, slack: GROUND_SLACK, mark: NO_SHADOW })
            }
            (Paint::Shade(kept), _) => self.fill(simd, Shadow { depth: *depth, kept, slack: 0.03, mark: SHADED }),
            (Paint::Affine, _) => self.fill(simd, Affine(all(triangle, planes))),
            (Paint::Gouraud, _) => self.fill(simd, Gouraud(all(triangle, planes))),
            (Paint::Phong { highlight }, _) => self.fill(simd, Phong::new(all(triangle, planes), highlight)),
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
        if self.spans.is_empty {
            return;
        }
        match (sprite, backdrop) {
            (Sprite::Crown(crown), _) => self.fill(simd, Leaves::of(crown)),
            (Sprite::Blot(blot), _) => self.fill(simd, Stain::of(blot)),
            (&Sprite::Puff(puff), _) => self.sample(simd, puff, puff.radius > FINE_PUFF),
            (&Sprite::Glow(glow), _) => self.fill(simd, glow),
            (
                &Sprite::Fire { centre, radius, depth, softness_m, palette, heat, shift },
                Backdrop::Outdoors(_, plasma),
            ) => {
                self.fill(simd, Fire { centre, radius, depth, softness_m, heat, shift, palette, plasma });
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
