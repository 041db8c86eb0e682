//! Smooth edges, by geometric post-process anti-aliasing (GPAA), and lines a pixel wide.
//!
//! Triangles are painted with hard edges. Whoever draws them also lists the seams that will show: outlines, creases
//! and borders of paint. Once the world is painted, each seam is walked. The pixel that it crosses is mixed with its
//! neighbour on the other side, by the share of its area that lies there. That costs a few nanoseconds for each pixel
//! of seam and nothing elsewhere, and works with any shader.

use std::ops::Range;

use glam::{Vec3, Vec4};

use super::frame::mix;
use super::lanes::{Canvas, RGB, packed};
use super::lens::{Lens, Point};
use crate::math::whole_below;

/// A line in the picture. Each end is a place, measured from the centre of pixel (0, 0), and a depth as 1/z.
#[derive(Clone, Copy, Debug)]
pub struct Seam([Vec3; 2]);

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
    /// The seam passes this far from the first one's centre, up to 0.5.
    offset: f32,
    depth: f32,
}

impl Seam {
    /// Gives the part that is in the picture. It counts as `nearer` times nearer, so that its own surface does not hide it.
    #[inline]
    pub fn between(from: &Point, to: &Point, nearer: f32, lens: &Lens) -> Option<Self> {
        let [from, to] = lens.clip_line(from, to)?;
        Some(Self([from, to].map(|(pixel, z)| (pixel - 0.5).extend(nearer / z))))
    }

    /// Gives every row with a pixel that it may change.
    #[inline]
    pub fn rows(&self, height: u32) -> Range<usize> {
        let [from, to] = self.0.map(|it| it.y);
        let row = |y: i32| y.clamp(0, height as i32) as usize;
        row(whole_below(from.min(to)))..row(whole_below(from.max(to)) + 2)
    }

    /// Takes a step for each column, or for each row if it is steep. It may stray a little beyond `rows`.
    #[inline]
    fn walk(&self, rows: &Range<usize>, mut visit: impl FnMut(Crossing)) {
        let [mut from, mut to] = self.0;
        let is_steep = (to.y - from.y).abs() > (to.x - from.x).abs();
        if is_steep {
            [from, to] = [from, to].map(|it| Vec3::new(it.y, it.x, it.z));
        }
        if from.x > to.x {
            (from, to) = (to, from);
        }
        let (slope, mut limits) = ((to - from) / (to.x - from.x).max(1e-6), [rows.start as f32 - 1.0, rows.end as f32]);
        if !is_steep {
            limits = limits.map(|y| from.x + (y - from.y) / slope.y.abs().max(1e-6).copysign(slope.y));
        }
        let (first, last) =
            (from.x.max(limits[0].min(limits[1])).min(to.x), to.x.min(limits[0].max(limits[1])).max(from.x));
        for along in -whole_below(-first)..-whole_below(-last) {
            let at = from + slope * (along as f32 - from.x);
            let across = whole_below(at.y + 0.5);
            let offset = at.y - across as f32;
            let other = across + if offset > 0.0 { 1 } else { -1 };
            let [own, other] = [across, other].map(|it| if is_steep { [it, along] } else { [along, it] });
            visit(Crossing { own, other, offset: offset.abs(), depth: at.z });
        }
    }
}

impl Canvas {
    #[inline]
    fn index_of(&self, [x, y]: [i32; 2], width: usize) -> Option<usize> {
        let (x, row) = (x as usize, (y as usize).wrapping_sub(self.rows.start));
        (x < width && row < self.rows.len()).then(|| row * self.stride + x)
    }

    /// Smooths the band along seams, and returns what it could not do alone.
    #[inline(never)]
    pub fn smooth<'a>(&mut self, seams: impl Iterator<Item = &'a Seam>, [width, height]: [usize; 2]) -> Vec<Stitch> {
        let (rows, mut stitches) = (self.rows.clone(), Vec::new());
        for seam in seams {
            seam.walk(&rows, |Crossing { own, other, offset, depth }| {
                let Some(pixel) = self.index_of(own, width).filter(|&it| self.depths[it] <= depth) else { return };
                let share = whole_below(128.5 - 256.0 * offset) as u32;
                if let Some(other) = self.index_of(other, width) {
                    self.colours[pixel] = mix(self.colours[pixel], self.colours[other], share);
                } else if other[0] == own[0] && (other[1] as usize) < height {
                    let [at, other] = [own, other].map(|[x, y]| y as usize * width + x as usize);
                    stitches.push(Stitch { pixel: at, other, share, colour: self.colours[pixel] & RGB });
                }
            });
        }
        stitches
    }

    /// The last channel of the colour is its opacity.
    #[inline(never)]
    pub fn hairline(&mut self, line: &Seam, colour: Vec4, width: usize) {
        let ink = packed(colour.truncate());
        line.walk(&self.rows.clone(), |Crossing { own, other, offset, depth }| {
            for (at, share) in [(own, 1.0 - offset), (other, offset)] {
                if let Some(pixel) = self.index_of(at, width).filter(|&it| self.depths[it] <= depth) {
                    let (old, share) = (self.colours[pixel], whole_below(256.0 * share * colour.w.min(1.0)) as u32);
                    self.colours[pixel] = mix(old, ink, share) | old & !RGB;
                }
            }
        });
    }
}

impl Stitch {
    pub fn sew(&self, pixels: &mut [u32]) {
        if pixels[self.pixel] == self.colour {
            pixels[self.pixel] = mix(self.colour, pixels[self.other], self.share);
        }
    }
}
