//! For tests: a plain depth-buffered renderer that shares nothing with the real one but the triangles.
//!
//! It has no order, no clipping, no edges and no vectors: it asks of each pixel's ray, in double
//! precision, whether and where it meets each triangle.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use glam::UVec2;

use super::band::Band;
use super::lanes::{Floats, Lanes};
use super::plasma::Plasma;
use super::{BAND_ROWS, Backdrop, DrawList, Frame, Lens, Paint, SkyView};

type Point = [f64; 3];

fn cross(a: Point, b: Point) -> Point {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

fn dot(a: Point, b: Point) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// The nearest 1/z at each pixel, or 0.
pub fn nearest_depths(lists: &[&DrawList], lens: &Lens) -> Vec<f32> {
    let (size, centre, focal) =
        (lens.size.to_array().map(|it| it as usize), lens.centre.to_array().map(f64::from), f64::from(lens.focal));
    let mut depths = vec![0.0_f32; size[0] * size[1]];
    for (corners, paint, dissolve) in lists.iter().flat_map(|list| &list.offered) {
        let [a, b, c] = corners.map(|corner| corner.to_array().map(f64::from));
        let (sides, volume) = ([cross(b, c), cross(c, a), cross(a, b)], dot(a, cross(b, c)));
        // Models have one side. The land has two here, so that a wrongly skipped slope would show.
        if volume == 0.0
            || (volume > 0.0
                && !matches!(
                    paint,
                    Paint::Ground { .. } | Paint::WildGround { .. } | Paint::FarGround(_) | Paint::SmoothGround
                ))
            || a[2].max(b[2]).max(c[2]) <= 0.0
        {
            continue;
        }
        let range = |axis: usize| {
            let pixels = [a, b, c].map(|it| centre[axis] + focal * it[axis] / it[2]);
            let (low, high) = (pixels[0].min(pixels[1]).min(pixels[2]), pixels[0].max(pixels[1]).max(pixels[2]));
            if a[2].min(b[2]).min(c[2]) <= 0.0 {
                0..size[axis]
            } else {
                low as usize..((high + 1.0) as usize).min(size[axis])
            }
        };
        for (x, y) in range(1).flat_map(|y| range(0).map(move |x| (x, y))) {
            let ray = [(x as f64 + 0.5 - centre[0]) / focal, (y as f64 + 0.5 - centre[1]) / focal, 1.0];
            let weights = sides.map(|side| dot(side, ray) / volume);
            let depth = weights.iter().sum::<f64>() as f32;
            if weights.iter().all(|&weight| weight >= 0.0) && depth < 1.0 / lens.near && dissolve.paints(x, y) {
                depths[y * size[0] + x] = depths[y * size[0] + x].max(depth);
            }
        }
    }
    depths
}

/// The 1/z that the real renderer leaves at each pixel.
pub fn painted_depths(backdrop: Backdrop, lists: &[&DrawList], lens: &Lens) -> Vec<f32> {
    let (width, mut band, mut depths) = (lens.size.x as usize, Band::default(), Vec::new());
    for (number, pixels) in vec![0; width * lens.size.y as usize].chunks_mut(width * BAND_ROWS).enumerate() {
        band.paint(number, pixels, width, backdrop, lists, Level::new());
        depths.extend(band.depth_rows().flatten());
    }
    depths
}

/// Every width of vector that this processor can run.
pub fn vector_levels() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![Level::baseline(), best];
    #[cfg(target_arch = "x86_64")]
    levels.extend(best.as_sse4_2().map(Level::Sse4_2).into_iter().chain(best.as_avx2().map(Level::Avx2)));
    levels.dedup_by_key(|level| std::mem::discriminant(level));
    levels
}

/// How far the painted sky above the horizon is from its formula, in levels of a channel: on average, and at worst.
pub fn sky_errors(view: &SkyView, plasma: &Plasma, size: UVec2) -> (f32, u8) {
    let (mut frame, mut errors) = (Frame::new(size.x, size.y), Vec::new());
    super::paint(&mut frame, Backdrop::Outdoors(view, plasma), &[], Level::new());
    for (x, y) in (0..size.y).flat_map(|y| (0..size.x).map(move |x| (x, y))).step_by(3) {
        let at = glam::uvec2(x, y).as_vec2();
        if view.rays[2].at(at) > 0.0 {
            let exact = dispatch!(Level::baseline(), simd => exact_sky(simd, view, at));
            let painted = frame.pixels()[(y * size.x + x) as usize].to_le_bytes();
            errors.extend((0..3).map(|it| painted[it].abs_diff(exact.to_le_bytes()[it])));
        }
    }
    (errors.iter().map(|&it| f32::from(it)).sum::<f32>() / errors.len() as f32, errors.into_iter().max().unwrap())
}

fn exact_sky<S: Simd>(simd: S, view: &SkyView, at: glam::Vec2) -> u32 {
    let p = &Lanes::new(simd, Floats::<S>::splat(simd, at.x), Floats::<S>::splat(simd, at.y));
    p.pack(view.clear_sky(p, view.directions(p).0, 1.0).0).as_slice()[0]
}
