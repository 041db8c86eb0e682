//! What a save holds, checked against its bytes as a general MessagePack reader sees them.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use flate2::read::GzDecoder;
use rayon::prelude::*;
use rmpv::Value;

use super::*;
use crate::assets::files::Files;
use crate::assets::{Biome, Content, Weather};
use crate::battle::{Battle, Mode, Score, Setup, mission};
use crate::pilot::{Autopilot, Bot};
use crate::platform::disk;
use crate::session::{Action, Session};
use crate::sim::Situation;
use crate::terrain::Relief;

fn values_in(mut bytes: &[u8]) -> Vec<Value> {
    std::iter::from_fn(|| rmpv::decode::read_value(&mut bytes).ok()).collect()
}

/// Returns the game, the version of its memory, and that memory.
fn stored(session: &Session) -> Vec<Value> {
    let mut bytes = Vec::new();
    game::write(session, &Extras::default(), &mut bytes).unwrap();
    values_in(&bytes)
}

fn resume(values: &[Value]) -> Option<Session> {
    let mut bytes = Vec::new();
    values.iter().for_each(|it| rmpv::encode::write_value(&mut bytes, it).unwrap());
    game::read(FORMAT.version, &bytes, None, &Content::built_in()).ok().map(|it| it.session)
}

fn in_mid_flight(setup: &Setup, ticks: u32) -> Session {
    let mut session = Session::new(Battle::new(setup));
    let pilot = session.join(session.battle().player().unwrap(), "Odile", Default::default()).unwrap();
    session.act(pilot, Action::SetAutopilot(Some(Autopilot::Sortie)));
    session.act(pilot, Action::ToggleFlag { place: glam::Vec2::ONE, reach_m: 1.0 });
    (0..ticks).for_each(|_| session.step());
    session
}

fn flown(mode: Mode) -> Setup {
    Setup { drones: 12, tanks: 8, player: Some(Default::default()), ..Setup::new(mode, 3) }
}

/// Lists the way to one number or switch of each kind. Long lists hold things of one kind, and short ones are tuples.
fn leaves(value: &Value, name: String, way: Vec<usize>, found: &mut BTreeMap<String, Vec<usize>>) {
    let mut visit = |place: usize, value, step: String| {
        leaves(value, format!("{name}/{step}"), [&way[..], &[place]].concat(), found)
    };
    match value {
        Value::Map(entries) => {
            entries.iter().enumerate().for_each(|(place, (key, it))| visit(place, it, key.as_str().unwrap().to_owned()))
        }
        Value::Array(list) => {
            let is_a_tuple = list.len() <= 4
                || list.iter().any(|it| std::mem::discriminant(it) != std::mem::discriminant(&list[0]) && !it.is_nil());
            list.iter()
                .enumerate()
                .for_each(|(place, it)| visit(place, it, if is_a_tuple { place.to_string() } else { String::new() }));
        }
        Value::F32(_) | Value::Integer(_) | Value::Boolean(_) => drop(found.entry(name).or_insert(way)),
        _ => {}
    }
}

/// Makes the least change that it can.
fn nudge(value: &mut Value, way: &[usize]) {
    match value {
        Value::Map(entries) => nudge(&mut entries[way[0]].1, &way[1..]),
        Value::Array(list) => nudge(&mut list[way[0]], &way[1..]),
        Value::F32(it) => *it = if *it > 0.0 { it.next_down() } else { it.next_up() },
        Value::Boolean(it) => *it ^= true,
        _ => *value = value.as_u64().map_or_else(|| (value.as_i64().unwrap() ^ 1).into(), |it| (it ^ 1).into()),
    }
}

