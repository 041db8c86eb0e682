mod money;

use std::sync::Arc;

use glam::{Vec3, vec3};

use super::*;
use crate::assets::{AircraftType, Airframe, Content, Weather};
use crate::battle::{Battle, Mode, Setup, hash_of};
use crate::math::{GRAVITY, Pose};
use crate::terrain::Terrain;

pub(super) const FIRE: Command = Command {
    warning: None,
    pitch: 0.0,
    roll: 0.0,
    yaw: 0.0,
    throttle: 0.6,
    gear: false,
    flaps: false,
    brakes: false,
    fire: true,
    bomb: false,
    trade: false,
    scuttle: false,
    lot: None,
    rewind: Rewind::NONE,
    radio: Radio::Quiet,
};
pub(super) const CRUISE: Command = Command { fire: false, ..FIRE };

/// Dewoitines of different camps at 80 m/s, each with a place and a heading.
pub(super) fn sky_with(starts: &[(Vec3, f32)]) -> World {
    let flying = |(id, &(at, heading)): (usize, _)| {
        Aircraft::flying(
            AircraftId(id as u32),
            Camp::ALL[id],
            Airframe::of(AircraftType::Dewoitine),
            Pose::level(at, heading),
            80.0,
        )
    };
    World::new(Content::built_in(), 1, Arc::new(Terrain::flat()), starts.iter().enumerate().map(flying).collect())
}

pub(super) fn put(world: &mut World, camp: Camp, kind: TargetKind, at: Vec3) -> TargetId {
    let id = TargetId(world.targets.len() as u32);
    world.add_target(Target::new(&Content::built_in().ground, id, camp, kind, at, 0.0));
    world.index_targets();
    id
}

pub(super) fn run(world: &mut World, seconds: u32, commands: &[Command]) -> Vec<Event> {
    (0..seconds * TICKS_PER_S).flat_map(|_| world.step(commands).to_vec()).collect()
}

pub(super) fn losses(events: &[Event]) -> Vec<(u32, LossCause, Option<u32>)> {
    events
        .iter()
        .filter_map(|event| {
            if let Event::Lost { aircraft, cause, by } = event {
                Some((aircraft.0, *cause, by.map(|it| it.0)))
            } else {
                None
            }
        })
        .collect()
}

#[test]
fn a_bullet_follows_the_analytic_path_with_gravity_and_drag() {
    let mut world = sky_with(&[]);
    let (start, velocity) = (Vec3::Z * 500.0, vec3(700.0, 0.0, 200.0));
    world.bullets.push(Bullet::new(start, velocity, Shooter::Aircraft(AircraftId(0)), 1.0));
    run(&mut world, 1, &[]);
    let terminal = Vec3::NEG_Z * GRAVITY / guns::BULLET_DRAG;
    let expected =
        start + terminal + (velocity - terminal) * (1.0 - libm::expf(-guns::BULLET_DRAG)) / guns::BULLET_DRAG;
    assert!(world.bullets[0].position.distance(expected) < 0.2, "{} and not {expected}", world.bullets[0].position);
}

#[test]
fn a_bullet_that_moves_13_m_a_tick_never_steps_over_a_wing() {
    for step in 0..40 {
        let mut world = sky_with(&[(Vec3::Z * 500.0, 0.0), (vec3(900.0, 0.0, 500.0), 0.0)]);
        let position = vec3(4.0, 0.0, 530.0 + 0.37 * step as f32);
        world.bullets.push(Bullet::new(position, vec3(0.0, 80.0, -780.0), Shooter::Aircraft(AircraftId(1)), 1.0));
        run(&mut world, 1, &[CRUISE; 2]);
        let damage = world.aircraft[0].damage;
        assert!(damage.right_wing > 0.0 && damage.left_wing == 0.0, "from {position}: {damage:?}");
    }
}

#[test]
fn guns_fire_at_their_rate_and_shoot_down_what_is_ahead() {
    let mut world = sky_with(&[(Vec3::Z * 500.0, 0.0), (vec3(0.0, 200.0, 500.0), 0.0)]);
    let events = run(&mut world, 5, &[FIRE, CRUISE]);
    assert!((109..=111).contains(&(600 - world.aircraft[0].rounds)), "two guns at 11 a second");
    assert_eq!(losses(&events), [(1, LossCause::ShotDown, Some(0))]);
    let later = run(&mut world, 40, &[FIRE, CRUISE]);
    assert_eq!(
        events.iter().chain(&later).filter(|it| matches!(it, Event::Wrecked { aircraft: AircraftId(1), .. })).count(),
        1
    );
    assert_eq!(world.aircraft[0].rounds, 0);
}

