use std::f32::consts::TAU;

use fearless_simd::Level;
use glam::{Quat, Vec2, uvec2, vec2};
use rand::RngExt;

use super::camera::{Director, Rig, View};
use super::*;
use crate::assets::{Biome, Weather};
use crate::battle::{Battle, Mode, Setup};
use crate::math::{Pose, Random, direction_of, in_ball};
use crate::raster::reference::{nearest_depths, painted_depths, vector_levels};
use crate::raster::{Frame, Lens, paint};
use crate::sim::{Situation, TICK_S};
use crate::terrain::{Relief, TILE_M, Terrain, corner_position};

const SIZE: UVec2 = uvec2(192, 108);

fn staged(mode: Mode, seed: u64, seconds: f64, time: TimeOfDay) -> (Battle, Scene) {
    staged_by(&Setup { drones: 60, ..Setup::new(mode, seed) }, seconds, time)
}

fn setup_in(biome: Biome, weather: Weather) -> Setup {
    Setup { relief: Relief { biome, ..Relief::default() }, weather, drones: 60, ..Setup::new(Mode::KillEmAll, 2) }
}

fn staged_by(setup: &Setup, seconds: f64, time: TimeOfDay) -> (Battle, Scene) {
    let mut battle = Battle::new(setup);
    let mut scene = Scene::new(&Snapshot::of(&battle), time);
    while battle.seconds() < seconds {
        battle.step();
        scene.observe(&Snapshot::of(&battle));
    }
    (battle, scene)
}

/// The cameras are in turn level, inverted, straight down, wide, on the ground, and any way up.
fn awkward_camera(number: usize, terrain: &Terrain, random: &mut Random) -> Camera {
    // The higher of two places, to favour the hills that hide things.
    let [one, other] = [(); 2].map(|()| in_ball(random).truncate() * 17_000.0);
    let mut place = if terrain.height(one) > terrain.height(other) { one } else { other };
    if number.is_multiple_of(5) {
        place = (place / TILE_M).round() * TILE_M;
    }
    let level = Pose::level(Vec3::ZERO, random.random_range(0.0..TAU)).attitude;
    let (attitude, height, degrees) = match number % 6 {
        0 => (level, random.random_range(20.0..500.0), 60.0_f32),
        1 => (level * Quat::from_rotation_x(TAU / 2.0), random.random_range(20.0..500.0), 60.0),
        2 => (level * Quat::from_rotation_y(TAU / 4.0), random.random_range(30.0..2500.0), 100.0),
        3 => (level * Quat::from_rotation_y(0.4), random.random_range(20.0..300.0), 120.0),
        4 => (level, 1.5, 70.0),
        _ => (Quat::from_scaled_axis(in_ball(random) * 3.0), random.random_range(5.0..900.0), 80.0),
    };
    Camera::outside(Pose { position: place.extend(terrain.height(place) + height), attitude }, degrees.to_radians())
}

/// Puts the aircraft astride tile borders in front of the camera, half in the ground.
fn strew(snapshot: &mut Snapshot, camera: &Camera, terrain: &Terrain, random: &mut Random) {
    for aircraft in &mut snapshot.aircraft {
        let place = camera.pose.position.truncate() + in_ball(random).truncate() * 200.0;
        let border = (place / TILE_M).round() * TILE_M;
        let place = [border, place.with_x(border.x), place.with_y(border.y)][aircraft.id.index() % 3]
            + in_ball(random).truncate() * 3.0;
        let position = place.extend(terrain.height(place) + random.random_range(0.0..6.0));
        aircraft.pose = Pose { position, attitude: Quat::from_scaled_axis(in_ball(random) * 3.0) };
    }
}

