//! How a target falls, which the picture and the sound must agree on.

use crate::sim::Target;

/// The size of the explosion in which it falls.
pub fn blast_m(target: &Target) -> f32 {
    (3.0 + 0.38 * target.spec.size_m.x).min(26.0)
}

pub fn burns_s(target: &Target) -> f64 {
    f64::from(7.5 * blast_m(target))
}
