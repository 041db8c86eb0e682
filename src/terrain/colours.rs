//! The 256-entry table that gives a colour to each height byte.

use glam::Vec3;

use super::metres_of;
use crate::assets::ColourStop;
use crate::math::ramp;

#[derive(Debug)]
pub struct AltitudeColours([[u8; 3]; 256]);

impl AltitudeColours {
    /// `stops` are in rising order of height; there is at least one.
    pub fn new(stops: &[ColourStop]) -> Self {
        Self(std::array::from_fn(|steps| {
            let height = metres_of(steps as u8);
            let colour = stops.windows(2).fold(stops[0].colour.0, |colour, pair| {
                colour.lerp(pair[1].colour.0, ramp(pair[0].height_m, pair[1].height_m, height))
            });
            (colour * 255.0).round().to_array().map(|channel| channel as u8)
        }))
    }

    pub fn at(&self, steps: u8) -> Vec3 {
        Vec3::from_array(self.0[usize::from(steps)].map(f32::from)) / 255.0
    }
}
