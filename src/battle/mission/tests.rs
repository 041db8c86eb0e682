use std::sync::Arc;

use rayon::prelude::*;

use super::*;
use crate::assets::Content;
use crate::battle::setup::Terms;
use crate::battle::{Battle, Setup};
use crate::lab::soak::soak;
use crate::pilot::Autopilot;
use crate::session::Session;
use crate::sim::Situation;

/// This takes eight lines, which the tests' line numbers count on.
const START: &str = r#"title = "Trial"
briefing = "Fly."
[places]
start = { at = [0, 0], height = 1500, radius = 300 }
north = { at = [0, 1200], radius = 400 }
[player]
type = "corsair"
at = "start"
"#;

fn trial(rest: &str) -> Result<Mission, Vec<String>> {
    let faults =
        |faults: Vec<crate::assets::document::Fault>| faults.iter().map(|it| it.in_file("t".as_ref())).collect();
    reader::read(&Content::built_in(), "t", &format!("{START}{rest}")).map_err(faults)
}

fn flown(rest: &str, seconds: f64) -> Battle {
    let mut battle = Battle::new(&Setup::of_mission(Arc::new(trial(rest).unwrap()), 1));
    while battle.seconds() < seconds && !battle.is_over() {
        battle.step();
    }
    battle
}

fn ending(battle: &Battle) -> Option<&Ending> {
    battle.script().unwrap().ending.as_ref()
}

#[test]
fn every_mission_is_won_by_a_pilot_with_the_ordinary_controls() {
    assert!(all_built_in().iter().filter(|it| it.school).count() == 5 && all_built_in().len() == 24);
    all_built_in().par_iter().for_each(|mission| {
        let wins = |seed| {
            let battle = Battle::new(&Setup { skill: Skill::Ace, ..Setup::of_mission(mission.clone(), seed) });
            let result = soak(&mut Session::new(battle), 1200.0, |_| ());
            assert_eq!(result.violations, [], "{}", mission.name);
            result.mission.unwrap().won == Some(true)
        };
        assert!((1..=8).any(wins), "{}", mission.name);
        assert!(
            mission.objectives.iter().any(|it| it.aim.is_some() || it.figure.is_some()),
            "{} points nowhere",
            mission.name
        );
        assert!(
            mission.medals.len() == 3 && mission.medals.iter().all(|it| it.text.french.is_some()),
            "{}",
            mission.name
        );
    });
}

#[test]
fn no_mission_is_won_by_doing_nothing() {
    let idlers = [(1, None), (2, None), (3, Some(Autopilot::Hold)), (4, Some(Autopilot::Hold))];
    all_built_in().par_iter().for_each(|mission| {
        for (seed, autopilot) in idlers {
            let mut session = Session::new(Battle::new(&Setup::of_mission(mission.clone(), seed)));
            let pilot = session.join(Script::PLAYER, "", Terms { easy: true, ..Terms::default() }).unwrap();
            // Asking the autopilot to take off is doing something.
            let autopilot = autopilot.filter(|_| !session.battle().aircraft()[0].on_ground);
            session.act(pilot, crate::session::Action::SetAutopilot(autopilot));
            while !session.battle().is_over() && session.battle().seconds() < 900.0 {
                session.step();
            }
            assert!(!matches!(ending(session.battle()), Some(Ending::Won(_))), "{}, seed {seed}", mission.name);
        }
    });
}

#[test]
fn triggers_count_emit_spawn_order_and_win() {
    let battle = flown(
        r#"[bases.column]
        type = "tank"
        count = 3
        later = true
        [forces.Left]
        base = "column"
        count = 2
        at = "north"
        [counters]
        beats = 0
        [[triggers]]
        on = { every = 1 }
        do = [{ add = "beats", by = 2 }, { emit = "beat" }]
        [[triggers]]
        on = { event = "beat" }
        if = "beats >= 6"
        do = [{ spawn = "left" }, { order = "left", to = "travel", route = ["start"] }]
        [[triggers]]
        on = { entered = "north" }
        if = "left.alive == 2 and time > 3"
        do = [{ win = "Done." }]"#,
        60.0,
    );
    assert_eq!(ending(&battle), Some(&Ending::Won(Some(Text { english: "Done.".into(), french: None }))));
    let tanks: Vec<_> = battle.world.vehicles().collect();
    assert!(tanks.len() == 2 && tanks.iter().all(|it| it.velocity.length() > 0.0));
    assert_eq!(battle.script().unwrap().counters, [2.0 * battle.seconds().floor() as f32]);
}

