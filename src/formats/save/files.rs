//! Which file a save goes into, and listing them.
//!
//! A game may replace a save only with the [`Slot`] that it got by writing or opening that very file. So progress is
//! never replaced by anything but its own continuation, however many copies of the game are running.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use anyhow::{Context, Result};
use flate2::Compression;
use flate2::bufread::GzDecoder;
use flate2::write::GzEncoder;

use super::game::{self, Resumed};
use super::provenance::digest_of;
use super::summary::{Kind, StoredSummary, Summary};
use super::v2::Extras;
use crate::assets::Content;
use crate::formats::Folders;
use crate::formats::packing::{self, Format, decode};
use crate::formats::schema::{Schema, Scope};
use crate::formats::storage::Storage;
use crate::session::Session;

pub const FORMAT: Format = Format { mark: "fachoda save ", version: 2, noun: "a saved game" };
pub const EXTENSION: &str = "save";
const LOCK: &str = "saves";
/// The largest battle takes a tenth of this, unpacked.
const MAX_BYTES: u64 = 256 << 20;

#[derive(Debug)]
pub struct Entry {
    pub path: PathBuf,
    pub written: SystemTime,
    /// The error says what is wrong with the file.
    pub summary: Result<Summary, String>,
}

/// A game as plain bytes. Making it is quick, and the slow work of packing and writing it needs no game.
pub struct Encoded {
    /// A new file's name begins with this.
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
    /// There is none for a save that the player made or renamed, which is never replaced.
    pub slot: Option<Slot>,
    version: u32,
    game: Vec<u8>,
}

pub fn folder(folders: &Folders) -> PathBuf {
    folders.data.join("saves")
}

impl Encoded {
    pub fn of(session: &Session, extras: &Extras, automatic: bool) -> Result<Self> {
        let summary = Summary::of(session, automatic);
        let stem = match summary.kind {
            _ if !summary.automatic => "saved",
            Kind::Campaign { .. } => "campaign-auto",
            Kind::Mission(_) => "mission-auto",
            Kind::War { .. } => "war-auto",
            Kind::KillEmAll => "battle-auto",
        };
        let mut bytes = rmp_serde::to_vec_named(&StoredSummary::store(&summary, &session.setting().content))?;
        game::write(session, extras, &mut bytes)?;
        Ok(Self { stem, bytes })
    }

    fn pack(&self) -> io::Result<Vec<u8>> {
        let mut file = Vec::new();
        FORMAT.begin(&mut file)?;
        let mut packed = GzEncoder::new(file, Compression::fast());
        packed.write_all(&self.bytes)?;
        packed.finish()
    }

    /// Writes over that very file, which the caller has locked.
    pub fn write_to(&self, storage: &dyn Storage, path: &Path) -> Result<()> {
        storage.write(path, |file| file.write_all(&self.pack()?))
    }

    /// Writes into the slot if nothing else has written there since, and otherwise into a new file.
    pub fn write(&self, folders: &Folders, slot: Option<&Slot>) -> Result<Slot> {
        let bytes = self.pack()?;
        let _lock = folders.lock(LOCK);
        let unused = || folders.storage.unused_name(&folder(folders), self.stem, EXTENSION);
        let own = slot.filter(|it| it.is_untouched(folders)).map(|it| it.path.clone());
        let path = own.or_else(unused).context("there are too many saves")?;
        folders.storage.write(&path, |file| file.write_all(&bytes))?;
        Ok(Slot { path, digest: digest_of(&bytes) })
    }
}

impl Slot {
    fn is_untouched(&self, folders: &Folders) -> bool {
        read_whole(&*folders.storage, &self.path).is_ok_and(|it| digest_of(&it) == self.digest)
    }

    /// Removes the save of a game that has ended.
    pub fn remove(self, folders: &Folders) {
        let _lock = folders.lock(LOCK);
        if self.is_untouched(folders) {
            // If it stays, the player is offered a game that they have finished, and nothing worse.
            let _ = folders.storage.remove(&self.path);
        }
    }
}

/// Whether it ends in `-auto` or `-auto-NUMBER`, as the game's own names do.
fn has_automatic_name(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let unnumbered = stem.rsplit_once('-').filter(|it| it.1.parse::<u32>().is_ok()).map_or(&*stem, |it| it.0);
    unnumbered.ends_with("-auto")
}

fn read_whole(storage: &dyn Storage, path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    packing::open(storage, path)?.take(MAX_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn read_summary(stream: impl Read) -> Result<Summary> {
    decode::<StoredSummary>(stream)?.load(&Scope::of(&Content::built_in()))
}

impl Opened {
    pub fn read(storage: &dyn Storage, path: &Path) -> Result<Self> {
        // The digest is of the bytes that are used, whatever takes the file's place meanwhile.
        let whole = read_whole(storage, path)?;
        let mut stream = &whole[..];
        let version = FORMAT.accept(&mut stream)?;
        let mut game = &packing::unpack(stream, MAX_BYTES)?[..];
        let summary = read_summary(&mut game)?;
        let is_replaceable = summary.automatic && has_automatic_name(path);
        let slot = is_replaceable.then(|| Slot { path: path.to_owned(), digest: digest_of(&whole) });
        Ok(Self { summary, slot, version, game: game.to_vec() })
    }

    pub fn resume(&self, content: &Arc<Content>) -> Result<Resumed> {
        game::read(self.version, &self.game, self.summary.content.as_ref(), content)
    }
}

/// Lists the saves, the newest first.
pub fn files(folders: &Folders) -> Vec<(PathBuf, SystemTime)> {
    folders.storage.newest_first(&folder(folders), EXTENSION)
}

pub fn list(folders: &Folders) -> Vec<Entry> {
    let entry = |(path, written): (PathBuf, _)| {
        let read = || {
            let mut file = packing::open(&*folders.storage, &path)?;
            FORMAT.accept(&mut file)?;
            read_summary(GzDecoder::new(file).take(MAX_BYTES))
        };
        let summary = read();
        let summary = summary.map_err(|error| format!("cannot open {}: {error:#}", path.display()));
        Entry { summary, written, path }
    };
    files(folders).into_iter().map(entry).collect()
}
