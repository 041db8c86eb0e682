//! Smooth edges, by geometric post-process anti-aliasing (GPAA), and lines a pixel wide.
//!
//! Triangles are painted with hard edges. Whoever draws them also lists the seams that will show: outlines, creases
//! and borders of paint. Once the world is painted, each seam is walked. The pixel that it crosses is mixed with its
//! neighbour on the other side, by the share of its area that lies there. That costs a few nanoseconds for each pixel
//! of seam and nothing elsewhere, and works with any shader.

use std::ops::Range;

use glam::{Vec2, Vec2Swizzles, Vec4};

use super::frame::mix;
use super::lanes::{Canvas, RGB, SMOOTHED, packed};
use super::lens::{Lens, Point};
use crate::math::whole_below;

/// Places across a seam are in 65,536ths of a pixel.
const ONE: i32 = 1 << 16;

/// A line in the picture, as a step for each column, or for each row if it is steep.
#[derive(Clone, Copy, Debug)]
pub struct Seam {
    is_steep: bool,
    /// The first step, and the one after the last.
    steps: [i16; 2],
    /// Its place across, and its depth as 1/z: each at the first step, and what a step adds.
    across: [i32; 2],
    depth: [f32; 2],
}

/// A mix with a pixel of another band, which must wait until both are painted.
pub struct Stitch {
    pixel: usize,
    other: usize,
    share: u32,
    /// If the pixel is no longer this, the display has covered it.
    colour: u32,
}

/// A pixel that a seam crosses, and the one across it.
struct Crossing {
    own: [i32; 2],
    other: [i32; 2],
    /// The seam passes this many 256ths of a pixel from the first one's centre, up to 128.
    offset: u32,
    depth: f32,
}

impl Seam {
    /// Gives the part that is in the picture, if that passes any pixel's centre. It counts as `nearer` times nearer, so that its own surface does not hide it.
    #[inline]
    pub fn between(from: &Point, to: &Point, nearer: f32, lens: &Lens) -> Option<Self> {
        let [(from, from_z), (to, to_z)] = lens.clip_line(from, to)?;
        let is_steep = (to.y - from.y).abs() > (to.x - from.x).abs();
        let end = |at: Vec2, z: f32| (if is_steep { at.yx() } else { at } - 0.5).extend(z);
        let (one, other) = (end(from, from_z), end(to, to_z));
        let (from, to) = if one.x < other.x { (one, other) } else { (other, one) };
        let (first, last) = (-whole_below(-from.x), -whole_below(-to.x));
        (first < last).then(|| {
            let (from, to) = (from.with_z(nearer / from.z), to.with_z(nearer / to.z));
            let slope = (to - from) * (1.0 / (to.x - from.x));
            let start = from + slope * (first as f32 - from.x);
            let across = [start.y, slope.y].map(|it| (it * ONE as f32) as i32);
            Self { is_steep, steps: [first as i16, last as i16], across, depth: [start.z, slope.z] }
        })
    }

    /// Gives every row with a pixel that it may change.
    #[inline]
    pub fn rows(&self, height: u32) -> Range<usize> {
        let ([first, last], [start, slope]) = (self.steps.map(i32::from), self.across);
        let end = start + slope * (last - 1 - first);
        let rows = if self.is_steep { [first, last] } else { [start.min(end) >> 16, (start.max(end) >> 16) + 2] };
        let [first, last] = rows.map(|it| it.clamp(0, height as i32) as usize);
        first..last
    }

