use std::fs;

use super::files::{Faults, Files};
use super::*;

pub const HURRICANE: &str = "[body]\nempty_kg = 2605\n[wing]\narea_m2 = 23.9\n[engine]\npower_kw = 883\n";

fn folder_of(contents: &[(&str, &[u8])]) -> (tempfile::TempDir, Result<Files, Faults>) {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in contents {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, bytes)).unwrap();
    }
    let files = Files::over(folder.path());
    (folder, files)
}

#[test]
fn an_aircraft_overrides_the_base_value_by_value() {
    let [bogoplane, snophill] = [3, 5].map(|index| Content::built_in().specs()[index].clone());
    assert_eq!((bogoplane.wing.efficiency, snophill.wing.efficiency), (0.8, 1.15));
    assert_eq!(bogoplane.wing.lift_slope, snophill.wing.lift_slope);
}

#[test]
fn prices_guns_and_rounds_are_the_original_games() {
    let figures = Content::built_in().specs().into_iter().map(|it| (it.price, it.guns.muzzles.len(), it.guns.rounds));
    let original = [(1000, 2, 600), (5000, 4, 800), (7000, 4, 1000), (2000, 1, 700), (4000, 4, 1300), (800, 1, 500)];
    assert_eq!(figures.collect::<Vec<_>>(), original);
}

#[test]
fn an_added_aircraft_has_the_guns_and_gear_of_the_one_it_is_like_unless_it_says_otherwise() {
    let like = |name: &str, own: &str| format!("like = '{name}'\n{own}\n{HURRICANE}");
    let (_folder, files) = folder_of(&[
        ("aircraft/corsair.toml", b"guns.muzzle_mps = 555"),
        ("aircraft/a.toml", like("dewoitine", "").as_bytes()),
        ("aircraft/b.toml", like("corsair", "").as_bytes()),
        ("aircraft/c.toml", like("corsair", "guns.muzzle_mps = 666").as_bytes()),
    ]);
    let aircraft = Content::read(files.unwrap()).unwrap().specs();
    assert_eq!([aircraft[6].drag.gear, aircraft[7].drag.gear], [aircraft[0].drag.gear, aircraft[1].drag.gear]);
    assert_ne!(aircraft[6].drag.gear, aircraft[7].drag.gear);
    assert_eq!([aircraft[7].guns.muzzle_mps, aircraft[8].guns.muzzle_mps], [555.0, 666.0]);
}

#[test]
fn a_folder_changes_only_what_it_names_however_it_is_saved() {
    let (_folder, files) = folder_of(&[
        ("Aircraft/Corsair.TOML", "\u{feff}[Engine]\r\nPower-kW = 1200\r\n".as_bytes()),
        ("aircraft/base.toml", b"guns.muzzle_mps = 900\nbody.toughness = 5"),
        ("aircraft/hurricane.toml", HURRICANE.as_bytes()),
        ("texts/english.toml", b"main.quit = 'Leave'\nradio.cows_9 = 'Moo'\nhangar.hurricane = 'Wood and canvas'"),
        ("notes.txt", b"\0"),
        ("aircraft/.#corsair.toml", b"="),
    ]);
    let files = files.unwrap();
    let content = Content::read(files).unwrap();
    let (aircraft, texts) = (content.specs(), content.phrases(Language::English));
    let (corsair, added) = (&aircraft[1], &aircraft[6]);
    assert_eq!(
        [corsair.engine.power_kw, corsair.engine.fuel_kg, corsair.guns.muzzle_mps, corsair.body.toughness],
        [1200.0, 300.0, 900.0, 30.0]
    );
    assert!(added.name == "hurricane" && (11.0..13.0).contains(&added.wing.span_m) && added.body.toughness == 5.0);
    assert_eq!([&texts["main.quit"], &texts["menu.back"]], ["Leave", "Back"]);
    let models = content.models();
    let tips = models.get("hurricane").levels[0].iter().flat_map(|it| &it.vertices).map(|it| it.at.y);
    assert!(
        (2.0 * tips.fold(0.0, f32::max) - added.wing.span_m).abs() < 0.1 && models.get("hurricane").cockpit.is_some()
    );
}

