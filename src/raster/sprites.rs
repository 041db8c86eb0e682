//! Shapes that face the camera: smoke, cloud, light, fire, and the lines of the display.

use std::ops::Range;

use fearless_simd::prelude::*;
use glam::{Mat2, UVec2, Vec2, Vec3, Vec4, vec2};

use super::lanes::{BURNING, Floats, Ints, Lanes, Pixels, Rgb, Shader, WIDEST, Words, packed};
use super::plasma::{self, Palette, Plasma};
use super::sampled::{Ahead, Sampled};
use super::{Blot, Crown};
use crate::math::{larger, square, whole_below, within};

/// `depth` is 1/z throughout. All but crowns test it and never write it; infinity is in front of all.
#[derive(Clone, Copy, Debug)]
pub enum Sprite {
    Puff(Puff),
    Glow(Glow),
    /// `heat` scales the palette from the middle outwards; `shift` picks a part of the plasma.
    Fire {
        centre: Vec2,
        radius: f32,
        depth: f32,
        /// It thins out over this many metres in front of whatever it meets.
        softness_m: f32,
        palette: Palette,
        heat: f32,
        shift: u32,
    },
    Crown(Crown),
    Blot(Blot),
    Outline(Outline),
}

/// A soft, lumpy ball of smoke or cloud.
#[derive(Clone, Copy, Debug)]
pub struct Puff {
    pub centre: Vec2,
    pub radius: f32,
    pub depth: f32,
    /// It thins out over this many metres in front of whatever it meets.
    pub softness_m: f32,
    /// A unit vector in the picture, towards the lit side.
    pub top: Vec2,
    pub lit: Vec3,
    pub shaded: Vec3,
    pub opacity: f32,
    /// How quickly it thickens from its rim inwards.
    pub firmness: f32,
    /// Chooses the lumps; changing it slowly makes them roll.
    pub lumps: Vec2,
}

/// A box with round corners and smooth edges: also a line, a disc or a ring.
#[derive(Clone, Copy, Debug)]
pub struct Outline {
    pub centre: Vec2,
    /// Turns the shape's own units, which should be about a pixel, into the picture's.
    pub axes: Mat2,
    pub half_size: Vec2,
    pub corner: f32,
    /// How far in from the edge it is painted; infinity fills it.
    pub thickness: f32,
    /// The last channel is opacity.
    pub colour: Vec4,
    pub depth: f32,
    /// See [`Pixels::glare`].
    pub shades: bool,
}

impl Outline {
    /// Upright, filled, and in front of everything.
    pub fn panel(centre: Vec2, half_size: Vec2, corner: f32, colour: Vec4) -> Self {
        Self {
            centre,
            axes: Mat2::IDENTITY,
            half_size,
            corner,
            thickness: f32::INFINITY,
            colour,
            depth: f32::INFINITY,
            shades: false,
        }
    }

    pub fn disc(centre: Vec2, radius: f32, colour: Vec4) -> Self {
        Self::panel(centre, Vec2::splat(radius), radius, colour)
    }

    /// Makes a line with round ends. One thinner than a pixel is drawn a pixel wide, and fainter.
    pub fn line(from: Vec2, to: Vec2, width: f32, colour: Vec4) -> Self {
        let (along, radius) = ((to - from).normalize_or(Vec2::X), width.max(1.0) / 2.0);
        let line = Self::panel(from.midpoint(to), vec2(from.distance(to) / 2.0 + radius, radius), radius, colour);
        Self { axes: Mat2::from_cols(along, along.perp()), colour: colour.with_w(colour.w * width.min(1.0)), ..line }
    }
}

#[inline(always)]
fn pixels_between(low: f32, high: f32, limit: u32) -> Range<u16> {
    let pixel = |at: f32| whole_below(within(at + 0.5, 0.0, limit as i32 as f32)) as u16;
    pixel(low)..pixel(high)
}

