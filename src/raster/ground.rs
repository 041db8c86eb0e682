//! Gouraud-shaded land, with a patchwork of fields and woods worked out at each pixel.
//!
//! The patchwork only tints the colour, and every detail fades out before a pixel grows larger than it. Wild ground
//! also has crags or a shore, and meets tame ground with no seam because both of those fade to nothing there.

use fearless_simd::prelude::*;
use glam::{Vec2, Vec3};

use super::crags::Crags;
use super::lanes::{Floats, Ints, Lanes, Pixels, Rgb, Words};
use super::noise::Pair;
use super::plane::Plane;
use super::sampled::{Ahead, Sampled};
use super::shore::{Beach, Shore};
use super::sky::SkyView;
use crate::math::{FIELD_MIXER, ROW_MIXER};

const HEDGE_HALF_WIDTH: f32 = 0.017;

/// The planes are the depth, and then the values that [`super::Paint::Ground`] lists.
pub(super) struct Ground<'a, const PLANES: usize> {
    pub planes: [Plane; PLANES],
    pub haze: Vec3,
    pub view: &'a SkyView,
    pub shore: Option<&'a Shore>,
    pub footprint: Footprint,
}

/// How many metres of a plane lie between two samples.
#[derive(Clone, Copy)]
pub(super) struct Footprint {
    spread: f32,
    stretch: f32,
    step: f32,
}

/// What a place's field adds to its ground. Each runs from 0 to 1.
struct Field<S: Simd> {
    wood: Floats<S>,
    /// It is farmed, and no wood.
    open: Floats<S>,
    crop: Floats<S>,
    ripe: Floats<S>,
    hedge: Floats<S>,
    bright: Floats<S>,
}

impl Footprint {
    /// `step` is the pixels from one sample to the next.
    #[inline(always)]
    pub fn on(depth: &Plane, focal: f32, step: f32) -> Self {
        // Not `length`: that is libm's square root, whose SSE instruction stalls wider vector code.
        Self { spread: step / focal, stretch: Vec2::new(depth.across, depth.down).length_squared().sqrt() * step, step }
    }

    #[inline(always)]
    pub fn at<S: Simd>(self, z: Floats<S>) -> Floats<S> {
        z * (z * self.stretch + self.spread)
    }
}

/// One that is narrower than two samples is drawn that wide and fainter, or it would break into dots.
#[inline(always)]
fn hedge<S: Simd>(p: &Lanes<S>, from_edge: Floats<S>, per_sample: Floats<S>) -> Floats<S> {
    let half = per_sample * HEDGE_HALF_WIDTH;
    p.unit(half.max(p.all(0.7)) - from_edge * per_sample + 0.5) * (half * 1.43).min(p.all(1.0))
}

