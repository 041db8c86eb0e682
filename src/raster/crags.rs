//! Steep ground: gullies that run down the slope, bare rock, scree and snow.
//!
//! Ridges of several sizes tilt the slope that the light sees. Each size runs down the slope as the larger ones have
//! left it, so small gullies branch off large ones. Their heights then make every border ragged.

use fearless_simd::prelude::*;

use super::Soil;
use super::lanes::{Floats, Lanes, Rgb};
use super::noise::Pair;
use super::plane::Plane;
use super::sky::SkyView;

/// Each size of ridge is this far apart, and adds this much fall.
const RIDGES: [(f32, f32); 3] = [(400.0, 0.4), (150.0, 0.3), (56.0, 0.15)];
/// Near at hand steep ground breaks into facets of this size, which add this much fall.
const FACET: (f32, f32) = (24.0, 0.3);
/// Sunlight on rock comes in this many steps, so that it has edges and is no blur.
const TONES: f32 = 5.0;

pub(super) struct Crags<S: Simd> {
    /// All that it does is multiplied by this, which is 0 where the ground is tame.
    pub share: Floats<S>,
    /// It is added to the cosine to the sun.
    pub more_sun: Floats<S>,
    /// It is about 1 on a ridge and -1 in a gully.
    relief: Floats<S>,
    faceted: Floats<S>,
    /// Faces differ by this much in brightness, which shows them in the shade too.
    tone: Floats<S>,
    steepness: Floats<S>,
    height: Floats<S>,
}

#[inline(always)]
fn length<S: Simd>([x, y]: Pair<S>) -> Floats<S> {
    (x * x + y * y).sqrt()
}

#[inline(always)]
fn cosine_to_sun<S: Simd>(p: &Lanes<S>, [x, y]: Pair<S>, view: &SkyView) -> Floats<S> {
    let sun = view.sky.sun;
    ((x * sun.x + y * sun.y + sun.z) / (x * x + y * y + 1.0).sqrt()).max(p.all(0.0))
}

impl<S: Simd> Crags<S> {
    /// The planes are the fall to the east and to the north, how sunny it is, and how rugged.
    #[inline(always)]
    pub fn of(p: &Lanes<S>, view: &SkyView, planes: &[Plane], z: Floats<S>, footprint: Floats<S>) -> Self {
        let (smooth, sunny) = ([p.on(&planes[0]) * z, p.on(&planes[1]) * z], p.on(&planes[2]) * z);
        let (rugged, mut place) = (p.unit(p.on(&planes[3]) * z), view.place(p, z));
        let (mut fall, mut relief, mut tone) = (smooth, p.all(0.0), p.all(0.0));

        let faceted = p.detail(0.17 * FACET.0, footprint + p.unit(length::<S>(smooth) * -7.0 + 3.6) * (0.17 * FACET.0));
        let mut tilted = [p.all(0.0); 2];
        if let Some(share) = faceted {
            // Each takes the ridges as they are at its middle, and so has one colour.
            let [middle, own] = p.facets(place, FACET.0);
            place = [place[0] + (middle[0] - place[0]) * share, place[1] + (middle[1] - place[1]) * share];
            tilted = [own[0] * share * FACET.1, own[1] * share * FACET.1];
        }
        for &(size, depth) in &RIDGES[..view.soil.detail.ridges] {
            // Gentle ground loses its small ridges sooner.
            let Some(share) = p.detail(0.35 * size, footprint + (p.all(1.0) - rugged) * 60.0) else { break };
            let scale = p.all(1.0) / length::<S>(fall).max(p.all(0.2));
            let across = [fall[1] * scale, fall[0] * scale * -1.0];
            let sharpness = (p.all(1.0) / footprint * (0.12 * size)).max(p.all(1.6)).min(p.all(16.0));
            let ([height, tilt], depth) = (p.ridges(place, across, size, sharpness), share * rugged * depth);
            fall = [fall[0] + across[0] * tilt * depth, fall[1] + across[1] * tilt * depth];
            relief += height * depth * 1.6;
            tone += (across[0] - across[1]) * tilt * depth * 0.55;
        }
        let steepness = length::<S>(smooth) * 0.65 + length::<S>(fall) * 0.3;
        (fall, tone) = ([fall[0] + tilted[0], fall[1] + tilted[1]], tone + tilted[0] - tilted[1]);
        let share = p.unit(rugged * 2.5);
        // Ridges stand out of the edge of a shadow.
        let ragged = sunny
            + (p.unit((sunny + relief * 0.3 - 0.5) * 2.2 + 0.5) - sunny)
                * share
                * p.unit(sunny * 8.0)
                * p.unit(sunny * -8.0 + 8.0);
        Self {
            share,
            faceted: faceted.unwrap_or(p.all(0.0)),
            more_sun: cosine_to_sun(p, fall, view) * ragged - cosine_to_sun(p, smooth, view) * sunny,
            relief,
            tone,
            steepness,
            height: view.height(p, z),
        }
    }