impl Sprite {
    /// Gives the columns, then the rows.
    #[inline]
    pub(super) fn bounds(&self, size: UVec2) -> [Range<u16>; 2] {
        let (centre, reach) = match self {
            Self::Puff(Puff { centre, radius, .. })
            | Self::Glow(Glow { centre, radius, .. })
            | Self::Fire { centre, radius, .. } => (*centre, Vec2::splat(*radius)),
            Self::Crown(crown) => crown.extent(),
            Self::Blot(blot) => (blot.centre, blot.reach()),
            Self::Outline(it) => (
                it.centre,
                it.axes.x_axis.abs() * (it.half_size.x + 1.0) + it.axes.y_axis.abs() * (it.half_size.y + 1.0),
            ),
        };
        let (low, high) = (centre - reach, centre + reach);
        [pixels_between(low.x, high.x, size.x), pixels_between(low.y, high.y, size.y)]
    }

    /// For a vector of rows, the first column that each needs and the one after its last.
    #[inline(always)]
    pub(super) fn columns<S: Simd>(&self, simd: S, y: Floats<S>) -> [Floats<S>; 2] {
        let zero = Floats::<S>::splat(simd, 0.0);
        let (middle, reach) = match self {
            Self::Puff(Puff { centre, radius, .. })
            | Self::Glow(Glow { centre, radius, .. })
            | Self::Fire { centre, radius, .. } => {
                let down = y + (0.5 - centre.y);
                (zero + centre.x, (zero + radius * radius - down * down).max(zero).sqrt())
            }
            // A slanting line crosses a small part of each row of its box.
            Self::Outline(it) if it.axes.x_axis.y.abs() > 0.02 => {
                let run = it.axes.x_axis.x / it.axes.x_axis.y;
                let width = (it.axes.y_axis.x - run * it.axes.y_axis.y).abs() * (it.half_size.y + 1.0);
                ((y + (0.5 - it.centre.y)) * run + it.centre.x, zero + width)
            }
            _ => (zero, zero + f32::from(u16::MAX)),
        };
        [middle - reach + 0.5, middle + reach + 0.5]
    }
}

/// Gives the offsets from a sprite's centre, in radii.
#[inline(always)]
fn offsets<S: Simd>(p: &Lanes<S>, centre: Vec2, radius: f32) -> (Floats<S>, Floats<S>) {
    ((p.x + (0.5 - centre.x)) * (1.0 / radius), (p.y + (0.5 - centre.y)) * (1.0 / radius))
}

impl<S: Simd> Sampled<S> for Puff {
    #[inline(always)]
    fn sample(&self, p: &Lanes<S>, _: Ahead<S>) -> Words<S> {
        let (right, down) = offsets(p, self.centre, self.radius);
        let (up, side) = (right * self.top.x + down * self.top.y, right * self.top.y - down * self.top.x);
        let coarse = p.billow(side * 1.15 + up * 0.35 + self.lumps.x) + p.billow(up * 1.3 - side * 0.2 + self.lumps.y);
        let fine = p.billow(side * 1.9 - up * 2.1 + self.lumps.y) + p.billow(up * 2.0 + side * 2.3 + self.lumps.x);
        let creases = coarse + fine * 0.45;
        let body = p.unit((p.all(1.0) - down * down - right * right - creases * 0.85) * self.firmness);
        let cover = body * body * (p.all(3.0) - body - body) * (255.0 * self.opacity);
        let colour = p.rgb(self.shaded).plus(self.lit - self.shaded, p.unit(up * 0.6 - creases * 0.5 + 0.68));
        p.byte(cover) << 24 | p.pack(colour)
    }

    #[inline(always)]
    fn finish(&self, mut pixels: Pixels<S>, sample: Words<S>) {
        let room = pixels.room_for(self.depth, self.softness_m);
        pixels.cover_with(sample, pixels.channel(sample >> 24) * room * (1.0 / 255.0));
    }
}