#[test]
fn what_makes_no_sense_is_refused_by_file_and_line() {
    let hurricane = |from: &str, to: &str| HURRICANE.replace(from, to);
    let swarm: String =
        (1..4).map(|it| format!("m{it}.parts = [{}]\n", format!("{{ model = 'm{}' }},", it - 1).repeat(190))).collect();
    let cases = [
        ("aircraft/x.toml", hurricane("2605", "0"), "x.toml, line 2: empty_kg must be a number from 200"),
        ("aircraft/x.toml", hurricane("23.9", "nan"), "x.toml, line 4: area_m2 must be a number"),
        ("aircraft/x.toml", hurricane("883", "100"), "could not climb"),
        ("aircraft/x.toml", hurricane("23.9", "6"), "would stall at"),
        (
            "aircraft/x.toml",
            hurricane("power_kw", "powr_kw"),
            "line 6: powr_kw means nothing here; did you mean power_kw?",
        ),
        ("aircraft/x.toml", "like = 'x'\n".to_owned() + HURRICANE, "line 1: there is no built-in aircraft named \"x\""),
        ("aircraft/x.toml", String::new(), "x.toml, line 1: wing needs area_m2"),
        ("aircraft/tank.toml", HURRICANE.into(), "the name of something else"),
        ("aircraft/corsair.toml", "guns.muzzles = []".into(), "muzzles needs from 1 to 12"),
        ("aircraft/corsair.toml", "gear.steering_wheel = [1.1, 0, -1]".into(), "to stand"),
        ("aircraft/x.toml.txt", HURRICANE.into(), "take .txt off"),
        ("aircrafts/x.toml", HURRICANE.into(), "did you mean aircraft?"),
        ("paint.toml", String::new(), "did you mean paints.toml?"),
        ("paints.toml", "\nred.colour = 'red'".into(), "paints.toml, line 2: \"red\" is not a colour"),
        ("landscape.toml", "villages = ['One']".into(), "villages needs 16"),
        ("ground.toml", "tank.cannon.burst = 0".into(), "burst must be a whole number from 1"),
        ("texts/french.toml", "[main]\nquitt = 'x'".into(), "french.toml, line 2: there is no text named main.quitt"),
        ("models/a.toml", "a.parts = [{ model = 'b' }]\nb.parts = [{ model = 'a' }]".into(), "more than 6 deep"),
        (
            "models/a.toml",
            "a.parts = [\n{ ball = [1, 1, 1], paint = 'rde' }]".into(),
            "a.toml, line 2: there is no paint named \"rde\"",
        ),
        ("models/a.toml", "a.parts = [{ paint = 'red' }]".into(), "it needs one of"),
        ("models/a.toml", "bomb.parts = [{ ball = [0, 0, 0], paint = 'red' }]".into(), "no surface"),
        (
            "models/a.toml",
            "m0.parts = [{ ball = [1, 1, 1], paint = 'red', sides = 64 }]\n".to_owned() + &swarm,
            "corners",
        ),
        (
            "models/a.toml",
            "corsair = { cockpit = 'none', parts = [{ model = 'bomb' }] }".into(),
            "no model named \"none\"",
        ),
        ("models/a.obj", "v 0 0 0\nv 1 0 0\nv 0 x 0\nf 1 2 3\n".into(), "a.obj, line 3"),
        ("models/a.obj", "v 0 0 0\nv 1 0 0\nv 0 nan 0\nf 1 2 3\n".into(), "not within"),
        ("models/a.obj", "mtllib a.mtl\n".into(), "a.obj has no faces"),
        ("models/a.obj", "v 0 0 0\nv 1 0 0\nf 1 2 -3\n".into(), "a.obj, line 3: the face names a corner"),
        ("landscape.toml", "heightmap = 'terarium'".into(), "did you mean terrarium?"),
        ("heightmap.png", "GIF89a".into(), "not a PNG"),
    ];
    for (name, text, expected) in cases {
        let (_folder, files) = folder_of(&[(name, text.as_bytes())]);
        let faults = files.map_or_else(|it| it, |it| Content::read(it).err().unwrap_or_default());
        assert!(faults.iter().any(|it| it.contains(expected)), "{expected} is not among {faults:#?}");
    }
}

#[test]
fn a_colour_with_too_few_numbers_is_refused_by_its_line() {
    let (_folder, files) = folder_of(&[
        ("models/a.obj", b"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3"),
        ("models/a.mtl", b"newmtl a\nKd 0.5 0.5\n"),
    ]);
    assert!(Content::read(files.unwrap()).unwrap_err()[0].contains("a.mtl, line 2"));
    let (_folder, files) = folder_of(&[("aircraft/a-b.toml", b""), ("aircraft/a_b.toml", b"")]);
    assert!(
        Content::read(files.unwrap()).unwrap_err().iter().any(|it| it.contains("too like that of aircraft/a-b.toml"))
    );
}
