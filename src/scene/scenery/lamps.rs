//! The lights of runways and villages.

use glam::Vec3;

use crate::math::ramp;
use crate::raster::DrawList;
use crate::scene::Stage;
use crate::scene::land::Footing;
use crate::scene::placement::{Kind, Placement};

#[derive(Debug)]
pub struct Lamp {
    pub footing: Footing,
    pub height: f32,
    pub colour: Vec3,
    /// Runway lamps burn by day as well.
    pub always_on: bool,
}

impl Stage<'_> {
    pub(in crate::scene) fn place_lamps(&self, placement: &mut Placement) {
        let eye = self.view.eye;
        let dark = self.daylight.lamps_are_lit();
        for (number, lamp) in self.scenery.lamps.iter().enumerate().filter(|(_, it)| dark || it.always_on) {
            if lamp.footing.at.distance_squared(eye.truncate()) < self.lamp_reach().powi(2) {
                let at = self.land.stand(&lamp.footing, eye) + Vec3::Z * lamp.height;
                if self.view.sees(at, 5.0) {
                    placement.add(Kind::Lamp, number, at, 5.0 + at.distance(eye) / 100.0);
                }
            }
        }
    }

    fn lamp_reach(&self) -> f32 {
        1200.0 + 11_000.0 * self.daylight.darkness.powi(2)
    }

    pub(in crate::scene) fn draw_lamp(&self, list: &mut DrawList, number: usize, at: Vec3) {
        let strength = ramp(self.lamp_reach(), 0.2 * self.lamp_reach(), at.distance(self.view.eye));
        let least_pixels = (1.6 + 1.6 * strength) * (self.view.lens.focal / 900.0).max(0.8);
        self.draw_glow(
            list,
            at,
            0.5 + 1.6 * self.daylight.darkness,
            least_pixels,
            self.scenery.lamps[number].colour * 1.3 * strength.sqrt(),
        );
    }
}
