//! What the game keeps between runs: saves, scores and mission progress.
//!
//! Every file is written beside its place and then renamed, so the last good one outlives a kill or a
//! full disk. A file that is damaged, or from a newer game, is never written over.

pub mod records;
pub mod saves;

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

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

pub fn write_safely(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    // A link stays a link: people keep their settings in other folders.
    let real = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let temporary = real.with_extension(format!("{}.part", std::process::id()));
    let attempt = || {
        fs::create_dir_all(real.parent().unwrap_or(Path::new(".")))?;
        let mut file = BufWriter::new(File::create(&temporary)?);
        write(&mut file)?;
        file.into_inner()?.sync_all()?;
        fs::rename(&temporary, &real)
    };
    let written = attempt().inspect_err(|_| drop(fs::remove_file(&temporary)));
    written.with_context(|| format!("cannot write {}", path.display()))
}

/// `stem.extension`, `stem-2.extension` and so on.
pub fn numbered(folder: &Path, stem: &str, extension: &str) -> impl Iterator<Item = PathBuf> + use<> {
    let (folder, stem, extension) = (folder.to_owned(), stem.to_owned(), extension.to_owned());
    (1..100_000).map(move |number| match number {
        1 => folder.join(format!("{stem}.{extension}")),
        _ => folder.join(format!("{stem}-{number}.{extension}")),
    })
}

#[cfg(test)]
mod tests;
