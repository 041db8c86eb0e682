use png::{BitDepth, ColorType};

use super::*;

/// A lumpy island `peak` metres high, in a sea that falls to `depth` metres.
fn island(peak: f32, depth: f32) -> Vec<f32> {
    let height = |place: usize| {
        let [x, y] = [place % SIDE, place / SIDE].map(|it| it as f32 - 60.0);
        let rise = 1.0 - x.hypot(y) / 45.0 + 0.04 * (0.4 * x).sin() * (0.3 * y).sin();
        if rise > 0.0 { peak * rise } else { depth * rise }
    };
    (0..SIDE * SIDE).map(height).collect()
}

fn png_of(side: usize, colour: ColorType, depth: BitDepth, bytes: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, side as u32, side as u32);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    encoder.write_header().unwrap().write_image_data(bytes).unwrap();
    file
}

fn decode(png: Vec<u8>, setting: Option<Encoding>) -> Result<Heightmap> {
    Heightmap::decode(std::io::Cursor::new(png), setting)
}

fn rgb(pixel: impl Fn(usize, usize) -> [u8; 3]) -> Vec<u8> {
    let bytes: Vec<u8> = (0..SIDE * SIDE).flat_map(|it| pixel(it % SIDE, it / SIDE)).collect();
    png_of(SIDE, ColorType::Rgb, BitDepth::Eight, &bytes)
}

/// Encodes heights by each format's published formula, with a gap in the data in one corner.
fn encoded(heights: &[f32], encoding: Encoding) -> Vec<u8> {
    let is_gap = |place: usize| place % SIDE > 120 && place / SIDE > 120;
    let colour = |number: f32| <[u8; 3]>::try_from(&(number as u32).to_be_bytes()[1..]).unwrap();
    let pixel = |(place, &metres): (usize, &f32)| match encoding {
        Encoding::Terrarium => [&colour((metres + 32_768.0) * 256.0)[..], &[255 * u8::from(!is_gap(place))]].concat(),
        Encoding::TerrainRgb => colour(if is_gap(place) { 0.0 } else { (metres + 10_000.0) * 10.0 }).to_vec(),
        _ => (if is_gap(place) { i16::MIN } else { metres.round() as i16 }).to_be_bytes().to_vec(),
    };
    let bytes: Vec<u8> = heights.iter().enumerate().flat_map(pixel).collect();
    match encoding {
        Encoding::Terrarium => png_of(SIDE, ColorType::Rgba, BitDepth::Eight, &bytes),
        Encoding::TerrainRgb => png_of(SIDE, ColorType::Rgb, BitDepth::Eight, &bytes),
        _ => png_of(SIDE, ColorType::Grayscale, BitDepth::Sixteen, &bytes),
    }
}

#[test]
fn elevation_data_is_recognised_and_keeps_its_heights_and_its_sea() {
    for (peak, depth) in [(1400.0, 0.0), (90.0, 0.0), (200.0, 30.0), (700.0, 4000.0), (4800.0, 500.0), (8800.0, 0.0)] {
        let heights = island(peak, depth);
        for &encoding in &Encoding::ALL[1..] {
            let (map, case) = (decode(encoded(&heights, encoding), None).unwrap(), (encoding, peak, depth));
            assert_eq!(map.encoding, encoding, "{case:?}");
            for (place, &metres) in heights.iter().enumerate() {
                let found = 6.0 * map.steps[(SIDE - 1 - place / SIDE) * SIDE + place % SIDE] - 45.0;
                let expected = metres * (1485.0 / peak).min(1.0);
                assert!(metres > 0.0 || found < -6.0, "{case:?}: the sea at {place} is {found} m high");
                assert!(metres < 1.0 || (found - expected).abs() < 1.0, "{case:?}: {found} and not {expected}");
            }
        }
    }
}

#[test]
fn a_plateau_is_brought_down_with_its_relief_whole() {
    let heights: Vec<f32> = island(200.0, 0.0).into_iter().map(|it| 4400.0 + it.max(0.0)).collect();
    let steps = decode(encoded(&heights, Encoding::Terrarium), None).unwrap().steps;
    let [lowest, highest] =
        [f32::min, f32::max].map(|pick| steps.iter().copied().filter(|&it| it > 0.0).reduce(pick).unwrap());
    assert!(
        (8.0..20.0).contains(&lowest) && (180.0..205.0).contains(&(6.0 * (highest - lowest))),
        "{lowest} to {highest}"
    );
}

#[test]
fn greys_are_steps_of_the_map_however_they_are_stored() {
    let greys: Vec<u8> = island(250.0, 0.0).iter().map(|&it| it as u8).collect();
    let expected: Vec<f32> = greys.chunks(SIDE).rev().flatten().map(|&it| f32::from(it)).collect();
    let deep = |step: u16| greys.iter().flat_map(|&it| (u16::from(it) * step).to_be_bytes()).collect::<Vec<_>>();
    for (png, tolerance) in [
        (png_of(SIDE, ColorType::Grayscale, BitDepth::Eight, &greys), 0.0),
        (rgb(|x, y| [greys[y * SIDE + x]; 3]), 0.0),
        (png_of(SIDE, ColorType::Grayscale, BitDepth::Sixteen, &deep(257)), 0.0),
        (png_of(SIDE, ColorType::Grayscale, BitDepth::Sixteen, &deep(256)), 1.0),
    ] {
        let map = decode(png, None).unwrap();
        assert!(map.steps.iter().zip(&expected).all(|(found, grey)| (found - grey).abs() <= tolerance));
    }
}

#[test]
fn a_picture_that_could_be_read_two_ways_is_refused_until_the_setting_decides() {
    // Every colour of this painting is also a height on Earth in Terrarium.
    let painting = || rgb(|x, y| [110 + x as u8 / 4, 60 + y as u8, 40 + x as u8]);
    assert!(decode(painting(), None).unwrap_err().to_string().contains("heightmap = \"terrarium\""));
    assert_eq!(decode(painting(), Some(Encoding::Grey)).unwrap().steps[127 * SIDE], 70.0);
    assert_eq!(decode(painting(), Some(Encoding::Terrarium)).unwrap().steps[127 * SIDE], 0.0);
    let rainbow = decode(rgb(|x, y| [2 * x as u8, y as u8, 30]), None).unwrap();
    assert!(rainbow.remarks("a.png".as_ref())[1].to_string().contains("warning"));
}

#[test]
fn a_heightmap_of_any_size_has_north_at_the_top_and_a_huge_one_is_not_unpacked() {
    let corners = [200, 200, 200, 0, 0, 0, 0, 0, 0, 30, 60, 90];
    let small = decode(png_of(2, ColorType::Rgb, BitDepth::Eight, &corners), None).unwrap().steps;
    assert_eq!([small[127 * 128], small[0], small[127]].map(f32::round), [200.0, 0.0, 60.0]);
    let stripes: Vec<u8> = (0..512 * 512).map(|it| (it % 2 * 100) as u8).collect();
    let large = decode(png_of(512, ColorType::Grayscale, BitDepth::Eight, &stripes), None).unwrap().steps;
    assert!(large.iter().all(|it| (it - 50.0).abs() < 8.0));
    let huge = png_of(4104, ColorType::Grayscale, BitDepth::One, &vec![0; 513 * 4104]);
    assert!(decode(huge, None).unwrap_err().to_string().contains("limit"));
}
