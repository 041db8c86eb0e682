//! Saved games.
//!
//! A file is the line `fachoda save VERSION`, then one gzip stream of two MessagePack maps: a
//! [`Summary`] and the game, with its whole world. The stream's checksum shows any damage.

use std::fs;
use std::io::{self, BufWriter, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};
use flate2::{Compression, bufread::GzDecoder, write::GzEncoder};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::packing::{self, Format, decode};
use super::{Folders, newest_first, numbered, write_safely};
use crate::assets::{AircraftType, Text};

pub const FORMAT: Format = Format { mark: "fachoda save ", version: 1, noun: "a saved game" };
const EXTENSION: &str = "save";
/// The largest battle takes a tenth of this, unpacked.
const MAX_BYTES: u64 = 256 << 20;

/// What the menu says of a save.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub kind: Kind,
    pub seconds: f64,
    pub aircraft: Option<AircraftType>,
    pub automatic: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    Campaign { money: i32 },
    KillEmAll,
    Mission(Text),
}

#[derive(Debug)]
pub struct Entry {
    pub path: PathBuf,
    pub written: SystemTime,
    /// Or what is wrong with the file.
    pub summary: Result<Summary, String>,
}

fn folder(folders: &Folders) -> PathBuf {
    folders.data.join("saves")
}

/// A save that the player asks for gets a new file. An automatic one takes the place of the last
/// good one of the same `stem`.
pub fn write(folders: &Folders, stem: &str, summary: &Summary, game: &impl Serialize) -> Result<PathBuf> {
    let is_free = |path: &PathBuf| !path.exists() || (summary.automatic && unpack(path).is_ok());
    let path = numbered(&folder(folders), stem, EXTENSION).find(is_free).context("there are too many saves")?;
    write_safely(&path, |file| {
        FORMAT.begin(file)?;
        let mut packed = BufWriter::new(GzEncoder::new(file, Compression::fast()));
        rmp_serde::encode::write_named(&mut packed, summary).map_err(io::Error::other)?;
        rmp_serde::encode::write_named(&mut packed, game).map_err(io::Error::other)?;
        packed.into_inner().map_err(io::IntoInnerError::into_error)?.finish().map(drop)
    })?;
    Ok(path)
}

/// For a game that has ended.
pub fn remove_automatic(folders: &Folders, stem: &str) {
    let mut present = numbered(&folder(folders), stem, EXTENSION).take_while(|it| it.exists());
    // If it stays, the player is offered a game that they have finished, and nothing worse.
    present.find(|it| unpack(it).is_ok()).into_iter().for_each(|path| drop(fs::remove_file(path)));
}

fn unpack(path: &Path) -> Result<Vec<u8>> {
    packing::unpack(FORMAT.open(path)?, MAX_BYTES)
}

fn named<T>(path: &Path, read: impl FnOnce() -> Result<T>) -> Result<T> {
    read().with_context(|| format!("cannot open {}", path.display()))
}

/// The game must read as a `Guard` before it is read as a `T`.
pub fn read<Guard: DeserializeOwned, T: DeserializeOwned>(path: &Path) -> Result<T> {
    named(path, || {
        let mut bytes = &unpack(path)?[..];
        decode::<Summary>(&mut bytes)?;
        decode::<Guard>(bytes)?;
        decode(bytes)
    })
}

/// The newest first.
pub fn files(folders: &Folders) -> Vec<(PathBuf, SystemTime)> {
    newest_first(&folder(folders), EXTENSION)
}

pub fn list(folders: &Folders) -> Vec<Entry> {
    let entry = |(path, written): (PathBuf, _)| {
        let summary = named(&path, || decode(GzDecoder::new(FORMAT.open(&path)?).take(MAX_BYTES)));
        Entry { summary: summary.map_err(|error| format!("{error:#}")), written, path }
    };
    files(folders).into_iter().map(entry).collect()
}
