//! A data folder's mistakes, which `check` and `--data` both refuse, and what `check` says of one that has none.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use crate::assets::files::{Faults, Files};
use crate::assets::model::Models;
use crate::assets::remark::Remark;
use crate::assets::{AircraftType, Airframe, Assets};
use crate::audio;
use crate::battle::mission::{self, Mission, Script};
use crate::lab::trial::Trial;

/// This alone decides what is a mistake.
pub fn take_into_use(folder: &Path) -> Result<(), Faults> {
    let files = Files::over(folder)?;
    let faults = [Assets::faults_in(&files), audio::faults_in(&files)].concat();
    if !faults.is_empty() {
        return Err(faults);
    }
    // Missions name the folder's aircraft.
    files.take_into_use();
    mission::read_all(Files::in_use()).map(drop)
}

fn own_file(name: &str) -> Option<PathBuf> {
    Files::in_use().layers(name).into_iter().find(|it| it.is_own).map(|it| it.path)
}

/// The folder's file that changes this type, if there is one.
fn own_file_of(kind: AircraftType) -> Option<PathBuf> {
    own_file(&format!("aircraft/{}.toml", kind.file_stem())).or_else(|| own_file("aircraft/base.toml"))
}

/// Of the content in use. What a data folder leaves as it is gets no line.
pub fn report() -> Vec<String> {
    let files = Files::in_use();
    let kinds = AircraftType::every().par_iter().filter(|&&it| files.folder.is_none() || own_file_of(it).is_some());
    let mut lines: Vec<String> = kinds.map(|&kind| test_fly(kind)).collect();
    lines.par_extend(mission::all().par_iter().flat_map(|mission| {
        let name = format!("missions/{}.toml", mission.name);
        let path = if files.folder.is_none() { Some(name.into()) } else { own_file(&name) };
        path.map(|it| describe(mission, &mission.name, &it)).unwrap_or_default()
    }));
    let (mut remarks, mut rest) = (Models::in_use().remarks.clone(), "models, paints, land, texts and sounds");
    if let (Some(heightmap), Some(path)) = (&Assets::in_use().heightmap, &files.heightmap) {
        remarks.extend(heightmap.remarks(path));
        rest = "models, paints, land, heightmap, texts and sounds";
    }
    for path in &files.strays {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        remarks.push(Remark::warning(path.display().to_string(), format!("it is not used; move it to models/{name}")));
    }
    let whose = files.folder.as_ref().map_or("built in".into(), |it| it.to_string_lossy());
    if files.folder.is_some() && files.is_empty() {
        remarks.push(Remark::warning(whose.to_string(), "it has nothing that the game reads".into()));
    }
    lines.extend(remarks.iter().map(Remark::to_string));
    lines.extend(super::letters::warnings_in(files));
    lines.push(format!("{whose}: {rest}: no mistakes"));
    lines
}

fn test_fly(kind: AircraftType) -> String {
    let (number, name) = (kind.index() + 1, &Airframe::of(kind).spec.name);
    let place = format!("aircraft/{}.toml: --plane {number}, {name}", kind.file_stem());
    let failed = match Trial::sortie(kind) {
        Trial::Parked => return format!("{place}: a bot takes off and lands in it, and taxis out and in"),
        Trial::NeverLeft => "take off in it",
        Trial::NeverLanded => "land it",
        Trial::Landed => "taxi in",
    };
    let text = format!("loaded and in a wind, a bot cannot {failed}; look at its power, its handling and its wheels");
    Remark::warning(place, text).to_string()
}

/// Its warnings, and then what is in it.
pub fn describe(mission: &Mission, name: &str, path: &Path) -> Vec<String> {
    let mut lines = Vec::new();
    for warning in Script::warnings_on_the_ground(mission) {
        lines.push(Remark::warning(format!("{}, line {}", path.display(), warning.line), warning.message).to_string());
    }
    lines.push(format!("{name}: mission {:?}, {}: no mistakes", mission.title.english, mission.contents()));
    lines
}
