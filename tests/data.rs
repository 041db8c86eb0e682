//! Data folders, recordings and the files that go with the program, through its command line.

#[expect(dead_code, reason = "no picture is read here")]
mod common;

use std::fs;
use std::path::Path;

use common::fachoda;
use serde_json::Value;

fn run(folder: &Path, words: &str) -> (Option<i32>, String) {
    let output = fachoda(words).current_dir(folder).env("HOME", folder).env_remove("XDG_DATA_HOME").output().unwrap();
    (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[track_caller]
fn succeed(folder: &Path, words: &str) -> String {
    let (code, text) = run(folder, words);
    assert_eq!(code, Some(0), "{words}: {text}");
    text
}

fn write(folder: &Path, name: &str, bytes: impl AsRef<[u8]>) {
    fs::create_dir_all(folder.join(name).parent().unwrap()).and_then(|()| fs::write(folder.join(name), bytes)).unwrap();
}

#[test]
fn unpacked_content_flies_the_same_battle_and_is_never_written_over() {
    let (home, soak) = (tempfile::tempdir().unwrap(), "soak --killemall --seconds 20 --json");
    write(home.path(), "mine/paints.toml", "# mine");
    assert!(succeed(home.path(), "unpack mine").contains("left alone: 1"));
    assert_eq!(fs::read(home.path().join("mine/paints.toml")).unwrap(), b"# mine");
    assert_eq!(succeed(home.path(), &format!("{soak} --data mine")), succeed(home.path(), soak));
    write(home.path(), "mine/sounds/moo.wav", "moo");
    for words in ["check mine", "check mine/aircraft/base.toml", "--data mine soak"] {
        let (code, text) = run(home.path(), words);
        assert!(code == Some(1) && text.contains("moo.wav"), "{words}: {text}");
    }
}

#[test]
fn bots_fly_and_land_the_manuals_seventh_aircraft_and_others_from_their_real_figures() {
    let home = tempfile::tempdir().unwrap();
    let manual = include_str!("../docs/data.md").split("```toml\n").nth(1).unwrap().split("```").next().unwrap();
    write(home.path(), "mine/aircraft/hurricane.toml", manual);
    for (name, like, kg, m2, kw) in [
        ("mustang", "corsair", 3465, 21.8, 1110),
        ("sopwith", "snophill", 420, 21.5, 97),
        ("twin", "moshito", 5800, 30.4, 2400),
    ] {
        let text = format!("like = '{like}'\nbody.empty_kg = {kg}\nwing.area_m2 = {m2}\nengine.power_kw = {kw}");
        write(home.path(), &format!("mine/aircraft/{name}.toml"), text);
    }
    assert_eq!(succeed(home.path(), "check mine").matches("takes off and lands").count(), 4);
    // In any one war, all four of them may be shot down before they get home.
    let wars = succeed(home.path(), "soak --data mine --drone 40 --tank 0 --seconds 900 --json --seeds 1..4");
    let hurricanes: Vec<Value> =
        wars.lines().map(|it| serde_json::from_str::<Value>(it).unwrap()["types"]["Hurricane"].take()).collect();
    assert!(hurricanes.iter().any(|it| it["landings"].as_u64() > Some(0)), "{hurricanes:?}");
    assert!(hurricanes.iter().all(|it| it["losses"]["crashed"] == 0), "{hurricanes:?}");
    succeed(home.path(), "soak --data mine --drone 40 --seconds 101 --record a.rec");
    succeed(home.path(), "shot --data mine --plane 7 --view cockpit --x 64 -o a.png");
    assert!(succeed(home.path(), "shot --replay a.rec --at 100 --x 64 -o a.png").contains("shown as another aircraft"));
    assert_eq!(run(home.path(), "shot --plane 7 -o a.png").0, Some(2));
}

#[test]
fn any_heightmap_makes_a_country_that_can_be_flown_and_drawn() {
    let home = tempfile::tempdir().unwrap();
    let pictures: [fn(u32) -> u8; 4] =
        [|_| 0, |_| 255, |it| (it.wrapping_mul(2_654_435_761) >> 24) as u8, |it| (it / 64) as u8];
    let hashes = pictures.map(|grey| {
        let mut bytes = Vec::new();
        let pixels: Vec<u8> = (0..64 * 64).map(grey).collect();
        png::Encoder::new(&mut bytes, 64, 64).write_header().unwrap().write_image_data(&pixels).unwrap();
        write(home.path(), "mine/heightmap.png", bytes);
        succeed(home.path(), "soak --data mine --seconds 60 --record a.rec");
        succeed(home.path(), "shot --replay a.rec --at 60 --x 64 -o a.png");
        succeed(home.path(), "soak --data mine --killemall --seconds 30 --json")
    });
    assert!(hashes.windows(2).all(|it| it[0] != it[1]));
}

#[test]
fn a_data_folder_of_the_first_release_is_still_read() {
    let report = succeed(Path::new(env!("CARGO_MANIFEST_DIR")), "check tests/fixtures/data-1");
    assert!(
        report.contains("--plane 7, Dart") && report.contains("darts: mission") && report.contains("heightmap"),
        "{report}"
    );
}

/// That release's `unpack` wrote this folder, and the sounds, which are left out for their size.
#[test]
fn all_that_the_first_release_unpacked_is_still_read_and_flown() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let report = succeed(root, "check tests/fixtures/unpacked-1");
    assert!(report.contains("escort: mission") && report.contains("no mistakes"), "{report}");
    succeed(root, "soak --data tests/fixtures/unpacked-1 --mission escort --seconds 60");
}

#[test]
fn missions_are_checked_beside_the_games_own_files_and_under_any_name() {
    let (home, mission) = (tempfile::tempdir().unwrap(), include_str!("../data/missions/intercept.toml"));
    for (name, text) in
        [("kept/missions/mine.toml", mission), ("kept/records.toml", ""), ("loose/ground.toml", mission)]
    {
        write(home.path(), name, text);
    }
    assert!(succeed(home.path(), "check kept").contains("mine: mission"));
    assert!(succeed(home.path(), "check loose/ground.toml").contains("ground.toml: mission"));
    assert!(run(home.path(), "check kept --data loose").1.contains("check one at a time"));
    succeed(home.path(), "soak --seconds 1 --seeds 1..2 --plot p");
    assert!(home.path().join("p-2.png").exists());
}

#[test]
fn a_soak_says_why_a_mission_was_lost() {
    let (home, mission) = (tempfile::tempdir().unwrap(), include_str!("../data/missions/intercept.toml"));
    write(home.path(), "a.toml", format!("{mission}[[triggers]]\non = {{ time = 1 }}\ndo = [{{ lose = 'Too late' }}]"));
    assert!(succeed(home.path(), "soak --mission a.toml").contains("lost on objective 1 (\"Too late\")"));
}

#[test]
fn soaks_and_duels_record_each_battle_without_changing_it() {
    let (home, soak) = (tempfile::tempdir().unwrap(), "soak --killemall --drone 8 --seconds 20 --seeds 1..2 --json");
    assert_eq!(succeed(home.path(), &format!("{soak} --record s.rec")), succeed(home.path(), soak));
    succeed(home.path(), "duel ace rookie --rounds 2 --record d.rec");
    for name in ["s-1.rec", "s-2.rec", "d-1.rec", "d-2.rec"] {
        assert!(succeed(home.path(), &format!("check {name}")).contains("a recording of"));
    }
    succeed(home.path(), "export d-2.rec -o d.acmi");
    write(home.path(), "later.rec", "fachoda recording 3\n");
    write(home.path(), "a.save", "fachoda save 1\n");
    assert!(succeed(home.path(), "soak --seconds 0 --record s-1.rec").contains("no time passed"));
    let refusals = [
        ("soak --seconds 1 --record later.rec", "from a newer Fachoda"),
        ("soak --seconds 1 --record both --plot both", "is a recording"),
        ("shot --replay d-1.rec -o d-1.rec", "is a recording"),
        ("export d-1.rec -o a.save", "not written over"),
        ("export d-1.rec -o d-2.rec", "is a recording"),
        ("soak --seconds 1 --record d.acmi", "is not a recording"),
        ("replay d.acmi", "d.acmi"),
        ("shot --replay s-1.rec --at 21 -o a.png", "ends at 20.0 s"),
    ];
    for (words, reason) in refusals {
        let (code, text) = run(home.path(), words);
        assert!(code == Some(1) && text.contains(reason), "{words}: {text}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_desktop_entry_and_the_completions_name_this_program() {
    let home = tempfile::tempdir().unwrap();
    assert_eq!(succeed(home.path(), "desktop").lines().filter(|it| Path::new(it).is_file()).count(), 3);
    let entry = fs::read_to_string(home.path().join(".local/share/applications/fachoda.desktop")).unwrap();
    assert!(entry.contains(env!("CARGO_BIN_EXE_fachoda")), "{entry}");
    for shell in ["bash", "zsh", "fish"] {
        assert!(succeed(home.path(), &format!("completions {shell}")).contains("killemall"));
    }
}
