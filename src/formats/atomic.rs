//! Replacing a file all at once, so that the last good one outlives a kill or a full disk.
//!
//! The new file keeps the old one's mode. On Linux it has no name until it is whole, so nothing is left lying about.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result};
use atomic_write_file::AtomicWriteFile;

/// A file that is being written. If it is dropped before [`Self::commit`], the old one stands.
pub enum Draft {
    Hidden(AtomicWriteFile),
    /// A device, a pipe, or a file that is in its place already.
    InPlace(File),
}

impl Draft {
    pub fn begin(path: &Path) -> io::Result<Self> {
        if path.metadata().is_ok_and(|it| !it.is_file()) {
            return File::create(path).map(Self::InPlace);
        }
        // A link stays a link, as people keep their settings in other folders.
        let real = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        fs::create_dir_all(real.parent().unwrap_or(Path::new(".")))?;
        AtomicWriteFile::open(real).map(Self::Hidden)
    }

    pub fn file(&mut self) -> &mut File {
        match self {
            Self::Hidden(file) => file.as_file_mut(),
            Self::InPlace(file) => file,
        }
    }

    /// Puts the file in its place, where it may go on growing.
    pub fn commit(self) -> io::Result<Self> {
        let Self::Hidden(hidden) = self else { return Ok(self) };
        let file = hidden.try_clone()?;
        hidden.commit()?;
        Ok(Self::InPlace(file))
    }
}

pub fn write_safely(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let attempt = || {
        let mut draft = Draft::begin(path)?;
        let mut buffered = BufWriter::new(draft.file());
        write(&mut buffered)?;
        buffered.into_inner()?;
        draft.commit().map(drop)
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))
}
