//! What the autopilot and the built-in pilots can do.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{Quat, Vec3, vec3};
use rand::RngExt;
use rayon::prelude::*;

use crate::assets::{AircraftType, Airframe, Content};
use crate::battle::duel::{Entrant, Round};
use crate::battle::{Battle, Mode, Setup};
use crate::lab::envelope::TestFlight;
use crate::math::{Pose, Stream, angle_between, direction_of, in_ball, random_stream, trig};
use crate::pilot::autopilot::{FLAT_OUT, Goal, steer, track};
use crate::pilot::{Bot, Observation, Orders, Pilot, PlayerInput, Skill, gunnery};
use crate::session::Session;
use crate::sim::BareLand;
use crate::sim::{Aircraft, AircraftId, Camp, Command, Event, Situation, World};
use crate::terrain::{Airfield, Terrain};

fn cruising(id: u32, camp: Camp, kind: AircraftType, pose: Pose) -> Aircraft {
    Aircraft::flying(AircraftId(id), camp, Airframe::of(kind), pose, Airframe::of(kind).spec.handling.cruise_mps)
}

/// Flies until `done` says so of an event, or time is up. Returns whether it did.
fn fly_until(world: &mut World, bots: &mut [Bot], seconds: f64, mut done: impl FnMut(&Event) -> bool) -> bool {
    while world.seconds() < seconds {
        let commands: Vec<Command> =
            bots.iter_mut().zip(&world.aircraft).map(|(bot, it)| bot.fly(&Observation::new(world, it.id))).collect();
        if world.step(&commands).iter().any(&mut done) {
            return true;
        }
    }
    false
}

fn is_loss(event: &Event) -> bool {
    matches!(event, Event::Lost { .. })
}

#[test]
fn the_autopilot_takes_up_a_heading_a_height_and_a_speed_and_points_the_nose() {
    let mut random = random_stream(1, Stream::Pilot(0));
    for &kind in AircraftType::ALL.iter().cycle().take(24) {
        let cruise = Airframe::of(kind).spec.handling.cruise_mps;
        let (heading, height, speed) = (
            random.random_range(-3.1..3.1),
            random.random_range(1700.0..2300.0),
            cruise * random.random_range(0.8..1.1),
        );
        let mut flight = TestFlight::level(Airframe::of(kind), 2000.0, cruise);
        flight.0.aircraft[0].pose.attitude *= Quat::from_rotation_x(random.random_range(0.0..TAU));
        let own = flight.fly(70.0, |own| steer(own, Goal::Course { heading, height, speed }));
        let errors =
            vec3(trig::wrap(track(own) - heading).to_degrees(), own.pose.position.z - height, own.airspeed() - speed);
        assert!(errors.abs().cmplt(vec3(0.5, 4.0, 1.0)).all(), "{kind:?}: {errors}");
        let direction =
            (direction_of(random.random_range(0.0..TAU)).extend(random.random_range(-0.5..0.2))).normalize();
        let own = flight
            .fly(12.0, |own| steer(own, Goal::Point { direction, drift: Vec3::ZERO, speed: FLAT_OUT, nerve: 0.9 }));
        assert!(angle_between(own.pose.forward(), direction) < 0.005, "{kind:?}");
    }
}

#[test]
fn a_pilot_pulls_out_of_any_attitude_and_keeps_off_the_mountains() {
    let terrain = Arc::new(Terrain::generate(3));
    let crashes = (0..240).into_par_iter().filter(|&trial| {
        let mut random = random_stream(trial, Stream::Deployment);
        let places = [(); 6].map(|()| in_ball(&mut random).truncate() * 14_000.0);
        let place = places.into_iter().max_by(|a, b| terrain.height(*a).total_cmp(&terrain.height(*b))).unwrap();
        let pose = Pose {
            position: place.extend(terrain.ceiling(place) + 380.0),
            attitude: Quat::from_scaled_axis(in_ball(&mut random) * 3.1),
        };
        let mut world = World::new(
            Content::built_in(),
            trial,
            terrain.clone(),
            vec![cruising(0, Camp::Rditvu, AircraftType::ALL[trial as usize % 6], pose)],
        );
        fly_until(&mut world, &mut [Bot::new(Skill::Rookie, Orders::Hold, trial, 0)], 60.0, is_loss)
    });
    assert_eq!(crashes.collect::<Vec<_>>(), [0_u64; 0]);
}

fn lands(terrain: &Arc<Terrain>, field: &Airfield, kind: AircraftType, seed: u64) -> bool {
    let mut random = random_stream(seed * 1000 + (field.id.index() * 6 + kind.index()) as u64, Stream::Deployment);
    let place =
        field.centre.truncate() + direction_of(random.random_range(0.0..TAU)) * random.random_range(500.0..5000.0);
    let pose = Pose::level(
        place.extend(terrain.ceiling(place) + random.random_range(150.0..700.0)),
        random.random_range(0.0..TAU),
    );
    let aircraft = cruising(0, Camp::native_to(field), kind, pose);
    let mut world = World::new(
        Content::built_in(),
        seed,
        terrain.clone(),
        vec![if random.random() { aircraft.with_bombs() } else { aircraft }],
    );
    let landed = fly_until(
        &mut world,
        &mut [Bot::new(Skill::Veteran, Orders::Land, seed, 0).bound_for(field.id)],
        600.0,
        |it| matches!(it, Event::Landed { .. }),
    );
    landed && field.runway_holds(world.aircraft[0].pose.position.truncate())
}

