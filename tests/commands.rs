//! The commands, as a script would use them.

mod common;

use std::fs;
use std::process::{Command, Stdio};

use common::{fachoda, read_png};
use serde_json::Value;

/// The exit code, standard output and standard error.
fn outcome(command: &mut Command) -> (i32, String, String) {
    let output = command.output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

fn printed(words: &str) -> String {
    let (code, out, errors) = outcome(&mut fachoda(words));
    assert_eq!(code, 0, "{words}: {errors}");
    out
}

fn json(words: &str) -> Vec<Value> {
    printed(words).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[track_caller]
fn assert_has(value: &Value, pointers: &str) {
    for pointer in pointers.split_whitespace() {
        assert!(
            value.pointer(&format!("/{pointer}")).is_some_and(Value::is_number),
            "no number at {pointer} in {value}"
        );
    }
}

#[test]
fn soak_prints_each_seed_in_order_and_the_same_for_any_jobs() {
    let results = json("soak --killemall --drone 20 --seconds 30 --seeds 3..7 --jobs 4 --json");
    assert_eq!(results, json("soak --killemall --drone 20 --seconds 30 --seeds 3..7 --jobs 1 --json"));
    assert_eq!(results.iter().map(|it| it["seed"].as_u64().unwrap()).collect::<Vec<_>>(), [3, 4, 5, 6, 7]);
    assert_eq!(results[2], json("soak --killemall --drone 20 --seconds 30 --seed 5 --json")[0]);
    assert_ne!(results[0]["state_hash"], results[1]["state_hash"]);
    assert_has(
        &results[0],
        "sim_seconds aircraft_seconds aircraft alive takeoffs landings shots hits bombs_dropped bombs_on_target",
    );
    assert_has(&results[0]["losses"], "shot_down ground_fire collision crashed out_of_fuel");
    assert_eq!((&results[0]["violations"], &results[0]["sim_seconds"]), (&Value::Array(vec![]), &Value::from(30.0)));
}

#[test]
fn flags_are_read_in_any_case_with_any_dashes_in_any_order() {
    let plain = printed("soak --killemall --drone 9 --skill ace --seconds 2 --json");
    for words in [
        "SOAK -killemAll drone 9 -SKILL Ace seconds=2 Json",
        "KILLEMALL --Drone=9 soak skill ace -seconds 2 -json nosound",
    ] {
        assert_eq!(printed(words), plain);
    }
}

#[test]
fn bad_arguments_get_one_line_that_names_them_and_exit_2() {
    let cases = [
        ("--drone 10001", "--drone"),
        ("drone -5", "--drone"),
        ("soak --drone", "--drone"),
        ("--killemal", "--killemall"),
        ("--plane 7", "--plane"),
        ("camp 0", "--camp"),
        ("shot x 8193 -o a.png", "--x"),
        ("shot --view sideways -o a.png", "cockpit"),
        ("shot", "--output"),
        ("soak --seconds NaN", "--seconds"),
        ("soak --seeds 9..2", "--seeds"),
        ("soak --seeds 0..18446744073709551615", "limit"),
        ("soak --jobs 0", "--jobs"),
        ("soak --killemall --campaign", "--campaign"),
        ("duel ace", "<B>"),
        ("--spectate --drone 0", "nobody"),
        ("sook", "sook"),
        ("duel ace exec:", "exec:python3"),
        ("tournament ace", "ENTRANT"),
        ("soak --squadron 2", "--robot"),
        ("duel ace ace --watch", "--round"),
        ("soak --tank 10001", "--tank"),
        ("soak --hilliness 11", "--hilliness"),
        ("soak --easy", "--easy"),
        ("soak mortal", "--mortal"),
        ("soak --plane 2", "--plane"),
        ("soak --french", "--french"),
        ("bench --replay a.rec --drone 9", "--drone"),
        ("bench --replay a.rec --plane 2", "--plane"),
        ("bench --mortal", "--mortal"),
        ("soak --robot-timeout 9", "--robot"),
        ("shot --view map --night -o a.png", "--night"),
        ("shot --replay a.rec --seed 2 -o a.png", "--seed"),
        ("shot --follow 1 --plane 2 -o a.png", "--plane"),
        ("shot --view MAP --left 9 -o a.png", "--left"),
        ("duel ace ace --x 99", "--x"),
        ("duel ace ace --night", "--night"),
        ("duel ace ace --round 1 --watch --json", "--json"),
        ("--spectate --plane 2", "--plane"),
        ("--mission ace --skill ace", "--skill"),
        ("replay a.rec --threads 0", "1..=256"),
    ];
    for (words, named) in cases {
        let (code, out, errors) = outcome(&mut fachoda(words));
        assert!(
            code == 2 && out.is_empty() && errors.lines().count() == 1 && errors.contains(named),
            "{words}: {code}, {errors}"
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_points_to_soak_and_shot() {
    let (code, _, errors) = outcome(&mut fachoda("--killemall"));
    assert!(code == 1 && errors.lines().count() == 1 && errors.contains("soak") && errors.contains("shot"), "{errors}");
}

#[test]
fn a_closed_pipe_is_no_error() {
    for words in ["soak --drone 2 --seconds 1 --seeds 1..100000 --json", "envelope", "--help"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let (code, _, errors) = outcome(fachoda(words).stdout(Stdio::from(writer)));
        assert_eq!((code, &*errors), (0, ""), "{words}");
    }
}

#[test]
fn bench_envelope_and_duel_print_their_json() {
    let bench = &json("bench --frames 3 --drone 4 --x 64 --threads 3 --json")[0];
    assert_has(bench, "frame_ms/p50 frame_ms/p99 fill_ms");
    assert_eq!(["width", "height", "threads", "frames"].map(|it| bench[it].as_u64().unwrap()), [64, 36, 3, 3]);
    let envelopes = json("envelope --json");
    assert_eq!((envelopes.len(), &envelopes[5]["name"]), (6, &Value::from("Snophill")));
    assert_has(&envelopes[0], "stall_mps top_speed_mps climb_mps turn_deg_s roll_deg_s takeoff_m");
    let duel = &json("duel rookie ACE rounds 4 json")[0];
    assert_eq!(
        duel,
        &serde_json::json!({"entrants": ["rookie", "ace"], "rounds": 4, "wins": [0, 4], "draws": 0, "forfeits": [0, 0]})
    );
}

#[test]
fn shot_and_plot_write_pictures_or_say_why_not() {
    let folder = tempfile::tempdir().unwrap();
    let run = |words: &str| outcome(fachoda(words).current_dir(&folder));
    for view in ["cockpit", "chase", "orbit", "overhead", "map"] {
        assert_eq!(run(&format!("shot --drone 0 --at 1 --view {view} x 90 y 70 -o drone")).0, 0);
        let (width, height, bytes) = read_png(&folder.path().join("drone"));
        assert!((width, height) == (90, 70) && bytes.iter().any(|&it| it != bytes[0]));
    }
    let (code, _, errors) = run("shot --killemall --drone 8 --seed 2 --follow 8 -o a.png");
    assert!(code == 1 && errors.contains("from 0 to 7"), "--follow adds no aircraft: {errors}");
    assert_eq!(run("soak --killemall --seconds 5 --seeds 1..2 --plot tracks.png").0, 0);
    assert_eq!(read_png(&folder.path().join("tracks-2.png")).0, 1600);
    for words in ["shot --at 9999999 -o missing/a.png", "soak --seconds 9999999 --respawn --plot missing/a.png"] {
        let (code, _, errors) = run(words);
        assert!(code == 1 && errors.contains("missing/a.png"), "{errors}");
    }
}

#[test]
fn report_merges_files_however_they_were_saved() {
    let folder = tempfile::tempdir().unwrap();
    let soak = "soak --killemall --drone 12 --seconds 40 --seeds";
    let (first, second) = (printed(&format!("{soak} 1..2 --json")), printed(&format!("{soak} 3..3 --json")));
    let utf16: Vec<u8> = format!("\u{feff}{second}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::write(folder.path().join("json"), format!("\u{feff}{}\r\n", first.replace('\n', "\r\n"))).unwrap();
    fs::write(folder.path().join("b"), utf16).unwrap();
    let (code, merged, errors) = outcome(fachoda("report json b b").current_dir(&folder));
    assert!(
        code == 0 && merged.starts_with("3 runs") && printed(&format!("{soak} 1..3")).ends_with(&merged),
        "{merged}"
    );
    assert!(errors.contains("same seed and hash"));

    fs::write(folder.path().join("cut"), format!("{first}{}", &second[..50])).unwrap();
    let (code, _, errors) = outcome(fachoda("report cut").current_dir(&folder));
    assert!(code == 1 && errors.contains("cut, line 3"), "{errors}");
    let violation = r#""violations":[{"kind":"stuck","at_seconds":1.0,"aircraft":2,"detail":""}]"#;
    fs::write(folder.path().join("bad"), second.replace(r#""violations":[]"#, violation)).unwrap();
    let (code, out, _) = outcome(fachoda("report bad").current_dir(&folder));
    assert!(code == 1 && out.contains("with seeds 3"), "{out}");
}

#[test]
fn compare_pairs_soaks_by_seed_and_says_when_they_do_not_match() {
    let folder = tempfile::tempdir().unwrap();
    let soak = |more: &str| printed(&format!("soak --killemall --tank 0 --drone 12 --seconds 60 --json {more}"));
    let (before, after) = (soak("--skill rookie --seeds 1..6"), soak("--skill ace --seeds 2..9"));
    let backwards: String = before.lines().rev().map(|it| format!("{it}\r\n")).collect();
    let (mixed, cut, apart) = (format!("{before}{after}"), &before[..before.len() - 9], soak("--seed 20"));
    for (name, text) in
        [("a", &*before), ("b", &after), ("back", &backwards), ("mixed", &mixed), ("cut", cut), ("apart", &apart)]
    {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let run = |words: &str| outcome(fachoda(words).current_dir(&folder));
    let (code, out, errors) = run("compare a b --json");
    assert!(code == 0 && errors.contains("only a has 1, and only b has 7..9"), "{errors}");
    let result: Value = serde_json::from_str(&out).unwrap();
    let kills = result["metrics"].as_array().unwrap().iter().find(|it| it["name"] == "kills").unwrap();
    let mean = |soak: &str| {
        let lines = soak.lines().map(|it| serde_json::from_str::<Value>(it).unwrap());
        lines
            .filter(|it| (2..=6).contains(&it["seed"].as_u64().unwrap()))
            .map(|it| it["kills"].as_f64().unwrap())
            .sum::<f64>()
            / 5.0
    };
    let [a, b, low, difference, high] = ["a", "b", "low", "difference", "high"].map(|it| kills[it].as_f64().unwrap());
    assert!(result["pairs"] == 5 && (a, b) == (mean(&before), mean(&after)), "{kills}");
    assert!((difference - (b - a)).abs() < 1e-9 && low < difference && difference < high, "{kills}");
    let (code, out, errors) = run("compare a back");
    assert!(code == 0 && errors.is_empty() && out.contains("6 pairs") && !out.contains(" *\n"), "{out}{errors}");
    for (files, reason) in [
        ("a apart", "none can be paired"),
        ("mixed b", "more than one soak"),
        ("cut b", "cut, line 6"),
        ("a none", "none"),
    ] {
        let (code, _, errors) = run(&format!("compare {files}"));
        assert!(code == 1 && errors.contains(reason), "{errors}");
    }
}

#[test]
fn report_keeps_unlike_runs_apart_and_names_gaps_and_cut_lines() {
    let folder = tempfile::tempdir().unwrap();
    let soak = |more: &str| printed(&format!("soak --killemall --tank 0 --seconds 1 --json {more}"));
    let small: Vec<String> = soak("--drone 4 --seeds 1..12").lines().map(|it| format!("{it}\n")).collect();
    // A worker was killed in the middle of seed 5, and the next one wrote on.
    let sweep = [&small[..4].concat(), &small[4][..70], &small[8], &small[10], &soak("--drone 6 --seeds 1..2")];
    fs::write(folder.path().join("a"), sweep.concat()).unwrap();
    let run = |words: &str| outcome(fachoda(words).current_dir(&folder));
    let (code, out, errors) = run("report a");
    assert!(code == 1 && errors.contains("a, line 5: it is cut short"), "{errors}");
    let lines: Vec<&str> =
        out.lines().filter(|it| ["runs", "--drone", "Missing"].iter().any(|word| it.contains(word))).collect();
    assert!(lines.len() == 5 && lines[0].contains("--drone 4") && lines[3].contains("--drone 6"), "{out}");
    assert!(lines[1].starts_with("6 runs") && lines[2] == "Missing seeds: 5..8, 10" && lines[4].starts_with("2 runs"));

    fs::write(folder.path().join("a"), sweep[..4].concat()).unwrap();
    let (code, out, _) = run("report a --seeds 0..12 --json");
    let summary: Value = serde_json::from_str(&out).unwrap();
    assert_eq!((code, &summary["missing_seeds"]), (1, &serde_json::json!(["0", "5..8", "10", "12"])));
    assert_eq!((&summary["runs"], &summary["aircraft"]), (&6.into(), &24.into()));
    fs::write(folder.path().join("again"), small.concat()).unwrap();
    assert_eq!(run("report a again --seeds 1..12").0, 0);
    fs::write(folder.path().join("zeros"), format!("{}{}\n{}", small[0], "\0".repeat(1_100_000), small[1])).unwrap();
    assert!(run("report zeros").1.starts_with("2 runs"));
}

#[test]
fn a_soaks_flags_tell_users_files_apart_by_what_is_in_them() {
    let flags_with = |rounds: u32, title: &str| {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir_all(folder.path().join("mine/aircraft")).unwrap();
        fs::write(folder.path().join("mine/aircraft/corsair.toml"), format!("[guns]\nrounds = {rounds}")).unwrap();
        let mission = include_str!("../data/missions/gunnery.toml").replace("School 3", title);
        fs::write(folder.path().join("m.toml"), mission).unwrap();
        let (data, mission) = (folder.path().join("mine"), folder.path().join("m.toml"));
        let out = outcome(fachoda("soak --seconds 0 --json --data").arg(data).arg("--mission").arg(mission)).1;
        serde_json::from_str::<Value>(&out).unwrap()["flags"].as_str().unwrap().to_owned()
    };
    let usual = flags_with(99, "A");
    assert!(usual == flags_with(99, "A") && usual != flags_with(98, "A") && usual != flags_with(99, "B"), "{usual}");
}

#[test]
fn a_duel_is_recorded_at_the_time_of_day_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    let [day, night] = ["", "--time night"].map(|time| {
        for words in
            [&format!("duel ace rookie --round 1 --record a.rec {time}"), "shot --replay a.rec --x 32 -o a.png"]
        {
            assert_eq!(outcome(fachoda(words).current_dir(&folder)).0, 0);
        }
        read_png(&folder.path().join("a.png")).2.into_iter().map(u32::from).sum::<u32>()
    });
    assert!(3 * night < 2 * day, "{night} and {day}");
}

#[test]
fn check_names_the_file_and_line_and_soak_flies_a_mission() {
    let folder = tempfile::tempdir().unwrap();
    let run = |words: &str| outcome(fachoda(words).current_dir(&folder));
    let good = include_str!("../data/missions/gunnery.toml");
    fs::write(folder.path().join("Own.toml"), good).unwrap();
    fs::write(folder.path().join("bad.toml"), format!("# mine\nnmber = 3\n{good}")).unwrap();
    assert_eq!([run("check").0, run("check Own.toml").0], [0, 0]);
    for words in ["check bad.toml", "check .", "soak --mission bad.toml"] {
        let (code, out, errors) = run(words);
        assert!(code != 0 && (out + &errors).contains("bad.toml, line 2"), "{words}: {errors}");
    }
    let result: Value = serde_json::from_str(&run("soak --mission Own.toml --json").1).unwrap();
    assert_eq!(
        (&result["mission"]["won"], &result["state_hash"]),
        (&true.into(), &json("soak --mission gunnery --json")[0]["state_hash"])
    );
}

#[test]
fn check_names_the_letters_that_cannot_be_shown() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("missions")).unwrap();
    let text = include_str!("../data/missions/gunnery.toml").replace("School 3", "漢 [B4] שלום مرحبا");
    fs::write(folder.path().join("missions/m.toml"), format!("# 字\n{text}")).unwrap();
    for words in ["check missions/m.toml", "check ."] {
        let (code, out, _) = outcome(fachoda(words).current_dir(&folder));
        assert!(
            code == 0 && out.contains("m.toml, line 4: warning: these letters cannot be shown: 漢 U+6F22\n"),
            "{out}"
        );
    }
}

#[test]
fn a_war_is_soaked_with_a_hero_and_says_who_holds_the_airfields() {
    let [result] = &json("soak --war --hero legend --camp 2 --seconds 90 --json")[..] else { panic!() };
    assert_has(result, "war/captures war/airfields/Almouchy");
    assert!(result["flags"].as_str().unwrap().contains("--hero legend"), "{result}");
    for words in ["soak --war --camp 2", "soak --war --campaign", "soak --war --difficulty nightmare"] {
        let (code, _, errors) = outcome(&mut fachoda(words));
        assert!(code == 2 && errors.contains("--"), "{words}: {errors}");
    }
}

#[test]
fn a_generated_mission_passes_the_check_and_is_the_same_for_the_same_seed() {
    let (folder, text) = (tempfile::tempdir().unwrap(), printed("generate --seed 9 -o -"));
    assert!(text == printed("generate --seed 9 -o -") && text != printed("generate --seed 10 -o -"));
    fs::write(folder.path().join("new.toml"), text).unwrap();
    assert_eq!(outcome(fachoda("check new.toml").current_dir(&folder)).0, 0);
}
