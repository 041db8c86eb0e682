//! Seeded fuzzing of everything that reads a file or a line. Whatever opens is then flown and drawn.
//!
//! `FACHODA_FUZZ=100` makes each of these, and the test of random input, a hundred times as long.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Read, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::Arc;

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use rand::RngExt;
use rand::seq::IndexedRandom;
use rmpv::Value;

use super::gameplay::{Gameplay, Options};
use super::settings::Settings;
use crate::assets::Content;
use crate::assets::controls::Control;
use crate::assets::files::Files;
use crate::battle::{Mode, Setup, mission};
use crate::formats::Folders;
use crate::input::{Held, original};
use crate::math::{Random, Stream, random_stream};
use crate::platform::disk;
use crate::raster::Frame;
use crate::robot;

pub fn effort() -> u64 {
    std::env::var("FACHODA_FUZZ").ok().and_then(|it| it.parse().ok()).unwrap_or(1)
}

/// `attempt` says whether its input was accepted. Some must be and some must not, or the fuzzing reaches nothing.
fn fuzz(rounds: u64, attempt: impl Fn(&mut Random, &Path) -> bool) {
    let (folder, mut finds, mut accepted) = (tempfile::tempdir().unwrap(), BTreeMap::new(), 0);
    for seed in 0..rounds * effort() {
        match catch_unwind(AssertUnwindSafe(|| attempt(&mut random_stream(seed, Stream::Effects), folder.path()))) {
            Ok(opened) => accepted += u64::from(opened),
            Err(panic) => drop(finds.insert(panic.downcast_ref::<String>().cloned(), seed)),
        }
    }
    assert!(finds.is_empty(), "panics, each with its seed: {finds:#?}");
    assert!((1..rounds * effort()).contains(&accepted), "{accepted} were accepted");
}

fn garbled(text: &str, random: &mut Random) -> String {
    const WORDS: [&str; 22] = [
        "0",
        "-1",
        "1",
        "3",
        "0.0001",
        "99",
        "1000",
        "-0.0",
        "1e38",
        "nan",
        "inf",
        "4294967296",
        "99999999999999999999",
        "[]",
        "{}",
        "\"\"",
        "null",
        "true",
        "é",
        "\n",
        "/",
        "=",
    ];
    let is_in_a_word = |it: char| it.is_alphanumeric() || "._-".contains(it);
    let letters: Vec<char> = text.chars().collect();
    let mut words: Vec<String> =
        letters.chunk_by(|&a, &b| is_in_a_word(a) && is_in_a_word(b)).map(String::from_iter).collect();
    for _ in 0..random.random_range(1..4) {
        let numbers: Vec<usize> = (0..words.len()).filter(|&it| words[it].parse::<f64>().is_ok()).collect();
        let place = numbers
            .choose(random)
            .copied()
            .filter(|_| random.random_bool(0.7))
            .unwrap_or(random.random_range(0..words.len()));
        words[place] = match random.random_range(0..5) {
            0 => words.choose(random).unwrap().clone(),
            1 => String::new(),
            _ => (*WORDS.choose(random).unwrap()).to_owned(),
        };
    }
    words.concat()
}

/// Changes one value, reached by a random way down, so that the small parts of a file get as much as the large.
fn garble(value: &mut Value, random: &mut Random) {
    match value {
        Value::Map(entries) if !entries.is_empty() => {
            let place = random.random_range(0..entries.len());
            garble(&mut entries[place].1, random)
        }
        Value::Array(list) if !list.is_empty() => {
            match (random.random_range(0..list.len()), random.random_range(0..16)) {
                (place, 0) => list.truncate(place),
                (place, 1) => list.push(list[place].clone()),
                (place, _) => garble(&mut list[place], random),
            }
        }
        Value::F32(it) => {
            *it = *[0.0, -1.0, 1e-30, 5e4, -3e6, 9e7, f32::NAN, f32::INFINITY, -*it].choose(random).unwrap()
        }
        Value::Integer(_) => {
            *value =
                (*[0, 1, 2, 13, 200, 5000, 70_000, i32::MAX.into(), u32::MAX.into(), -1_i64].choose(random).unwrap())
                    .into()
        }
        Value::Boolean(it) => *it ^= true,
        Value::String(_) => {
            *value = (*["", "Alive", "Zeppelin", "Moshito", "Campaign", "\u{1b}[2J{x}"].choose(random).unwrap()).into()
        }
        _ => *value = 1.into(),
    }
}

