//! Pixels side by side in a vector, and the loop that walks them along a row.
//!
//! Everything here must be inlined into the function that was compiled for the processor's vector
//! width. Fused multiply-adds and approximate reciprocals are left out on purpose: their results
//! differ between processors.

use std::ops::{Deref, Range};

use fearless_simd::prelude::*;
use glam::Vec3;

use super::Dissolve;
use super::plane::Plane;
use crate::math::{nearest_whole, within};

/// Lanes in the widest vector.
pub const WIDEST: usize = 16;
/// Marks a pixel that takes no shadow: one darkened already, or one of a model. Ground clears the mark.
pub const NO_SHADOW: u32 = 1 << 24;
/// Marks a pixel of the cockpit that a shadow has darkened.
pub const SHADED: u32 = 1 << 25;
/// This bit is set where there is thick fire.
pub const BURNING: u32 = 1 << 26;
/// Two parts often share an edge, and smoothing it twice would give it teeth.
pub const SMOOTHED: u32 = 1 << 27;
/// These bits are the colour, without the marks.
pub const RGB: u32 = 0xff_ffff;
/// The level is out of 255.
const DARK_ENOUGH: f32 = 52.0;
const LANE_NUMBERS: [f32; WIDEST] = [0., 1., 2., 3., 4., 5., 6., 7., 8., 9., 10., 11., 12., 13., 14., 15.];

pub type Floats<S> = <S as Simd>::f32s;
pub type Words<S> = <S as Simd>::u32s;
pub type Ints<S> = <S as Simd>::i32s;

/// Each channel runs from 0 to 1.
#[derive(Clone, Copy)]
pub struct Rgb<S: Simd>(pub [Floats<S>; 3]);

/// The canvas holds one band's pixels. Two vectors may be written from any pixel of a row without reaching the next.
#[derive(Default)]
pub struct Canvas {
    pub rows: Range<usize>,
    pub stride: usize,
    pub colours: Vec<u32>,
    /// 1/z, with 0 for the sky.
    pub depths: Vec<f32>,
    /// The dissolve of the shape that is being filled.
    pub dissolve: Dissolve,
}

/// A canvas while one shape is painted on it.
pub struct Rows<'a> {
    first: usize,
    stride: usize,
    colours: &'a mut [u32],
    depths: &'a mut [f32],
    dissolve: Dissolve,
}

/// A vector of places in the picture.
#[derive(Clone, Copy)]
pub struct Lanes<S: Simd> {
    pub simd: S,
    pub x: Floats<S>,
    pub y: Floats<S>,
    /// Added before rounding down to a byte.
    rounding: Floats<S>,
}

/// One vector's worth of a row.
pub struct Pixels<'a, S: Simd> {
    lanes: Lanes<S>,
    /// The column of the first lane.
    pub first: usize,
    /// The lanes that may be written.
    pub inside: S::mask32s,
    colours: &'a mut [u32],
    depths: &'a mut [f32],
}

pub trait Shader<S: Simd> {
    /// Called once for each span, before any of its pixels.
    #[inline(always)]
    fn begin(&mut self, _simd: S, _span: &Range<usize>, _y: usize) {}

    fn shade(&mut self, pixels: Pixels<S>);
}

impl Canvas {
    #[inline(always)]
    pub fn borrow(&mut self) -> Rows<'_> {
        // With one length, one check of the bounds serves both.
        let depths = &mut self.depths[..self.colours.len()];
        Rows {
            first: self.rows.start,
            stride: self.stride,
            colours: &mut self.colours,
            depths,
            dissolve: self.dissolve,
        }
    }
}

impl Rows<'_> {
    /// The vector that starts at a pixel, with the lanes outside `span` masked.
    #[inline(always)]
    pub fn pixels<S: Simd>(&mut self, simd: S, x: usize, y: usize, span: Range<usize>) -> Pixels<'_, S> {
        let columns = Ints::<S>::from_fn(simd, |lane| lane as i32) + x as i32;
        let inside = columns.simd_gt(Ints::<S>::splat(simd, span.start as i32 - 1))
            & columns.simd_lt(Ints::<S>::splat(simd, span.end as i32));
        let lanes = Lanes::new(simd, columns.to_float(), Floats::<S>::splat(simd, y as i32 as f32));
        let start = (y - self.first) * self.stride + x;
        let (colours, depths) =
            (&mut self.colours[start..start + Floats::<S>::LEN], &mut self.depths[start..start + Floats::<S>::LEN]);
        Pixels { lanes, first: x, inside, colours, depths }
    }

    #[inline(always)]
    pub fn fill<S: Simd>(&mut self, simd: S, y: usize, span: Range<usize>, shader: &mut impl Shader<S>) {
        if span.is_empty() {
            return;
        }
        shader.begin(simd, &span, y);
        let (width, row) = (Floats::<S>::LEN, (y - self.first) * self.stride);
        let mut lanes =
            Lanes::new(simd, lane_numbers(simd) + span.start as i32 as f32, Floats::<S>::splat(simd, y as i32 as f32));
        let (mut first, end, dissolve) = (span.start, lanes.all(span.end as i32 as f32), self.dissolve);
        let (colours, depths) = (&mut self.colours[..], &mut self.depths[..]);
        while first < span.end {
            let (mut inside, at) = (lanes.x.simd_lt(end), row + first);
            if dissolve != Dissolve::WHOLE {
                inside &= dissolve.mask::<S>(lanes.x, lanes.y);
            }
            shader.shade(Pixels {
                lanes,
                first,
                inside,
                colours: &mut colours[at..at + width],
                depths: &mut depths[at..at + width],
            });
            lanes.x += width as f32;
            first += width;
        }
    }
}