#[test]
fn runaway_triggers_and_spawns_stop_at_their_limits_and_name_the_line() {
    let trigger = |on, action| format!("[[triggers]]\non = {{ {on} }}\nrepeat = true\ndo = [{{ {action} }}]\n");
    let never = trigger("time = 9999", "win = ''");
    let echo = trigger("event = 'a'", "emit = 'a' }, { emit = 'a'") + &trigger("time = 1", "emit = 'a'") + &never;
    let horde = trigger("every = 0.1", "spawn = 'h'") + &never + "[forces.h]\ntype = 'tank'\ncount = 200\nat = 'north'";
    for (text, limit) in [(echo, "line 9: more than 1000 actions"), (horde, "line 9: more than 2000 units")] {
        let battle = flown(&text, 5.0);
        assert!(matches!(ending(&battle), Some(Ending::Broken(it)) if it.contains(limit)), "{:?}", ending(&battle));
    }
}

#[test]
fn each_mistake_is_named_with_its_line() {
    let force = |rest| format!("[forces.a]\nat = 'north'\n{rest}");
    let objective = |rest| format!("[[objectives]]\ntext = 'Go.'\n{rest}");
    let cases = [
        (force("type = 'corsiar'"), 11, "corsair"),
        (force("count = 201\ntype = 'tank'"), 11, "200"),
        (force("type = 'tank'\narmour = nan"), 12, "armour"),
        (force("type = 'tank'\ncuont = 2"), 12, "count"),
        (force("type = 'tank'\norders = 'land'"), 12, "cannot land"),
        (force("type = 'tank'\nbase = 'a'"), 9, "circle"),
        (force("type = tank"), 11, ""),
        (force("type\u{a0}= 'tank'"), 11, "no-break"),
        (force("type = 'tank'\ncount = '2'"), 12, "without quotes"),
        ("```".into(), 9, "take out"),
        (force("type = 'tank'\narmour = 2"), 12, "only for aircraft"),
        (force("type = 'buildings'\ncount = 2"), 12, "count"),
        (force("type = 'corsair'\nroute = ['north']"), 12, "travel"),
        (force("type = 'tank'\nlater = true\n") + &objective("destroy = 'a'"), 9, "no trigger spawns"),
        (force("type = 'tank'\n[[triggers]]\non = { landed = 'a' }\ndo = [{ win = '' }]"), 13, "only aircraft"),
        (force("type = 'buildings'\n[[triggers]]\nif = 'time > 1'\ndo = [{ spawn = 'a' }]"), 14, "from the start"),
        ("[bases.b]\ncmap = 2".into(), 9, "no force"),
        ("[counters]\nTime = 2".into(), 10, "already"),
        (objective("destroy = 'player'"), 11, "player"),
        (objective("reach = 'nroth'"), 11, "north"),
        (objective("until = 'player.hieght > 3'"), 11, "player.height"),
        (objective("until = 'time >'"), 11, ""),
        (objective(""), 9, "nothing ends"),
        ("[[objectives]]\nland = true\ntext = 'Press {shot}.'".into(), 11, "shoot"),
        ("[[objectives]]\nland = true\ntext = 'Press {fire}.'".into(), 11, "shoot"),
        ("[[triggers]]\ndo = [{ win = '' }]\non = { event = 'never' }".into(), 11, "never"),
    ];
    for (text, line, word) in cases {
        let faults = trial(&text).unwrap_err();
        assert!(
            faults.iter().any(|it| it.contains(&format!("line {line}:")) && it.contains(word)),
            "{text}: {faults:?}"
        );
    }
    assert_eq!(
        trial(&(force("type = 'x'\ncamp = 5\n") + &objective("reach = 'y'"))).unwrap_err().len(),
        3,
        "all at once"
    );
}