/// Light that fades to nothing at its rim.
#[derive(Clone, Copy, Debug)]
pub struct Glow {
    pub centre: Vec2,
    pub radius: f32,
    pub depth: f32,
    pub colour: Vec3,
}

impl<S: Simd> Shader<S> for Glow {
    #[inline(always)]
    fn shade(&mut self, mut pixels: Pixels<S>) {
        if pixels.test_depth(pixels.all(self.depth)) {
            let (right, down) = offsets(&pixels, self.centre, self.radius);
            let inward = pixels.unit(pixels.all(1.0) - (right * right + down * down).sqrt());
            pixels.blend(pixels.rgb(self.colour).times(inward * inward * (inward + 0.3)), pixels.all(0.0));
        }
    }
}

pub(super) struct Fire<'a> {
    pub centre: Vec2,
    pub radius: f32,
    pub depth: f32,
    pub softness_m: f32,
    pub heat: f32,
    pub shift: u32,
    pub palette: Palette,
    pub plasma: &'a Plasma,
}

impl<S: Simd> Shader<S> for Fire<'_> {
    #[inline(always)]
    fn shade(&mut self, mut pixels: Pixels<S>) {
        if !pixels.test_depth(pixels.all(self.depth)) {
            return;
        }
        const TEXELS_PER_RADIUS: f32 = 17.0;
        let p = &pixels;
        let (right, down) = offsets(p, self.centre, self.radius);
        let origin = vec2((self.shift % 64) as f32, (self.shift / 64 % 64) as f32) + 64.0;
        let (u, v) = (right * TEXELS_PER_RADIUS + origin.x, down.as_slice()[0] * TEXELS_PER_RADIUS + origin.y);
        // Blended from four texels, or a near explosion would be all squares.
        let rows = [v as usize, v as usize + 1]
            .map(|row| &self.plasma.texels[row % plasma::SIDE * plasma::SIDE..][..plasma::SIDE]);
        let columns = u.to_int::<Ints<S>>();
        let texels = Words::<S>::from_fn(p.simd, |lane| {
            let [this, next] = [0, 1].map(|step| (columns.as_slice()[lane] as usize).wrapping_add(step) % plasma::SIDE);
            u32::from_le_bytes([rows[0][this], rows[0][next], rows[1][this], rows[1][next]])
        });
        let (across, below) = (u - u.floor(), v - (v as usize) as f32);
        let left = p.channel(texels) * (1.0 - below) + p.channel(texels >> 16) * below;
        let swirl = left + (p.channel(texels >> 8) * (1.0 - below) + p.channel(texels >> 24) * below - left) * across;
        let inward = p.all(1.0) - down * down - right * right;
        let inward = inward * pixels.room_for(self.depth, self.softness_m);
        let heat = p.unit((inward * (swirl * (1.1 / 255.0) + 0.4) + swirl * (0.42 / 255.0) - 0.42) * self.heat);
        let (palette, entries) = (&self.plasma.palettes[self.palette as usize], (heat * 255.0).to_int::<Ints<S>>());
        let found = Words::<S>::from_fn(p.simd, |lane| palette[usize::from(entries.as_slice()[lane] as u8)]);
        let colour = Rgb([p.channel(found >> 16), p.channel(found >> 8), p.channel(found)]).times(p.all(1.0 / 255.0));
        let (old, cover, none) =
            (pixels.colour(), pixels.channel(found >> 24) * (1.0 / 255.0), Words::<S>::splat(p.simd, 0));
        // Of two flames the hotter shows, so that they merge into one fire and are no heap of balls.
        pixels.inside &= heat.simd_gt(pixels.all(0.0))
            & ((old & BURNING).simd_eq(none) | pixels.channel(found >> 8).simd_gt(pixels.channel(old >> 8)));
        pixels.blend(colour, cover);
        pixels.write(pixels.colour() | cover.simd_gt(pixels.all(0.91)).select(none | BURNING, none));
    }
}

