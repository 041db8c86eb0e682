//! The recordings, which come in a file of their own so that the menu need not wait for them.

use std::io::{Cursor, Read};

use anyhow::Result;
use zip::ZipArchive;

/// Gives each WAV file under its name without the extension.
pub fn unzip(zip: &[u8]) -> Result<Vec<(String, Vec<u8>)>> {
    let (mut archive, mut files) = (ZipArchive::new(Cursor::new(zip))?, Vec::new());
    for index in 0..archive.len() {
        let (mut file, mut bytes) = (archive.by_index(index)?, Vec::new());
        file.read_to_end(&mut bytes)?;
        files.extend(file.name().strip_suffix(".wav").map(|name| (name.to_owned(), bytes)));
    }
    Ok(files)
}
