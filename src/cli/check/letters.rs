//! Letters in a user's texts that the game's font lacks.

use std::collections::BTreeSet;
use std::path::Path;

use crate::assets::files::Files;
use crate::assets::remark::Remark;
use crate::gui::font::Font;
use crate::gui::typeset::letters_of;

const MOST_NAMED: usize = 20;

fn strings_in<'a>(value: &'a toml::Value, found: &mut Vec<&'a str>) {
    match value {
        toml::Value::String(text) => found.push(text),
        toml::Value::Array(values) => values.iter().for_each(|it| strings_in(it, found)),
        toml::Value::Table(table) => table.values().for_each(|it| strings_in(it, found)),
        _ => {}
    }
}

/// `text` is the file's, which is TOML.
pub fn warning_for(path: &Path, text: &str) -> Option<String> {
    let (font, file, mut strings) = (Font::default(), toml::Value::Table(text.parse().ok()?), Vec::new());
    strings_in(&file, &mut strings);
    let drawn = strings.iter().flat_map(|it| it.lines()).flat_map(letters_of).map(|it| it.0);
    let lacking: BTreeSet<char> = drawn.filter(|&it| !font.has(it)).collect();
    let named = lacking.iter().take(MOST_NAMED).map(|&it| format!("{} U+{:04X}", it.escape_debug(), u32::from(it)));
    let more = if lacking.len() > MOST_NAMED { " and more" } else { "" };
    let what = format!("these letters cannot be shown: {}{more}", named.collect::<Vec<_>>().join(", "));
    let line = text.lines().position(|it| it.chars().any(|it| lacking.contains(&it)));
    let place = format!("{}{}", path.display(), line.map(|it| format!(", line {}", it + 1)).unwrap_or_default());
    (!lacking.is_empty()).then(|| Remark::warning(place, what).to_string())
}

/// Checks those of the data folder's files that have texts or names.
pub fn warnings_in(files: &Files) -> Vec<String> {
    let in_folder = |folder| files.stems_in(folder, "toml").into_iter().map(move |it| format!("{folder}/{it}.toml"));
    let names = ["aircraft", "missions", "texts"].into_iter().flat_map(in_folder).chain(["landscape.toml".to_owned()]);
    let sources = names.flat_map(|it| files.layers(&it)).filter(|it| it.is_own);
    sources.filter_map(|it| warning_for(&it.path, &it.text)).collect()
}
