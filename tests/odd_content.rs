//! Aircraft and land at the edges of the documented limits, and what `check` makes of bad files.

#[expect(dead_code, reason = "no picture is read here")]
mod common;

use std::fs;
use std::path::Path;

use common::fachoda;
use rand::{RngExt, SeedableRng};
use serde_json::Value;

fn run(folder: &Path, words: &str) -> (Option<i32>, String) {
    let output = fachoda(words).current_dir(folder).output().unwrap();
    (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn json_lines(folder: &Path, words: &str) -> Vec<Value> {
    let (code, text) = run(folder, words);
    assert_eq!(code, Some(0), "{words}: {text}");
    text.lines().filter_map(|it| serde_json::from_str(it).ok()).collect()
}

fn write(folder: &Path, name: &str, bytes: impl AsRef<[u8]>) {
    fs::create_dir_all(folder.join(name).parent().unwrap()).and_then(|()| fs::write(folder.join(name), bytes)).unwrap();
}

fn aircraft(like: &str, [kg, area, span, kw]: [f32; 4]) -> String {
    format!(
        "like = '{like}'\nbody.empty_kg = {kg}\nwing.area_m2 = {area}\nwing.span_m = {span}\nengine.power_kw = {kw}\n"
    )
}

#[test]
fn any_aircraft_within_the_limits_taxis_takes_off_and_lands() {
    let (home, mut random) = (tempfile::tempdir().unwrap(), rand_pcg::Pcg32::seed_from_u64(1));
    let (likes, mut made) = (["dewoitine", "corsair", "moshito", "bogoplane", "spitflame", "snophill"], 0);
    while made < 26 {
        let limits: [(f32, f32); 4] = [(200.0, 20_000.0), (5.0, 80.0), (5.0, 18.0), (20.0, 6000.0)];
        let figures @ [kg, area, span, kw] = limits.map(|(least, most)| least * (most / least).powf(random.random()));
        let (weight, watts) = (1.11 * 9.81 * kg, 800.0 * kw);
        let stall = (weight / (0.6125 * area * 1.53)).sqrt();
        let thrust = watts / (1.5 * stall).hypot(40.0) / weight;
        let is_under_210 = watts < 0.6125 * area * 0.02 * 205.0_f32.powi(3);
        if stall < 51.5 && (0.2..1.45).contains(&thrust) && is_under_210 && span * span > 3.5 * area {
            write(home.path(), &format!("mine/aircraft/a{made}.toml"), aircraft(likes[made % 6], figures));
            made += 1;
        }
    }
    let (code, text) = run(home.path(), "check mine");
    assert!(code == Some(0) && text.matches("taxis out and in").count() == 26, "{text}");
}

#[test]
fn tiny_slow_and_fast_aircraft_share_a_wars_airfields_without_crashing_or_sticking() {
    let home = tempfile::tempdir().unwrap();
    write(home.path(), "mine/aircraft/tiny.toml", aircraft("bogoplane", [300.0, 8.0, 5.0, 120.0]));
    write(home.path(), "mine/aircraft/slow.toml", aircraft("dewoitine", [220.0, 28.0, 17.0, 28.0]));
    write(home.path(), "mine/aircraft/fast.toml", aircraft("corsair", [3000.0, 14.5, 9.0, 1500.0]));
    let war = &json_lines(home.path(), "soak --data mine --drone 36 --tank 0 --seconds 1000 --json")[0];
    for name in ["tiny", "slow", "fast"] {
        let score = &war["types"][name];
        assert!(score["takeoffs"].as_u64() >= Some(4) && score["losses"]["crashed"] == 0, "{name}: {score}");
    }
}

#[test]
fn the_stall_speed_is_the_textbooks_whatever_the_cruise() {
    let (home, racer) = (tempfile::tempdir().unwrap(), aircraft("spitflame", [2400.0, 14.0, 9.0, 1700.0]));
    for (name, cruise) in [("a", 70), ("b", 110), ("c", 180)] {
        write(home.path(), &format!("mine/aircraft/{name}.toml"), format!("{racer}handling.cruise_mps = {cruise}"));
    }
    let theory = (2.0 * 2664.0 * 9.807 / (1.19 * 14.0 * 1.531_f64)).sqrt();
    for envelope in &json_lines(home.path(), "envelope --data mine --json")[6..] {
        assert!((envelope["stall_mps"].as_f64().unwrap() - theory).abs() < 0.2, "{envelope} and not {theory}");
    }
}

#[test]
fn a_fight_beside_a_cliff_moves_or_ends() {
    let (home, mut png) = (tempfile::tempdir().unwrap(), Vec::new());
    // One steep peak on a plain, beside where the camps meet.
    let grey = |x: f32, y: f32| (255.0 - 24.0 * (x - 58.0).hypot(y - 63.0)).max(25.0) as u8;
    let greys: Vec<u8> = (0..128 * 128).map(|it| grey((it % 128) as f32, (it / 128) as f32)).collect();
    png::Encoder::new(&mut png, 128, 128).write_header().unwrap().write_image_data(&greys).unwrap();
    write(home.path(), "mine/heightmap.png", png);
    // A soak fails on any violation, and circling is one.
    json_lines(home.path(), "soak --data mine --killemall --drone 4 --tank 0 --seconds 900 --seeds 141..156 --json");
}

#[test]
fn check_and_data_agree_on_what_is_a_mistake() {
    let home = tempfile::tempdir().unwrap();
    write(home.path(), "stubby/aircraft/a.toml", aircraft("corsair", [2000.0, 70.0, 5.0, 350.0]));
    write(home.path(), "misnamed/aircrafts/a.toml", "");
    write(home.path(), "unused/models/a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3");
    write(home.path(), "empty/notes.txt", "");
    for (folder, code, word) in [
        ("stubby", 0, "cannot take off"),
        ("misnamed", 1, "did you mean"),
        ("unused", 0, "warning"),
        ("empty", 0, "warning"),
    ] {
        let (checked, used) = (
            run(home.path(), &format!("check {folder}")),
            run(home.path(), &format!("soak --seconds 1 --data {folder}")),
        );
        assert!([checked.0, used.0] == [Some(code); 2] && checked.1.contains(word), "{checked:?}, {used:?}");
    }
}

#[test]
fn an_empty_or_damaged_recording_or_save_is_a_mistake_even_if_nobody_reads_the_report() {
    let home = tempfile::tempdir().unwrap();
    for (name, bytes, noun) in
        [("a.rec", "", "a recording"), ("b.REC", "\u{1}x", "a recording"), ("c.save", "", "a saved game")]
    {
        write(home.path(), name, bytes);
        let (code, text) = run(home.path(), &format!("check {name}"));
        assert!(code == Some(1) && text.contains(&format!("is not {noun}")), "{text}");
    }
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = fachoda("check a.rec").current_dir(home.path()).stdout(writer).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
}