fn failed_landings(seeds: std::ops::RangeInclusive<u64>) -> Vec<(u64, usize, AircraftType)> {
    let failures_in = |seed| {
        let terrain = Arc::new(Terrain::generate(seed));
        let trials =
            terrain.airfields().iter().flat_map(|field| AircraftType::ALL.iter().map(move |&kind| (field, kind)));
        trials
            .filter(|&(field, kind)| !lands(&terrain, field, kind, seed))
            .map(|(field, kind)| (seed, field.id.index(), kind))
            .collect::<Vec<_>>()
    };
    seeds.into_par_iter().flat_map(failures_in).collect()
}

#[test]
fn every_type_lands_at_every_airfield() {
    assert_eq!(failed_landings(1..=4), []);
}

#[test]
#[ignore = "flies 7,200 landings"]
fn long_every_type_lands_at_every_airfield_of_a_hundred_countries() {
    let failed = failed_landings(101..=200);
    println!("{} of 7200 landings failed", failed.len());
    assert!(failed.len() <= 7, "{failed:?}");
}

#[test]
fn a_pilot_goes_around_while_the_runway_is_blocked() {
    let terrain = Arc::new(Terrain::flat());
    let blocker =
        Aircraft::parked(AircraftId(1), Camp::Rditvu, Airframe::of(AircraftType::Corsair), Vec3::Z * 3.0, 0.0);
    let mut world = World::new(
        Content::built_in(),
        1,
        terrain,
        vec![cruising(0, Camp::Rditvu, AircraftType::Corsair, Pose::level(vec3(900.0, 0.0, 300.0), 0.0)), blocker],
    );
    let (mut bot, mut lowest) = (Bot::new(Skill::Veteran, Orders::Land, 1, 0), f32::MAX);
    while world.seconds() < 300.0 {
        let command = bot.fly(&Observation::new(&world, AircraftId(0)));
        world.step(&[command, Command { brakes: true, ..Command::default() }]);
        lowest = lowest.min(world.aircraft[0].pose.position.z);
    }
    assert!((10.0..45.0).contains(&lowest) && world.living().count() == 2, "came down to {lowest} m");
    world.aircraft.pop();
    world.index_aircraft();
    world.step(&[world.aircraft[0].controls]);
    assert!(fly_until(&mut world, &mut [bot], 600.0, |it| matches!(it, Event::Landed { .. })));
}

#[test]
fn a_queue_to_land_does_not_keep_others_from_taking_off() {
    let terrain = Arc::new(Terrain::flat());
    let field = terrain.airfields()[0].clone();
    let waiting = (0..8).map(|id| {
        cruising(
            id,
            Camp::Rditvu,
            AircraftType::Moshito,
            Pose::level(vec3(700.0, 150.0 * id as f32, 330.0 + 45.0 * id as f32), 0.0),
        )
    });
    let parked = (8..12).map(|id| {
        Aircraft::parked(
            AircraftId(id),
            Camp::Rditvu,
            Airframe::of(AircraftType::Moshito),
            field.to_world(Airfield::stand(id as usize + 2)),
            TAU / 4.0,
        )
    });
    let mut world = World::new(Content::built_in(), 1, terrain, waiting.chain(parked).collect());
    let mut bots: Vec<Bot> =
        (0..12).map(|id| Bot::new(Skill::Veteran, if id < 8 { Orders::Land } else { Orders::Hold }, 1, id)).collect();
    let (mut takeoffs, mut landings) = (0, 0);
    fly_until(&mut world, &mut bots, 1200.0, |event| {
        assert!(!is_loss(event), "{event:?}");
        takeoffs += usize::from(matches!(event, Event::TookOff { .. }));
        landings += usize::from(matches!(event, Event::Landed { .. }));
        assert!(landings < 6 || takeoffs == 4, "{landings} have landed, and only {takeoffs} have left");
        false
    });
    assert_eq!((takeoffs, landings), (4, 8));
}

#[test]
fn pilots_on_a_collision_course_miss_each_other() {
    for trial in 0..60 {
        let bearing = TAU * (1 + trial % 10) as f32 / 11.0 + if trial % 10 == 5 { -TAU / 22.0 } else { 0.0 };
        let kind = AircraftType::ALL[trial / 10];
        let towards_middle = |id, bearing: f32| {
            cruising(id, Camp::Rditvu, kind, Pose::level((direction_of(bearing) * -700.0).extend(600.0), bearing))
        };
        let mut world = World::new(
            Content::built_in(),
            1,
            Arc::new(Terrain::flat()),
            vec![towards_middle(0, 0.0), towards_middle(1, bearing)],
        );
        assert!(
            !fly_until(&mut world, &mut [0, 1].map(|id| Bot::new(Skill::Rookie, Orders::Hold, 1, id)), 20.0, is_loss),
            "trial {trial}"
        );
    }
}