/// Corners are in single precision, so a pixel may show what any ray within 1/256 pixel of its centre meets.
fn disagreements(painted: &[f32], nearest: &[Vec<f32>]) -> usize {
    let agrees = |pixel: usize| {
        nearest.iter().any(|depths| (painted[pixel] - depths[pixel]).abs() <= 0.004 * depths[pixel] + 1e-7)
    };
    (0..painted.len()).filter(|&pixel| !agrees(pixel)).count()
}

#[test]
fn painting_far_to_near_shows_what_a_depth_buffer_shows() {
    let (mut wrong, mut wrong_if_reversed, mut pixels) = (0, 0, 0);
    for seed in 1..=3 {
        let (battle, mut scene) = staged(Mode::KillEmAll, seed, 0.0, TimeOfDay::Day);
        let (terrain, mut random, mut snapshot) =
            (&battle.world.terrain, random_stream(seed, Stream::Scenery), Snapshot::of(&battle));
        for number in 0..120 {
            let camera = awkward_camera(number, terrain, &mut random);
            strew(&mut snapshot, &camera, terrain, &mut random);
            scene.compose(&snapshot, &camera, SIZE);
            let ((backdrop, mut lists), lens) = (scene.picture(), camera.viewpoint(SIZE).lens);
            let nudges = [Vec2::ZERO, vec2(1.0, 1.0), vec2(-1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, -1.0)];
            let nearest =
                nudges.map(|nudge| nearest_depths(&lists, &Lens { centre: lens.centre + nudge / 256.0, ..lens }));
            let here = disagreements(&painted_depths(backdrop, &lists, &lens), &nearest);

            // At the edge of a wide lens, a far tree's flat stand-in reaches out of its tile, where the tree does not.
            assert!(here <= 24, "seed {seed}, camera {number}: {here} pixels are wrong");
            lists.reverse();
            wrong_if_reversed += disagreements(&painted_depths(backdrop, &lists, &lens), &nearest);
            (wrong, pixels) = (wrong + here, pixels + nearest[0].len());
        }
    }
    println!("{wrong} of {pixels} pixels differ");
    assert!(wrong * 50_000 < pixels, "{wrong} of {pixels} pixels are wrong");
    assert!(wrong_if_reversed * 20 > pixels, "the cameras see too little overlap to test the order");
}

#[test]
fn the_ground_has_no_cracks_and_is_where_wheels_and_bullets_find_it() {
    let (battle, mut scene) = staged(Mode::KillEmAll, 4, 0.0, TimeOfDay::Day);
    scene.scenery = Scenery::default();
    let (terrain, mut random, size) = (&battle.world.terrain, random_stream(4, Stream::Scenery), uvec2(480, 270));
    let (snapshot, mut compared) = (Snapshot::over_flat_land(), 0);
    for number in 0..120 {
        let camera = awkward_camera(number, terrain, &mut random);
        scene.compose(&snapshot, &camera, size);
        let ((backdrop, lists), view) = (scene.picture(), camera.viewpoint(size));
        for (index, depth) in painted_depths(backdrop, &lists, &view.lens).into_iter().enumerate() {
            let pixel = vec2((index % 480) as f32, (index / 480) as f32) + 0.5;
            let ray = view.to_camera.transpose() * ((pixel - view.lens.centre) / view.lens.focal).extend(1.0);
            assert!(depth > 0.0 || ray.normalize().z > -0.01, "camera {number} sees through the ground at {pixel}");
            let point = view.eye + ray / depth;
            if index % 7 == 0 && point.distance(view.eye) < 380.0 {
                // Anything higher is a tree.
                let above = point.z - terrain.height(point.truncate());
                // Further off, the fine relief has begun to fade.
                let slack = 0.05 + 0.01 * (point.distance(view.eye) - 20.0).max(0.0);
                assert!((-slack..30.0).contains(&above), "camera {number}: the picture is {above} m above the ground");
                compared += usize::from(above < slack);
            }
        }
    }
    assert!(compared > 200_000, "{compared}");
}

