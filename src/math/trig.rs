//! Transcendental functions that give the same bits on every machine, unlike the platform's.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

pub use libm::{expf as exp, sincosf as sin_cos, sinf as sin};

/// The arctangent of `t` within 0..=1 is `t` times this series in its square.
pub(super) const ARCTANGENT: [f32; 5] = [0.999_866, -0.330_299_5, 0.180_141, -0.085_133, 0.020_835_1];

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
    let [a, b, c, d, e] = ARCTANGENT;
    let series = a + t2 * (b + t2 * (c + t2 * (d + t2 * e)));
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

/// This is within 0.001 of the sine and the cosine up to a right angle each way, and within 0.02 up to 2.3 rad.
#[inline]
pub fn rough_sin_cos(angle: f32) -> (f32, f32) {
    let (second, fourth) = (angle * angle, (angle * angle) * (angle * angle));
    (
        angle * (1.0 - second * (1.0 / 6.0) + fourth * (1.0 / 120.0 - second * (1.0 / 5040.0))),
        1.0 - second * 0.5 + fourth * (1.0 / 24.0 - second * (1.0 / 720.0)),
    )
}

/// This is within 0.01 rad of the arc cosine.
#[inline]
pub fn rough_acos(cosine: f32) -> f32 {
    let acute = super::larger(1.0 - cosine.abs(), 0.0).sqrt() * (1.567_6 - 0.168_3 * cosine.abs());
    FRAC_PI_2 - (FRAC_PI_2 - acute).copysign(cosine)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rough_functions_keep_to_their_bounds() {
        for angle in (-230..=230).map(|it| it as f32 / 100.0) {
            let (rough, exact) = (rough_sin_cos(angle), sin_cos(angle));
            let error = (rough.0 - exact.0).abs().max((rough.1 - exact.1).abs());
            assert!(error < if angle.abs() < FRAC_PI_2 { 0.001 } else { 0.02 }, "at {angle}");
            assert!((rough_acos(exact.1) - angle.abs()).abs() < 0.01, "at {angle}");
        }
    }

    #[test]
    fn atan2_matches_libm_all_round() {
        for step in -3141..=3141 {
            let (y, x) = sin_cos(step as f32 / 1000.0);
            assert!((atan2(7.0 * y, 7.0 * x) - libm::atan2f(y, x)).abs() < 2e-5, "at {step}");
        }
        assert_eq!(atan2(0.0, 0.0), 0.0);
    }
}