impl<const PLANES: usize> Ground<'_, PLANES> {
    /// How many samples it takes for the value of a plane to change by one.
    #[inline(always)]
    fn per_sample<S: Simd>(&self, p: &Lanes<S>, plane: &Plane, value: Floats<S>, z: Floats<S>) -> Floats<S> {
        let depth = &self.planes[0];
        let change = (value * depth.across - plane.across).abs() + (value * depth.down - plane.down).abs();
        p.all(1.0) / (change * z * self.footprint.step + 1e-6)
    }

    #[inline(always)]
    fn field<S: Simd>(
        &self,
        p: &Lanes<S>,
        [z, from_side, name]: Ahead<S>,
        wooded: Floats<S>,
        metres: Floats<S>,
    ) -> Field<S> {
        if self.planes[7] == Plane::default() {
            let none = p.all(0.0);
            return Field { wood: wooded, open: none, crop: none, ripe: none, hedge: none, bright: p.all(1.0) };
        }
        let (name, farmed) = (name.bitcast::<Words<S>>(), p.on(&self.planes[7]) * z);
        let (u, v) = (p.on(&self.planes[5]) * z, p.on(&self.planes[6]) * z);
        let from_edge = [from_side, p.all(0.5) - (v - v.floor() - 0.5).abs()];
        // Each edge is measured in samples across itself, so those that run into the distance stay sharp.
        let per_sample = [self.per_sample(p, &self.planes[5], u, z) * 1.25, self.per_sample(p, &self.planes[6], v, z)];
        // Each field fades to the mean of all fields over a sample's width, which smooths its edge.
        let mut own = ((from_edge[0] * per_sample[0]).min(from_edge[1] * per_sample[1]) * 1.4).min(p.all(1.0))
            * p.unit(metres * (-1.1 / self.view.soil.field_m) + 1.15);
        let (detail, mut hedges) = (self.view.soil.detail, p.all(0.0));
        if detail.has_trimmings {
            hedges = hedge(p, from_edge[0], per_sample[0]).max(hedge(p, from_edge[1], per_sample[1]));
        } else {
            own *= p.unit(z * (-2.0 / detail.fields_m) + 2.0);
        }
        let is_wood = p.unit((wooded - p.channel(name >> 24) * (1.0 / 256.0) - 0.002) * 60.0);
        // Only where the land is farmed do woods keep to the fields' edges.
        let wood = wooded + (is_wood - wooded) * (own * farmed);
        let (open, crop) = (farmed - farmed * wood, p.channel(name >> 16) * (1.0 / 255.0));
        Field {
            wood,
            open,
            crop,
            ripe: ((crop * crop * crop - 0.25) * own + 0.2) * open,
            hedge: hedges * open,
            bright: (p.channel(name >> 8) * (0.26 / 255.0) - 0.13) * own * open + 1.0,
        }
    }

    /// Furrows and mottled grass, by which a pilot judges height and speed near the ground.
    #[inline(always)]
    fn grain<S: Simd>(&self, p: &Lanes<S>, z: Floats<S>, field: &Field<S>, footprint: Floats<S>) -> Floats<S> {
        let (detail, mut grain) = (self.view.soil.detail, p.all(0.0));
        // Open ground needs no mottling until it is near, and woods need it wherever they have no trees.
        let reach = footprint * (field.wood * -2.2 + 3.2);
        let Some(share) = p.detail(detail.mottling_m, reach) else { return grain };
        let place = self.view.place(p, z);
        grain += p.patches(place, 15.0, footprint) * share * (field.wood * 0.07 + 0.035);
        let Some(share) = p.detail(1.3, footprint) else { return grain };
        let furrowed = field.crop.simd_gt(p.all(0.55)).select(field.open, p.all(0.0));
        grain += p.wave(p.on(&self.planes[6]) * z * (self.view.soil.field_m / 4.0)) * furrowed * share * 0.06;
        if detail.grains > 1 {
            grain += p.patches(place, 1.9, footprint) * share * 0.04;
        }
        match p.detail(0.28, footprint) {
            Some(share) if detail.grains > 2 => grain + p.patches(place, 0.33, footprint) * share * 0.06,
            _ => grain,
        }
    }

    #[inline(always)]
    fn land<S: Simd>(&self, p: &Lanes<S>, ahead: Ahead<S>, footprint: Floats<S>, beach: Option<&Beach<S>>) -> Rgb<S> {
        let (planes, view, soil, z) = (&self.planes[..], self.view, &self.view.soil, ahead[0]);
        let (mut wooded, mut sun) = (p.on(&planes[8]) * z, p.on(&planes[9]) * z);
        let is_rugged = PLANES > 10 && planes[13] != Plane::default();
        let crags = if is_rugged { Some(Crags::of(p, view, &planes[10..14], z, footprint)) } else { None };
        if let Some(crags) = &crags {
            (wooded, sun) = (crags.woods(p, wooded), sun + crags.more_sun);
        }
        let field = self.field(p, ahead, wooded, footprint);
        let mut colour = p.rgb_on(&planes[1..], z).mix(p.rgb(soil.crops), field.ripe);
        colour = colour.mix(p.rgb(soil.woods), field.wood + field.hedge * 0.75).times(field.bright);
        if soil.dunes > 0.0 {
            let bare = p.unit((p.on(&planes[7]) * z + wooded) * -3.0 + 1.0) * p.unit(sun * 8.0);
            let bare = if let Some(crags) = &crags { bare - bare * crags.share } else { bare };
            let more_sun = self.dunes(p, view.place(p, z), footprint) * bare;
            // The sand around throws warm light into the lee.
            (sun, colour) = (sun + more_sun, colour.mix(p.rgb(soil.rock), p.unit(more_sun * -1.1)));
        }
        let mut grain = self.grain(p, z, &field, footprint);
        if let Some(crags) = &crags {
            let (covered, bare) = crags.cover(p, soil, colour, wooded, footprint);
            (colour, grain) = (covered, grain - grain * bare);
            sun = crags.stepped(p, sun, bare.max(crags.share * 0.45), footprint);
        }
        let light = p.rgb(soil.skylight).plus(soil.sunlight, sun.max(p.all(0.0))).times(grain + 1.0);
        if let Some(beach) = beach {
            colour = beach.sand_over(p, view, colour);
        }
        colour.lit_by(light).mix(p.rgb(self.haze), p.on(&planes[4]) * z)
    }

    /// What long dunes, with a gentle side and a steep one, add to the cosine to the sun.
    #[inline(always)]
    fn dunes<S: Simd>(&self, p: &Lanes<S>, [x, y]: Pair<S>, footprint: Floats<S>) -> Floats<S> {
        let sun = self.view.sky.sun;
        let Some(share) = p.detail(90.0, footprint) else { return p.all(0.0) };
        let sway = p.noise([x, y], 210.0);
        let phase =
            (x * 0.94 + y * 0.34) * (1.0 / 120.0) + sway * 1.7 + p.wave(y * (1.0 / 170.0) - x * (1.0 / 470.0)) * 0.1;
        let along = phase - phase.floor();
        let lee =
            p.unit((along - 0.66) * (p.all(120.0) / (footprint + 1.0)) + 0.5) * p.unit((p.all(1.0) - along) * 6.0);
        let fall = lee * (along * 0.3 + 0.42) - along * 0.3 * p.unit((p.all(1.0) - along) * 6.0);
        fall * share * p.unit(sway * 2.0 + 0.9) * (self.view.soil.dunes * (0.94 * sun.x + 0.34 * sun.y) * 0.75)
    }
}

