//! `fachoda check`: loads content, and names each mistake in it.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::assets::document::{Document, read_text, toml_files_in};
use crate::assets::model::Models;
use crate::assets::{Assets, Language};
use crate::game::mission::{self, Mission, Script};
use crate::ui::input::original;
use crate::ui::settings::Settings;

pub fn run(path: Option<&Path>) -> Result<()> {
    let lines = match path {
        None => built_in(),
        Some(folder) if folder.is_dir() => files_in(folder)?.iter().flat_map(|it| check_file(it)).collect(),
        Some(file) => check_file(file),
    };
    lines.iter().try_for_each(|line| writeln!(io::stdout(), "{}", line.as_ref().unwrap_or_else(|fault| fault)))?;
    let faults = lines.iter().filter(|it| it.is_err()).count();
    ensure!(faults == 0, "mistakes found: {faults}");
    Ok(())
}

fn describe(name: &str, mission: &Mission) -> String {
    format!("{name}: mission {:?}, {}: no mistakes", mission.title.english, mission.contents())
}

fn built_in() -> Vec<Result<String, String>> {
    Models::built_in();
    let texts: usize = Language::ALL.iter().map(|it| it.phrases().len()).sum();
    let content = format!(
        "built in: {} aircraft, their models and {texts} texts: no mistakes",
        Assets::built_in().aircraft.len()
    );
    let missions = mission::built_in().iter().map(|it| match Script::faults_on_the_ground(it).first() {
        Some(fault) => Err(fault.in_file(Path::new(&it.name))),
        None => Ok(describe(&it.name, it)),
    });
    [Ok(content)].into_iter().chain(missions).collect()
}

/// The missions of a data folder, or else the TOML files of the folder itself.
fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let folder = Some(folder.join("missions")).filter(|it| it.is_dir()).unwrap_or(folder.to_owned());
    let files = toml_files_in(&folder).with_context(|| format!("cannot read {}", folder.display()))?;
    ensure!(!files.is_empty(), "{} has no .toml files", folder.display());
    Ok(files)
}

/// What kind of file it is goes by its name, or failing that by whether it has a mission's keys or the settings'.
fn check_file(path: &Path) -> Vec<Result<String, String>> {
    let (name, text) =
        (path.file_name().unwrap_or_default().to_string_lossy().to_lowercase(), read_text(path).unwrap_or_default());
    let has = |key| Document::parse(&text).root().get(key).is_some();
    let mut settings = Settings::default();
    let faults = if path.is_file() && name.contains("fachodarc") {
        original::apply(&text, &mut settings.keys)
    } else if read_text(path).is_ok() && (name == "settings.toml" || has("keys") || has("version")) && !has("title") {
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