#[test]
fn a_file_reads_alike_however_it_was_saved() {
    let (folder, text) =
        (tempfile::tempdir().unwrap(), format!("{START}[[objectives]]\ntext = 'Décollez.'\nland = true"));
    let read = |bytes: Vec<u8>| {
        std::fs::write(folder.path().join("a.toml"), bytes).unwrap();
        let path = folder.path().join("a.toml");
        read_text(&Content::built_in(), &path, &crate::assets::text_file::read_text(&path).unwrap()).unwrap()
    };
    let marked = format!(
        "\u{feff}{}",
        text.replace('\n', "\r\n").replace("corsair", " Corsair").replace("[player]", "[Player]")
    );
    assert_eq!(read(marked.encode_utf16().flat_map(u16::to_le_bytes).collect()), read(text.clone().into()));
    assert_eq!(read(marked.into()), read(text.into()));
}

#[test]
fn the_example_in_the_manual_can_be_won() {
    let example =
        include_str!("../../../docs/missions.md").split("```toml").nth(1).unwrap().split("```").next().unwrap();
    let mission = Arc::new(reader::read(&Content::built_in(), "example", example).unwrap());
    let wins = |seed| {
        soak(&mut Session::new(Battle::new(&Setup::of_mission(mission.clone(), seed))), 900.0, |_| ())
            .mission
            .unwrap()
            .won
    };
    assert!(
        Script::faults_on_the_ground(&Content::built_in(), &mission).is_empty()
            && (1..=8).any(|seed| wins(seed) == Some(true))
    );
}

#[test]
fn a_wingman_may_share_the_players_place_and_gets_bombs_for_a_later_order() {
    let battle = flown(
        "[forces]
        mate = { type = 'corsair', camp = 1, at = 'start', orders = 'hold' }
        mill = { type = 'windmill', at = 'north' }
        [[triggers]]
        on = { time = 99 }
        do = [{ order = 'mate', to = 'bomb', target = 'mill' }, { win = '' }]",
        5.0,
    );
    assert_eq!((ending(&battle), battle.world.living().count(), battle.aircraft()[1].bombs), (None, 2, 2));
}

#[test]
fn the_escort_is_won_when_its_second_wave_falls_first() {
    let mut battle = Battle::new(&Setup::of_mission(built_in("escort"), 1));
    while !battle.is_over() && battle.seconds() < 600.0 {
        let all_there = battle.aircraft().len() == 6;
        let first_are_next = all_there && battle.aircraft()[4..].iter().all(|it| !it.is_alive());
        for (index, it) in battle.world.aircraft.iter_mut().enumerate().filter(|it| it.1.is_alive()) {
            (it.rounds, it.armour) = (0, 1e6);
            if index >= 4 || index >= 2 && first_are_next {
                it.pose.position.z = -1.0;
            }
        }
        battle.step();
    }
    assert_eq!(ending(&battle), Some(&Ending::Won(None)));
}

#[test]
fn medals_are_judged_at_the_win_and_a_loss_earns_none() {
    let medals = ["time < 5", "time > 5", "player.shots == 0"]
        .map(|it| format!("[[medals]]\ntext = 'M'\nif = '{it}'\n"))
        .concat();
    let ends = |how| {
        format!(
            "{medals}[[triggers]]\non = {{ time = 2 }}\ndo = [{{ {how} = '' }}]\n[[objectives]]\ntext = 'Go.'\nland = true"
        )
    };
    assert_eq!(["win", "lose"].map(|it| flown(&ends(it), 9.0).script().unwrap().medals), [0b101, 0]);
}

#[test]
fn a_trigger_can_drain_a_tank_and_turn_a_friend() {
    let battle = flown(
        "[forces]
        mate = { type = 'corsair', camp = 1, at = 'north', orders = 'hold', name = 'Judas' }
        [[triggers]]
        on = { time = 1 }
        do = [{ drain = 'player' }, { turn = 'mate', to = 3 }]
        [[objectives]]
        text = 'Go.'
        destroy = 'mate'",
        2.0,
    );
    let [own, mate] = battle.aircraft() else { panic!() };
    assert!(own.fuel_kg == 0.0 && mate.camp == crate::sim::Camp::ALL[2] && battle.roster[mate.pilot].name == "Judas");
}
