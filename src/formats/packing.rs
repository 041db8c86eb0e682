//! What saves and recordings share: a first line that names the format, and gzip streams of MessagePack.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;

use anyhow::{Result, anyhow, bail, ensure};
use flate2::bufread::GzDecoder;
use serde::de::DeserializeOwned;

use super::storage::{Readable, Storage};
use crate::assets::text_file::printable;

pub struct Format {
    /// The first line is this, and then the version.
    pub mark: &'static str,
    /// This one is written, and every earlier one is read too.
    pub version: u32,
    pub noun: &'static str,
}

impl Format {
    pub fn begin(&self, file: &mut dyn Write) -> io::Result<()> {
        writeln!(file, "{}{}", self.mark, self.version)
    }

    /// Reads the first line, and returns the version if that is a line of this format.
    fn version_in(&self, file: &mut impl BufRead) -> io::Result<Option<u32>> {
        let mut line = Vec::new();
        file.take(40).read_until(b'\n', &mut line)?;
        Ok(str::from_utf8(&line).ok().and_then(|it| it.strip_prefix(self.mark)?.trim().parse().ok()))
    }

    /// Whether a file is of this format, whatever its version.
    pub fn marks(&self, storage: &dyn Storage, path: &Path) -> bool {
        open(storage, path).and_then(|mut file| self.version_in(&mut file)).is_ok_and(|it| it.is_some())
    }

    /// Reads the first line, and returns the version if this game can read that.
    pub fn accept(&self, file: &mut impl BufRead) -> Result<u32> {
        match self.version_in(file)? {
            Some(version) if (1..=self.version).contains(&version) => Ok(version),
            Some(version) if version > self.version => {
                bail!("it is from a newer Fachoda (format {version}; this one reads up to {})", self.version)
            }
            _ => bail!("it is damaged, or is not {}", self.noun),
        }
    }
}

/// The stream's checksum shows any damage.
pub fn unpack(stream: impl BufRead, most_bytes: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    GzDecoder::new(stream)
        .take(most_bytes)
        .read_to_end(&mut bytes)
        .map_err(|error| anyhow!("it is damaged ({error})"))?;
    ensure!((bytes.len() as u64) < most_bytes, "it unpacks to more than the limit of {} MB", most_bytes >> 20);
    Ok(bytes)
}

/// Opens a plain file. Opening a pipe would wait for ever.
pub fn open(storage: &dyn Storage, path: &Path) -> io::Result<BufReader<Box<dyn Readable>>> {
    storage.size(path)?;
    storage.open(path).map(BufReader::new)
}

/// The reader is dynamic, or the code for every stored type would be built once for each kind of reader.
pub fn decode<T: DeserializeOwned>(mut from: impl Read) -> Result<T> {
    rmp_serde::from_read(&mut from as &mut dyn Read)
        .map_err(|error| anyhow!("it is damaged ({})", printable(&error.to_string(), 200).replace('\n', " ")))
}
