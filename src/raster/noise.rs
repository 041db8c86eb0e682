//! Noise for a vector of places. It is worked out and never looked up, as a gather costs more than all of it.

use fearless_simd::prelude::*;

use super::lanes::{Floats, Ints, Lanes};
use crate::math::{FIELD_MIXER, ROW_MIXER};

/// A place or a direction on the map, for each lane.
pub type Pair<S> = [Floats<S>; 2];

#[inline(always)]
fn eased<S: Simd>(share: Floats<S>) -> Floats<S> {
    share * share * (share * -2.0 + 3.0)
}

#[inline(always)]
fn between<S: Simd>([a, b, c, d]: [Floats<S>; 4], [east, north]: Pair<S>) -> Floats<S> {
    let (south_side, north_side) = (a + (b - a) * east, c + (d - c) * east);
    south_side + (north_side - south_side) * north
}

#[inline(always)]
fn chance<S: Simd>(name: Ints<S>) -> Floats<S> {
    ((name ^ (name >> 15)) * ROW_MIXER).to_float()
}

#[inline(always)]
fn fold<S: Simd>(value: Floats<S>) -> Floats<S> {
    (value - value.round_ties_even()).abs()
}

impl<S: Simd> Lanes<S> {
    /// Value noise from -0.5 to 0.5, with lumps `size` across.
    #[inline(always)]
    pub fn noise(&self, [x, y]: Pair<S>, size: f32) -> Floats<S> {
        // Each size is turned its own way, which hides the lattice.
        let skew = 0.35 + 0.3 * (size * 0.77).fract();
        let (x, y) = ((x + y * skew) * (0.9 / size), (y - x * skew) * (0.9 / size));
        let (west, south) = (x.floor(), y.floor());
        let name = west.to_int::<Ints<S>>() * ROW_MIXER + south.to_int::<Ints<S>>() * FIELD_MIXER;
        let north = name + FIELD_MIXER;
        let corners =
            [chance::<S>(name), chance::<S>(name + ROW_MIXER), chance::<S>(north), chance::<S>(north + ROW_MIXER)];
        between::<S>(corners, [eased::<S>(x - west), eased::<S>(y - south)]) * (1.0 / 4_294_967_296.0)
    }

    /// That noise cut into patches of -1, 0 and 1, with edges one sample wide. Left smooth, it looks out of focus.
    #[inline(always)]
    pub fn patches(&self, place: Pair<S>, size: f32, footprint: Floats<S>) -> Floats<S> {
        let (noise, sharpness) = (self.noise(place, size), self.all(1.0) / footprint * (1.2 * size));
        self.unit((noise - 0.2) * sharpness + 0.5) - self.unit((noise + 0.2) * sharpness * -1.0 + 0.5)
    }

    /// The share that is left of a detail of this size, where a sample covers `footprint`. Gives nothing if that is 0
    /// in every lane, so that the work can be skipped with no change to any pixel.
    #[inline(always)]
    pub fn detail(&self, size: f32, footprint: Floats<S>) -> Option<Floats<S>> {
        let share = self.unit(footprint * (-1.5 / size) + 1.5);
        if share.simd_gt(self.all(0.0)).any_true() { Some(share) } else { None }
    }

    /// Flat triangles about `size` across, between points at chance heights. Gives the middle of each, and its fall to the east
    /// and to the north, from about -1 to 1.
    #[inline(always)]
    pub fn facets(&self, [x, y]: Pair<S>, size: f32) -> [Pair<S>; 2] {
        // Folding the plane a little keeps the lattice from showing.
        let y = y * (1.15 / size);
        let x = x * (1.0 / size) + y * 0.5 + fold::<S>(y * 0.31) * 1.3;
        let y = y + fold::<S>(x * 0.27) * 1.5;
        let (west, south) = (x.floor(), y.floor());
        let name = west.to_int::<Ints<S>>() * ROW_MIXER + south.to_int::<Ints<S>>() * FIELD_MIXER;
        let is_lower = (x - west).simd_gt(y - south);
        let (first, last) = (chance::<S>(name), chance::<S>(name + ROW_MIXER + FIELD_MIXER));
        let middle = is_lower.select(chance::<S>(name + ROW_MIXER), chance::<S>(name + FIELD_MIXER));
        let (along, across) =
            (is_lower.select(middle - first, last - middle), is_lower.select(last - middle, middle - first));
        let third = is_lower.select(self.all(2.0 / 3.0), self.all(1.0 / 3.0));
        let x = west + third;
        let y = south + 1.0 - third - fold::<S>(x * 0.27) * 1.5;
        let (x, scale) = (x - y * 0.5 - fold::<S>(y * 0.31) * 1.3, -1.0 / 4_294_967_296.0);
        [[x * size, y * (size / 1.15)], [along * scale, (along * 0.57 + across * 1.15) * scale]]
    }

    /// Ridges about `size` apart, which run square to a unit vector. Gives their height and their fall along that vector,
    /// both from -1 to 1. A greater `sharpness` gives them keener crests.
    ///
    /// Each point of a lattice has stripes of its own, and where those are out of step the ridges fork.
    #[inline(always)]
    pub fn ridges(&self, [x, y]: Pair<S>, across: Pair<S>, size: f32, sharpness: Floats<S>) -> Pair<S> {
        let (x, y) = (x * (1.0 / size), y * (1.0 / size));
        let (west, south) = (x.floor(), y.floor());
        let (east, north) = (x - west, y - south);
        let phase = east * across[0] + north * across[1];
        let a = self.stripe(phase, west, south);
        let b = self.stripe(phase - across[0], west + 1.0, south);
        let c = self.stripe(phase - across[1], west, south + 1.0);
        let d = self.stripe(phase - across[0] - across[1], west + 1.0, south + 1.0);
        let shares = [eased::<S>(east), eased::<S>(north)];
        let fall = between::<S>([a[1], b[1], c[1], d[1]], shares) * sharpness;
        [between::<S>([a[0], b[0], c[0], d[0]], shares) * -4.0 + 1.0, fall.max(self.all(-1.0)).min(self.all(1.0))]
    }

    /// Gives the distance from the stripe's crest, and a wave that rises through 0 there.
    #[inline(always)]
    fn stripe(&self, phase: Floats<S>, column: Floats<S>, row: Floats<S>) -> Pair<S> {
        let own = (column * 0.173 + 0.61) * row + column * 0.37;
        let phase = phase + (own - own.floor());
        let offset = phase - phase.round_ties_even();
        [offset.abs(), offset * (offset.abs() * -16.0 + 8.0)]
    }
}