fn unpacked(stream: &[u8]) -> Vec<Value> {
    let mut bytes = Vec::new();
    GzDecoder::new(stream).read_to_end(&mut bytes).unwrap();
    let mut rest = &bytes[..];
    std::iter::from_fn(|| rmpv::decode::read_value(&mut rest).ok()).collect()
}

fn packed(values: &[Value]) -> Vec<u8> {
    let (mut bytes, mut stream) = (Vec::new(), GzEncoder::new(Vec::new(), Compression::none()));
    values.iter().for_each(|it| rmpv::encode::write_value(&mut bytes, it).unwrap());
    stream.write_all(&bytes).and_then(|()| stream.finish()).unwrap()
}

fn fixture(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)).unwrap()
}

fn first_line_and_rest(mut bytes: Vec<u8>) -> (Vec<u8>, Vec<u8>) {
    let rest = bytes.split_off(1 + bytes.iter().position(|&it| it == b'\n').unwrap());
    (bytes, rest)
}

pub fn mission_in(path: &Path) -> Option<Arc<mission::Mission>> {
    mission::read_text(&Content::built_in(), path, &fs::read_to_string(path).unwrap()).ok().map(Arc::new)
}

/// Returns a game of each kind in mid-flight, saved and recorded in the present formats.
fn fresh_files(extension: &str) -> [Vec<u8>; 2] {
    let campaign = Setup { drones: 12, tanks: 12, player: Some(Default::default()), ..Setup::new(Mode::Campaign, 2) };
    [campaign, Setup::of_mission(mission::built_in("tank-column"), 1)].map(|setup| {
        let (home, mut game) = (tempfile::tempdir().unwrap(), Gameplay::new(&Options::new(setup)));
        let recording = home.path().join("a.rec");
        game.live_mut().unwrap().record(&disk(), &recording, Default::default());
        game.act(Control::FlySortie);
        game.skip(3600);
        game.live_mut().unwrap().session.finish_recording();
        fs::read(if extension == "rec" { recording } else { game.save(&Folders::under(home.path())).unwrap() }).unwrap()
    })
}

fn play(mut game: Gameplay, random: &mut Random) {
    for _ in 0..3 {
        game.act(
            *[Control::SwapView, Control::Map, Control::ViewNext, Control::GoHome, Control::RudderRight]
                .choose(random)
                .unwrap(),
        );
        (0..12).for_each(|_| game.advance(0.1, &Held::default()));
        game.draw(&mut Frame::new(64, 36), None, &mut |_| ());
    }
}

#[test]
fn saves() {
    let files = [["campaign-1.save", "mission-1.save"].map(fixture), fresh_files("save")].concat();
    let fixtures: Vec<_> =
        files.into_iter().map(first_line_and_rest).map(|(line, rest)| (line, unpacked(&rest))).collect();
    fuzz(70, |random, folder| {
        let (line, mut values) = fixtures.choose(random).unwrap().clone();
        if let Some(memory) = values.get_mut(3) {
            (0..3).for_each(|_| garble(memory, random));
        }
        let Value::Map(game) = &mut values[1] else { unreachable!() };
        for _ in 0..random.random_range(0..4) {
            // The battle and the player.
            garble(&mut game[usize::from(random.random_bool(0.15))].1, random);
        }
        fs::write(folder.join("a.save"), [line, packed(&values)].concat()).unwrap();
        Gameplay::resume(&*disk(), &folder.join("a.save"), &Content::built_in()).map(|it| play(it, random)).is_ok()
    });
}

#[test]
fn recordings() {
    for file in [fixture("robot-1.rec")].into_iter().chain(fresh_files("rec")) {
        fuzz_recording(file);
    }
}

