//! How a target falls, which the picture and the sound must agree on.

use crate::sim::Target;
use crate::view::blast_m;

pub fn burns_s(target: &Target) -> f64 {
    f64::from(7.5 * blast_m(target))
}
