//! What `check` says of content that has no mistakes.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;

use crate::app::Library;
use crate::assets::files::Files;
use crate::assets::remark::Remark;
use crate::assets::{Airframe, Content};
use crate::battle::mission::{Mission, Script};
use crate::lab::trial::Trial;

fn own_file(files: &Files, name: &str) -> Option<PathBuf> {
    files.layers(name).into_iter().find(|it| it.is_own).map(|it| it.path)
}

/// The folder's file that changes this type, if there is one.
fn own_file_of(files: &Files, frame: &Airframe) -> Option<PathBuf> {
    own_file(files, &format!("aircraft/{}.toml", frame.spec.stem)).or_else(|| own_file(files, "aircraft/base.toml"))
}

///  What a data folder leaves as it is gets no line.
pub fn report(library: &Library) -> Vec<String> {
    let (content, files) = (&library.content, &library.content.files);
    let kinds = content.airframes.par_iter().filter(|it| files.folder.is_none() || own_file_of(files, it).is_some());
    let mut lines: Vec<String> = kinds.map(|frame| test_fly(content, frame)).collect();
    lines.par_extend(library.missions.par_iter().flat_map(|mission| {
        let name = format!("missions/{}.toml", mission.name);
        let path = if files.folder.is_none() { Some(name.into()) } else { own_file(files, &name) };
        path.map(|it| describe(content, mission, &mission.name, &it)).unwrap_or_default()
    }));
    let (mut remarks, mut rest) = (content.models().remarks.clone(), "models, paints, land, texts and sounds");
    if let (Some(heightmap), Some(path)) = (&content.heightmap, &files.heightmap) {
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

fn test_fly(content: &Arc<Content>, frame: &Airframe) -> String {
    let (number, name) = (frame.kind.index() + 1, &frame.spec.name);
    let place = format!("aircraft/{}.toml: --plane {number}, {name}", frame.spec.stem);
    let failed = match Trial::sortie(content, frame.kind) {
        Trial::Parked => return format!("{place}: a bot takes off and lands in it, and taxis out and in"),
        Trial::NeverLeft => "take off in it",
        Trial::NeverLanded => "land it",
        Trial::Landed => "taxi in",
    };
    let text = format!("loaded and in a wind, a bot cannot {failed}; look at its power, its handling and its wheels");
    Remark::warning(place, text).to_string()
}

/// Its warnings, and then what is in it.
pub fn describe(content: &Arc<Content>, mission: &Mission, name: &str, path: &Path) -> Vec<String> {
    let mut lines = Vec::new();
    for warning in Script::warnings_on_the_ground(content, mission) {
        lines.push(Remark::warning(format!("{}, line {}", path.display(), warning.line), warning.message).to_string());
    }
    lines.push(format!("{name}: mission {:?}, {}: no mistakes", mission.title.english, mission.contents()));
    lines
}
