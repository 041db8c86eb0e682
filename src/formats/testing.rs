//! Folders for tests: on the disk, or in memory as a browser has them.

use std::path::Path;
use std::sync::Arc;

use super::storage::Folders;

impl Folders {
    pub fn under(home: &Path) -> Self {
        Self {
            storage: crate::platform::disk(),
            config: home.join("config"),
            data: home.join("data"),
            home: home.to_owned(),
        }
    }

    pub fn in_memory(home: &Path) -> Self {
        Self {
            storage: Arc::new(crate::browser::files::Files::of(Vec::new(), crate::platform::clock())),
            ..Self::under(home)
        }
    }
}