#[test]
fn aircraft_collide_head_on_and_pass_when_a_span_apart() {
    for (apart, lost) in [(2.0, 2), (12.0, 0)] {
        let mut world = sky_with(&[(Vec3::Z * 500.0, 0.0), (vec3(apart, 300.0, 500.0), std::f32::consts::PI)]);
        let found = losses(&run(&mut world, 4, &[CRUISE; 2]));
        assert!(found.len() == lost && found.iter().all(|it| it.1 == LossCause::Collision), "{found:?}");
    }
}

#[test]
fn the_cause_of_hitting_the_ground_is_what_stopped_the_aircraft_flying() {
    let cases = [
        (100.0, 0.0, LossCause::Crashed),
        (100.0, 0.001, LossCause::Crashed),
        (0.0, 0.0, LossCause::OutOfFuel),
        (0.0, 0.001, LossCause::ShotDown),
    ];
    for (fuel_kg, leak, cause) in cases {
        let mut world = sky_with(&[(Vec3::Z * 60.0, 0.0)]);
        (world.aircraft[0].fuel_kg, world.aircraft[0].damage.leak, world.aircraft[0].damage.airframe) =
            (fuel_kg, leak, 0.9);
        assert_eq!(losses(&run(&mut world, 5, &[Command { pitch: -0.5, ..CRUISE }])), [(0, cause, None)]);
    }
}

#[test]
fn a_bomb_bursts_where_the_sight_says_and_fells_a_target() {
    let mut world = sky_with(&[(Vec3::Z * 300.0, 0.0)]);
    world.aircraft[0] = world.aircraft[0].clone().with_bombs();
    let predicted = bombs::impact_point(&world.terrain, Vec3::Z * 300.0, world.aircraft[0].velocity);
    let factory = put(&mut world, Camp::Almouchy, TargetKind::Factory, predicted + Vec3::X * 19.0);
    world.step(&[Command { bomb: true, ..CRUISE }]);
    let events = run(&mut world, 10, &[CRUISE]);
    assert!(
        events
            .iter()
            .any(|it| matches!(it, Event::BombBurst { at, on_target: true, .. } if at.distance(predicted) < 5.0)),
        "{events:?}"
    );
    assert!(
        events.contains(&Event::TargetDestroyed { by: AircraftId(0), target: factory })
            && !world.target(factory).stands()
    );
}

#[test]
fn commands_that_are_not_numbers_count_as_centred() {
    let [mut wild, mut calm] = [(); 2].map(|()| sky_with(&[(Vec3::Z * 500.0, 0.0)]));
    run(&mut wild, 2, &[Command { pitch: f32::NAN, roll: f32::INFINITY, throttle: -7.0, ..CRUISE }]);
    run(&mut calm, 2, &[Command { roll: 1.0, throttle: 0.0, ..CRUISE }]);
    assert_eq!(crate::battle::hash_of(&wild), crate::battle::hash_of(&calm));
}

#[test]
fn a_fire_finishes_a_damaged_engine_unless_a_dive_blows_it_out() {
    for (pitch, lost) in [(0.0, vec![(0, LossCause::ShotDown, Some(1))]), (-0.9, vec![])] {
        let mut world = sky_with(&[(Vec3::Z * 3000.0, 0.0), (vec3(900.0, 0.0, 3000.0), 0.0)]);
        let own = &mut world.aircraft[0];
        own.damage = Damage { engine: 0.7, fire_s: 15.0, by: Some(AircraftId(1)), ..Damage::default() };
        own.pose = Pose::facing(own.pose.position, vec3(0.0, 1.0, pitch).normalize(), Vec3::Z);
        own.velocity = own.pose.forward() * own.frame.spec.handling.cruise_mps;
        assert_eq!(losses(&run(&mut world, 16, &[CRUISE; 2])), lost);
    }
}

#[test]
fn hits_can_start_a_leak_or_a_fire_or_wound_the_pilot() {
    let (mut damage, mut random) = (Damage::default(), crate::math::random_stream(1, crate::math::Stream::Damage));
    for part in [damage::Part::Engine, damage::Part::Fuselage].repeat(100) {
        damage.suffer(part, 0.002, Shooter::Aircraft(AircraftId(1)), &mut random);
    }
    assert!(damage.leak > 0.0 && damage.fire_s > 0.0 && damage.wound > 0.0 && damage.tail_left() < 1.0, "{damage:?}");
}

