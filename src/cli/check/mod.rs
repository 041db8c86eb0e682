//! `fachoda check`: works out what it has been given, and reports on it.

mod content;
mod letters;

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};

use crate::app::gameplay::Gameplay;
use crate::app::settings::Settings;
use crate::app::{Library, explain};
use crate::assets::document::Document;
use crate::assets::files::Files;
use crate::assets::remark::Remark;
use crate::assets::text_file::{read_text, toml_files_in};
use crate::flags::find_mission;
use crate::formats::recording::{Playback, is_recording};
use crate::formats::save;
use crate::gui::words::clock;
use crate::input::original;
use crate::platform::disk;

/// Each is a finding or a fault.
type Lines = Vec<Result<String, String>>;

pub fn run(path: Option<&Path>, data: Option<&Path>) -> Result<()> {
    let is_mission = |path| read_text(path).is_ok_and(|text| has_key(&text, "title"));
    let own_folder = path.and_then(|it| data_folder_of(it).filter(|_| !is_mission(it)));
    if let (Some(own), Some(data)) = (own_folder, data) {
        let is_same = own.canonicalize().ok() == data.canonicalize().ok();
        ensure!(is_same, "{} and --data {} are two data folders: check one at a time", own.display(), data.display());
    }
    let lines = match (Library::over(own_folder.or(data)), path.filter(|_| own_folder.is_none())) {
        (Err(faults), _) => faults.into_iter().map(Err).collect(),
        (Ok(library), None) => content::report(&library).into_iter().map(Ok).collect(),
        (Ok(library), Some(folder)) if folder.is_dir() => {
            let files = toml_files_in(folder).with_context(|| format!("cannot read {}", folder.display()))?;
            files.iter().flat_map(|it| check_file(it, &library)).collect()
        }
        (Ok(library), Some(file)) => check_file(file, &library),
    };
    let printed = lines.iter().try_for_each(|line| writeln!(io::stdout(), "{}", line.as_ref().unwrap_or_else(|it| it)));
    // Mistakes decide the exit status, whether or not anyone is still reading.
    let faults = lines.iter().filter(|it| it.is_err()).count();
    ensure!(faults == 0, "mistakes found: {faults}");
    Ok(printed?)
}

fn has_key(text: &str, key: &'static str) -> bool {
    Document::parse(text).root().get(key).is_some()
}

/// The folder itself, or the one that the path has its place in.
fn data_folder_of(path: &Path) -> Option<&Path> {
    // With no TOML files at its top it is not a folder of loose missions, so it is judged as `--data` would.
    let has_no_missions = toml_files_in(path).is_ok_and(|it| it.is_empty());
    if Files::is_data_folder(path) || has_no_missions {
        return Some(path);
    }
    let is_placed =
        |it: &&Path| it.file_name().is_some_and(|name| Files::has_a_place_for(&name.to_string_lossy().to_lowercase()));
    let folder = path
        .ancestors()
        .take(2)
        .filter(|_| path.exists())
        .find(is_placed)
        .filter(|it| !it.ends_with("missions"))?
        .parent()?;
    Some(if folder.as_os_str().is_empty() { Path::new(".") } else { folder })
}

/// A recording or a save is known by its first line, or by its name if that is damaged.
fn check_file(path: &Path, library: &Library) -> Lines {
    let is_named = |extension: &str| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension));
    let is_save = save::FORMAT.marks(&*disk(), path);
    let found = if is_recording(&*disk(), path) || (is_named("rec") && !is_save) {
        check_recording(path, library)
    } else if is_save || is_named("save") {
        check_save(path, library)
    } else {
        return check_text(path, library);
    };
    match found {
        Ok((warnings, what)) => {
            let warnings = warnings.into_iter().map(|it| Remark::warning(path.display().to_string(), it).to_string());
            warnings.chain([format!("{}: {what}: no mistakes", path.display())]).map(Ok).collect()
        }
        Err(fault) => vec![Err(format!("{fault:#}"))],
    }
}

/// These two give its warnings, and what it is.
fn check_save(path: &Path, library: &Library) -> Result<(Vec<String>, String)> {
    let game = Gameplay::resume(&*disk(), path, &library.content)?;
    let warning = game.live().and_then(|it| it.mismatch.as_ref()).map(|it| explain(it, &game.renderer.words));
    Ok((Vec::from_iter(warning), format!("a game saved at {}", clock(game.view().seconds))))
}

fn check_recording(path: &Path, library: &Library) -> Result<(Vec<String>, String)> {
    let mut playback = Playback::open(&*disk(), path, &library.content)?;
    for tick in playback.ticks().step_by(60).chain([u64::MAX]) {
        playback.seek(tick);
    }
    let summary = playback.summary();
    if let Some(flaw) = playback.flaw.take() {
        return Err(anyhow!(flaw));
    }
    let warnings = playback.take_warnings().collect();
    Ok((warnings, format!("a recording of {}, aircraft lost {}", clock(summary.seconds), summary.losses)))
}

/// What kind of file it is goes by its name, or failing that by whether it has a mission's keys or the settings'.
fn check_text(path: &Path, library: &Library) -> Lines {
    let (name, text) = (path.file_name().unwrap_or_default().to_string_lossy().to_lowercase(), read_text(path));
    let (is_text, text) = (text.is_ok(), text.unwrap_or_default());
    let has = |key| has_key(&text, key);
    let mut settings = Settings::default();
    let faults = if is_text && name.contains("fachodarc") {
        original::apply(&text, &mut settings.keys)
    } else if is_text && (name == "settings.toml" || has("keys") || has("version")) && !has("title") {
        settings.apply(&text)
    } else {
        return match find_mission(library, path) {
            Ok(mission) => {
                let description = content::describe(&library.content, &mission, &path.to_string_lossy(), path);
                letters::warning_for(path, &text).into_iter().chain(description).map(Ok).collect()
            }
            Err(faults) => faults.into_iter().map(Err).collect(),
        };
    };
    let changes =
        settings.changes_from(&Settings::default()).into_iter().map(|(_, key, value)| Ok(format!("{key} = {value}")));
    let verdict = faults.is_empty().then(|| Ok(format!("{}: no mistakes", path.display())));
    changes.chain(faults.iter().map(|it| Err(it.in_file(path)))).chain(verdict).collect()
}
