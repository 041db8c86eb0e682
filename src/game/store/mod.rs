//! What the game keeps between runs: saves, scores and mission progress.
//!
//! Every file is written beside its place and then renamed, so the last good one outlives a kill or a
//! full disk; a recording then grows in its place. A file that is damaged, or from a newer game, is never written over.

pub mod packing;
pub mod records;
pub mod saves;

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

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

/// The file comes back open at its end.
pub fn write_safely(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<File> {
    // A link stays a link, as people keep their settings in other folders; and a device or a pipe stays one.
    let real = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let temporary = real.with_extension(format!("{}.part", std::process::id()));
    let filled = |path: &Path| -> io::Result<File> {
        let mut file = BufWriter::new(File::create(path)?);
        write(&mut file)?;
        Ok(file.into_inner()?)
    };
    let attempt = || {
        if path.metadata().is_ok_and(|it| !it.is_file()) {
            return filled(path);
        }
        fs::create_dir_all(real.parent().unwrap_or(Path::new(".")))?;
        let file = filled(&temporary)?;
        file.sync_all()?;
        fs::rename(&temporary, &real).map(|()| file)
    };
    let written = attempt().inspect_err(|_| drop(fs::remove_file(&temporary)));
    written.with_context(|| format!("cannot write {}", path.display()))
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