    /// Woods climb the gullies, and end at an edge.
    #[inline(always)]
    pub fn woods(&self, p: &Lanes<S>, wooded: Floats<S>) -> Floats<S> {
        let sharp = p.unit((wooded - self.relief * 0.22 - 0.38) * 5.0 + 0.5) * p.unit(wooded * 8.0);
        wooded + (sharp - wooded) * self.share
    }

    /// Moves the cosine to the sun towards the nearest of a few steps, by `share`.
    #[inline(always)]
    pub fn stepped(&self, p: &Lanes<S>, sun: Floats<S>, share: Floats<S>, footprint: Floats<S>) -> Floats<S> {
        let (steps, sharpness) = (sun * TONES, (p.all(1.0) / (footprint + 0.8) * 16.0).max(p.all(1.0)));
        let below = steps.floor();
        sun + ((below + p.unit((steps - below - 0.5) * sharpness + 0.5)) * (1.0 / TONES) - sun)
            * (share - share * self.faceted)
    }

    /// Lays scree, rock and snow over a colour, and gives the share of it that they cover.
    #[inline(always)]
    pub fn cover(
        &self,
        p: &Lanes<S>,
        soil: &Soil,
        grass: Rgb<S>,
        wooded: Floats<S>,
        footprint: Floats<S>,
    ) -> (Rgb<S>, Floats<S>) {
        let (relief, height) = (self.relief, self.height);
        let high = p.unit((height - soil.bare_from_m) * (1.0 / 400.0));
        let bare = self.steepness + high * 0.4 - wooded * 0.3 - Soil::ROCK_FALL;
        let sharpness = (p.all(1.0) / (footprint + 0.8) * 160.0).max(p.all(14.0));
        let scree = p.unit((bare + 0.1).min((relief + 0.3) * -0.4) * sharpness + 0.5) * self.share;
        let rock = p.unit((bare + relief * 0.2) * sharpness + 0.5) * self.share;
        let mut colour = grass;
        if (scree + rock).simd_gt(p.all(0.0)).any_true() {
            let layer = p.wave(height * (1.0 / 46.0) + self.tone * 0.1) + p.wave(height * (1.0 / 107.0)) * 1.1;
            let layers = p.unit(layer * sharpness * 0.06 + 0.3) * p.unit(footprint * (-1.0 / 30.0) + 1.0);
            let stone = p.rgb(soil.rock).plus(soil.sand - soil.rock, layers * (0.22 * soil.strata));
            colour = grass.mix(p.rgb(soil.rock.lerp(soil.sand, 0.35)), scree * 0.85).mix(stone, rock);
        }
        let shed = (self.steepness - Soil::SNOW_SHED.0).max(p.all(0.0)) * Soil::SNOW_SHED.1;
        let snow =
            p.unit((height - relief * 130.0 - shed - soil.snow_line_m) / (footprint * 0.7 + 5.0) + 0.5) * self.share;
        (
            colour.times(relief * 0.1 + self.tone * (rock * 0.2 + 0.16) + 1.0).mix(p.rgb(Soil::SNOW), snow),
            rock.max(snow),
        )
    }
}
