//! Saved games.
//!
//! A file is the line `fachoda save VERSION`, then one gzip stream of two MessagePack maps: a
//! [`Summary`] and the game, with its whole world. The stream's checksum shows any damage.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, anyhow, bail, ensure};
use flate2::{Compression, bufread::GzDecoder, write::GzEncoder};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Folders, numbered, write_safely};
use crate::assets::{AircraftType, Text};

const MARK: &str = "fachoda save ";
const VERSION: u32 = 1;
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
        writeln!(file, "{MARK}{VERSION}")?;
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

fn open(path: &Path) -> Result<impl Read + use<>> {
    let (mut file, mut line) = (BufReader::new(File::open(path)?), Vec::new());
    file.by_ref().take(40).read_until(b'\n', &mut line)?;
    let version = str::from_utf8(&line).ok().and_then(|it| it.strip_prefix(MARK)?.trim().parse::<u32>().ok());
    match version {
        Some(VERSION) => Ok(GzDecoder::new(file).take(MAX_BYTES)),
        Some(version) if version > VERSION => {
            bail!("it is from a newer Fachoda (format {version}; this one reads up to {VERSION})")
        }
        _ => bail!("it is damaged, or is not a saved game"),
    }
}

fn unpack(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    open(path)?.read_to_end(&mut bytes).map_err(|error| anyhow!("it is damaged ({error})"))?;
    ensure!((bytes.len() as u64) < MAX_BYTES, "it unpacks to more than the limit of {} MB", MAX_BYTES >> 20);
    Ok(bytes)
}

fn decode<T: DeserializeOwned>(from: impl Read) -> Result<T> {
    rmp_serde::from_read(from).map_err(|error| anyhow!("it is damaged ({error})"))
}

fn named<T>(path: &Path, read: impl FnOnce() -> Result<T>) -> Result<T> {
    read().with_context(|| format!("cannot open {}", path.display()))
}

pub fn read<T: DeserializeOwned>(path: &Path) -> Result<T> {
    named(path, || {
        let mut bytes = &unpack(path)?[..];
        decode::<Summary>(&mut bytes)?;
        decode(bytes)
    })
}

/// The newest first.
pub fn list(folders: &Folders) -> Vec<Entry> {
    let files = fs::read_dir(folder(folders)).into_iter().flatten().flatten();
    let mut entries: Vec<Entry> = (files.filter(|it| it.path().extension().is_some_and(|it| it == EXTENSION)))
        .map(|file| Entry {
            written: file.metadata().and_then(|it| it.modified()).unwrap_or(SystemTime::UNIX_EPOCH),
            summary: named(&file.path(), || decode(open(&file.path())?)).map_err(|error| format!("{error:#}")),
            path: file.path(),
        })
        .collect();
    entries.sort_by(|a, b| (b.written, &b.path).cmp(&(a.written, &a.path)));
    entries
}