#[test]
fn the_picture_is_the_same_for_any_threads_vectors_and_frames_before() {
    // The larger sizes are shaded coarsely.
    let cases = [
        (View::Cockpit, uvec2(641, 363), Biome::Archipelago, Weather::Storm, Quality::High),
        (View::Duel, uvec2(1603, 901), Biome::Island, Weather::Cloudy, Quality::High),
        (View::Overhead, uvec2(333, 517), Biome::Desert, Weather::Clear, Quality::Medium),
        (View::Chase, uvec2(1285, 723), Biome::Alpine, Weather::Fog, Quality::High),
        (View::Chase, uvec2(1285, 723), Biome::Alpine, Weather::Overcast, Quality::Low),
    ];
    for (view, size, biome, weather, quality) in cases {
        let (battle, mut scene) = staged_by(&setup_in(biome, weather), 32.0, TimeOfDay::Dusk);
        let snapshot = Snapshot::of(&battle);
        let subject = Director::default().direct(&snapshot).unwrap();
        scene.quality = quality;
        let camera = Rig::new(view).film(&scene, &snapshot, subject.subject, subject.target, 0.0);
        let mut frames = Vec::new();
        for (threads, level) in [1, 2, 7, 3].into_iter().zip(vector_levels().into_iter().cycle()) {
            let mut frame = Frame::new(size.x, size.y);
            rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
                scene.compose(&snapshot, &camera, size);
                let (backdrop, lists) = scene.picture();
                paint(&mut frame, backdrop, &lists, level);
            });
            frames.push(frame);
        }
        assert!(frames.iter().all(|frame| frame == &frames[0]), "{view:?}");
        assert!(frames[0].pixels().iter().collect::<std::collections::BTreeSet<_>>().len() > 2000);
    }
}

#[test]
fn trees_stand_in_the_woods_that_the_ground_shows() {
    let (battle, mut scene) = staged(Mode::KillEmAll, 1, 0.0, TimeOfDay::Day);
    // The land is lit when it is first drawn.
    picture(&mut scene, &Snapshot::of(&battle), Vec3::Z * 900.0, Vec3::X);
    let place = crate::terrain::all_tiles().map(corner_position).find(|&at| {
        let mixed = |at: Vec2| {
            (0.3..0.7).contains(&scene.land.look_at(at).cover.wooded)
                && scene.land.look_at(at).sunny.min(scene.land.look_at(at).cover.farmed) > 0.99
        };
        [Vec2::ZERO, Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].iter().all(|&it| mixed(at + it * 250.0))
            && battle.world.terrain.ceiling(at) < 200.0
    });
    // The camera is above the height at which trees are drawn.
    let camera = Camera::outside(Pose::facing(place.unwrap().extend(3600.0), Vec3::NEG_Z, Vec3::Y), 0.12);
    let (size, mut frame) = (uvec2(200, 200), Frame::new(200, 200));
    scene.compose(&Snapshot { aircraft: Vec::new(), ..Snapshot::of(&battle) }, &camera, size);
    let (backdrop, lists) = scene.picture();
    paint(&mut frame, backdrop, &lists, Level::new());
    let (view, mut reds) = (camera.viewpoint(size), [Vec::new(), Vec::new()]);
    for step in 0..2000 {
        let at = place.unwrap() + direction_of(step as f32 * 2.4) * (step as f32).sqrt() * 3.2;
        let pixel = view.locate(at.extend(scene.land.look_at(at).height)).unwrap().0;
        reds[usize::from(scene.land.look_at(at).cover.is_wood())]
            .push(frame.pixels()[pixel.y as usize * 200 + pixel.x as usize] >> 16);
    }
    reds.iter_mut().for_each(|it| it.sort_unstable());
    let [open, wooded] = reds;
    assert!(wooded[wooded.len() * 9 / 10] < open[open.len() / 10], "woods are darker than nearly all open ground");
}

