//! `fachoda check`, and the check of a `--data` folder before it is used.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use rayon::prelude::*;

use super::output::warn;
use crate::assets::document::Document;
use crate::assets::files::{Faults, Files};
use crate::assets::text_file::{read_text, toml_files_in};
use crate::assets::{AircraftType, Assets};
use crate::audio;
use crate::game::mission::{self, Mission};
use crate::game::recording::{Playback, is_recording};
use crate::game::store::saves;
use crate::game::trial::Trial;
use crate::sim::Airframe;
use crate::ui::gameplay::Gameplay;
use crate::ui::input::original;
use crate::ui::settings::Settings;
use crate::ui::words::clock;

/// Each is a finding or a fault.
type Lines = Vec<Result<String, String>>;

/// Missions are read last, as they name the folder's aircraft.
fn take_into_use(folder: &Path) -> Result<(), Faults> {
    let files = Files::over(folder)?;
    let clean = |faults: Faults| if faults.is_empty() { Ok(()) } else { Err(faults) };
    clean([Assets::faults_in(&files), audio::faults_in(&files)].concat())?;
    files.take_into_use();
    mission::read_all(Files::in_use()).map(drop)
}

pub fn lay_over(folder: &Path) -> Result<()> {
    take_into_use(folder).map_err(|faults| anyhow!(faults.join("\n")))
}

pub fn run(path: Option<&Path>, data: Option<&Path>) -> Result<()> {
    let is_mission = |path| read_text(path).is_ok_and(|text| has_key(&text, "title"));
    let own_folder = path.and_then(|it| data_folder_of(it).filter(|_| !is_mission(it)));
    if let (Some(own), Some(data)) = (own_folder, data) {
        let is_same = own.canonicalize().ok() == data.canonicalize().ok();
        ensure!(is_same, "{} and --data {} are two data folders: check one at a time", own.display(), data.display());
    }
    let lines = match (own_folder.or(data).map_or(Ok(()), take_into_use), path.filter(|_| own_folder.is_none())) {
        (Err(faults), _) => faults.into_iter().map(Err).collect(),
        (Ok(()), None) => content(),
        (Ok(()), Some(folder)) if folder.is_dir() => {
            let files = toml_files_in(folder).with_context(|| format!("cannot read {}", folder.display()))?;
            ensure!(!files.is_empty(), "{} is not a data folder, and has no .toml files", folder.display());
            files.iter().flat_map(|it| check_file(it)).collect()
        }
        (Ok(()), Some(file)) => check_file(file),
    };
    lines.iter().try_for_each(|line| writeln!(io::stdout(), "{}", line.as_ref().unwrap_or_else(|fault| fault)))?;
    let faults = lines.iter().filter(|it| it.is_err()).count();
    ensure!(faults == 0, "mistakes found: {faults}");
    Ok(())
}

fn has_key(text: &str, key: &'static str) -> bool {
    Document::parse(text).root().get(key).is_some()
}

/// The folder itself, or the one that the path has its place in.
fn data_folder_of(path: &Path) -> Option<&Path> {
    if Files::is_data_folder(path) {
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

fn describe(name: &str, mission: &Mission) -> String {
    format!("{name}: mission {:?}, {}: no mistakes", mission.title.english, mission.contents())
}

/// Of a data folder, what it leaves as it is gets a line only if it is at fault.
fn content() -> Lines {
    let files = Files::in_use();
    let is_listed = |name: String| files.folder.is_none() || files.layers(&name).iter().any(|it| it.is_own);
    let aircraft = AircraftType::every().par_iter().filter_map(|&kind| {
        let name = format!(
            "aircraft/{}.toml: --plane {}, {}",
            kind.file_stem(),
            kind.index() + 1,
            Airframe::of(kind).spec.name
        );
        match Trial::fly(kind) {
            Trial::Landed => is_listed(format!("aircraft/{}.toml", kind.file_stem()))
                .then(|| Ok(format!("{name}: a bot takes off and lands in it"))),
            Trial::NeverLeft => {
                Some(Err(format!("{name}: a bot cannot take off in it; look at its power and its wheels")))
            }
            Trial::NeverLanded => {
                Some(Err(format!("{name}: a bot cannot land it; look at its handling and its wheels")))
            }
        }
    });
    let missions = mission::all().par_iter().filter_map(|it| match mission::Script::faults_on_the_ground(it).first() {
        Some(fault) => Some(Err(fault.in_file(Path::new(&it.name)))),
        None => is_listed(format!("missions/{}.toml", it.name)).then(|| Ok(describe(&it.name, it))),
    });
    let rest = if files.heightmap.is_some() {
        "models, paints, land, heightmap, texts and sounds"
    } else {
        "models, paints, land, texts and sounds"
    };
    let whose = files.folder.as_ref().map_or("built in".into(), |it| it.to_string_lossy());
    [aircraft.collect(), missions.collect(), vec![Ok(format!("{whose}: {rest}: no mistakes"))]].concat()
}

fn check_file(path: &Path) -> Lines {
    let verdict = |what: Result<String>| {
        vec![what.map(|it| format!("{}: {it}: no mistakes", path.display())).map_err(|it| format!("{it:#}"))]
    };
    match () {
        () if is_recording(path) => verdict(check_recording(path)),
        () if saves::FORMAT.marks(path) => {
            verdict(Gameplay::resume(path).map(|it| format!("a game saved at {}", clock(it.battle.seconds()))))
        }
        () => check_text(path),
    }
}

fn check_recording(path: &Path) -> Result<String> {
    let (mut playback, mut battle) = Playback::open(path)?;
    playback.ticks().step_by(60).chain([u64::MAX]).for_each(|tick| playback.leap_to(&mut battle, tick));
    let summary = playback.summary();
    playback.flaw.take().map_or(Ok(()), |it| Err(anyhow!(it)))?;
    warn(playback.take_warnings());
    Ok(format!("a recording of {}, aircraft lost {}", clock(summary.seconds), summary.losses))
}

/// What kind of file it is goes by its name, or failing that by whether it has a mission's keys or the settings'.
fn check_text(path: &Path) -> Lines {
    let (name, text) = (path.file_name().unwrap_or_default().to_string_lossy().to_lowercase(), read_text(path));
    let (is_text, text) = (text.is_ok(), text.unwrap_or_default());
    let has = |key| has_key(&text, key);
    let mut settings = Settings::default();
    let faults = if is_text && name.contains("fachodarc") {
        original::apply(&text, &mut settings.keys)
    } else if is_text && (name == "settings.toml" || has("keys") || has("version")) && !has("title") {
        settings.apply(&text)
    } else {
        return match mission::find(path) {
            Ok(mission) => vec![Ok(describe(&path.to_string_lossy(), &mission))],
            Err(faults) => faults.into_iter().map(Err).collect(),
        };
    };
    let changes =
        settings.changes_from(&Settings::default()).into_iter().map(|(_, key, value)| Ok(format!("{key} = {value}")));
    let verdict = faults.is_empty().then(|| Ok(format!("{}: no mistakes", path.display())));
    changes.chain(faults.iter().map(|it| Err(it.in_file(path)))).chain(verdict).collect()
}
