//! The land on the map, shaded as if lit from the north-west whatever the hour.

use glam::{Mat3, UVec2, Vec2, Vec3, ivec2, vec2, vec3};
use rayon::prelude::*;

use super::Window;
use crate::assets::Region;
use crate::math::{lerp, ramp, smoothstep, square};
use crate::raster::Frame;
use crate::scene::Land;
use crate::terrain::{TILE_M, Terrain, corner_position, tile_at};

const TINT: f32 = 0.42;
const CONTOUR_M: f32 = 100.0;

/// The land takes on the tint of the nearest of `tints`, if there are any.
pub fn relief(land: &Land, window: Window, size: UVec2, tints: &[(Vec2, Vec3)]) -> Frame {
    let (mut frame, pixel_m) = (Frame::new(size.x, size.y), window.span_m / size.min_element().max(1) as f32);
    let size = frame.size();
    frame.pixels.par_chunks_mut(size.x as usize).enumerate().for_each(|(y, row)| {
        for (x, pixel) in row.iter_mut().enumerate() {
            let place =
                window.centre + (vec2(x as f32, y as f32) + 0.5 - size.as_vec2() / 2.0) * vec2(pixel_m, -pixel_m);
            let (look, (smooth, slope)) = (land.look_at(place), rounded(&land.terrain, place));
            let shore = land.terrain.shore_height(place, look.height.clamp(-14.0, 4.0));
            let height = if smooth > 40.0 { smooth } else { lerp(shore, smooth.min(shore), ramp(-1.0, -5.0, shore)) };
            let ground = look.colour.lerp(land.region().woods.0, 0.55 * look.cover.wooded);
            let nearest =
                tints.iter().filter(|_| look.height > -20.0).min_by_key(|it| it.0.distance_squared(place) as u64);
            let ground = nearest.map_or(ground, |it| ground.lerp(it.1, TINT));
            let coast = ramp(0.06 * pixel_m, 0.0, height.abs());
            let ground =
                ground.lerp(land.region().sand.0, coast) * (1.0 - 0.2 * contour(smooth, slope.length() * pixel_m));
            let towards_light = height + slope.dot(vec2(-90.0, 90.0));
            let [red, green, blue] =
                (shade(land.region(), ground, height, towards_light, pixel_m) * 255.0).to_array().map(|it| it as u8);
            *pixel = u32::from_be_bytes([0, red, green, blue]);
        }
    });
    frame
}

/// Gives the height and the slope of a quadratic B-spline through the corners, in which no tile shows.
fn rounded(terrain: &Terrain, at: Vec2) -> (f32, Vec2) {
    let corner = tile_at(at + TILE_M / 2.0);
    let off = ((at - corner_position(corner)) / TILE_M).clamp(Vec2::splat(-0.5), Vec2::splat(0.5));
    let weights = |it: f32| vec3(0.5 * square(0.5 - it), 0.75 - it * it, 0.5 * square(0.5 + it));
    let slopes = |it: f32| vec3(it - 0.5, -2.0 * it, it + 0.5) / TILE_M;
    let row = |y: i32| Vec3::from_array([-1, 0, 1].map(|x| terrain.corner_height(corner + ivec2(x, y))));
    let heights = Mat3::from_cols(row(-1), row(0), row(1));
    let along_x = heights * weights(off.y);
    (along_x.dot(weights(off.x)), vec2(along_x.dot(slopes(off.x)), (heights * slopes(off.y)).dot(weights(off.x))))
}

/// How much of a pixel a contour line covers. They fade where they would crowd.
fn contour(height: f32, rise_per_pixel: f32) -> f32 {
    let off_m = (height - (height / CONTOUR_M).round().max(1.0) * CONTOUR_M).abs();
    ramp(1.1, 0.2, off_m / rise_per_pixel.max(0.01)) * ramp(0.4 * CONTOUR_M, 0.15 * CONTOUR_M, rise_per_pixel)
}

/// `towards_light` is the height 90 m to the north and to the west.
pub fn shade(region: &Region, ground: Vec3, height: f32, towards_light: f32, pixel_m: f32) -> Vec3 {
    let light = 0.92 + 0.4 * ((height.max(0.0) - towards_light.max(0.0)) / 45.0).clamp(-1.0, 0.7);
    let sea =
        region.deep_water.0.lerp(region.shallow_water.0, 0.7 * ramp(-45.0, 0.0, height)).lerp(Vec3::splat(0.3), 0.3)
            * 0.85;
    sea.lerp(ground.lerp(Vec3::splat(0.55), 0.25) * light, smoothstep(-0.02 * pixel_m, 0.02 * pixel_m, height))
}