#[test]
fn changing_any_one_part_of_the_state_changes_the_hash() {
    let mission = Setup::of_mission(mission::built_in("airfield-defence"), 1);
    let mut changed = BTreeSet::new();
    for (setup, ticks) in
        [(flown(Mode::Campaign), 5000), (flown(Mode::KillEmAll), 1300), (mission, 900), (flown(Mode::War), 9000)]
    {
        let session = in_mid_flight(&setup, ticks);
        let (whole, mut found) = (Value::Array(stored(&session)), BTreeMap::new());
        // So the save has all the state that the hash covers, and what follows shows that the hash covers all of that.
        assert_eq!(resume(whole.as_array().unwrap()).unwrap().state_hash(), session.state_hash());
        leaves(&whole, String::new(), Vec::new(), &mut found);
        // The extras and a mission's line numbers are no part of the state, and a bot's memory overrules its duty.
        found.retain(|name, _| {
            !changed.contains(name)
                && !name.starts_with("/0/extras")
                && !name.contains("/duties/")
                && !name.ends_with("/line")
        });
        let before = session.state_hash();
        let has_changed = found.into_par_iter().filter_map(|(name, way)| {
            let mut nudged = whole.clone();
            nudge(&mut nudged, &way);
            let hash = resume(nudged.as_array().unwrap())?.state_hash();
            assert_ne!(hash, before, "{name}");
            Some(name)
        });
        changed.extend(has_changed.collect::<Vec<_>>());
    }
    let parts = [
        "chances/damage",
        "chances/guns",
        "crews",
        "controls",
        "commands",
        "roster",
        "accounts",
        "Mission/spent",
        "bullets",
        "/2/0",
        "players",
        "theatre",
        "mercenaries",
    ];
    for part in parts {
        assert!(changed.iter().any(|it| it.contains(part)), "{part}");
    }
    assert!(changed.len() > 300, "{}", changed.len());
}

#[test]
fn with_a_memory_of_another_version_the_bots_carry_on_from_wherever_they_are() {
    let setup = Setup { drones: 30, ..flown(Mode::Campaign) };
    for seconds in [20, 100, 330, 420] {
        let unbroken = in_mid_flight(&setup, 60 * seconds);
        let mut values = stored(&unbroken);
        values[1] = (Bot::MEMORY_VERSION + 1).into();
        let mut session = resume(&values).unwrap();
        assert_ne!(session.state_hash(), unbroken.state_hash());
        let before = session.battle().score(|_| true);
        let result = crate::lab::soak::soak(&mut session, f64::from(seconds + 300), |_| ());
        let accidents = |score: &Score| score.losses.crashed + score.losses.collision + score.losses.out_of_fuel;
        assert!(
            result.violations.is_empty() && accidents(&result.score) <= accidents(&before) + 2,
            "{seconds}: {result:?}"
        );
        assert!(result.score.takeoffs > before.takeoffs || result.score.landings > before.landings, "{seconds}");
    }
}

