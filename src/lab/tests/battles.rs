//! Whole battles, and the checks that a soak makes of them.

use glam::Vec3;
use rayon::prelude::*;

use crate::battle::{Battle, Mode, Outcome, Score, Setup};
use crate::lab::soak::{SoakResult, soak};
use crate::lab::watchdog::Watchdog;
use crate::pilot::autopilot::{Goal, steer, track};
use crate::pilot::{Bot, Observation, Orders, Pilot, Skill};
use crate::session::Session;
use crate::sim::{AircraftId, Camp, Command, Event, Life, Radio, Situation};

fn big_battle(seed: u64) -> Battle {
    Battle::new(&Setup { drones: 90, ..Setup::new(Mode::KillEmAll, seed) })
}

fn total_without_violations(results: &[SoakResult]) -> Score {
    assert!(
        results.iter().all(|it| it.violations.is_empty()),
        "{:?}",
        results.iter().map(|it| (it.seed, &it.violations)).collect::<Vec<_>>()
    );
    results.iter().map(|it| it.score).sum()
}

#[test]
fn kill_em_all_starts_within_20_seconds_and_is_won_by_shooting() {
    let fight = |seed| {
        let mut first_shot = f64::MAX;
        let result = soak(&mut Session::new(big_battle(seed)), 600.0, |battle| {
            if battle.world.events.iter().any(|it| matches!(it, Event::Fired { .. })) {
                first_shot = first_shot.min(battle.seconds());
            }
        });
        assert!(first_shot < 20.0, "seed {seed}: {first_shot} s");
        result
    };
    let results: Vec<_> = (1..=8).into_par_iter().map(fight).collect();
    let total = total_without_violations(&results);
    let lost = total.losses.total();
    assert!(
        100 * lost >= 80 * total.aircraft
            && 100 * total.losses.crashed <= 2 * lost
            && 100 * total.losses.collision <= 5 * lost,
        "{total:?}"
    );
    assert!(200 * total.friendly_hits < total.hits, "{total:?}");
    assert!(results.iter().filter(|it| it.winner.is_some()).count() >= 6);
}

#[test]
fn an_hour_of_campaign_is_flown_safely_and_in_pairs() {
    let campaign = |seed| {
        let mut paired = false;
        let result = soak(&mut Session::new(Battle::new(&Setup::new(Mode::Campaign, seed))), 3600.0, |battle| {
            paired |= battle.world.living().any(|it| matches!(it.controls.radio, Radio::Following(leader) if battle.world.aircraft(leader).pose.position.distance(it.pose.position) < 90.0));
        });
        assert!(paired, "seed {seed}");
        result
    };
    let total = total_without_violations(&(1..=4).into_par_iter().map(campaign).collect::<Vec<_>>());
    assert!(total.takeoffs > 2 * total.aircraft && 3 * total.landings >= total.takeoffs, "{total:?}");
    assert!(50 * (total.losses.crashed + total.losses.out_of_fuel) <= total.takeoffs, "{total:?}");
    assert!(2 * total.bombs_on_target >= total.bombs_dropped && total.bombs_dropped > total.takeoffs, "{total:?}");
}

#[test]
fn every_camp_starts_with_the_same_aircraft_as_far_from_the_middle() {
    for seed in 1..=5 {
        let battle = Battle::new(&Setup { drones: 92, ..Setup::new(Mode::KillEmAll, seed) });
        let lineup = |camp| battle.aircraft().iter().filter(move |it| it.camp == camp);
        for camp in Camp::ALL {
            assert_eq!(lineup(camp).count(), 23);
            assert!(lineup(camp).zip(lineup(Camp::Rditvu)).all(|(a, b)| a.kind == b.kind && (a.pose.position.length() - b.pose.position.length()).abs() < 0.1));
        }
    }
}

#[test]
fn the_largest_battles_start_with_nobody_on_top_of_anybody() {
    for mode in [Mode::KillEmAll, Mode::Campaign] {
        let result = soak(
            &mut Session::new(Battle::new(&Setup { drones: Setup::MAX_DRONES, ..Setup::new(mode, 2) })),
            1.0,
            |_| (),
        );
        assert_eq!(total_without_violations(&[result]).alive, 10_000);
    }
}

#[test]
fn with_respawn_the_numbers_hold_and_nothing_piles_up() {
    let mut session = Session::new(Battle::new(&Setup { drones: 24, respawn: true, ..Setup::new(Mode::KillEmAll, 3) }));
    let (total, battle) = (total_without_violations(&[soak(&mut session, 900.0, |_| ())]), session.battle());
    assert!(total.losses.total() > 48 && total.alive >= 16, "{total:?}");
    assert!(battle.aircraft().len() == 24 && battle.world.bullets.capacity() <= 1024);
}

