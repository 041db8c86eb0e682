//! The example robots, in contests and battles.

#![cfg(unix)]

#[expect(dead_code, reason = "these tests read no pictures")]
mod common;

use serde_json::Value;

const STARTER: &str = "python3 examples/robots/starter.py";

fn json(words: &str, more: &[&str]) -> Value {
    let output = common::fachoda(words).args(more).args(["--json", "--robot-timeout=60"]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
#[ignore = "needs Python"]
fn the_duellist_beats_the_rookie_and_any_round_can_be_replayed() {
    let duel = json("duel --rounds 24 --list", &["exec:python3 'examples/robots/duellist.py'", "rookie"]);
    assert!(duel["wins"][0].as_u64() >= Some(16) && duel["forfeits"][0] == 0, "{}", duel["wins"]);
    let round = &duel["list"][5];
    let line = round["replay"].as_str().unwrap().replacen("fachoda", "\"$0\"", 1) + " --list --json";
    let again = std::process::Command::new("sh").args(["-c", &line, env!("CARGO_BIN_EXE_fachoda")]).output().unwrap();
    assert_eq!(&serde_json::from_slice::<Value>(&again.stdout).unwrap()["list"][0], round);
}

#[test]
#[ignore = "needs Python"]
fn the_starter_flies_a_squadron_and_a_mission_without_crashing() {
    let soak = json(
        "soak --killemall --drone 24 --skill rookie --seconds 120 --squadron 6 --robot-camp 3 --robot",
        &[STARTER],
    );
    let own = &soak["camps"]["Sierra-Freedom"];
    assert!(own["hits"].as_u64() > Some(0) && own["losses"]["crashed"] == 0, "{own}");
    assert_eq!(json("soak --mission gunnery --robot", &[STARTER])["mission"]["objectives_done"], 2);
}

#[test]
fn a_tournament_rates_its_entrants_and_counts_a_forfeit_as_a_loss() {
    let result = json("tournament --rounds 6 rookie exec:exit ACE", &[]);
    let column = |name| Value::from_iter(result["standings"].as_array().unwrap().iter().map(|it| it[name].clone()));
    assert_eq!(column("entrant"), serde_json::json!(["ace", "rookie", "exec:exit"]));
    assert_eq!((column("forfeits"), &column("losses")[2]), (serde_json::json!([0, 0, 12]), &12.into()));
    assert!(column("low")[0].as_f64() > column("high")[2].as_f64());
}

#[test]
fn a_forfeit_fails_a_soak_and_shows_the_robots_last_words() {
    let output = common::fachoda("soak --drone 1 --seconds 1 --robot-timeout 60 --robot")
        .arg("echo farewell | tr a A >&2")
        .output()
        .unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(1) && errors.contains("| fArewell"), "{errors}");
    assert!(errors.contains("--seconds 1 --robot 'echo") && errors.contains("--robot-timeout 60"), "{errors}");
}
