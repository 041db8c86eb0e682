//! Where commands put their files and their warnings. An output replaces only a file of its own kind.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::assets::files::Files;
use crate::formats::{recording, save};
use crate::platform::disk;

const NAMES_OF_STANDARD_OUTPUT: [&str; 4] = ["-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Picture,
    Export,
    Mission,
}

impl Kind {
    fn noun(self) -> &'static str {
        match self {
            Self::Picture => "a PNG picture",
            Self::Export => "an ACMI export",
            Self::Mission => "empty",
        }
    }

    /// `head` is the file's first bytes.
    fn describes(self, path: &Path, head: &[u8]) -> bool {
        match self {
            Self::Picture => head.starts_with(b"\x89PNG\r\n\x1a\n"),
            // Even one that was generated may have been worked on since.
            Self::Mission => false,
            Self::Export if head.starts_with(b"PK") => {
                path.extension().is_some_and(|it| it.eq_ignore_ascii_case("acmi"))
            }
            Self::Export => head.strip_prefix("\u{feff}".as_bytes()).unwrap_or(head).starts_with(b"FileType=text/acmi"),
        }
    }
}

/// A path is standard output by its name, or because the shell has sent standard output to that very file.
pub fn is_standard_output(path: &Path) -> bool {
    NAMES_OF_STANDARD_OUTPUT.iter().any(|it| path == Path::new(it))
        || path.is_file()
            && same_file::Handle::from_path(path).is_ok_and(|it| same_file::Handle::stdout().is_ok_and(|out| out == it))
}

/// An existing file is kept as it is.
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

/// So that a long run fails at its start, and not at its end.
pub fn check_writable(path: &Path, kind: Kind, files: &Files) -> Result<()> {
    if is_standard_output(path) {
        let garbles = kind == Kind::Picture && io::stdout().is_terminal();
        ensure!(!garbles, "a picture is not written to a terminal: redirect standard output, or name a file");
        return Ok(());
    }
    check_access(path)?;
    if !path.is_file() {
        return Ok(());
    }
    for format in [recording::FORMAT, save::FORMAT] {
        ensure!(!format.marks(&*disk(), path), "{} is {}, so it is not written over", path.display(), format.noun);
    }
    let is_the_land = |it: &Path| same_file::is_same_file(it, path).unwrap_or(false);
    ensure!(
        !files.heightmap.as_deref().is_some_and(is_the_land),
        "{} is the heightmap of --data, so it is not written over",
        path.display()
    );
    let mut head = Vec::new();
    let read = File::open(path).and_then(|it| it.take(32).read_to_end(&mut head));
    read.with_context(|| format!("cannot tell what {} is, so it is not written over", path.display()))?;
    ensure!(
        head.is_empty() || kind.describes(path, &head),
        "{} is not {}, so it is not written over",
        path.display(),
        kind.noun()
    );
    Ok(())
}

pub fn check_recordable(path: &Path) -> Result<()> {
    check_access(path).and_then(|()| recording::check_replaceable(&*disk(), path))
}

pub fn write(
    path: &Path,
    kind: Kind,
    files: &Files,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    check_writable(path, kind, files)?;
    if !is_standard_output(path) {
        return disk().write(path, write);
    }
    let mut out = BufWriter::new(io::stdout().lock());
    // A library may wrap the error, which would hide that the reader has only gone away.
    write(&mut out).map_or_else(|error| out.flush().and(Err(error)), |()| Ok(()))?;
    Ok(out.flush()?)
}

/// With standard error closed there is nobody to tell, and the command goes on.
pub fn tell(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

pub fn warn(lines: impl IntoIterator<Item: Display>) {
    for line in lines {
        tell(format_args!("fachoda: {line}"));
    }
}