#[test]
fn cameras_move_smoothly_and_keep_out_of_the_ground_and_the_aircraft() {
    let (mut battle, scene) = staged(Mode::Campaign, 3, 0.0, TimeOfDay::Day);
    let subject = battle.aircraft()[0].id;
    let outside = [View::Chase, View::Orbit, View::Overhead, View::Duel, View::FlyBy];
    let mut rigs = outside.map(|view| (Rig::new(view), None::<Vec3>));
    rigs[1].0.look.y = 1.0;
    while battle.seconds() < 120.0 && battle.aircraft()[0].is_alive() {
        battle.step();
        let snapshot = Snapshot::of(&battle);
        for (rig, before) in &mut rigs {
            let eye = rig.film(&scene, &snapshot, subject, None, TICK_S).pose.position;
            assert!(eye.z > battle.world.terrain.height(eye.truncate()) + 1.0, "{:?} is in the ground", rig.view);
            assert!(
                snapshot.aircraft.iter().all(|it| !it.shows() || it.pose.position.distance(eye) > 4.0),
                "{:?} is in an aircraft",
                rig.view
            );
            let moved = before.replace(eye).map_or(0.0, |before| before.distance(eye));
            assert!(
                moved < 4.0 || rig.view == View::FlyBy,
                "{:?} jumped {moved} m at {} s",
                rig.view,
                battle.seconds()
            );
        }
    }
    assert!(battle.aircraft()[0].in_flight);
}

#[test]
fn the_director_finds_fights_and_leaves_the_dead() {
    let (mut battle, _) = staged(Mode::KillEmAll, 5, 20.0, TimeOfDay::Day);
    let (mut director, mut on_a_fight, mut dead_ticks) = (Director::default(), 0, 0);
    for _ in 0..3600 {
        battle.step();
        let snapshot = Snapshot::of(&battle);
        let shot = director.direct(&snapshot).unwrap();
        let subject = snapshot.aircraft(shot.subject);
        on_a_fight += usize::from(
            shot.target.is_some_and(|it| snapshot.aircraft(it).pose.position.distance(subject.pose.position) < 600.0),
        );
        dead_ticks = if subject.is_alive() { 0 } else { dead_ticks + 1 };
        assert!(dead_ticks < 180);
    }
    assert!(on_a_fight > 2900, "{on_a_fight}");
}

#[test]
fn between_two_ticks_things_are_between_their_places() {
    let (mut battle, _) = staged(Mode::KillEmAll, 1, 20.0, TimeOfDay::Day);
    let before = Snapshot::of(&battle);
    battle.step();
    let now = Snapshot::of(&battle);
    let halfway = now.between(&before, 0.5);
    for ((then, now), between) in before.aircraft.iter().zip(&now.aircraft).zip(&halfway.aircraft) {
        assert!(between.pose.position.distance(then.pose.position.midpoint(now.pose.position)) < 0.01);
    }
}

fn picture(scene: &mut Scene, snapshot: &Snapshot, eye: Vec3, towards: Vec3) -> Frame {
    filmed(scene, snapshot, &Camera::outside(Pose::facing(eye, (towards - eye).normalize(), Vec3::Z), 1.0))
}

fn filmed(scene: &mut Scene, snapshot: &Snapshot, camera: &Camera) -> Frame {
    let mut frame = Frame::new(640, 360);
    scene.compose(snapshot, camera, frame.size());
    let (backdrop, lists) = scene.picture();
    paint(&mut frame, backdrop, &lists, Level::new());
    frame
}

/// The mean difference in green, from 0 to 255.
fn difference(one: &Frame, other: &Frame) -> f32 {
    let sum: u32 = one.pixels().iter().zip(other.pixels()).map(|(a, b)| (a >> 8 & 255).abs_diff(b >> 8 & 255)).sum();
    sum as f32 / one.pixels().len() as f32
}

