//! Saved games.
//!
//! A file is the line `fachoda save VERSION`, then one gzip stream of two MessagePack maps: a
//! [`Summary`] and the game, with its whole world. The stream's checksum shows any damage.
//!
//! A game may replace a save only with the [`Slot`] that it got by writing or opening that very file. So progress is
//! never replaced by anything but its own continuation, however many copies of the game are running.

use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};
use flate2::{Compression, bufread::GzDecoder, write::GzEncoder};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::content::{Content, digest_of};
use super::packing::{self, Format, decode};
use super::{Folders, Lock, newest_first, numbered, write_safely};
use crate::assets::{AircraftType, Text};

pub const FORMAT: Format = Format { mark: "fachoda save ", version: 1, noun: "a saved game" };
const EXTENSION: &str = "save";
const LOCK: &str = "saves";
/// The largest battle takes a tenth of this, unpacked.
const MAX_BYTES: u64 = 256 << 20;

/// What the menu says of a save.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub kind: Kind,
    pub seconds: f64,
    pub aircraft: Option<AircraftType>,
    pub automatic: bool,
    /// Saves of release 0.1 have none.
    #[serde(default)]
    pub content: Option<Content>,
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

/// A game as plain bytes. Making it is quick, and the slow work of packing and writing it needs no game.
pub struct Encoded {
    /// Of a new file's name.
    stem: &'static str,
    bytes: Vec<u8>,
}

/// A save's file, as this game last saw it.
#[derive(Clone, Debug)]
pub struct Slot {
    pub path: PathBuf,
    digest: u64,
}

/// A save that has been unpacked, and whose game has not been read yet.
pub struct Opened {
    pub summary: Summary,
    /// Nothing for a save that the player made or renamed, which is never replaced.
    pub slot: Option<Slot>,
    game: Vec<u8>,
}

fn folder(folders: &Folders) -> PathBuf {
    folders.data.join("saves")
}

impl Encoded {
    pub fn of(summary: &Summary, game: &impl Serialize) -> Result<Self> {
        let stem = match summary.kind {
            _ if !summary.automatic => "saved",
            Kind::Campaign { .. } => "campaign-auto",
            Kind::Mission(_) => "mission-auto",
            Kind::KillEmAll => "battle-auto",
        };
        let mut bytes = rmp_serde::to_vec_named(summary)?;
        rmp_serde::encode::write_named(&mut bytes, game)?;
        Ok(Self { stem, bytes })
    }

    fn pack(&self) -> io::Result<Vec<u8>> {
        let mut file = Vec::new();
        FORMAT.begin(&mut file)?;
        let mut packed = GzEncoder::new(file, Compression::fast());
        packed.write_all(&self.bytes)?;
        packed.finish()
    }

    /// Into the slot if nothing else has written there since, and otherwise into a new file.
    pub fn write(&self, folders: &Folders, slot: Option<&Slot>) -> Result<Slot> {
        let bytes = self.pack()?;
        let _lock = Lock::take(folders, LOCK);
        let unused = || numbered(&folder(folders), self.stem, EXTENSION).find(|it| it.symlink_metadata().is_err());
        let own = slot.filter(|it| it.is_untouched()).map(|it| it.path.clone());
        let path = own.or_else(unused).context("there are too many saves")?;
        write_safely(&path, |file| file.write_all(&bytes))?;
        Ok(Slot { path, digest: digest_of(&bytes) })
    }
}

impl Slot {
    fn is_untouched(&self) -> bool {
        fs::read(&self.path).is_ok_and(|it| digest_of(&it) == self.digest)
    }

    /// For a game that has ended.
    pub fn remove(self, folders: &Folders) {
        let _lock = Lock::take(folders, LOCK);
        if self.is_untouched() {
            // If it stays, the player is offered a game that they have finished, and nothing worse.
            let _ = fs::remove_file(&self.path);
        }
    }
}

/// Whether it ends in `-auto` or `-auto-NUMBER`, as the game's own names do.
fn has_automatic_name(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let unnumbered = stem.rsplit_once('-').filter(|it| it.1.parse::<u32>().is_ok()).map_or(&*stem, |it| it.0);
    unnumbered.ends_with("-auto")
}

impl Opened {
    pub fn read(path: &Path) -> Result<Self> {
        let mut file = FORMAT.open(path)?;
        // The digest is of the bytes that are used, whatever takes the file's place meanwhile.
        let mut whole = Vec::new();
        io::Seek::rewind(&mut file)?;
        file.take(MAX_BYTES).read_to_end(&mut whole)?;
        let stream = whole.splitn(2, |&it| it == b'\n').nth(1).unwrap_or_default();
        let mut game = &packing::unpack(stream, MAX_BYTES)?[..];
        let summary: Summary = decode(&mut game)?;
        let is_replaceable = summary.automatic && has_automatic_name(path);
        let slot = is_replaceable.then(|| Slot { path: path.to_owned(), digest: digest_of(&whole) });
        Ok(Self { summary, slot, game: game.to_vec() })
    }

    pub fn game<T: DeserializeOwned>(&self) -> Result<T> {
        decode(&self.game[..])
    }
}

/// The newest first.
pub fn files(folders: &Folders) -> Vec<(PathBuf, SystemTime)> {
    newest_first(&folder(folders), EXTENSION)
}

pub fn list(folders: &Folders) -> Vec<Entry> {
    let entry = |(path, written): (PathBuf, _)| {
        let summary = FORMAT.open(&path).and_then(|file| decode(GzDecoder::new(file).take(MAX_BYTES)));
        let summary = summary.map_err(|error| format!("cannot open {}: {error:#}", path.display()));
        Entry { summary, written, path }
    };
    files(folders).into_iter().map(entry).collect()
}
