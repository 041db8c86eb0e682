//! Finds the mission that `--mission` names.

use std::path::Path;
use std::sync::Arc;

use crate::app::Library;
use crate::assets::document::{plain, suggestion};
use crate::assets::files::Faults;
use crate::assets::text_file::read_text;
use crate::battle::mission::{self, Mission};

/// The name of a mission that is built in, or in the data folder, comes before a file's.
pub fn find_mission(library: &Library, name: &Path) -> Result<Arc<Mission>, Faults> {
    let (text, names) = (name.to_string_lossy(), library.missions.iter().map(|it| it.name.as_str()));
    match library.missions.iter().find(|it| plain(&it.name) == plain(&text)) {
        Some(mission) => Ok(mission.clone()),
        None if name.exists() || name.extension().is_some() => {
            let text = read_text(name).map_err(|error| vec![format!("cannot read {}: {error}", name.display())])?;
            mission::read_text(&library.content, name, &text).map(Arc::new)
        }
        None => Err(vec![format!("there is no mission or file named {text}{}", suggestion(&text, names))]),
    }
}
