//! Transcendental functions that give the same bits on every machine, unlike the platform's.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

pub use libm::{expf as exp, sincosf as sin_cos, sinf as sin};

/// This is within 0.00002 rad of the true value, and several times quicker than libm's: the flight model and the
/// autopilot call it for every aircraft at every tick.
#[inline]
pub fn atan2(y: f32, x: f32) -> f32 {
    let (small, large) = (super::smaller(y.abs(), x.abs()), super::larger(y.abs(), x.abs()));
    if large == 0.0 {
        return 0.0;
    }
    let t = small / large;
    let t2 = t * t;
    let series = 0.999_866 + t2 * (-0.330_299_5 + t2 * (0.180_141 + t2 * (-0.085_133 + t2 * 0.020_835_1)));
    let octant = if y.abs() > x.abs() { FRAC_PI_2 - t * series } else { t * series };
    (if x < 0.0 { PI - octant } else { octant }).copysign(y)
}

/// Tolerates an argument that rounding has pushed past ±1.
#[inline]
pub fn asin(sine: f32) -> f32 {
    atan2(sine, (1.0 - sine * sine).max(0.0).sqrt())
}

pub fn tan(angle: f32) -> f32 {
    libm::tanf(angle)
}

/// The same angle within -π..=π.
#[inline]
pub fn wrap(angle: f32) -> f32 {
    angle - TAU * super::nearest_whole(angle * (1.0 / TAU)) as f32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn atan2_matches_libm_all_round() {
        for step in -3141..=3141 {
            let (y, x) = sin_cos(step as f32 / 1000.0);
            assert!((atan2(7.0 * y, 7.0 * x) - libm::atan2f(y, x)).abs() < 2e-5, "at {step}");
        }
        assert_eq!(atan2(0.0, 0.0), 0.0);
    }
}
