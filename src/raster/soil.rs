//! What a country's ground is made of, and the light on it, as the shaders of the land need them.

use glam::Vec3;

use super::Detail;

#[derive(Clone, Copy, Debug)]
pub struct Soil {
    pub sunlight: Vec3,
    pub skylight: Vec3,
    pub crops: Vec3,
    pub woods: Vec3,
    pub rock: Vec3,
    pub sand: Vec3,
    /// The shorter side of a field.
    pub field_m: f32,
    /// Above this height even a gentle slope is bare.
    pub bare_from_m: f32,
    pub snow_line_m: f32,
    /// These two run from 0 to 1.
    pub dunes: f32,
    pub strata: f32,
    pub detail: &'static Detail,
}

impl Soil {
    pub const SNOW: Vec3 = Vec3::new(0.93, 0.95, 1.0);
    /// A slope with this fall is half rock.
    pub const ROCK_FALL: f32 = 0.52;
    /// Snow lies this much higher for each unit of fall beyond the first of these.
    pub const SNOW_SHED: (f32, f32) = (0.6, 900.0);

    /// The colour of the patchwork, seen from too far to tell one field from another.
    #[inline]
    pub fn mean_colour(&self, grass: Vec3, farmed: f32, wooded: f32) -> Vec3 {
        grass.lerp(self.crops, 0.2 * farmed).lerp(self.woods, wooded)
    }
}
