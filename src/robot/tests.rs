use std::sync::Arc;

use serde_json::{Value, json};

use super::*;
use crate::battle::duel::{Entrant, Round};
use crate::battle::{Battle, Mode, Setup};
use crate::lab::duel::{Verdict, fight, stage};
use crate::pilot::Skill;
use crate::session::{Session, Squadrons};
use crate::sim::{BareLand, Camp};
use crate::terrain::Terrain;

const PATIENT: RobotOptions = RobotOptions { timeout: Duration::from_secs(60), lockstep: true, echoes: false };
const GREETS: &str = r#"read -r line; echo '{"protocol":1}'"#;

/// A shell script that gives these commands at every decision, after doing `first`.
fn repeating(commands: Value, first: &str) -> String {
    let answer = format!(r#"printf '{{"tick":%s,"commands":%s}}\n' "${{tick#*:}}" '{commands}'"#);
    format!("{GREETS}; while IFS=, read -r tick rest; do {first} {answer}; done")
}

fn learning(script: String, task: &str) -> String {
    script.replace(r#""protocol":1"#, &format!(r#""protocol":1,"learner":{{"task":"{task}"}}"#))
}

/// Gives every line after the greeting that a robot is sent, while `run` flies it by these commands.
fn lines_told(asks_for_results: bool, commands: Value, run: impl FnOnce(&str)) -> Vec<Value> {
    let file = tempfile::NamedTempFile::new().unwrap();
    let script = repeating(commands, &format!(r#"printf '%s\n' "$tick,$rest" >>'{}';"#, file.path().display()));
    run(&script.replace(r#""protocol":1"#, &format!(r#""protocol":1,"results":{asks_for_results}"#)));
    std::fs::read_to_string(file).unwrap().lines().map(|it| serde_json::from_str(it).unwrap()).collect()
}

fn events_in<'a>(lines: &'a [Value], kind: &str) -> Vec<&'a Value> {
    lines.iter().flat_map(|it| it["events"].as_array().unwrap()).filter(|it| it["kind"] == kind).collect()
}

fn against_a_rookie(script: &str, options: RobotOptions) -> Verdict {
    let round = Round {
        entrants: [Entrant::Robot(script.into()), Entrant::BuiltIn(Skill::Rookie)],
        number: 0,
        format: Default::default(),
    };
    fight(
        &round,
        &mut stage(&Setup::of_round(round.clone(), 1), &round, &BareLand::of(Terrain::flat()), Arc::new(options))
            .unwrap(),
        false,
    )
}

fn alone(mode: Mode, script: &str, options: RobotOptions) -> Session {
    seated(Battle::new(&Setup { drones: 1, tanks: 0, ..Setup::new(mode, 3) }), script, options)
}

fn seated(battle: Battle, script: &str, options: RobotOptions) -> Session {
    let (robot, mut session) =
        (options.launch(script, &[AircraftId(0)], &battle.world, battle.setup().seed), Session::new(battle));
    session.add_controller(robot, vec![AircraftId(0)]);
    session
}

fn fly(session: &mut Session, seconds: u32) {
    (0..seconds * 60).for_each(|_| session.step());
    assert_eq!(session.forfeits().next(), None);
}

#[test]
fn each_kind_of_bad_robot_forfeits_with_its_reason() {
    let told = |command: Value| repeating(json!([command]), "");
    let cases = [
        ("no_such_program_here".to_owned(), "exit status: 127"),
        (format!("{GREETS}; read -r line; echo; cat"), "empty line"),
        (format!(r#"{GREETS}; read -r line; echo '{{"tick":{}NaN}}'"#, " ".repeat(200)), "near `NaN}`"),
        (told(json!({"id": 0, "fire": 1})), "commands[0].fire"),
        (told(json!({"id": 0, "action": [0, 0, 0, 0]})), "no `learner`"),
        (learning(told(json!({"id": 0, "action": [0, 0, 0]})), "Duel-v0"), "needs 4: steer_right"),
        (learning(told(json!({"id": 0, "action": [0, 0, 1e39, 0]})), "Duel-v0"), "speed is inf"),
        (
            learning(told(json!({"id": 0, "action": [0, 0, 0, 0], "land": true})), "Duel-v0"),
            "only one of land and action",
        ),
        (learning(told(json!({"id": 0})), "Duel-v7"), "learner.task: unknown variant `Duel-v7`"),
        (told(json!({"id": 0, "stick": {"pitch": 1e39}})), "stick has"),
        ("read -r line; echo '{\"protocol\":7}'".to_owned(), "protocol 7"),
        (format!("{GREETS}; read -r line; printf 'hello \\033[2J\\n'; sleep 600"), "wrote `hello  [2J`"),
        (format!("{GREETS}; cat /dev/zero"), "longer than"),
        (format!(r#"{GREETS}; yes '{{"tick":0,"commands":[]}}'"#), "one line for each"),
        (told(json!({"id": 1})), "not its own"),
        (told(json!({"id": 0, "fier": true})), "fier"),
        (told(json!({"id": 0, "land": true, "stick": {}})), "only one"),
        (told(json!({"id": 0, "aim": {"at": [1e39, 0, 0]}})), "1,000,000"),
    ];
    for (script, reason) in cases {
        let verdict = against_a_rookie(&script, PATIENT);
        let forfeit = verdict.forfeits[0].as_ref().unwrap_or_else(|| panic!("{script}"));
        assert!(verdict.winner == Some(1) && forfeit.to_string().contains(reason), "{script}: {forfeit}");
    }
}

#[test]
fn a_robot_that_hangs_or_stops_reading_runs_out_of_time() {
    let blind =
        r#"echo '{"protocol":1}'; for tick in $(seq 0 6 18000); do echo "{\"tick\":$tick,\"commands\":[]}"; done"#;
    for (script, reason) in [("cat >/dev/null", "not answered"), (&format!("{blind}; sleep 600"), "not read")] {
        let verdict = against_a_rookie(script, RobotOptions { timeout: Duration::from_secs(2), ..PATIENT });
        assert!(verdict.forfeits[0].as_ref().unwrap().reason.contains(reason), "{verdict:?}");
    }
}

#[test]
fn a_robot_whose_whole_group_is_stopped_forfeits_and_is_ended() {
    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("pipe");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let script = format!("exec 3>'{}'; sleep 600 & kill -STOP 0", pipe.display());
    // This ends only when the last process that holds the pipe has.
    let held = std::thread::spawn(move || std::fs::read(pipe).unwrap());
    let verdict = against_a_rookie(&script, RobotOptions { timeout: Duration::from_secs(2), ..PATIENT });
    assert!(verdict.forfeits[0].is_some() && held.join().unwrap().is_empty());
}

#[test]
fn only_the_end_of_its_errors_is_kept_and_no_child_is_left() {
    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("pipe");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let (child, moans) = ("sleep 600 >&3 2>&3 &", "seq 200000 >&2; echo sorry >&2");
    let script = format!("exec 3>'{}'; {child} exec timeout 600 sh -c '{child} {moans}'", pipe.display());
    // This ends only when the last process that holds the pipe has.
    let held = std::thread::spawn(move || std::fs::read(pipe).unwrap());
    let errors = against_a_rookie(&script, PATIENT).forfeits[0].take().unwrap().last_errors;
    assert!(errors.ends_with("200000\nsorry") && errors.len() <= 1500 && held.join().unwrap().is_empty());
}

#[test]
fn a_slow_robot_gets_the_same_result_in_lockstep() {
    let hashes = ["", "sleep 0.02;"].map(|first| {
        let turning =
            json!([{"id": 0, "stick": {"roll": 0.2, "pitch": 0.3, "throttle": 1}, "fire": true, "bomb": null}]);
        let mut session = alone(Mode::KillEmAll, &repeating(turning, first), PATIENT);
        fly(&mut session, 3);
        assert!(session.battle().aircraft()[0].controls.roll == 0.2 && session.battle().score(|_| true).shots > 0);
        session.state_hash()
    });
    assert_eq!(hashes[0], hashes[1]);
}

#[test]
fn out_of_lockstep_the_battle_goes_on_with_the_last_command() {
    let once =
        repeating(json!([{"id": 0, "stick": {"pitch": 0.1, "throttle": 1}}]), "[ $asked ] && sleep 600; asked=1;");
    let mut session = alone(Mode::KillEmAll, &once, RobotOptions { lockstep: false, ..PATIENT });
    while session.battle().aircraft()[0].controls.pitch != 0.1 {
        fly(&mut session, 1);
        std::thread::sleep(Duration::from_millis(50));
    }
    fly(&mut session, 5);
    assert_eq!(session.battle().aircraft()[0].controls.pitch, 0.1);
}

#[test]
fn goals_take_off_hold_a_course_keep_off_the_ground_and_land() {
    let course = json!([{"id": 0, "course": {"heading_deg": 200, "height": 900, "speed": 55}}]);
    let mut session = alone(Mode::Campaign, &repeating(course, ""), PATIENT);
    fly(&mut session, 260);
    let own = &session.battle().aircraft()[0];
    let errors = [own.pose.heading().to_degrees() + 160.0, own.pose.position.z - 900.0, own.airspeed() - 55.0];
    assert!(errors.iter().all(|it| it.abs() < 8.0), "{errors:?}");

    let mut session = alone(Mode::KillEmAll, &repeating(json!([{"id": 0, "aim": {"at": [0, 0, -3000]}}]), ""), PATIENT);
    fly(&mut session, 120);
    assert!(session.battle().aircraft()[0].is_alive());

    let mut session = alone(Mode::KillEmAll, &repeating(json!([{"id": 0, "land": true}]), ""), PATIENT);
    fly(&mut session, 480);
    assert_eq!(session.battle().score(|_| true).landings, 1);
}

#[test]
fn squadrons_come_from_the_players_enemies_and_blow_up_on_a_forfeit() {
    let setup = Setup { drones: 12, respawn: true, player: Some(Default::default()), ..Setup::new(Mode::KillEmAll, 1) };
    let mut session = Session::new(Battle::new(&setup));
    let squadrons = Squadrons { commands: vec!["exit".into(); 2], size: 3, camp: None, launcher: Arc::new(PATIENT) };
    let camps =
        |seats: &Vec<AircraftId>| seats.iter().map(|&it| session.battle().world.aircraft(it).camp).collect::<Vec<_>>();
    let camps: Vec<_> = squadrons.seats(session.battle()).unwrap().iter().map(camps).collect();
    assert_eq!(camps, [[Camp::LowWanana; 3], [Camp::SierraFreedom; 3]]);
    assert!(
        Squadrons { size: 4, ..squadrons.clone() }.seats(session.battle()).unwrap_err().to_string().contains("--drone")
    );
    squadrons.join(&mut session).unwrap();
    session.step();
    assert_eq!((session.battle().world.living().count(), session.forfeits().count()), (7, 2));
    (0..480).for_each(|_| session.step());
    assert_eq!(session.battle().world.living().count(), 13, "bots fly the replacements");
}

#[test]
fn the_manual_lists_every_field_and_targets_are_sent_only_when_they_change() {
    fn keys_in(value: &Value) -> Vec<&str> {
        match value {
            Value::Object(map) => map.iter().flat_map(|(key, value)| [vec![&**key], keys_in(value)].concat()).collect(),
            Value::Array(list) => list.iter().take(1).flat_map(keys_in).collect(),
            _ => Vec::new(),
        }
    }
    let (mut session, mut told, own) =
        (Session::new(Battle::new(&Setup::new(Mode::Campaign, 1))), Vec::new(), [AircraftId(0)]);
    fly(&mut session, 1);
    let mut observe = || protocol::observation(&session.battle().world, &own, &mut [], &mut told, &[]);
    let lines = [observe(), observe(), protocol::greeting(&session.battle().world, 1, &own)];
    let [first, second, greeting] = lines.map(|it| serde_json::from_slice::<Value>(&it).unwrap());
    assert_eq!(
        [&first, &second].map(|it| it["targets"].as_array().unwrap().len()),
        [session.battle().targets().len(), 0]
    );
    for key in [keys_in(&first), keys_in(&greeting)].concat() {
        assert!(include_str!("../../docs/robots.md").contains(&format!("`{key}`")), "{key}");
    }
    let height = session.battle().world.terrain.height(glam::vec2(256.0, -512.0)).round();
    assert_eq!(greeting["land"]["heights"][62][65], height as i64);
}

#[test]
fn a_robot_that_has_won_is_asked_nothing_more() {
    let round = Round {
        entrants: [Entrant::Robot(String::new()), Entrant::BuiltIn(Skill::Rookie)],
        number: 0,
        format: Default::default(),
    };
    let mut duel = Battle::of_round(&Setup::of_round(round.clone(), 1), &round, &BareLand::of(Terrain::flat()));
    let needs_an_enemy = repeating(json!([]), r#"case $rest in *'"contacts":[]'*) exit 1;; esac;"#);
    duel.world.aircraft[1].pose.position.z = 0.0;
    let mut session = seated(duel, &needs_an_enemy, PATIENT);
    fly(&mut session, 2);
    assert_eq!(session.battle().world.living().map(|it| it.id.0).collect::<Vec<_>>(), [0]);
}

#[test]
fn a_robot_sees_its_input_end_and_may_finish() {
    let folder = tempfile::tempdir().unwrap();
    let script = format!("exec 2>&-; {}; : >'{}/saved'", repeating(json!([]), ""), folder.path().display());
    fly(&mut alone(Mode::KillEmAll, &script, PATIENT), 1);
    assert!(folder.path().join("saved").exists());
}

#[test]
fn a_robot_is_told_its_damage_as_it_comes_and_only_if_it_asks_its_loss_and_the_outcome() {
    let [plain, asked] = [false, true].map(|asks| {
        lines_told(asks, json!([{"id": 0, "course": {"heading_deg": 0, "height": 900, "speed": 55}}]), |script| {
            assert_eq!(against_a_rookie(script, PATIENT).winner, Some(1))
        })
    });
    assert!(plain.iter().all(|it| it["own"][0]["id"] == 0 && it.get("outcome").is_none()));
    assert_eq!(plain, asked[..asked.len() - 1]);
    let first = plain.iter().position(|it| it["own"][0]["damage"]["worst"] != 0.0).unwrap();
    assert!(events_in(&plain[..first], "damage").is_empty() && plain[first]["events"][0]["aircraft"] == 1);
    let (last, losses) = (asked.last().unwrap(), events_in(&asked, "loss"));
    assert_eq!((&last["outcome"], &last["score"]["losses"]["shot_down"]), (&json!("lost"), &json!(1)));
    assert_eq!((losses.len(), &losses[0]["cause"], &losses[0]["aircraft"]), (1, &json!("shot_down"), &json!(1)));
    for key in last.as_object().unwrap().keys().chain(losses[0].as_object().unwrap().keys()) {
        assert!(include_str!("../../docs/robots.md").contains(&format!("`{key}`")), "{key}");
    }
}

#[test]
fn in_a_battle_the_last_loss_is_told_at_once_and_a_soak_counts_a_robot_only_until_it_forfeits() {
    let setup = Setup { drones: 8, tanks: 0, respawn: true, ..Setup::new(Mode::KillEmAll, 3) };
    let lines = lines_told(true, json!([{"id": 0, "stick": {"pitch": -0.5, "throttle": 1}, "fire": true}]), |script| {
        let mut session = seated(Battle::new(&setup), script, PATIENT);
        session
            .add_controller(PATIENT.launch("exit", &[AircraftId(1)], &session.battle().world, 1), vec![AircraftId(1)]);
        let result = crate::lab::soak::soak(&mut session, 90.0, |_| ());
        let [diver, quitter] = &result.robots[..] else { panic!() };
        assert!(diver.tally.score == session.battle().scores[0] && diver.tally.score.shots > 0 && !diver.forfeited);
        assert!(quitter.forfeited && quitter.tally.score.aircraft == 1 && session.battle().scores[1].aircraft > 1);
    });
    let (last, loss) = (lines.last().unwrap(), events_in(&lines, "loss")[0]);
    let line = lines.iter().find(|it| it["events"].as_array().unwrap().contains(loss)).unwrap();
    assert!(line["own"] == json!([]) && line["tick"].as_u64().unwrap() < loss["tick"].as_u64().unwrap() + 6);
    assert!(last["outcome"] == "undecided" && last["score"]["shots"].as_u64() > Some(0));
}