#[test]
fn bullets_fired_along_the_lead_meet_a_crossing_target() {
    let mut random = random_stream(1, Stream::Gunnery);
    for _ in 0..30 {
        let place = vec3(0.0, random.random_range(150.0..350.0), 1000.0) + in_ball(&mut random) * 60.0;
        let target =
            cruising(1, Camp::Almouchy, AircraftType::Moshito, Pose::level(place, random.random_range(0.0..TAU)));
        let mut gunner = cruising(0, Camp::Rditvu, AircraftType::Bogoplane, Pose::level(Vec3::Z * 1000.0, 0.0));
        gunner.pose =
            Pose::facing(gunner.pose.position, gunnery::lead(&gunner, place, target.velocity, Vec3::ZERO), Vec3::Z);
        let mut world = World::new(Content::built_in(), 1, Arc::new(Terrain::flat()), vec![gunner, target]);
        let cruise = Command { throttle: 0.4, ..Command::default() };
        world.step(&[Command { fire: true, ..cruise }, cruise]);
        let mut nearest = f32::MAX;
        while let Some(bullet) = world.bullets.first() {
            let (offset, drift) =
                (bullet.position - world.aircraft[1].pose.position, bullet.velocity - world.aircraft[1].velocity);
            nearest =
                nearest.min((offset + drift * crate::math::time_of_closest_approach(offset, drift, 0.03)).length());
            world.step(&[cruise; 2]);
        }
        assert!(nearest < 3.5, "missed by {nearest} m");
    }
}

#[test]
fn a_pilot_holds_fire_while_a_friend_is_in_the_line() {
    let fires_with = |friend_east: f32| {
        let at = |id, camp, east, north| {
            cruising(id, camp, AircraftType::Corsair, Pose::level(vec3(east, north, 800.0), 0.0))
        };
        let aircraft = vec![
            at(0, Camp::Rditvu, 0.0, 0.0),
            at(1, Camp::Almouchy, 0.0, 200.0),
            at(2, Camp::Rditvu, friend_east, 110.0),
        ];
        let mut bots = [Orders::Hunt, Orders::Hold, Orders::Hold].map(|orders| Bot::new(Skill::Ace, orders, 1, 0));
        fly_until(&mut World::new(Content::built_in(), 1, Arc::new(Terrain::flat()), aircraft), &mut bots, 2.0, |it| {
            matches!(it, Event::Fired { .. })
        })
    };
    assert!(fires_with(120.0) && !fires_with(0.0));
}

#[test]
fn each_skill_beats_the_ones_below_it() {
    let land = BareLand::of(Terrain::generate(9));
    for (entrants, least_wins) in [
        ([Skill::Legend, Skill::Ace], 39),
        ([Skill::Ace, Skill::Rookie], 41),
        ([Skill::Ace, Skill::Veteran], 32),
        ([Skill::Veteran, Skill::Rookie], 32),
    ] {
        let fight = |number| {
            let round = Round { entrants: entrants.map(Entrant::BuiltIn), number, format: Default::default() };
            let battle = Battle::of_round(&Setup::of_round(round.clone(), 9), &round, &land);
            crate::lab::duel::fight(&round, &mut Session::new(battle), false).winner
        };
        let winners: Vec<_> = (0..48).into_par_iter().map(fight).collect();
        let count = |winner| winners.iter().filter(|&&it| it == winner).count();
        assert!(count(Some(0)) >= least_wins && count(None) <= 7, "{entrants:?}: {winners:?}");
    }
}

#[test]
fn a_player_who_keeps_the_aim_on_the_lead_gets_kills() {
    let kills_in = |seed| {
        let player = Some((Camp::Rditvu, AircraftType::Dewoitine));
        let mut session = Session::new(Battle::new(&Setup { drones: 90, player, ..Setup::new(Mode::KillEmAll, seed) }));
        let (pilot, mut input) =
            (session.join(crate::sim::AircraftId(90), "", Default::default()).unwrap(), PlayerInput::default());
        while session.battle().seconds() < 90.0 {
            let (battle, player) = (session.battle(), &session.players()[0]);
            // A hand that corrects five times a second.
            if let Some(target) =
                player.target.filter(|_| battle.world.tick.is_multiple_of(12)).map(|id| battle.world.aircraft(id))
            {
                let own = battle.world.aircraft(player.aircraft);
                let aim = gunnery::lead(own, target.pose.position, target.velocity, Vec3::ZERO);
                let trigger = angle_between(aim, own.pose.forward()) < 0.06
                    && target.pose.position.distance(own.pose.position) < 450.0;
                input = PlayerInput { aim: Some(aim), trigger, ..input };
            }
            session.act(pilot, crate::session::Action::Fly(input));
            session.step();
        }
        session.battle().roster[pilot].record.kills
    };
    let kills: Vec<u32> = (1..=24).into_par_iter().map(kills_in).collect();
    assert!(kills.iter().filter(|&&it| it > 0).count() >= 14, "{kills:?}");
}