    /// It may stray a little beyond `rows`. It does nothing if all its way through them is within the `hidden` columns.
    #[inline(always)]
    fn walk(&self, rows: &Range<usize>, hidden: &Range<i32>, mut visit: impl FnMut(Crossing)) {
        let ([first, last], [start, slope], (top, bottom)) =
            (self.steps.map(i32::from), self.across, (rows.start as i32, rows.end as i32));
        let crossing = |step: i32| {
            let at = start + slope * step;
            let across = (at + ONE / 2) >> 16;
            let offset = at - across * ONE;
            (
                across,
                across + (offset >> 31 | 1),
                offset.unsigned_abs() >> 8,
                self.depth[0] + self.depth[1] * step as f32,
            )
        };
        if self.is_steep {
            let steps = first.max(top)..last.min(bottom);
            if [steps.start, steps.end - 1].iter().all(|y| hidden.contains(&crossing(y - first).0)) {
                return;
            }
            for y in steps {
                let (x, other, offset, depth) = crossing(y - first);
                visit(Crossing { own: [x, y], other: [other, y], offset, depth });
            }
            return;
        }
        let mut columns = first..last;
        // Most are too short to be worth cutting to the band.
        if columns.len() > 16 && slope != 0 {
            let [one, other] = [top - 1, bottom].map(|y| (y * ONE - start) / slope);
            columns =
                first + one.min(other).clamp(0, last - first)..first + (one.max(other).clamp(0, last - first - 1) + 1);
        }
        if hidden.start <= columns.start && columns.end <= hidden.end {
            return;
        }
        for x in columns {
            let (y, other, offset, depth) = crossing(x - first);
            visit(Crossing { own: [x, y], other: [x, other], offset, depth });
        }
    }
}

impl Canvas {
    /// Returns a way to find a pixel in the band.
    #[inline(always)]
    fn finder(&self, width: usize) -> impl Fn([i32; 2]) -> Option<usize> + use<> {
        let (top, rows, stride) = (self.rows.start, self.rows.len(), self.stride);
        move |[x, y]| {
            let (x, row) = (x as usize, (y as usize).wrapping_sub(top));
            ((x < width) & (row < rows)).then(|| row * stride + x)
        }
    }

    /// Smooths the band along seams, and returns what it could not do alone. Each list comes with the columns where it is hidden.
    #[inline(never)]
    pub fn smooth<'a>(
        &mut self,
        strips: impl Iterator<Item = (&'a [Seam], Range<i32>)>,
        [width, height]: [usize; 2],
    ) -> Vec<Stitch> {
        let (find, mut stitches) = (self.finder(width), Vec::new());
        let (colours, depths) = (&mut self.colours[..], &self.depths[..]);
        for (strip, hidden) in strips {
            for seam in strip {
                seam.walk(
                    &self.rows,
                    &hidden,
                    #[inline(always)]
                    |Crossing { own, other, offset, depth }| {
                        let Some(pixel) = find(own).filter(|&it| (depths[it] <= depth) & (colours[it] & SMOOTHED == 0))
                        else {
                            return;
                        };
                        if let Some(other) = find(other) {
                            colours[pixel] = mix(colours[pixel], colours[other], 128 - offset) | SMOOTHED;
                        } else if other[0] == own[0] && (other[1] as usize) < height {
                            let [at, other] = [own, other].map(|[x, y]| y as usize * width + x as usize);
                            stitches.push(Stitch {
                                pixel: at,
                                other,
                                share: 128 - offset,
                                colour: colours[pixel] & RGB,
                            });
                        }
                    },
                );
            }
        }
        stitches
    }

    /// The last channel of the colour is its opacity.
    #[inline(never)]
    pub fn hairline(&mut self, line: &Seam, colour: Vec4, width: usize, hidden: Range<i32>) {
        let (find, ink, opacity) = (self.finder(width), packed(colour.truncate()), (256.0 * colour.w.min(1.0)) as u32);
        let (colours, depths) = (&mut self.colours[..], &self.depths[..]);
        line.walk(
            &self.rows,
            &hidden,
            #[inline(always)]
            |Crossing { own, other, offset, depth }| {
                for (at, share) in [(own, 256 - offset), (other, offset)] {
                    if let Some(pixel) = find(at).filter(|&it| depths[it] <= depth) {
                        let old = colours[pixel];
                        colours[pixel] = mix(old, ink, (share * opacity) >> 8) | old & !RGB;
                    }
                }
            },
        );
    }
}

impl Stitch {
    pub fn sew(&self, pixels: &mut [u32]) {
        if pixels[self.pixel] == self.colour {
            pixels[self.pixel] = mix(self.colour, pixels[self.other], self.share);
        }
    }
}