/// Changes the first aircraft's figures.
fn altered(world: &mut World, change: impl FnOnce(&mut crate::assets::AircraftSpec)) {
    let mut frame = Airframe::clone(&world.aircraft[0].frame);
    change(&mut frame.spec);
    world.aircraft[0].frame = frame.into();
}

#[test]
fn guns_faster_than_the_ticks_keep_their_rate_and_their_weight() {
    let mut world = sky_with(&[(Vec3::Z * 500.0, 0.0)]);
    altered(&mut world, |spec| spec.guns.rounds_per_s = 50.0);
    run(&mut world, 1, &[FIRE]);
    let fired = 600 - world.aircraft[0].rounds;
    assert!((99..=102).contains(&fired) && world.bullets.iter().map(|it| it.damage).sum::<f32>() == fired as f32);
}

#[test]
fn guns_faster_than_the_ticks_still_fire_in_turn() {
    let mut world = sky_with(&[(Vec3::Z * 500.0, 0.0)]);
    altered(&mut world, |spec| spec.guns.rounds_per_s = 60.0);
    run(&mut world, 1, &[FIRE]);
    let from_the_left = world.bullets.iter().filter(|it| it.age_s < 0.2 && it.position.x < 0.0).count();
    assert!((4..=7).contains(&from_the_left), "{from_the_left}");
}

#[test]
fn nobody_has_the_credit_for_an_aircraft_drained_by_its_own_bomb() {
    let mut world = sky_with(&[(Vec3::Z * 60.0, 0.0)]);
    world.aircraft[0].damage = Damage { leak: 0.01, by: Some(AircraftId(0)), ..Damage::default() };
    world.aircraft[0].fuel_kg = 0.0;
    assert_eq!(losses(&run(&mut world, 5, &[Command { pitch: -0.5, ..CRUISE }])), [(0, LossCause::Crashed, None)]);
}

#[test]
fn the_rest_of_a_stick_is_on_target_and_a_later_bomb_on_the_rubble_is_not() {
    let mut world = sky_with(&[(Vec3::Z * 900.0, 0.0)]);
    put(&mut world, Camp::Almouchy, TargetKind::Factory, Vec3::Z * 3.0);
    for (seconds, expected) in [(1, true), (3, true), (1, false)] {
        world.bombs.push(Bomb {
            position: Vec3::Z * 4.0,
            velocity: Vec3::ZERO,
            by: AircraftId(0),
            blast_m: 36.0,
            is_rocket: false,
        });
        let events = run(&mut world, seconds, &[CRUISE]);
        assert!(events.iter().any(|it| matches!(it, Event::BombBurst { on_target, .. } if *on_target == expected)));
        assert!(!world.targets[0].stands());
    }
}

#[test]
fn a_radio_call_about_something_from_another_battle_is_not_passed_on() {
    let mut world = sky_with(&[(Vec3::Z * 500.0, 0.0)]);
    for radio in [Radio::Attacking(AircraftId(9)), Radio::Following(AircraftId(1)), Radio::Raiding(TargetId(0))] {
        world.step(&[Command { radio, ..CRUISE }]);
        assert_eq!(world.aircraft[0].controls.radio, Radio::Quiet);
    }
}

fn kill_em_all(drones: u32) -> Battle {
    Battle::new(&Setup { drones, ..Setup::new(Mode::KillEmAll, 6) })
}

#[test]
fn an_aircraft_flies_the_same_alone_or_in_company_and_in_any_vectors() {
    let levels = crate::raster::reference::vector_levels();
    let stormy = Setup { drones: 21, weather: Weather::Storm, realism: Realism::Full, ..Setup::new(Mode::Campaign, 6) };
    for mut battle in [kill_em_all(21), Battle::new(&stormy)] {
        for tick in 0..2400 {
            battle.step();
            let (World { aircraft, terrain, conditions, wind, .. }, commands) =
                (&battle.world, &battle.controllers.commands);
            let outdoors = |level| flight::Outdoors { terrain, conditions, breeze: *wind, tick, level };
            let (mut together, mut alone) = (aircraft.clone(), aircraft.clone());
            flight::advance(&mut together, commands, &outdoors(levels[0]), |_, _| ());
            for ((one, command), &level) in alone.chunks_mut(1).zip(commands.chunks(1)).zip(levels.iter().cycle()) {
                flight::advance(one, command, &outdoors(level), |_, _| ());
            }
            assert!(tick % 8 != 0 || hash_of(&together) == hash_of(&alone), "at tick {tick}");
        }
    }
}