#[inline(always)]
pub fn lane_numbers<S: Simd>(simd: S) -> Floats<S> {
    Floats::<S>::from_slice(simd, &LANE_NUMBERS[..Floats::<S>::LEN])
}

impl<S: Simd> Lanes<S> {
    #[inline(always)]
    pub fn new(simd: S, x: Floats<S>, y: Floats<S>) -> Self {
        Self { simd, x, y, rounding: Floats::<S>::splat(simd, 0.5) }
    }

    #[inline(always)]
    pub fn read(simd: S, x: &[f32], y: &[f32]) -> Self {
        Self::new(simd, Floats::<S>::from_slice(simd, x), Floats::<S>::from_slice(simd, y))
    }

    /// Rounds colours up or down in a fine pattern, so that slow gradients show no bands.
    #[inline(always)]
    pub fn dithered(&self) -> Self {
        let phase = self.x * 0.377 + self.y * 0.285;
        Self { rounding: phase - phase.floor(), ..*self }
    }

    #[inline(always)]
    pub fn all(&self, value: f32) -> Floats<S> {
        Floats::<S>::splat(self.simd, value)
    }

    #[inline(always)]
    pub fn rgb(&self, colour: Vec3) -> Rgb<S> {
        Rgb([self.all(colour.x), self.all(colour.y), self.all(colour.z)])
    }

    #[inline(always)]
    pub fn on(&self, plane: &Plane) -> Floats<S> {
        self.x * plane.across + (self.y * plane.down + plane.base)
    }

    #[inline(always)]
    pub fn rgb_on(&self, planes: &[Plane], z: Floats<S>) -> Rgb<S> {
        Rgb([self.on(&planes[0]) * z, self.on(&planes[1]) * z, self.on(&planes[2]) * z])
    }

    /// Gives z from a plane of 1/z. A place just outside a triangle may be past that plane's horizon.
    #[inline(always)]
    pub fn z_on(&self, plane: &Plane) -> Floats<S> {
        self.all(1.0) / self.on(plane).max(self.all(1e-7))
    }

    /// Clamps to 0..=1.
    #[inline(always)]
    pub fn unit(&self, value: Floats<S>) -> Floats<S> {
        value.max(self.all(0.0)).min(self.all(1.0))
    }

    /// Rises from 0 at whole numbers to 0.25 half way between, which makes round billows with creases between them.
    #[inline(always)]
    pub fn billow(&self, value: Floats<S>) -> Floats<S> {
        let offset = value - value.round_ties_even();
        offset * offset
    }

    /// Close to a sine with a period of 1.
    #[inline(always)]
    pub fn wave(&self, value: Floats<S>) -> Floats<S> {
        let offset = value - value.round_ties_even();
        offset * (offset.abs() * -16.0 + 8.0)
    }

    /// The lowest byte of each lane.
    #[inline(always)]
    pub fn channel(&self, words: Words<S>) -> Floats<S> {
        (words & 0xff).cast_signed().to_float()
    }

    /// Packs colours as `0x00RRGGBB`.
    #[inline(always)]
    pub fn pack(&self, Rgb([red, green, blue]): Rgb<S>) -> Words<S> {
        self.byte(red * 255.0) << 16 | self.byte(green * 255.0) << 8 | self.byte(blue * 255.0)
    }

    #[inline(always)]
    pub fn byte(&self, value: Floats<S>) -> Words<S> {
        self.level(value + self.rounding)
    }

    /// Rounds down to a byte.
    #[inline(always)]
    pub fn level(&self, value: Floats<S>) -> Words<S> {
        value.max(self.all(0.0)).min(self.all(255.0)).to_int::<Ints<S>>().cast_unsigned()
    }
}

impl<S: Simd> Deref for Pixels<'_, S> {
    type Target = Lanes<S>;

    #[inline(always)]
    fn deref(&self) -> &Lanes<S> {
        &self.lanes
    }
}

