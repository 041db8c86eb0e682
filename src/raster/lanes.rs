//! Pixels side by side in a vector, and the loop that walks them along a row.
//!
//! Everything here must be inlined into the function that was compiled for the processor's vector
//! width. Fused multiply-adds and approximate reciprocals are left out on purpose: their results
//! differ between processors.

use std::ops::Range;

use fearless_simd::prelude::*;
use glam::Vec3;

use super::list::Plane;

/// Lanes in the widest vector. Rows are padded to a multiple of it.
pub const WIDEST: usize = 16;
/// Marks a pixel that a shadow has darkened already. Painting over it clears the mark.
pub const SHADOWED: u32 = 1 << 24;
const LANE_NUMBERS: [f32; WIDEST] = [0., 1., 2., 3., 4., 5., 6., 7., 8., 9., 10., 11., 12., 13., 14., 15.];
/// An ordered dither, added before rounding down, so that skies show no bands.
const DITHER: [[f32; 4]; 2] = [[0.06, 0.56, 0.19, 0.69], [0.81, 0.31, 0.94, 0.44]];

pub type Floats<S> = <S as Simd>::f32s;
pub type Words<S> = <S as Simd>::u32s;
pub type Ints<S> = <S as Simd>::i32s;

/// From 0 to 1.
#[derive(Clone, Copy)]
pub struct Rgb<S: Simd>(pub [Floats<S>; 3]);

/// One row of a band.
pub struct Row<'a> {
    pub y: usize,
    pub colours: &'a mut [u32],
    /// 1/z, with 0 for the sky.
    pub depths: &'a mut [f32],
}

/// One vector's worth of a row.
pub struct Pixels<'a, S: Simd> {
    pub simd: S,
    /// The column of the first lane.
    pub first: usize,
    pub x: Floats<S>,
    pub y: f32,
    /// The lanes that may be written.
    pub inside: S::mask32s,
    dither: Floats<S>,
    colours: &'a mut [u32],
    depths: &'a mut [f32],
}

pub trait Shader<S: Simd> {
    /// Called once for each span, before any of its pixels.
    #[inline(always)]
    fn begin(&mut self, _simd: S, _span: &Range<usize>, _y: usize) {}

    fn shade(&mut self, pixels: Pixels<S>);
}

/// Vectors start at multiples of their width, whatever the span, and lanes outside it are masked.
#[inline(always)]
pub fn fill<S: Simd>(simd: S, row: Row, span: Range<usize>, shader: &mut impl Shader<S>) {
    if span.is_empty() {
        return;
    }
    shader.begin(simd, &span, row.y);
    let lanes = Floats::<S>::LEN;
    let (start, end) = (span.start / lanes * lanes, span.end.next_multiple_of(lanes));
    let (left, right) = (splat(simd, span.start as i32 as f32), splat(simd, span.end as i32 as f32));
    let dither = Floats::<S>::from_slice(simd, &DITHER_ROWS[row.y % 2][..lanes]);
    let mut x = lane_numbers(simd) + start as i32 as f32;
    let mut first = start;
    for (colours, depths) in
        row.colours[start..end].chunks_exact_mut(lanes).zip(row.depths[start..end].chunks_exact_mut(lanes))
    {
        let inside = x.simd_ge(left) & x.simd_lt(right);
        shader.shade(Pixels { simd, first, x, y: row.y as i32 as f32, inside, dither, colours, depths });
        x += lanes as f32;
        first += lanes;
    }
}

const DITHER_ROWS: [[f32; WIDEST]; 2] = {
    let (mut rows, mut lane) = ([[0.0; WIDEST]; 2], 0);
    while lane < WIDEST {
        (rows[0][lane], rows[1][lane]) = (DITHER[0][lane % 4], DITHER[1][lane % 4]);
        lane += 1;
    }
    rows
};

#[inline(always)]
pub fn lane_numbers<S: Simd>(simd: S) -> Floats<S> {
    Floats::<S>::from_slice(simd, &LANE_NUMBERS[..Floats::<S>::LEN])
}