#[test]
fn a_large_battle_is_the_same_on_any_number_of_threads() {
    let hashes = [1, 3].map(|threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            let mut battle = kill_em_all(700);
            while battle.seconds() < 22.0 {
                battle.step();
            }
            assert!(battle.score(|_| true).kills > 0);
            battle.state_hash()
        })
    });
    assert_eq!(hashes[0], hashes[1]);
}

#[test]
fn bullets_that_look_ahead_hit_what_they_would_if_tested_at_every_tick() {
    // Among a few aircraft, a bullet can be seen to have missed for good.
    for (drones, seconds, least_hits) in [(60, 70.0, 300), (4, 200.0, 20), (2, 200.0, 5)] {
        let (mut battle, mut plain) = (kill_em_all(drones), kill_em_all(drones));
        while battle.seconds() < seconds {
            for bullet in &mut plain.world.bullets {
                bullet.outlook = Outlook { ticks: 1, aircraft: true, ground: true };
            }
            assert_eq!(battle.step(), plain.step());
        }
        assert!(battle.score(|_| true).hits > least_hits);
    }
}

#[test]
fn a_tree_brings_down_what_flies_into_it_and_not_what_clears_it() {
    let mut world = World::settled(Content::built_in(), 1, Terrain::generate(1), 1, Rules::default());
    let (terrain, country) = (world.terrain.clone(), world.country.clone());
    let near = |at| terrain.trees_near(at, 1, country.clearings(&terrain));
    let places = crate::terrain::all_tiles().step_by(97).map(|it| crate::terrain::corner_position(it) + 100.0);
    let trees: Vec<_> = places
        .flat_map(|it| near(it).find(|it| !it.is_bush()))
        .filter(|it| terrain.surface(it.at).normal.z > 0.995)
        .collect();
    assert!(trees.len() > 5);
    for (tree, (height, lost)) in trees.iter().zip([(6.0, 1), (24.0, 0)].into_iter().cycle()) {
        world.aircraft =
            sky_with(&[((tree.at - glam::Vec2::Y * 12.0).extend(terrain.height(tree.at) + height), 0.0)]).aircraft;
        let events: Vec<_> = (0..12).flat_map(|_| world.step(&[CRUISE]).to_vec()).collect();
        assert_eq!(losses(&events).len(), lost, "{tree:?}");
    }
}

#[test]
fn an_aircraft_for_sale_is_solid() {
    for (aside, lost) in [(0.0, 1), (15.0, 0)] {
        let mut world = World::settled(Content::built_in(), 1, Terrain::generate(1), 1, Rules::default());
        let (ground, frame) = (world.terrain.airfields()[0].centre, Airframe::of(AircraftType::Corsair).clone());
        world.lots = vec![Lot { frame, camp: Camp::ALL[0], ground, heading: 0.0 }];
        world.aircraft = sky_with(&[(ground + vec3(aside, -15.0, 3.5), 0.0)]).aircraft;
        let events: Vec<_> = (0..20).flat_map(|_| world.step(&[CRUISE]).to_vec()).collect();
        assert_eq!(losses(&events).len(), lost);
    }
}

#[test]
fn a_storm_throws_an_aircraft_about_and_carries_it_downwind() {
    let [calm, storm] = [crate::assets::Weather::Clear, crate::assets::Weather::Storm].map(|weather| {
        let mut world = sky_with(&[(Vec3::Z * 900.0, 0.0)]);
        (world.rules.weather, world.wind) = (weather, Vec3::X * 3.0);
        let velocity = |_| {
            world.step(&[CRUISE]);
            world.aircraft[0].velocity
        };
        let velocities: Vec<Vec3> = (0..900).map(velocity).collect();
        let jolts = velocities.windows(3).skip(300).map(|it| (it[0].z - 2.0 * it[1].z + it[2].z).abs()).sum::<f32>();
        (jolts, world.aircraft[0].pose.position.x)
    });
    assert!(storm.0 > 3.0 * calm.0 && storm.1 > calm.1 + 40.0, "{calm:?} {storm:?}");
}
