use std::fs;

use super::*;
use crate::formats::Folders;

const FORMAT_1: &str = include_str!("../../../tests/fixtures/settings-1.toml");

fn home_with(text: &str) -> (tempfile::TempDir, Folders) {
    let home = tempfile::tempdir().unwrap();
    let folders = Folders::under(home.path());
    fs::create_dir(&folders.config).unwrap();
    fs::write(folders.config.join("settings.toml"), text).unwrap();
    (home, folders)
}

fn read(text: &str) -> (Settings, Vec<String>) {
    let mut complaints = Vec::new();
    (load(&home_with(text).1, &mut complaints), complaints)
}

#[test]
fn settings_of_format_1_open_whole_and_are_written_back_alike() {
    let (settings, complaints) = read(FORMAT_1);
    let changes = settings.changes_from(&Settings::default());
    assert_eq!((changes.len(), complaints), (17, vec![]));
    assert!(changes.iter().all(|(_, key, value)| FORMAT_1.contains(&format!("{key} = {value}"))), "{changes:?}");
    let (_home, folders) = home_with("");
    store_changes(&folders, &Settings::default(), &settings).unwrap();
    assert_eq!(load(&folders, &mut Vec::new()), settings);
}

#[test]
fn ignored_devices_are_stored_by_name() {
    let (_home, folders) = home_with(FORMAT_1);
    let before = load(&folders, &mut Vec::new());
    let after = Settings { ignored_devices: vec!["Lamp \"RGB\"".into(), "Pad #2".into()], ..before.clone() };
    store_changes(&folders, &before, &after).unwrap();
    assert_eq!(load(&folders, &mut Vec::new()), after);
    assert!(read("\nignored_devices = [3]").1[0].contains("line 2"));
}

#[test]
fn a_bad_line_is_reported_by_number_and_the_rest_applies() {
    for bad in [
        "units = imperial",
        "units = 'cubits'",
        "unist = 'metric'",
        "field_of_view = nan",
        "name = [1,",
        "name = \"a",
        "mouse = 'aim'",
        "???",
    ] {
        let (settings, complaints) = read(&format!("mouse = 'off'\n{bad}\nlanguage = 'french'\n[keys]\ngears = 'u'"));
        assert!(complaints.len() == 1 && complaints[0].contains("settings.toml, line 2:"), "{bad}: {complaints:?}");
        let gear = settings.keys.of(Control::Gear);
        assert_eq!(
            (settings.mouse, settings.language, gear),
            (Mouse::Off, Language::French, &[Button::Named("u")][..])
        );
    }
}

#[test]
fn case_spacing_and_line_ends_do_not_matter() {
    let odd = FORMAT_1.replace('\n', "\r\n").replace("mouse_speed", "Mouse-Speed").replace("\"french", "\" FRENCH");
    assert_eq!(read(&format!("\u{feff}{}", odd.replace("left alt", "Left  Alt"))), read(FORMAT_1));
}

#[test]
fn a_change_keeps_the_comments_and_a_newer_file_is_not_touched() {
    let changed = Settings { mouse_speed: 2.0, name: "\"\n[keys]".into(), ..Settings::default() };
    let after = |text| {
        let (_home, folders) = home_with(text);
        let stored = store_changes(&folders, &Settings::default(), &changed).is_ok();
        (stored, fs::read_to_string(folders.config.join("settings.toml")).unwrap())
    };
    let (stored, text) = after("# mine\nMouse_Speed = 1 # slow\nodd line\n");
    assert!(stored && text.starts_with("# mine\nMouse_Speed = 2.0 # slow\n") && text.contains("odd line"), "{text}");
    assert_eq!(read(&text).0.name, "\" [keys]");
    assert_eq!(after("version = 2"), (false, "version = 2".into()));
}

#[test]
fn every_line_of_the_template_can_have_its_mark_taken_off_after_a_change() {
    let home = tempfile::tempdir().unwrap();
    let (folders, changed) = (Folders::under(home.path()), read(FORMAT_1).0);
    store_changes(&folders, &Settings::default(), &changed).unwrap();
    let text = fs::read_to_string(folders.config.join("settings.toml")).unwrap();
    assert_eq!(read(&text.replace("\n# ", "\n").replace("Fachoda's", "# ")), (changed, vec![]));
}

#[test]
fn a_mistyped_heading_keeps_its_section_and_a_file_of_rubbish_is_given_up_on() {
    let (settings, complaints) = read("[keys\ngears = 'u'");
    assert_eq!((settings.keys.of(Control::Gear), complaints.len()), (&[Button::Named("u")][..], 1));
    assert_eq!(read(&"? ?\n".repeat(20_000)).1.len(), 50);
}
