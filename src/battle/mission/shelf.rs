//! Reading missions: those of a battle's content, and any other from its text.

use std::path::Path;
use std::sync::Arc;

use super::{Mission, Script, reader};
use crate::assets::Content;
use crate::assets::files::Faults;

/// Lists them in the order of the menu. A user's takes the place of the built-in one with its name.
pub fn read_all(content: &Arc<Content>) -> Result<Vec<Arc<Mission>>, Faults> {
    let files = &content.files;
    let (mut missions, mut faults) = (Vec::new(), Faults::new());
    // The sizes of buildings decide where they stand.
    let ground = files.layers("ground.toml");
    let has_new_ground = ground.iter().any(|it| it.text != ground[0].text);
    for name in files.stems_in("missions", "toml") {
        let layers = files.layers(&format!("missions/{name}.toml"));
        // Making a mission's country takes a while, and the tests have seen those of the built-in ones.
        let is_new = layers.iter().all(|it| it.is_own) || layers.iter().any(|it| it.text != layers[0].text);
        match read(content, &name, &layers[0].text, &layers[0].path, is_new || has_new_ground) {
            Ok(mission) => missions.push(Arc::new(mission)),
            Err(found) => faults.extend(found),
        }
    }
    missions.sort_by_key(|it| it.number);
    if faults.is_empty() { Ok(missions) } else { Err(faults) }
}

/// `text` is what the file at `path` has in it.
pub fn read_text(content: &Arc<Content>, path: &Path, text: &str) -> Result<Mission, Faults> {
    read(content, &path.to_string_lossy(), text, path, true)
}

fn read(content: &Arc<Content>, name: &str, text: &str, path: &Path, on_its_country: bool) -> Result<Mission, Faults> {
    let mission = reader::read(content, name, text).and_then(|mission| {
        let faults = if on_its_country { Script::faults_on_the_ground(content, &mission) } else { Vec::new() };
        if faults.is_empty() { Ok(mission) } else { Err(faults) }
    });
    mission.map_err(|faults| faults.iter().map(|it| it.in_file(path)).collect())
}
