//! The files that commands write, and their warnings.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::game::recording;
use crate::game::store::{saves, write_safely};
use crate::raster::Frame;

/// Fails before a long run, and not after it, if the file cannot be made. An existing file is kept.
fn check_access(path: &Path) -> Result<()> {
    let existed = path.symlink_metadata().is_ok();
    if !existed || path.is_file() || path.is_dir() {
        File::options()
            .append(true)
            .create(true)
            .open(path)
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    if !existed {
        std::fs::remove_file(path)?;
    }
    Ok(())
}

/// For a picture or an export, which can be made again, as a recording or a save cannot.
pub fn check_writable(path: &Path) -> Result<()> {
    for format in [recording::FORMAT, saves::FORMAT] {
        ensure!(!format.marks(path), "{} is {}, so it is not written over", path.display(), format.noun);
    }
    check_access(path)
}

pub fn check_recordable(path: &Path) -> Result<()> {
    check_access(path).and_then(|()| recording::check_replaceable(path))
}

pub fn save(frame: &Frame, path: &Path) -> Result<()> {
    check_writable(path)?;
    write_safely(path, |file| frame.write_png(file)).map(drop)
}

pub fn warn(lines: impl IntoIterator<Item: Display>) -> Result<()> {
    Ok(lines.into_iter().try_for_each(|it| writeln!(io::stderr(), "fachoda: {it}"))?)
}
