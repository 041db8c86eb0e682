//! Text as people's editors save it.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

pub const MAX_BYTES: u64 = 1 << 20;

/// UTF-8, UTF-16 with its mark, or else Windows-1252; with any kind of line ending.
pub fn read_text(path: &Path) -> io::Result<String> {
    read_text_up_to(path, MAX_BYTES)
}

pub fn read_text_up_to(path: &Path, most_bytes: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(most_bytes + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > most_bytes {
        return Err(io::Error::other(format!("it is longer than the limit of {} MB", most_bytes >> 20)));
    }
    let text = decode(&bytes).replace("\r\n", "\n").replace('\r', "\n");
    if text.contains('\0') {
        return Err(io::Error::other("it is not text, or is UTF-16 without a byte order mark"));
    }
    Ok(text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}').to_owned())
}

/// Nothing if there is no such file.
pub fn read_text_if_there(path: &Path) -> io::Result<Option<String>> {
    match read_text(path) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(None),
        text => text.map(Some),
    }
}

/// In the order of their names.
pub fn toml_files_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let files = fs::read_dir(folder)?.flatten().map(|it| it.path());
    let mut files: Vec<_> =
        files.filter(|it| it.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml"))).collect();
    files.sort();
    Ok(files)
}

pub fn decode(bytes: &[u8]) -> String {
    let usual = if str::from_utf8(bytes).is_ok() { encoding_rs::UTF_8 } else { encoding_rs::WINDOWS_1252 };
    usual.decode(bytes).0.into_owned()
}

/// Text from a file or a robot may hold a terminal's escapes.
pub fn printable(text: &str, most: usize) -> String {
    text.trim().chars().map(|it| if it.is_control() && it != '\n' { ' ' } else { it }).take(most).collect()
}