/// These files were written by the first release, and must never be written again.
#[test]
fn saves_of_format_1_resume_with_the_same_aircraft_places_money_damage_and_objectives() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    let with_data = Content::read(Files::over(&fixtures.join("data-1")).unwrap()).unwrap();
    let number = |it: &Value| it.as_f64().unwrap() as f32;
    let vector = |it: &Value| glam::vec3(number(&it[0]), number(&it[1]), number(&it[2]));
    let (mut damaged, mut paid, mut objectives) = (0, 0, 0);
    for name in ["campaign", "mission", "battle", "data"] {
        let (path, content) = (
            fixtures.join(format!("{name}-1.save")),
            if name == "data" { with_data.clone() } else { Content::built_in() },
        );
        let mut bytes = Vec::new();
        GzDecoder::new(&std::fs::read(&path).unwrap()["fachoda save 1\n".len()..]).read_to_end(&mut bytes).unwrap();
        let old = &values_in(&bytes)[1];
        let Resumed { mut session, extras, mismatch } =
            Opened::read(&*disk(), &path).unwrap().resume(&content).unwrap();
        assert!(mismatch.is_none() && Some(extras.career) == old["career"].as_u64(), "{name}");

        let (world, old_world) = (&session.battle().world, &old["battle"]["world"]);
        let lengths =
            [world.aircraft.len(), world.targets.len(), world.bullets.len(), world.bounties.len(), world.lots.len()];
        assert_eq!(
            lengths,
            ["aircraft", "targets", "bullets", "bounties", "lots"].map(|it| old_world[it].as_array().unwrap().len())
        );
        assert_eq!(Some(world.tick), old_world["tick"].as_u64());
        for (new, old) in world.aircraft.iter().zip(old_world["aircraft"].as_array().unwrap()) {
            assert!(new.frame.spec.stem.eq_ignore_ascii_case(old["kind"].as_str().unwrap()));
            assert_eq!((new.pose.position, new.velocity), (vector(&old["pose"]["position"]), vector(&old["velocity"])));
            let figures = [world.money_of(new) as f32, new.rounds as f32, new.bombs as f32, new.fuel_kg];
            assert_eq!(figures, ["money", "rounds", "bombs", "fuel_kg"].map(|it| number(&old[it])));
            let damage =
                [new.damage.airframe, new.damage.engine, new.damage.left_wing, new.damage.tail, new.damage.leak];
            assert_eq!(
                damage,
                ["airframe", "engine", "left_wing", "tail", "leak"].map(|it| number(&old["damage"][it]))
            );
            damaged += usize::from(new.damage.worst() > 0.0);
            paid += usize::from(world.money_of(new) != crate::sim::STARTING_MONEY);
        }
        for (new, old) in world.targets.iter().zip(old_world["targets"].as_array().unwrap()) {
            assert_eq!((new.position, new.harm), (vector(&old["position"]), number(&old["harm"])));
        }
        let view = session.view(Some(session.players()[0].pilot));
        let (player, log) = (view.player.as_ref().unwrap(), &old["player"]["log"]);
        assert_eq!(
            [player.aircraft.0, player.record.shots, player.record.hits].map(|it| it as f32),
            [&old["player"]["aircraft"], &log["shots"], &log["hits"]].map(number)
        );
        assert!(
            player.autopilot == Some(Autopilot::Sortie)
                && player.money == world.money_of(view.aircraft(player.aircraft))
        );
        assert_eq!(player.task.is_some(), view.is_campaign());
        assert_eq!(
            view.mission().map(|it| it.objectives_done as u64),
            old["battle"]["plan"]["Mission"]["objective"].as_u64()
        );
        objectives += view.mission().map_or(0, |it| it.objectives_done);

        let crashed = session.battle().score(|_| true).losses.crashed;
        (0..1800).for_each(|_| session.step());
        assert_eq!(session.battle().score(|_| true).losses.crashed, crashed, "{name}");
        assert_eq!(through_version_2(&session, &content), session.state_hash(), "{name}");
    }
    assert!(damaged > 0 && paid > 0 && objectives > 0, "{damaged} {paid} {objectives}");
    let refusal =
        Opened::read(&*disk(), &fixtures.join("data-1.save")).unwrap().resume(&Content::built_in()).err().unwrap();
    assert!(refusal.to_string().contains("needs the --data folder that has aircraft/dart.toml"), "{refusal}");
}

/// These files were written by 0.2.0, and must never be written again.
#[test]
fn saves_of_format_2_resume_with_their_mission_career_and_guests() {
    let resume = |name: &str| {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/fixtures/{name}-2.save"));
        let mut resumed = Opened::read(&*disk(), &path).unwrap().resume(&Content::built_in()).unwrap();
        let seconds = resumed.session.battle().seconds() as u32;
        (0..600).for_each(|_| resumed.session.step());
        (seconds, resumed)
    };
    let (seconds, Resumed { session, .. }) = resume("mission");
    assert_eq!((seconds, session.battle().script().unwrap().mission.name.as_str()), (22, "take-off"));

    let (seconds, Resumed { session, .. }) = resume("war");
    let mercenary = &session.battle().war().unwrap().mercenaries[0];
    assert_eq!((seconds, session.battle().roster[mercenary.pilot].name.as_str()), (154, "Zoé"));
    assert!(mercenary.contract().is_some());

    let (seconds, Resumed { extras, .. }) = resume("served");
    assert_eq!((seconds, extras.guests[0].name.as_str()), (12, "Zoé"));
    assert!(extras.guests[0].past.as_ref().unwrap().career.is_some());
}