pub(super) struct Stroke {
    outline: Outline,
    to_own: Mat2,
    colour: u32,
    /// Filled, opaque and in front of everything.
    is_solid: bool,
    /// The core is this far in from the edge.
    inset: f32,
    /// For a disc, how its core's middle moves with each row, and the square of its half width: at the centre, and less for each row squared.
    round: Option<[f32; 3]>,
    /// The part of this row that is well clear of every edge.
    core: Range<usize>,
}

impl Stroke {
    #[inline(always)]
    pub fn new(outline: Outline) -> Self {
        let is_solid =
            outline.thickness.min(outline.depth) == f32::INFINITY && outline.colour.w == 1.0 && !outline.shades;
        let (to_own, inset) =
            (outline.axes.inverse(), 1.0 + if outline.thickness.is_finite() { outline.thickness } else { 0.0 });
        let per_along = 1.0 / to_own.x_axis.length_squared();
        let round = (outline.half_size == Vec2::splat(outline.corner)).then_some([
            -to_own.y_axis.dot(to_own.x_axis) * per_along,
            square(outline.corner - inset) * per_along,
            square(to_own.determinant() * per_along),
        ]);
        Self { outline, to_own, inset, round, colour: packed(outline.colour.truncate()), is_solid, core: 0..0 }
    }
}

impl<S: Simd> Shader<S> for Stroke {
    #[inline(always)]
    fn begin(&mut self, _: S, span: &Range<usize>, y: usize) {
        if span.len() < 2 * WIDEST {
            return self.core = 0..0;
        }
        let (it, down) = (&self.outline, y as i32 as f32 + 0.5 - self.outline.centre.y);
        let inset = self.inset;
        let (middle, reach) = if it.half_size.min_element() <= inset {
            (0.0, 0.0)
        } else if let Some([lean, widest, narrowing]) = self.round {
            (lean * down, larger(widest - narrowing * down * down, 0.0).sqrt())
        } else if it.axes == Mat2::IDENTITY && down.abs() < it.half_size.y - inset {
            (0.0, it.half_size.x - it.corner.max(inset))
        } else {
            (0.0, 0.0)
        };
        let core = pixels_between(it.centre.x + middle - reach, it.centre.x + middle + reach, span.end as u32);
        self.core = core.start.into()..core.end.into();
    }

    #[inline(always)]
    fn shade(&mut self, mut pixels: Pixels<S>) {
        let colour = Words::<S>::splat(pixels.simd, self.colour);
        if pixels.first >= self.core.start && pixels.first + Floats::<S>::LEN <= self.core.end {
            if self.is_solid {
                pixels.write(colour);
            } else if self.outline.thickness.is_infinite() && pixels.test_depth(pixels.all(self.outline.depth)) {
                let cover = pixels.all(self.outline.colour.w);
                pixels.cover_with(colour, if self.outline.shades { cover * pixels.glare() } else { cover });
            }
            return;
        }
        let (p, it, to_own) = (&pixels, &self.outline, self.to_own);
        let (right, down) = offsets(p, it.centre, 1.0);
        let x = (right * to_own.x_axis.x + down * to_own.y_axis.x).abs() - (it.half_size.x - it.corner);
        let y = (right * to_own.x_axis.y + down * to_own.y_axis.y).abs() - (it.half_size.y - it.corner);
        let (out_x, out_y) = (x.max(p.all(0.0)), y.max(p.all(0.0)));
        let inward = p.all(it.corner + 0.5) - (out_x * out_x + out_y * out_y).sqrt() - x.max(y).min(p.all(0.0));
        let cover = (p.unit(inward) - p.unit(inward - it.thickness)) * it.colour.w;
        pixels.inside &= cover.simd_gt(pixels.all(0.0));
        pixels.test_depth(pixels.all(it.depth));
        pixels.cover_with(colour, if it.shades { cover * pixels.glare() } else { cover });
    }
}