#[test]
fn bullets_bombs_and_wrecks_leave_their_marks() {
    use crate::sim::AircraftId;
    let (battle, _) = staged(Mode::KillEmAll, 1, 0.0, TimeOfDay::Day);
    let land = battle.world.terrain.airfields()[0].to_world(vec2(0.0, -35.0));
    let (sea, aircraft) = (Vec3::new(19_000.0, 0.0, 0.0), AircraftId(0));
    let cases = [
        ("dust", land, Event::Ricochet { at: land, water: false }, 0.4),
        ("splash", sea, Event::Ricochet { at: sea, water: true }, 0.4),
        ("blast", land, Event::BombBurst { by: aircraft, at: land, water: false, on_target: false }, 0.5),
        ("crater", land, Event::BombBurst { by: aircraft, at: land, water: false, on_target: false }, 40.0),
        (
            "parts",
            land,
            Event::Wrecked { aircraft, at: land + Vec3::new(-30.0, 0.0, 22.0), velocity: Vec3::X * 30.0 },
            1.3,
        ),
    ];
    for (name, at, event, seconds) in cases {
        let [without, with] = [vec![], vec![event]].map(|mut events| {
            let (mut scene, mut snapshot) = (Scene::new(&Snapshot::of(&battle), TimeOfDay::Day), Snapshot::of(&battle));
            snapshot.aircraft[0].pose.position = land + Vec3::new(-30.0, 0.0, 22.0);
            while snapshot.seconds < seconds {
                snapshot.seconds += f64::from(TICK_S);
                snapshot.events = std::mem::take(&mut events);
                scene.observe(&snapshot);
            }
            picture(&mut scene, &snapshot, at + Vec3::new(10.0, -45.0, 22.0), at + Vec3::Z * 6.0)
        });
        assert!(difference(&without, &with) > 0.005, "{name}");
    }
}

#[test]
fn a_cloud_closes_in_and_opens_out_with_no_jump() {
    let (battle, mut scene) = staged(Mode::KillEmAll, 1, 0.0, TimeOfDay::Day);
    let (snapshot, middle) = (Snapshot::of(&battle), scene.clouds.inside_one());
    let eyes = (-140..140).map(|step| middle + Vec3::X * 5.0 * step as f32);
    let frames: Vec<Frame> = eyes.map(|eye| picture(&mut scene, &snapshot, eye, eye + Vec3::X)).collect();
    let jump = frames.windows(2).map(|it| difference(&it[0], &it[1])).fold(0.0, f32::max);
    let depth = difference(&frames[140], &frames[279]);
    assert!(jump < 6.0 && depth > 20.0, "{jump} in one step, {depth} in all");
}

#[test]
fn the_picture_shows_water_where_an_aircraft_would_find_it() {
    let (battle, mut scene) = staged_by(&setup_in(Biome::Desert, Weather::Clear), 0.0, TimeOfDay::Day);
    let (terrain, snapshot) = (&battle.world.terrain, Snapshot { aircraft: Vec::new(), ..Snapshot::of(&battle) });
    let shores = crate::terrain::all_tiles().filter(|&it| (0.0..4.0).contains(&terrain.corner_height(it)));
    let (mut counts, size) = ([[0; 2]; 2], uvec2(640, 360));
    for middle in shores.step_by(17).take(8).map(corner_position) {
        let camera = Camera::outside(Pose::facing(middle.extend(700.0), Vec3::NEG_Z, Vec3::Y), 0.6);
        let (frame, view) = (filmed(&mut scene, &snapshot, &camera), camera.viewpoint(size));
        for at in (0..900).map(|it| middle + direction_of(it as f32 * 2.4) * (it as f32).sqrt() * 6.0) {
            let pixel = view.locate(at.extend(terrain.height(at))).unwrap().0.as_uvec2();
            let [_, red, _, blue] = frame.pixels()[(pixel.y * size.x + pixel.x) as usize].to_be_bytes();
            counts[usize::from(terrain.surface(at).water)][usize::from(blue > red)] += 1;
        }
    }
    let [[sand, drowned], [beached, sea]] = counts;
    assert!(sand.min(sea) > 1000 && (drowned + beached) * 25 < sand + sea, "{counts:?}");
}