fn through_version_2(session: &Session, content: &Arc<Content>) -> u64 {
    let mut bytes = Vec::new();
    game::write(session, &Extras::default(), &mut bytes).unwrap();
    game::read(2, &bytes, None, content).unwrap().session.state_hash()
}

#[test]
fn a_missions_large_counts_are_kept_and_its_missing_parts_are_refused() {
    let resumes = |change: fn(&mut mission::Mission)| {
        let mut session = in_mid_flight(&Setup::of_mission(mission::built_in("ace"), 1), 1);
        let battle = session.parts_mut().0;
        let mut changed = mission::Mission::clone(&battle.script().unwrap().mission);
        change(&mut changed);
        if let crate::battle::Plan::Mission(script) = &mut battle.plan {
            (script.counters, script.mission) = (changed.counters.clone(), Arc::new(changed));
        }
        resume(&stored(&session)).is_some()
    };
    assert!(resumes(|it| it.counters.push(1e12)));
    assert!(!resumes(|it| it.forces[0].later = true));
    assert!(!resumes(|it| it.places[0].anchor = mission::Anchor::Village(99)));
}

#[test]
fn a_war_that_is_saved_at_any_moment_flies_on_as_if_it_had_not_been() {
    let setup =
        Setup { hero: Some(crate::pilot::Skill::Ace), player: Some(Default::default()), ..Setup::new(Mode::War, 4) };
    let (mut unbroken, mut random) =
        (Session::new(Battle::new(&setup)), crate::math::random_stream(1, crate::math::Stream::Effects));
    for _ in 0..30 {
        let mut resumed = resume(&stored(&unbroken)).unwrap();
        for _ in 0..rand::RngExt::random_range(&mut random, 1..9000) {
            unbroken.step();
            resumed.step();
        }
        assert_eq!(resumed.state_hash(), unbroken.state_hash(), "at {} s", unbroken.battle().seconds());
    }
    assert!(unbroken.battle().war().unwrap().mercenaries[0].career.logbook.len() > 1);
}

#[test]
fn on_the_island_a_seed_keeps_the_airfields_villages_and_coast_of_the_first_release() {
    for name in ["campaign", "mission", "battle"] {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/fixtures/{name}-1.save"));
        let session = Opened::read(&*disk(), &path).unwrap().resume(&Content::built_in()).unwrap().session;
        let old = &session.battle().world;
        let new = Battle::new(&Setup::new(Mode::Campaign, old.country.seed)).world;
        let landmarks = |it: &crate::sim::World| {
            let airfields: Vec<_> = it.terrain.airfields().iter().map(|it| (it.centre, it.heading)).collect();
            let villages: Vec<_> = it.country.villages.iter().map(|it| (it.name.clone(), it.place)).collect();
            (airfields, villages, it.terrain.tiles.iter().map(|it| it.height).collect::<Vec<_>>())
        };
        assert!(landmarks(old) == landmarks(&new), "{name}");
    }
}

#[test]
fn a_save_keeps_its_country_and_its_weather() {
    for (&biome, &weather) in Biome::ALL.iter().zip(Weather::ALL.iter().rev()) {
        let setup = Setup { relief: Relief { biome, ..Relief::default() }, weather, ..flown(Mode::KillEmAll) };
        let mut session = in_mid_flight(&setup, 100);
        let mut resumed = resume(&stored(&session)).unwrap();
        (0..300).for_each(|_| [&mut session, &mut resumed].into_iter().for_each(Session::step));
        let view = resumed.view(None);
        assert_eq!((view.terrain().nature.biome, view.setting.rules.weather), (biome, weather));
        assert_eq!(resumed.state_hash(), session.state_hash());
    }
}
