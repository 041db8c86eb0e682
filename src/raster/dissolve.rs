//! Cross-fading two solid shapes with no sorting: each paints its own share of the pixels.

use fearless_simd::prelude::*;

/// Steps across and down that spread each share evenly, with no rows or clumps.
const PATTERN: [f32; 2] = [0.754_877_7, 0.569_840_3];

/// Every pixel has a number from 0 to 255, and is painted if that is within these bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dissolve {
    first: u8,
    last: u8,
}

impl Default for Dissolve {
    fn default() -> Self {
        Self::WHOLE
    }
}

impl Dissolve {
    pub const WHOLE: Self = Self { first: 0, last: u8::MAX };

    /// The `share` of the pixels, and all the others. Either may be none.
    pub fn split(share: f32) -> [Option<Self>; 2] {
        let count = (share * 256.0).clamp(0.0, 256.0) as u16;
        let first = count.checked_sub(1).map(|last| Self { first: 0, last: last as u8 });
        [first, u8::try_from(count).ok().map(|first| Self { first, last: u8::MAX })]
    }

    #[inline(always)]
    pub(super) fn mask<S: Simd>(self, x: S::f32s, y: S::f32s) -> S::mask32s {
        let phase = x * PATTERN[0] + y * PATTERN[1];
        let number = (phase - phase.floor()) * 256.0;
        number.simd_ge(f32::from(self.first)) & number.simd_lt(f32::from(self.last) + 1.0)
    }

    #[cfg(test)]
    pub(super) fn paints(self, x: usize, y: usize) -> bool {
        (self.first..=self.last).contains(&(((x as f32 * PATTERN[0] + y as f32 * PATTERN[1]).fract() * 256.0) as u8))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_two_parts_share_out_every_pixel_in_proportion() {
        for share in [0.0, 0.001, 0.3, 0.75, 1.0] {
            let paints = |part: Option<Dissolve>, at: usize| part.is_some_and(|it| it.paints(at % 40, at / 40));
            let [first, second] = Dissolve::split(share);
            assert!((0..1600).all(|at| paints(first, at) != paints(second, at)));
            assert!(((0..1600).filter(|&at| paints(first, at)).count() as f32 - 1600.0 * share).abs() < 16.0);
        }
    }
}