type Script = fn(&Observation) -> Command;

struct Scripted(Script);

impl Pilot for Scripted {
    fn fly(&mut self, seen: &Observation) -> Command {
        self.0(seen)
    }
}

#[test]
fn a_soak_flags_pilots_who_are_stuck_circling_or_passive() {
    let circling = |seen: &Observation| {
        steer(
            seen.own(),
            Goal::Course {
                heading: track(seen.own()) + 1.0,
                height: 2000.0 + 99.0 * seen.own().id.index() as f32,
                speed: 60.0,
            },
        )
    };
    let touring = |seen: &Observation| {
        let heading = crate::pilot::navigation::around(seen.own(), glam::Vec2::ZERO, 5000.0);
        steer(seen.own(), Goal::Course { heading, height: 2000.0 + 99.0 * seen.own().id.index() as f32, speed: 60.0 })
    };
    let cases: [(_, Script, _); 3] = [
        (Mode::Campaign, |_| Command::default(), "stuck"),
        (Mode::KillEmAll, circling, "circling"),
        (Mode::KillEmAll, touring, "passive"),
    ];
    for (mode, pilot, expected) in cases {
        let mut battle = Battle::new(&Setup { drones: 2, ..Setup::new(mode, 1) });
        battle.set_pilot(AircraftId(1), Box::new(Scripted(pilot)));
        battle.set_pilot(AircraftId(0), Box::new(Scripted(pilot)));
        let kinds: Vec<String> =
            soak(&mut Session::new(battle), 1250.0, |_| ()).violations.into_iter().map(|it| it.kind).collect();
        assert_eq!(kinds, [expected; 2]);
    }
}

#[test]
fn a_soak_flags_impossible_states() {
    type Spoiler = fn(&mut crate::sim::Aircraft);
    let cases: [(Spoiler, _); 4] = [
        (|it| it.velocity.x = f32::NAN, "not_finite"),
        (|it| it.pose.position = Vec3::NEG_Z, "underground"),
        (|it| it.rounds = 9999, "stores"),
        (|it| it.life = Life::Falling, "counts"),
    ];
    for (spoil, expected) in cases {
        let mut battle = big_battle(1);
        let mut watchdog = Watchdog::new(&battle);
        spoil(&mut battle.world.aircraft[5]);
        watchdog.check(&battle);
        assert_eq!(watchdog.violations.iter().map(|it| &it.kind).collect::<Vec<_>>(), [expected]);
    }
}

#[test]
fn a_hunter_with_nobody_to_hunt_is_not_passive() {
    total_without_violations(&[soak(
        &mut Session::new(Battle::new(&Setup { drones: 1, ..Setup::new(Mode::KillEmAll, 1) })),
        1500.0,
        |_| (),
    )]);
}

#[test]
fn a_win_stands_when_the_winner_crashes() {
    let mut battle = Battle::new(&Setup { drones: 2, ..Setup::new(Mode::KillEmAll, 1) });
    for loser in 0..2 {
        battle.world.aircraft[loser].pose.position.z = -1.0;
        battle.step();
        assert_eq!(battle.outcome(), Some(Outcome::Won(battle.aircraft()[1].camp)));
    }
}

#[test]
fn a_crowd_of_600_loses_few_to_collisions() {
    let result =
        soak(&mut Session::new(Battle::new(&Setup { drones: 600, ..Setup::new(Mode::KillEmAll, 1) })), 65.0, |_| ());
    let losses = total_without_violations(&[result]).losses;
    assert!(losses.total() > 50 && losses.collision * 6 < losses.total(), "{losses:?}");
}

#[test]
fn a_guest_bot_starts_afresh_in_a_replacement() {
    let mut battle = Battle::new(&Setup { drones: 1, respawn: true, ..Setup::new(Mode::KillEmAll, 1) });
    battle.set_pilot(AircraftId(0), Box::new(Bot::new(Skill::Ace, Orders::Hunt, 1, 0)));
    battle.world.aircraft[0].rounds = 0;
    (0..60).for_each(|_| _ = battle.step());
    assert!(matches!(battle.aircraft()[0].controls.radio, Radio::Inbound(..)));
    battle.world.aircraft[0].pose.position.z = -1.0;
    (0..540).for_each(|_| _ = battle.step());
    assert!(battle.aircraft()[0].is_alive() && battle.aircraft()[0].controls.radio == Radio::Quiet);
}
