use std::collections::BTreeSet;
use std::path::Path;

use crate::app::settings::Settings;
use crate::assets::controls::Control;
use crate::assets::{Content, Language, Text, blanks_in};
use crate::battle::mission;
use crate::gui::font::Font;
use crate::gui::typeset::plain;
use crate::gui::words::*;
use crate::input::{Button, Layout, Legends};

fn source_in(path: &Path) -> String {
    match std::fs::read_dir(path) {
        _ if path.file_stem().is_some_and(|it| it == "tests") => String::new(),
        Ok(entries) => entries.map(|it| source_in(&it.unwrap().path())).collect(),
        Err(_) => std::fs::read_to_string(path).unwrap(),
    }
}

#[test]
fn every_text_has_a_translation_with_the_same_blanks_that_the_font_can_draw() {
    let content = Content::built_in();
    let [english, french] = [Language::English, Language::French].map(|it| content.phrases(it));
    assert_eq!(english.keys().collect::<Vec<_>>(), french.keys().collect::<Vec<_>>());
    let of_missions = mission::all_built_in().iter().flat_map(|it| it.texts());
    let of_missions =
        of_missions.map(|it| (&it.english, it.french.as_ref().unwrap_or_else(|| panic!("no French: {it:?}"))));
    let font = Font::default();
    for (english, french) in english.values().zip(french.values()).chain(of_missions) {
        assert_eq!(BTreeSet::from_iter(blanks_in(english)), BTreeSet::from_iter(blanks_in(french)), "{english}");
        assert!(english.chars().chain(french.chars()).all(|it| it == '\n' || font.has(it)), "{french}");
        assert!(english.len() < 12 || 3 * french.len() > english.len(), "\"{french}\" is too short for \"{english}\"");
    }
}

#[test]
fn every_text_that_the_code_names_exists() {
    let (content, root) = (Content::built_in(), Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    let (phrases, source) =
        (content.phrases(Language::English), ["app", "gui", "hud"].map(|it| source_in(&root.join(it))).concat());
    let is_name = |text: &&str| {
        let (section, name) = text.split_once('.').unwrap_or_default();
        let is_plain = !name.is_empty() && name.chars().all(|it| it.is_ascii_lowercase() || it == '_');
        is_plain && phrases.keys().any(|it| it.starts_with(&format!("{section}.")))
    };
    let names: Vec<&str> = source.split('"').filter(is_name).collect();
    let missing: Vec<_> =
        names.iter().filter(|it| !phrases.contains_key(**it) && !phrases.contains_key(&format!("{it}_1"))).collect();
    assert!(names.len() > 150 && missing.is_empty(), "{missing:?}");
    assert!(Control::ALL.iter().all(|it| phrases.contains_key(&format!("control.{}", it.name()))));
}

#[test]
fn texts_show_the_players_own_keys_and_leave_names_as_they_are() {
    let mut settings = Settings { keyboard: Layout::Azerty, ..Settings::default() };
    settings.keys.bind(Control::Gear, Button::Named("left alt"));
    let (words, text) =
        (settings.words(&Content::built_in(), false), Text { english: "{gears} {nose_down}".into(), french: None });
    assert_eq!(plain(&words.text(&text)), "[Left Alt] [Z]");
    assert!(words.with("notice.plugged", &[("device", &"{gears}")]).contains("{gears}"));
}

#[test]
fn keys_are_called_what_the_systems_layout_prints_on_them_whatever_was_guessed() {
    let called = |top_row: &str| {
        let legends = Legends::read(|code| top_row.chars().nth(code.checked_sub(16)? as usize));
        let settings = Settings { legends, keyboard: Layout::Azerty, ..Settings::default() };
        ["q", "w", "e", "r", "a"].map(|name| settings.name_of(&Button::Named(name), &Words::default())).join(" ")
    };
    assert_eq!(called("',.pyfgcrl"), "' , . P A");
    assert_eq!(called("ßWER"), "ß W E R A");
    assert_eq!([called("qwerty"), called("/'קראט")], ["A Z E R Q"; 2]);
}

#[test]
fn figures_follow_the_language_and_the_units() {
    let other = (Settings { language: Language::French, units: Units::Imperial, ..Settings::default() })
        .words(&Content::built_in(), false);
    let figures = |words: Words| [words.money(-12_345), words.distance(2414.0), figure(words.speed(100.0))];
    assert_eq!(figures(Words::default()), ["−$12,345", "2.4 km", "360 km/h"]);
    assert_eq!(figures(other), ["−12\u{a0}345\u{a0}$", "1,5 mi", "224 mph"]);
}

#[test]
fn french_elides_before_a_name_that_begins_with_a_vowel() {
    let words = Settings { language: crate::assets::Language::French, ..Settings::default() }
        .words(&crate::assets::Content::built_in(), false);
    let near = |place: &str| words.with("job.lorry", &[("place", &place)]);
    assert!(near("Almouchy Wells").ends_with(" d'Almouchy Wells") && near("Kickback").ends_with(" de Kickback"));
}