impl<S: Simd, const PLANES: usize> Sampled<S> for Ground<'_, PLANES> {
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
        [z, p.all(0.5) - (along - along_floor - 0.5).abs(), ((field ^ (field >> 15)) * FIELD_MIXER).bitcast()]
    }

    #[inline(always)]
    fn sample(&self, p: &Lanes<S>, ahead: Ahead<S>) -> Words<S> {
        let (planes, view, z) = (&self.planes[..], self.view, ahead[0]);
        let footprint = self.footprint.at::<S>(z);
        let beach = match self.shore {
            Some(shore) if PLANES > 10 => shore.beach(p, view, &planes[10..], z, footprint),
            _ => None,
        };
        // Most of a shore's vectors are all land or all water. Either share leaves no trace when it is 0.
        let (wet, mut colour) = (beach.as_ref().map_or(p.all(0.0), |it| it.wet), p.rgb(Vec3::ZERO));
        if PLANES == 10 || wet.simd_lt(p.all(1.0)).any_true() {
            colour = self.land(p, ahead, footprint, beach.as_ref());
        }
        if let Some(beach) = &beach
            && wet.simd_gt(p.all(0.0)).any_true()
        {
            colour = colour.times(p.all(1.0) - wet).and(beach.water(p, view, &planes[10..], z, footprint).times(wet));
        }
        p.pack(colour)
    }

    #[inline(always)]
    fn finish(&self, mut pixels: Pixels<S>, sample: Words<S>) {
        pixels.write_depth(pixels.on(&self.planes[0]));
        pixels.write(sample);
    }
}

/// Tarmac and concrete near at hand: a solid decal with stains and grit.
pub(super) struct Paving<'a> {
    pub planes: [Plane; 4],
    pub view: &'a SkyView,
    pub footprint: Footprint,
}

impl<S: Simd> Sampled<S> for Paving<'_> {
    #[inline(always)]
    fn sample(&self, p: &Lanes<S>, _: Ahead<S>) -> Words<S> {
        let z = p.z_on(&self.planes[0]);
        let (footprint, place, mut bright) = (self.footprint.at::<S>(z), self.view.place(p, z), p.all(1.0));
        if let Some(share) = p.detail(1.0, footprint) {
            bright += p.patches(place, 4.0, footprint) * share * 0.008;
        }
        if let Some(share) = p.detail(0.25, footprint) {
            bright += p.patches(place, 0.22, footprint) * share * 0.018;
        }
        p.pack(p.rgb_on(&self.planes[1..], z).times(bright))
    }

    #[inline(always)]
    fn finish(&self, mut pixels: Pixels<S>, sample: Words<S>) {
        pixels.write(sample);
    }
}
