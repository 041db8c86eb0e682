use fearless_simd::Level;

use super::*;
use crate::raster::{Backdrop, Frame, paint};

/// Draws on a frame of one colour, at one pixel to the unit.
fn drawn(beneath: u32, draw: impl FnOnce(&mut Canvas)) -> Frame {
    let (mut frame, mut list, mut font) = (Frame::new(1000, 720), DrawList::default(), Font::default());
    frame.pixels.fill(beneath);
    draw(&mut Canvas::new(&mut list, &mut font, frame.size(), Words::default()));
    paint(&mut frame, Backdrop::Frame, &[&list], Level::new());
    frame
}

/// Relative luminance, as WCAG 2 defines it.
fn luminance(pixel: u32) -> f32 {
    let linear = |shift: u32| (((pixel >> shift & 255) as f32 / 255.0 + 0.055) / 1.055).powf(2.4);
    0.2126 * linear(16) + 0.7152 * linear(8) + 0.0722 * linear(0)
}

#[test]
fn text_has_a_contrast_of_at_least_4_5_on_snow_sky_grass_and_night() {
    let rims = [0xfafaff, 0x8fc0f0, 0x6f9a3c, 0x080c1c].map(|beneath| {
        let frame = drawn(beneath, |it| _ = it.text(vec2(500.0, 360.0), Align::Centre, 20.0, WHITE, "I"));
        let row: Vec<f32> = frame.pixels()[360 * 1000..][490..510].iter().map(|&it| luminance(it)).collect();
        let (ink, rim) = (row[9].max(row[10]), row.iter().copied().fold(1.0, f32::min));
        assert!((ink + 0.05) / (rim + 0.05) > 4.5, "on {beneath:06x}: {row:?}");
        luminance(beneath) - rim
    });
    assert!(rims.is_sorted_by(|a, b| a > b) && rims[3] < 0.01, "the halo is only as dark as it need be: {rims:?}");
}

#[test]
fn text_over_any_edge_is_the_same_text_cut_off() {
    let at = |place: Vec2| drawn(0x808080, |it| _ = it.text(place, Align::Centre, 40.0, WHITE, "Déjà vu ✈"));
    let (middle, pixel) =
        (glam::ivec2(500, 360), |frame: &Frame, at: glam::IVec2| frame.pixels()[(at.y * 1000 + at.x) as usize]);
    let whole = at(middle.as_vec2());
    for place in [[3, 2], [997, 5], [0, 719], [1010, 722], [-5000, 360]].map(glam::IVec2::from) {
        let cut = at(place.as_vec2());
        for here in (0..720).flat_map(|y| (0..1000).map(move |x| glam::ivec2(x, y))) {
            let near = (here - place).abs().max_element() < 200;
            assert_eq!(pixel(&cut, here), if near { pixel(&whole, here - place + middle) } else { 0x808080 });
        }
    }
}

#[test]
fn a_glyph_is_made_once_and_keeps_only_its_ink() {
    let mut font = Font::default();
    let [first, second] = [(); 2].map(|()| font.glyph('L', 200, Layer::Ink).mask.clone().unwrap());
    let stem_and_foot = 2000..5500;
    assert!(
        std::sync::Arc::ptr_eq(&first, &second) && stem_and_foot.contains(&first.pixels_kept()),
        "{}",
        first.pixels_kept()
    );
}

#[test]
fn wrapped_lines_fit_and_lose_nothing() {
    let text = format!("Gardez son avion en vie.\n\n{} fin", "é".repeat(90));
    drawn(0, |canvas| {
        let lines = canvas.wrap(&text, 18.0, 120.0);
        assert!(lines.iter().all(|it| canvas.width_of(it, 18.0) <= 120.0));
        assert_eq!(lines.concat().replace(' ', ""), text.replace([' ', '\n'], ""));
    });
}

#[test]
fn the_longest_objective_stays_in_the_top_half_of_the_picture() {
    for text in ["x\n".repeat(600), "W".repeat(1200), "Wide words ".repeat(109)] {
        drawn(0, |it| assert!(it.plaque(vec2(500.0, 12.0), 500.0, 19.0, WHITE, &text) < 360.0));
    }
}
