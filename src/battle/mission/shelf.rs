//! Finding a mission: built in, or in a file.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use super::{Mission, Script, reader};
use crate::assets::document::{plain, suggestion};
use crate::assets::files::{Faults, Files, checked};
use crate::assets::text_file::read_text;

/// Those built in and those of the data folder, in the order of the menu.
pub fn all() -> &'static [Arc<Mission>] {
    static MISSIONS: LazyLock<Vec<Arc<Mission>>> = LazyLock::new(|| checked(read_all(Files::in_use())));
    &MISSIONS
}

/// A user's takes the place of the built-in one with its name.
pub fn read_all(files: &Files) -> Result<Vec<Arc<Mission>>, Faults> {
    let (mut missions, mut faults) = (Vec::new(), Faults::new());
    // The sizes of buildings decide where they stand.
    let ground = files.layers("ground.toml");
    let has_new_ground = ground.iter().any(|it| it.text != ground[0].text);
    for name in files.stems_in("missions", "toml") {
        let layers = files.layers(&format!("missions/{name}.toml"));
        // Making a mission's country takes a while, and the tests have seen those of the built-in ones.
        let is_new = layers.iter().all(|it| it.is_own) || layers.iter().any(|it| it.text != layers[0].text);
        match read(&name, &layers[0].text, &layers[0].path, is_new || has_new_ground) {
            Ok(mission) => missions.push(Arc::new(mission)),
            Err(found) => faults.extend(found),
        }
    }
    missions.sort_by_key(|it| it.number);
    if faults.is_empty() { Ok(missions) } else { Err(faults) }
}

pub fn read_file(path: &Path) -> Result<Mission, Faults> {
    let text = read_text(path).map_err(|error| vec![format!("cannot read {}: {error}", path.display())])?;
    read(&path.to_string_lossy(), &text, path, true)
}

fn read(name: &str, text: &str, path: &Path, on_its_country: bool) -> Result<Mission, Faults> {
    let mission = reader::read(name, text).and_then(|mission| {
        let faults = if on_its_country { Script::faults_on_the_ground(&mission) } else { Vec::new() };
        if faults.is_empty() { Ok(mission) } else { Err(faults) }
    });
    mission.map_err(|faults| faults.iter().map(|it| it.in_file(path)).collect())
}

/// The name of a mission that is built in, or in the data folder, comes before a file's.
pub fn find(name: &Path) -> Result<Arc<Mission>, Faults> {
    let (text, names) = (name.to_string_lossy(), all().iter().map(|it| it.name.as_str()));
    match all().iter().find(|it| plain(&it.name) == plain(&text)) {
        Some(mission) => Ok(mission.clone()),
        None if name.exists() || name.extension().is_some() => read_file(name).map(Arc::new),
        None => Err(vec![format!("there is no mission or file named {text}{}", suggestion(&text, names))]),
    }
}
