//! Finding a mission: built in, or in a file.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use super::{Mission, Script, reader};
use crate::assets::document::{plain, read_text, suggestion};
use crate::assets::mission_files;

/// In the order of the menu.
pub fn built_in() -> &'static [Arc<Mission>] {
    static MISSIONS: LazyLock<Vec<Arc<Mission>>> = LazyLock::new(|| {
        // Every test reads these same bytes, so a fault in them never reaches a player.
        let read = |(name, text)| reader::read(name, text).unwrap_or_else(|faults| panic!("{name}: {faults:?}"));
        let mut missions: Vec<_> = mission_files().map(read).map(Arc::new).collect();
        missions.sort_by_key(|it| it.number);
        missions
    });
    &MISSIONS
}

/// Each fault is one line that names the file.
pub fn read_file(path: &Path) -> Result<Mission, Vec<String>> {
    let text = read_text(path).map_err(|error| vec![format!("cannot read {}: {error}", path.display())])?;
    let on_its_country = |mission: Mission| match Script::faults_on_the_ground(&mission) {
        faults if faults.is_empty() => Ok(mission),
        faults => Err(faults),
    };
    let mission = reader::read(&path.to_string_lossy(), &text).and_then(on_its_country);
    mission.map_err(|faults| faults.iter().map(|it| it.in_file(path)).collect())
}

/// A built-in mission's name comes before a file's.
pub fn find(name: &Path) -> Result<Arc<Mission>, Vec<String>> {
    let (text, names) = (name.to_string_lossy(), built_in().iter().map(|it| it.name.as_str()));
    match built_in().iter().find(|it| plain(&it.name) == plain(&text)) {
        Some(mission) => Ok(mission.clone()),
        None if name.exists() || name.extension().is_some() => read_file(name).map(Arc::new),
        None => Err(vec![format!("there is no mission or file named {text}{}", suggestion(&text, names))]),
    }
}
