use glam::vec2;
use rand::RngExt;

use super::*;
use crate::math::{Random, Stream, random_stream};

fn anywhere(random: &mut Random) -> Vec2 {
    vec2(random.random_range(-17e3..17e3), random.random_range(-17e3..17e3))
}

#[test]
fn a_seed_makes_one_country_and_another_seed_another() {
    assert_eq!(Terrain::generate(5).tiles, Terrain::generate(5).tiles);
    assert_ne!(Terrain::generate(5).tiles, Terrain::generate(6).tiles);
}

#[test]
fn every_country_has_plains_hills_mountains_and_open_sea_all_round() {
    for seed in 0..12 {
        let terrain = Terrain::generate(seed);
        let share = |low: f32, high: f32| {
            all_tiles().filter(|&tile| (low..high).contains(&terrain.corner_height(tile))).count() as f32 / 16384.0
        };
        assert!(share(0.0, 100.0) > 0.15, "plains of seed {seed}");
        assert!(share(120.0, 450.0) > 0.08, "hills of seed {seed}");
        assert!(share(700.0, 1500.0) > 0.003, "mountains of seed {seed}");
        let on_rim = |tile: &IVec2| tile.min_element() == 0 || tile.max_element() == TILES - 1;
        assert!(all_tiles().filter(on_rim).all(|tile| terrain.corner_steps(tile) == 0), "rim of seed {seed}");
    }
}

#[test]
fn a_river_joins_the_middle_of_the_country_to_the_sea() {
    for seed in 0..12 {
        let terrain = Terrain::generate(seed);
        let mut reached = vec![false; 16384];
        let mut frontier = vec![IVec2::ZERO];
        while let Some(tile) = frontier.pop() {
            if terrain.corner_height(tile) < 0.0 && !std::mem::replace(&mut reached[index_of(tile)], true) {
                frontier.extend([IVec2::X, IVec2::Y, IVec2::ONE].iter().flat_map(|&step| [tile + step, tile - step]));
            }
        }
        let inland = |tile: IVec2| reached[index_of(tile)] && corner_position(tile).length() < 3500.0;
        assert!(all_tiles().any(inland), "seed {seed}");
    }
}

#[test]
fn the_ground_has_no_steps_and_its_normal_matches_its_slope() {
    let terrain = Terrain::generate(3);
    let mut random = random_stream(1, Stream::Effects);
    let mut matching = 0;
    for _ in 0..20_000 {
        let at = anywhere(&mut random);
        let border = (at / CELL_M).round() * CELL_M;
        assert!((terrain.height(border - 0.01) - terrain.height(border + 0.01)).abs() < 0.15, "step at {border}");
        let rise = terrain.height(at + vec2(0.25, 0.125)) - terrain.height(at);
        matching += usize::from(terrain.surface(at).normal.dot(vec2(0.25, 0.125).extend(rise)).abs() < 0.002);
    }
    // The rest straddle the edge of a triangle.
    assert!(matching > 19_600, "{matching}");
}

#[test]
fn nothing_within_reach_rises_above_the_ceiling() {
    let terrain = Terrain::generate(4);
    let mut random = random_stream(2, Stream::Effects);
    for _ in 0..50_000 {
        let at = anywhere(&mut random);
        let near = at + anywhere(&mut random).normalize() * random.random_range(0.0..(CEILING_TILES as f32 * TILE_M));
        assert!(terrain.height(near) <= terrain.ceiling(at), "{near} from {at}");
    }
}

#[test]
fn every_seed_has_three_level_airfields_a_quarter_with_clear_approaches() {
    for seed in 0..60 {
        let terrain = Terrain::generate(seed);
        assert_eq!(terrain.airfields().len(), 12);
        for airfield in terrain.airfields() {
            let place = format!("seed {seed}, {:?}", airfield.id);
            let signs = [vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, -1.0), vec2(-1.0, 1.0)];
            assert_eq!(airfield.centre.truncate().signum(), signs[airfield.quarter()], "{place}");
            let rise = |x: i32, y: i32| {
                terrain.height(airfield.to_world(vec2(x as f32, y as f32)).truncate()) - airfield.centre.z
            };
            for x in (-560..=560).step_by(20) {
                assert!((-60..=230).step_by(10).all(|y| rise(x, y).abs() < 0.01), "{place}: bump at {x}");
            }
            for out in (100..3000).step_by(50) {
                let glide_path = out as f32 * 0.0524; // 3 degrees, from the threshold
                for (x, y) in [(-500 - out, -100), (-500 - out, 100), (500 + out, -100), (500 + out, 100)] {
                    assert!(rise(x, y) < glide_path, "{place}: obstacle at {x}, {y}");
                }
            }
        }
    }
}

#[test]
fn light_tables_brighten_the_slopes_that_face_the_sun() {
    let submaps = Submaps::generate(1, [6.0; 8]);
    let mut tables = submaps.light_tables(Vec3::new(0.8, 0.0, 0.6));
    let rough = SubmapId::by_roughness(1.0);
    for cell in all_tiles().filter(|cell| cell.max_element() < CELLS) {
        let fall_to_east = submaps.relief(rough, cell - IVec2::X) - submaps.relief(rough, cell + IVec2::X);
        assert!(fall_to_east.abs() < 4.0 || fall_to_east.signum() == tables.light(rough, cell).signum());
        assert_eq!(tables.light(SubmapId::FLAT, cell), 0.0);
    }
    tables.animate_water(0.0);
    let before = tables.light(SubmapId::WATER, IVec2::ZERO);
    tables.animate_water(1.0);
    assert_ne!(tables.light(SubmapId::WATER, IVec2::ZERO), before);
}

#[test]
fn the_new_countries_have_room_for_every_airfield_and_an_outline_that_varies_with_the_seed() {
    for biome in &Biome::ALL[1..] {
        let lands = [1, 2, 3].map(|seed| Terrain::built_in(seed, *biome));
        for terrain in &lands {
            assert_eq!(terrain.airfields().len(), 12, "{biome:?}");
            assert!(terrain.airfields().iter().all(|it| !terrain.surface(it.centre.truncate()).water), "{biome:?}");
        }
        let differs = |tile: &IVec2| (lands[0].corner_height(*tile) > 0.0) != (lands[1].corner_height(*tile) > 0.0);
        assert!(all_tiles().filter(differs).count() > 800, "{biome:?}");
    }
}

#[test]
fn a_steady_climb_from_the_climb_out_height_clears_all_the_land() {
    let (terrain, mut random) = (Terrain::generate(3), random_stream(3, Stream::Scenery));
    let mut least = f32::MAX;
    for _ in 0..3000 {
        let (from, way) = (anywhere(&mut random), crate::math::direction_of(random.random_range(0.0..7.0)));
        let clearance = |metres: f32| {
            terrain.climb_out_height(from) + Terrain::CLIMB_OUT * metres - terrain.height(from + way * metres)
        };
        least = (0..100).map(|it| clearance(60.0 * it as f32)).fold(least, f32::min);
    }
    assert!((0.0..20.0).contains(&least), "{least}");
}
