//! What the game keeps between runs: saves, scores and mission progress.
//!
//! Every file is replaced all at once, and under a lock. One that is damaged, or from a newer game, is never written over.

mod atomic;
mod autosave;
pub mod content;
mod lock;
pub mod packing;
pub mod recording;
pub mod records;
pub mod saves;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

pub use atomic::{Draft, write_safely};
pub use autosave::Autosave;
pub use lock::Lock;

/// Where one user's files are.
#[derive(Clone, Debug)]
pub struct Folders {
    pub config: PathBuf,
    pub data: PathBuf,
    /// For the original game's files.
    pub home: PathBuf,
}

impl Folders {
    #[cfg(test)]
    pub fn under(home: &Path) -> Self {
        Self { config: home.join("config"), data: home.join("data"), home: home.to_owned() }
    }
}

/// The files of one kind in a folder, each with when it was written.
pub fn newest_first(folder: &Path, extension: &str) -> Vec<(PathBuf, SystemTime)> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|it| it.path());
    let written = |path: &Path| path.metadata().and_then(|it| it.modified()).unwrap_or(SystemTime::UNIX_EPOCH);
    let of_kind = paths.filter(|it| it.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension)));
    let mut files: Vec<_> = of_kind.map(|path| (path.clone(), written(&path))).collect();
    files.sort_by(|a, b| (b.1, &b.0).cmp(&(a.1, &a.0)));
    files
}

/// `name-NUMBER.extension`, beside the file.
pub fn numbered_after(path: &Path, number: u64) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}"));
    path.extension().into_iter().for_each(|it| name.extend([".".as_ref(), it]));
    path.with_file_name(name)
}

/// `stem.extension`, `stem-2.extension` and so on.
pub fn numbered(folder: &Path, stem: &str, extension: &str) -> impl Iterator<Item = PathBuf> + use<> {
    let first = folder.join(format!("{stem}.{extension}"));
    (1..100_000).map(move |number| if number == 1 { first.clone() } else { numbered_after(&first, number) })
}

#[cfg(test)]
mod tests;
