//! Gouraud-shaded land, with a patchwork of fields and woods worked out at each pixel.
//!
//! The patchwork is rows of fields, each row slid along and stretched by its own chance. It only
//! tints the shaded colour, and every detail fades out before a pixel grows larger than it.

use fearless_simd::prelude::*;
use glam::{Vec2, Vec3};

use super::lanes::{Floats, Ints, Lanes, Pixels, Rgb, Words};
use super::plane::Plane;
use super::sampled::{Ahead, Sampled};

const ROW_MIXER: i32 = 0x2c1b_3c6d;
const FIELD_MIXER: i32 = 0x297a_2d39;
/// Metres in one unit of the field coordinates, roughly.
pub const FIELD_M: f32 = 130.0;
const HEDGE_HALF_WIDTH: f32 = 2.2 / FIELD_M;
/// What a ripe crop and a wood add to a tint of 1.
const RIPE: Vec3 = Vec3::new(0.78, 0.17, 0.22);
const WOODED: Vec3 = Vec3::new(-0.52, -0.36, -0.32);

/// What the patchwork multiplies a colour by, seen from too far to tell one field from another.
#[inline]
pub fn mean_field_tint(farmed: f32, how_wooded: f32) -> Vec3 {
    Vec3::ONE + RIPE * (0.2 * farmed * (1.0 - how_wooded)) + WOODED * how_wooded
}

/// Whether the shader paints a wood at these field coordinates, so that trees can stand in it.
pub fn field_is_wooded(at: Vec2, how_wooded: f32) -> bool {
    let scramble = |value: i32, mixer: i32| (value ^ (value >> 15)).wrapping_mul(mixer);
    let row = scramble((at.y.floor() as i32).wrapping_mul(FIELD_MIXER), ROW_MIXER);
    let chance = ((row as u32) >> 24) as f32;
    let along = at.x * (chance * (0.5 / 256.0) + 0.55) + chance * 0.37;
    let field = scramble((along.floor() as i32).wrapping_mul(ROW_MIXER).wrapping_add(row), FIELD_MIXER);
    (((field as u32) >> 24) as f32) * (1.0 / 256.0) + 0.002 < how_wooded
}

pub(super) struct Ground {
    planes: [Plane; 9],
    haze: Vec3,
    /// A pixel covers `z * (spread + z * stretch)` field units.
    spread: f32,
    stretch: f32,
}

impl Ground {
    /// `step` is the pixels from one sample to the next.
    #[inline(always)]
    pub fn new(planes: [Plane; 9], haze: Vec3, focal: f32, step: f32) -> Self {
        // Not `length`: that is libm's square root, whose SSE instruction stalls wider vector code.
        let stretch = Vec2::new(planes[0].across, planes[0].down).length_squared().sqrt() * step / FIELD_M;
        Self { planes, haze, spread: step / (focal * FIELD_M), stretch }
    }
}

impl<S: Simd> Sampled<S> for Ground {
    #[inline(always)]
    fn begin(&self, p: &Lanes<S>) -> Ahead<S> {
        let z = p.z_on(&self.planes[0]);
        let (u, v) = (p.on(&self.planes[5]) * z, p.on(&self.planes[6]) * z);
        let row_floor = v.floor();
        let row = row_floor.to_int::<Ints<S>>() * FIELD_MIXER;
        let row = (row ^ (row >> 15)) * ROW_MIXER;
        let chance = p.channel(row.cast_unsigned() >> 24);
        let along = u * (chance * (0.5 / 256.0) + 0.55) + chance * 0.37;
        let along_floor = along.floor();
        let field = along_floor.to_int::<Ints<S>>() * ROW_MIXER + row;
        let from_edge = p.all(0.5) - (along - along_floor - 0.5).abs().max((v - row_floor - 0.5).abs());
        [z, from_edge, ((field ^ (field >> 15)) * FIELD_MIXER).bitcast()]
    }

    #[inline(always)]
    fn sample(&self, p: &Lanes<S>, [z, from_edge, field]: Ahead<S>) -> Words<S> {
        let (planes, field) = (&self.planes, field.bitcast::<Words<S>>());
        let footprint = z * (z * self.stretch + self.spread);
        let (farmed, how_wooded) = (p.on(&planes[7]) * z, p.on(&planes[8]) * z);

        // Each field fades to the mean of all fields over a pixel's width, which smooths its edge.
        let per_pixel = p.all(1.0) / footprint;
        let own = (from_edge * per_pixel * 1.5).min(p.all(1.0)) * p.unit(footprint * -1.1 + 1.15);
        let is_wood = p.unit((how_wooded - p.channel(field >> 24) * (1.0 / 256.0) - 0.002) * 60.0);
        // Only where the land is farmed do woods keep to the fields' edges.
        let wood = how_wooded + (is_wood - how_wooded) * (own * farmed);
        let open = farmed - farmed * wood;
        let crop = p.channel(field >> 16) * (1.0 / 255.0);
        let ripe = ((crop * crop * crop - 0.25) * own + 0.2) * open;
        let hedge = p.unit((p.all(HEDGE_HALF_WIDTH) - from_edge) * per_pixel + 0.5)
            * (per_pixel * (2.0 * HEDGE_HALF_WIDTH)).min(p.all(1.0));
        let mut bright = ((p.channel(field >> 8) * (0.26 / 255.0) - 0.13) * own - hedge * 0.1) * open + 1.0;
        let close = footprint * (-FIELD_M / 1.6) + 1.0;
        if close.simd_gt(p.all(0.0)).any_true() {
            bright +=
                grain(p, [p.on(&planes[5]) * z, p.on(&planes[6]) * z], crop, open, footprint) * close.max(p.all(0.0));
        }

        let tint = Rgb::<S>([bright; 3]).plus(RIPE, ripe).plus(WOODED, wood + hedge * open * 0.7).0;
        let [red, green, blue] = p.rgb_on(&planes[1..], z).0;
        let colour = Rgb([red * tint[0], green * tint[1], blue * tint[2]]).plus(self.haze, p.on(&planes[4]) * z);
        p.pack(colour)
    }

    #[inline(always)]
    fn finish(&self, mut pixels: Pixels<S>, sample: Words<S>) {
        pixels.write_depth(pixels.on(&self.planes[0]));
        pixels.write(sample);
    }
}

/// Furrows and mottled grass, by which a pilot judges height and speed near the ground.
#[inline(always)]
fn grain<S: Simd>(
    p: &Lanes<S>,
    [u, v]: [Floats<S>; 2],
    crop: Floats<S>,
    open: Floats<S>,
    footprint: Floats<S>,
) -> Floats<S> {
    let bend = p.wave(u * 2.3 + v * 3.7);
    let patches = p.wave(u * 5.9 - v * 2.1 + bend * 0.3) * p.wave(v * 6.7 + u * 1.3 + bend * 0.2);
    let fine = (footprint * (-FIELD_M / 1.2) + 1.0).max(p.all(0.0));
    let furrowed = crop.simd_gt(p.all(0.55)).select(open, p.all(0.0));
    let furrows = p.wave(v * 26.0 + (patches * 1.1 + u * 17.0) * (p.all(1.0) - furrowed).floor());
    patches * 0.035 + furrows * fine * (furrowed * 0.045 + 0.018)
}