#[test]
fn a_far_aircraft_is_a_steady_speck() {
    let (battle, mut scene) = staged_by(&setup_in(Biome::Island, Weather::Clear), 0.0, TimeOfDay::Day);
    let (mut snapshot, eye, towards) = (Snapshot::of(&battle), Vec3::Z * 3000.0, Vec3::new(0.0, 0.8, 0.6));
    let own = snapshot.aircraft.swap_remove(0);
    snapshot.aircraft.clear();
    let sky = picture(&mut scene, &snapshot, eye, eye + towards);
    for range in [300.0, 700.0, 1500.0, 3000.0] {
        // It drifts across two pixels.
        let ink = |step: i32| {
            let position = eye + (towards + Vec3::new(1.0, 0.0, 0.6) * 0.0003 * step as f32) * range;
            snapshot.aircraft = vec![crate::sim::Aircraft { pose: Pose::level(position, 0.7), ..own.clone() }];
            difference(&sky, &picture(&mut scene, &snapshot, eye, eye + towards))
        };
        let inks: Vec<f32> = (0..20).map(ink).collect();
        let (least, most) = (inks.iter().copied().fold(f32::MAX, f32::min), inks.iter().copied().fold(0.0, f32::max));
        assert!(least > 0.7 * most && least > 0.0, "at {range} m: {inks:?}");
    }
}

#[test]
fn nothing_of_the_world_would_show_below_the_sill() {
    let (battle, mut scene) = staged(Mode::KillEmAll, 1, 20.0, TimeOfDay::Day);
    let (snapshot, size, mut hidden) = (Snapshot::of(&battle), uvec2(960, 540), 0);
    for (aircraft, number) in battle.world.living().zip(0..36) {
        let mut rig = Rig::new(View::Cockpit);
        rig.look = vec2([0.0, 0.0, 0.7, -2.0][number % 4], [0.0, -0.5, 0.2][number % 3]);
        let camera = rig.film(&scene, &snapshot, aircraft.id, None, 0.0);
        scene.compose(&snapshot, &camera, size);
        let lists = scene.picture().1;
        let (sill, own) = (lists[1].lens.size.y as usize, &lists[lists.len() - 2..]);
        let depths = painted_depths(Backdrop::Frame, own, &own[0].lens);
        let holes = depths[sill * size.x as usize..].iter().filter(|&&it| it == 0.0).count();
        assert!(holes < 30, "{:?} shows {holes} pixels of the world below row {sill}", aircraft.kind);
        hidden += size.y as usize - sill;
    }
    assert!(hidden > 36 * 30, "{hidden}");
}

#[test]
fn the_sky_on_its_grid_is_the_sky_at_every_pixel() {
    for (time, roll) in [(TimeOfDay::Day, 0.3), (TimeOfDay::Dusk, 1.2)] {
        let (battle, mut scene) = staged_by(&setup_in(Biome::Island, Weather::Cloudy), 0.0, time);
        let (snapshot, eye) = (Snapshot::of(&battle), Vec3::Z * 900.0);
        let pose = Pose::facing(eye, scene.daylight_at(&snapshot, eye).sky.sun + 0.2, Vec3::Z);
        let camera = Camera::outside(Pose { attitude: pose.attitude * Quat::from_rotation_x(roll), ..pose }, 1.0);
        scene.compose(&snapshot, &camera, uvec2(1280, 720));
        let Backdrop::Outdoors(view, _) = scene.picture().0 else { panic!("it is outdoors") };
        let (mean, worst) = crate::raster::reference::sky_errors(view, &scene.plasma, uvec2(1280, 720));
        assert!(mean < 0.6 && worst <= 12, "{time:?}: {mean} levels on average, and {worst} at worst");
    }
}
