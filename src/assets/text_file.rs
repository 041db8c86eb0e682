//! Text as people's editors save it.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

pub const MAX_BYTES: u64 = 1 << 20;

pub fn read_text(path: &Path) -> io::Result<String> {
    read_text_up_to(path, MAX_BYTES)
}

pub fn read_text_up_to(path: &Path, most_bytes: u64) -> io::Result<String> {
    text_of(File::open(path)?, most_bytes)
}

/// Takes any usual encoding, and any kind of line ending.
pub fn text_of(file: impl Read, most_bytes: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.take(most_bytes + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > most_bytes {
        return Err(io::Error::other(format!("it is longer than the limit of {} MB", most_bytes >> 20)));
    }
    let text = decode(&bytes).replace("\r\n", "\n").replace('\r', "\n");
    if text.contains('\0') {
        return Err(io::Error::other("it is not text, or is UTF-16 without a byte order mark"));
    }
    Ok(text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}').to_owned())
}

/// Lists the files in the order of their names.
pub fn toml_files_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let files = fs::read_dir(folder)?.flatten().map(|it| it.path());
    let mut files: Vec<_> =
        files.filter(|it| it.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml"))).collect();
    files.sort();
    Ok(files)
}

/// The library works out the encoding, from a byte order mark or else from the bytes, as a browser does.
pub fn decode(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // The hint makes it lean to Western Europe, where the game's two languages are.
    detector.guess(Some(b"fr"), Utf8Detection::Allow).decode(bytes).0.into_owned()
}

/// Text from a file or a robot may hold a terminal's escapes.
pub fn printable(text: &str, most: usize) -> String {
    text.trim().chars().map(|it| if it.is_control() && it != '\n' { ' ' } else { it }).take(most).collect()
}

/// Makes one line of a stranger's text, with nothing in it that steers a terminal, hides, or turns the text beside it round.
pub fn plain_line(text: &str, most: usize) -> String {
    let is_unseen = |it: &char| {
        matches!(it, '\u{ad}' | '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}')
            || matches!(it, '\u{2060}'..='\u{206f}' | '\u{feff}')
    };
    let seen: String = text.chars().filter(|it| !is_unseen(it)).collect();
    let words: Vec<&str> =
        seen.split(|it: char| it.is_whitespace() || it.is_control()).filter(|it| !it.is_empty()).collect();
    words.join(" ").chars().take(most).collect::<String>().trim_end().to_owned()
}