impl<S: Simd> Pixels<'_, S> {
    #[inline(always)]
    pub fn depth(&self) -> Floats<S> {
        Floats::<S>::from_slice(self.simd, self.depths)
    }

    #[inline(always)]
    pub fn colour(&self) -> Words<S> {
        Words::<S>::from_slice(self.simd, self.colours)
    }

    /// Keeps the lanes where `depth` is the nearer, and returns whether there are any.
    #[inline(always)]
    pub fn test_depth(&mut self, depth: Floats<S>) -> bool {
        self.inside &= depth.simd_gt(self.depth());
        self.inside.any_true()
    }

    #[inline(always)]
    pub fn write_depth(&mut self, depth: Floats<S>) {
        // A plain select becomes a masked store. On AMD processors that is quick with AVX-512, and many times slower without.
        if Floats::<S>::LEN == WIDEST {
            return self.inside.select(depth, self.depth()).store_slice(self.depths);
        }
        let zero = self.all(0.0);
        (self.inside.select(depth, zero) + self.inside.select(zero, self.depth())).store_slice(self.depths);
    }

    #[inline(always)]
    pub fn write(&mut self, packed: Words<S>) {
        if Floats::<S>::LEN == WIDEST {
            return self.inside.select(packed, self.colour()).store_slice(self.colours);
        }
        let zero = Words::<S>::splat(self.simd, 0);
        self.inside.select(packed, zero).max(self.inside.select(zero, self.colour())).store_slice(self.colours);
    }

    /// How much shows of something soft at this depth, which thins out over `softness_m` in front of what is there.
    #[inline(always)]
    pub fn room_for(&self, depth: f32, softness_m: f32) -> Floats<S> {
        self.unit((self.all(depth) - self.depth()) * (1.0 / (depth * depth * softness_m)))
    }

    /// Takes away the share `cover` of what is there, and adds a colour.
    #[inline(always)]
    pub fn blend(&mut self, Rgb([red, green, blue]): Rgb<S>, cover: Floats<S>) {
        let (old, kept) = (self.colour(), (self.all(1.0) - cover) * (1.0 / 255.0));
        let [old_red, old_green, old_blue] = [self.channel(old >> 16), self.channel(old >> 8), self.channel(old)];
        self.write(self.pack(Rgb([old_red * kept + red, old_green * kept + green, old_blue * kept + blue])));
    }

    /// Moves what is there the share `cover` of the way to a colour.
    #[inline(always)]
    pub fn cover_with(&mut self, packed: Words<S>, cover: Floats<S>) {
        self.write(self.covered(packed, cover));
    }

    /// Gives what that would leave. It takes two channels to a multiplication.
    #[inline(always)]
    pub fn covered(&self, packed: Words<S>, cover: Floats<S>) -> Words<S> {
        let (old, share) = (self.colour(), (cover * 256.0).to_int::<Ints<S>>().cast_unsigned());
        let kept = Words::<S>::splat(self.simd, 256) - share;
        let red_blue = (packed & 0xff_00ff) * share + (old & 0xff_00ff) * kept + 0x80_0080;
        let green = (packed & 0xff00) * share + (old & 0xff00) * kept + 0x8000;
        (red_blue & 0xff00_ff00 | green & 0xff_0000) >> 8
    }

    /// How much black each pixel needs for light text to stand out on it, going by its perceived brightness:
    /// none at night, and most on snow. A shape that `shades` multiplies its opacity by this.
    #[inline(always)]
    pub fn glare(&self) -> Floats<S> {
        let old = self.colour();
        let luma = self.channel(old >> 16) * 0.299 + self.channel(old >> 8) * 0.587 + self.channel(old) * 0.114;
        self.all(1.0) - self.all(DARK_ENOUGH) / luma.max(self.all(DARK_ENOUGH))
    }

    #[inline(always)]
    pub fn darken(&mut self, kept: Vec3, mark: u32) {
        let (old, kept) = (self.colour(), kept / 255.0);
        let darkened =
            Rgb([self.channel(old >> 16) * kept.x, self.channel(old >> 8) * kept.y, self.channel(old) * kept.z]);

        self.write(self.pack(darkened) | NO_SHADOW | mark);
    }
}

/// Packs a colour as `0x00RRGGBB`.
#[inline(always)]
pub fn packed(colour: Vec3) -> u32 {
    let byte = |share: f32| nearest_whole(within(share, 0.0, 1.0) * 255.0) as u32;
    byte(colour.x) << 16 | byte(colour.y) << 8 | byte(colour.z)
}

impl<S: Simd> Rgb<S> {
    #[inline(always)]
    pub fn times(self, factor: Floats<S>) -> Self {
        let [red, green, blue] = self.0;
        Self([red * factor, green * factor, blue * factor])
    }

    #[inline(always)]
    pub fn and(self, Self(more): Self) -> Self {
        let [red, green, blue] = self.0;
        Self([red + more[0], green + more[1], blue + more[2]])
    }

    #[inline(always)]
    pub fn lit_by(self, Self(light): Self) -> Self {
        let [red, green, blue] = self.0;
        Self([red * light[0], green * light[1], blue * light[2]])
    }

    /// Adds `amount` of a colour.
    #[inline(always)]
    pub fn plus(self, colour: Vec3, amount: Floats<S>) -> Self {
        let [red, green, blue] = self.0;
        Self([red + amount * colour.x, green + amount * colour.y, blue + amount * colour.z])
    }

    #[inline(always)]
    pub fn mix(self, Self(to): Self, share: Floats<S>) -> Self {
        let [red, green, blue] = self.0;
        Self([red + (to[0] - red) * share, green + (to[1] - green) * share, blue + (to[2] - blue) * share])
    }
}