fn fuzz_recording(file: Vec<u8>) {
    let (line, rest) = first_line_and_rest(file);
    let (mut blocks, mut rest) = (Vec::new(), &rest[..]);
    while let Some((&length, after)) = rest.split_first_chunk().filter(|it| *it.0 != [0; 4]) {
        let (stream, after) = after.split_at(u32::from_le_bytes(length) as usize);
        blocks.push(unpacked(stream));
        rest = after;
    }
    fuzz(20, |random, folder| {
        // The header, and two reels of the fight.
        let mut blocks = [&blocks[..1], &blocks[13..17]].concat();
        (0..6).for_each(|_| garble(&mut blocks[random.random_range(0..5)][0], random));
        let framed =
            blocks.iter().map(|it| packed(it)).flat_map(|it| [(it.len() as u32).to_le_bytes().to_vec(), it].concat());
        fs::write(folder.join("a.rec"), line.iter().copied().chain(framed).collect::<Vec<u8>>()).unwrap();
        let Ok(mut game) = Gameplay::watch(&*disk(), &folder.join("a.rec"), &Content::built_in()) else { return false };
        game.seek(random.random_range(0..400));
        play(game, random);
        true
    });
}

#[test]
fn data_files_and_models() {
    let obj = "mtllib a.mtl\no A\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 1\nvn 0 0 1\nvt 0 0\nusemtl m\nf 1/1/1 2/1/1 3/1/1 4/1/1\nf -1 -2 -3\nl 1 2\n";
    let mtl = "newmtl m\nKd 0.5 0.5 0.5\nNs 250\nd 0.5\nKe 0 0 1\n";
    let own = [(Path::new("models/a.obj"), obj.as_bytes()), (Path::new("models/a.mtl"), mtl.as_bytes())];
    let files: Vec<_> = Files::built_in().filter(|it| !it.0.starts_with("missions")).chain([own; 5].concat()).collect();
    fuzz(60, |random, _| {
        let (folder, &(name, text)) = (tempfile::tempdir().unwrap(), files.choose(random).unwrap());
        let text = garbled(str::from_utf8(text).unwrap(), random);
        for (name, bytes) in own.into_iter().chain([(name, text.as_bytes())]) {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, bytes)).unwrap();
        }
        Files::over(folder.path()).is_ok_and(|it| crate::audio::faults_in(&it).is_empty() && Content::read(it).is_ok())
    });
}

#[test]
fn missions() {
    let files: Vec<_> = Files::built_in().filter(|it| it.0.starts_with("missions")).collect();
    fuzz(40, |random, folder| {
        fs::write(folder.join("a.toml"), garbled(str::from_utf8(files.choose(random).unwrap().1).unwrap(), random))
            .unwrap();
        let setup = mission_in(&folder.join("a.toml")).map(|it| Setup::of_mission(it, 1));
        setup.map(|it| play(Gameplay::new(&Options::new(it)), random)).is_some()
    });
}

#[test]
fn settings_and_key_files() {
    let settings = include_str!("../../tests/fixtures/settings-1.toml");
    let keys = "key_shoot = space\nkey_nose_up: [8] # up\nkey_gears = g\nkey_flaps = 1\nkey_buy = f10\nkey_quit = left shift\n";
    fuzz(400, |random, _| {
        let mut changed = Settings::default();
        let faults =
            [changed.apply(&garbled(settings, random)), original::apply(&garbled(keys, random), &mut changed.keys)];
        assert!(!changed.words(&Content::built_in(), false).say("help.line_2").is_empty());
        faults.iter().all(Vec::is_empty)
    });
}

#[test]
fn robots_answers() {
    let answers = [
        r#"{"tick": 0, "commands": [{"id": 0, "aim": {"at": [0, 10, 900], "velocity": [1, 2, 3]}, "attacking": 1, "debug": "x"}]}"#,
        r#"{"tick": 0, "commands": [{"id": 0, "course": {"heading_deg": 90, "height": 800, "speed": 90}, "fire": true}]}"#,
        r#"{"tick": 0, "commands": [{"id": 0, "stick": {"pitch": 0.5, "roll": -1, "yaw": 0, "throttle": 1}}, {"id": 0, "land": true}]}"#,
    ];
    fuzz(300, |random, _| robot::fly_on(&garbled(answers.choose(random).unwrap(), random)));
}
