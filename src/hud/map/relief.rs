//! The land on the map, shaded as if lit from the north-west whatever the hour.

use glam::{UVec2, Vec2, Vec3, vec2};
use rayon::prelude::*;

use super::Window;
use crate::assets::Region;
use crate::math::{ramp, smoothstep};
use crate::raster::Frame;
use crate::scene::Land;

const TINT: f32 = 0.42;

/// The land takes on the tint of the nearest of `tints`, if there are any.
pub fn relief(land: &Land, window: Window, size: UVec2, tints: &[(Vec2, Vec3)]) -> Frame {
    let (mut frame, pixel_m) = (Frame::new(size.x, size.y), window.span_m / size.min_element().max(1) as f32);
    let size = frame.size();
    frame.pixels.par_chunks_mut(size.x as usize).enumerate().for_each(|(y, row)| {
        for (x, pixel) in row.iter_mut().enumerate() {
            let place =
                window.centre + (vec2(x as f32, y as f32) + 0.5 - size.as_vec2() / 2.0) * vec2(pixel_m, -pixel_m);
            let (look, towards_light) = (land.look_at(place), land.look_at(place + vec2(-90.0, 90.0)).height);
            let height = land.terrain.shore_height(place, look.height);
            let ground = look.colour.lerp(land.region().woods.0, 0.55 * look.cover.wooded);
            let nearest =
                tints.iter().filter(|_| look.height > -20.0).min_by_key(|it| it.0.distance_squared(place) as u64);
            let ground = nearest.map_or(ground, |it| ground.lerp(it.1, TINT));
            let [red, green, blue] =
                (shade(land.region(), ground, height, towards_light + height - look.height, pixel_m) * 255.0)
                    .to_array()
                    .map(|it| it as u8);
            *pixel = u32::from_be_bytes([0, red, green, blue]);
        }
    });
    frame
}

/// `towards_light` is the height 90 m to the north and to the west.
pub fn shade(region: &Region, ground: Vec3, height: f32, towards_light: f32, pixel_m: f32) -> Vec3 {
    let light = 0.92 + 0.4 * ((height.max(0.0) - towards_light.max(0.0)) / 45.0).clamp(-1.0, 0.7);
    let sea =
        region.deep_water.0.lerp(region.shallow_water.0, 0.7 * ramp(-45.0, 0.0, height)).lerp(Vec3::splat(0.3), 0.3)
            * 0.85;
    sea.lerp(ground.lerp(Vec3::splat(0.55), 0.25) * light, smoothstep(-0.02 * pixel_m, 0.02 * pixel_m, height))
}