#[inline(always)]
pub fn splat<S: Simd>(simd: S, value: f32) -> Floats<S> {
    Floats::<S>::splat(simd, value)
}

impl<S: Simd> Pixels<'_, S> {
    #[inline(always)]
    pub fn all(&self, value: f32) -> Floats<S> {
        splat(self.simd, value)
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

    /// Clamped to 0..=1.
    #[inline(always)]
    pub fn unit(&self, value: Floats<S>) -> Floats<S> {
        value.max(self.all(0.0)).min(self.all(1.0))
    }

    /// From 0 at whole numbers to 0.25 half way between: round billows with creases between them.
    #[inline(always)]
    pub fn billow(&self, value: Floats<S>) -> Floats<S> {
        let offset = value - (value + 0.5).floor();
        offset * offset
    }

    /// Close to a sine with a period of 1.
    #[inline(always)]
    pub fn wave(&self, value: Floats<S>) -> Floats<S> {
        let offset = value - (value + 0.5).floor();
        offset * (offset.abs() * -16.0 + 8.0)
    }

    #[inline(always)]
    pub fn depth(&self) -> Floats<S> {
        Floats::<S>::from_slice(self.simd, self.depths)
    }

    /// Keeps the lanes where `depth` is the nearer, and returns whether there are any.
    #[inline(always)]
    pub fn test_depth(&mut self, depth: Floats<S>) -> bool {
        self.inside &= depth.simd_gt(self.depth());
        self.inside.any_true()
    }

    #[inline(always)]
    pub fn write_depth(&mut self, depth: Floats<S>) {
        self.inside.select(depth, self.depth()).store_slice(self.depths);
    }

    #[inline(always)]
    pub fn write(&mut self, Rgb([red, green, blue]): Rgb<S>) {
        self.write_bytes([red * 255.0, green * 255.0, blue * 255.0]);
    }

    /// Takes away the share `cover` of what is there, and adds a colour.
    #[inline(always)]
    pub fn blend(&mut self, Rgb([red, green, blue]): Rgb<S>, cover: Floats<S>) {
        let (old, kept) = (Words::<S>::from_slice(self.simd, self.colours), self.all(1.0) - cover);
        let [old_red, old_green, old_blue] = [self.channel(old >> 16), self.channel(old >> 8), self.channel(old)];
        self.write_bytes([
            old_red * kept + red * 255.0,
            old_green * kept + green * 255.0,
            old_blue * kept + blue * 255.0,
        ]);
    }

    #[inline(always)]
    pub fn darken_once(&mut self, kept: Vec3) {
        let old = Words::<S>::from_slice(self.simd, self.colours);
        let [red, green, blue] =
            [self.channel(old >> 16) * kept.x, self.channel(old >> 8) * kept.y, self.channel(old) * kept.z];
        let darkened = self.byte(red) << 16 | self.byte(green) << 8 | self.byte(blue) | SHADOWED;
        let unmarked = (old & SHADOWED).simd_eq(Words::<S>::splat(self.simd, 0));
        (self.inside & unmarked).select(darkened, old).store_slice(self.colours);
    }

    /// The lowest byte of each lane.
    #[inline(always)]
    pub fn channel(&self, words: Words<S>) -> Floats<S> {
        (words & 0xff).cast_signed().to_float()
    }

    #[inline(always)]
    fn write_bytes(&mut self, [red, green, blue]: [Floats<S>; 3]) {
        let packed = self.byte(red) << 16 | self.byte(green) << 8 | self.byte(blue);
        self.inside.select(packed, Words::<S>::from_slice(self.simd, self.colours)).store_slice(self.colours);
    }

    #[inline(always)]
    fn byte(&self, value: Floats<S>) -> Words<S> {
        (value + self.dither).max(self.all(0.0)).min(self.all(255.0)).to_int::<Ints<S>>().cast_unsigned()
    }
}

impl<S: Simd> Rgb<S> {
    #[inline(always)]
    pub fn times(self, factor: Floats<S>) -> Self {
        let [red, green, blue] = self.0;
        Self([red * factor, green * factor, blue * factor])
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
