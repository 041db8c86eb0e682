//! A tab's files. The game needs them at once and the browser's storage answers later, so they are all in memory, and
//! each change is handed to the page to be stored.

use std::collections::BTreeMap;
use std::io::{self, Cursor, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use super::messages::{Piece, Request};
use crate::app::Clock;
use crate::formats::{Draft, Lock, Readable, Storage, recording};

/// It leaves the game most of the 4 GB that WebAssembly can have.
pub const MOST_BYTES: usize = 512 << 20;

#[derive(Clone)]
pub struct Files {
    shelf: Arc<Mutex<Shelf>>,
    clock: Arc<dyn Clock>,
}

#[derive(Default)]
struct Shelf {
    files: BTreeMap<PathBuf, Entry>,
    removed: Vec<PathBuf>,
    /// The player has been told that the browser would not store these.
    refused: Vec<PathBuf>,
    /// This many files have been made.
    made: u64,
}

struct Entry {
    /// It tells a file from another that takes its name.
    serial: u64,
    bytes: Vec<u8>,
    written: SystemTime,
    kept: Kept,
}

#[derive(Clone, Copy, PartialEq)]
enum Kept {
    NotYet,
    /// The page has been handed this many bytes.
    UpTo(usize),
    /// It is tried again once something has been removed.
    Refused,
}

enum Stage {
    Hidden(Vec<u8>),
    InPlace { serial: u64 },
}

struct MemoryDraft {
    files: Files,
    path: PathBuf,
    stage: Stage,
}

impl Shelf {
    fn put(&mut self, path: &Path, bytes: Vec<u8>, written: SystemTime, kept: Kept) -> u64 {
        self.made += 1;
        self.files.insert(path.to_owned(), Entry { serial: self.made, bytes, written, kept });
        self.made
    }

    /// `replaced` would go.
    fn check_room(&self, bytes: usize, replaced: Option<&Path>) -> io::Result<()> {
        let others = self.files.iter().filter(|it| Some(it.0.as_path()) != replaced).map(|it| it.1.bytes.len());
        let limit = || io::Error::other(format!("a browser keeps up to {} MB: delete a recording", MOST_BYTES >> 20));
        if others.sum::<usize>() + bytes > MOST_BYTES { Err(limit()) } else { Ok(()) }
    }
}

impl Files {
    /// A file ends at the first piece that is missing.
    pub fn of(pieces: Vec<Piece>, clock: Arc<dyn Clock>) -> Self {
        let mut shelf = Shelf::default();
        for Piece { path, offset, bytes, written_ms } in pieces {
            let written = SystemTime::UNIX_EPOCH + Duration::from_millis(written_ms as u64);
            if offset == 0 {
                shelf.put(&path, Vec::new(), written, Kept::NotYet);
            }
            if let Some(file) = shelf.files.get_mut(&path).filter(|it| it.bytes.len() == offset as usize) {
                file.bytes.extend(bytes);
                (file.written, file.kept) = (written, Kept::UpTo(file.bytes.len()));
            }
        }
        Self { shelf: Arc::new(Mutex::new(shelf)), clock }
    }

    fn shelf(&self) -> MutexGuard<'_, Shelf> {
        self.shelf.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn bytes_of(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.shelf().files.get(path).map(|it| it.bytes.clone()).ok_or(ErrorKind::NotFound.into())
    }

    /// Has a file there for one call, and never stores it. The game's own are all in a folder, and this is in none.
    pub fn lend(&self, name: &Path, bytes: Vec<u8>, use_it: impl FnOnce(&Path)) {
        let name = Path::new(name.file_name().unwrap_or_default());
        self.shelf().put(name, bytes, self.clock.date(), Kept::Refused);
        use_it(name);
        self.shelf().files.remove(name);
    }

    /// Returns whether that is news to the player.
    pub fn note_refusal(&self, path: &Path) -> bool {
        let shelf = &mut *self.shelf();
        let Some(file) = shelf.files.get_mut(path) else { return false };
        file.kept = Kept::Refused;
        let is_news = !shelf.refused.iter().any(|it| it == path);
        shelf.refused.extend(is_news.then(|| path.to_owned()));
        is_news
    }

    pub fn take_changes(&self) -> Vec<Request> {
        let (shelf, mut pieces) = (&mut *self.shelf(), Vec::new());
        let removed = std::mem::take(&mut shelf.removed);
        let mut apart = Vec::new();
        for (path, file) in &mut shelf.files {
            let offset = match file.kept {
                Kept::NotYet => 0,
                Kept::UpTo(length) if length < file.bytes.len() => length,
                Kept::Refused if !removed.is_empty() => 0,
                _ => continue,
            };
            let may_not_fit =
                file.kept == Kept::Refused || path.extension().is_some_and(|it| it == recording::EXTENSION);
            let list = if may_not_fit { &mut apart } else { &mut pieces };
            let written_ms = file.written.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_millis() as f64;
            list.push(Piece {
                path: path.clone(),
                offset: offset as u32,
                bytes: file.bytes[offset..].to_vec(),
                written_ms,
            });
            file.kept = Kept::UpTo(file.bytes.len());
        }
        if !removed.is_empty() {
            shelf.refused.clear();
        }
        // A save that goes and the record that replaces it stand or fall together. What may not fit goes by itself.
        let first = (!removed.is_empty() || !pieces.is_empty()).then_some(Request::Store { removed, pieces });
        let apart = apart.into_iter().map(|it| Request::Store { removed: Vec::new(), pieces: vec![it] });
        first.into_iter().chain(apart).collect()
    }
}

impl Write for MemoryDraft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match &mut self.stage {
            Stage::Hidden(hidden) => hidden.extend(bytes),
            Stage::InPlace { serial } => {
                let mut shelf = self.files.shelf();
                shelf.check_room(bytes.len(), None)?;
                // As on a disk, a file that has been removed or replaced grows unseen.
                if let Some(file) = shelf.files.get_mut(&self.path).filter(|it| it.serial == *serial) {
                    file.bytes.extend(bytes);
                    file.written = self.files.clock.date();
                }
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Draft for MemoryDraft {
    fn commit(&mut self) -> io::Result<()> {
        if let Stage::Hidden(bytes) = &mut self.stage {
            let mut shelf = self.files.shelf();
            shelf.check_room(bytes.len(), Some(&self.path))?;
            let serial = shelf.put(&self.path, std::mem::take(bytes), self.files.clock.date(), Kept::NotYet);
            self.stage = Stage::InPlace { serial };
        }
        Ok(())
    }
}

impl Storage for Files {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Readable>> {
        Ok(Box::new(Cursor::new(self.bytes_of(path)?)))
    }

    fn create(&self, path: &Path) -> io::Result<Box<dyn Draft>> {
        Ok(Box::new(MemoryDraft { files: self.clone(), path: path.to_owned(), stage: Stage::Hidden(Vec::new()) }))
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        let mut shelf = self.shelf();
        shelf.files.remove(path).ok_or(ErrorKind::NotFound)?;
        shelf.removed.push(path.to_owned());
        Ok(())
    }

    fn exists(&self, path: &Path) -> bool {
        self.shelf().files.contains_key(path)
    }

    fn size(&self, path: &Path) -> io::Result<u64> {
        self.shelf().files.get(path).map(|it| it.bytes.len() as u64).ok_or(ErrorKind::NotFound.into())
    }

    fn list(&self, folder: &Path) -> Vec<(PathBuf, SystemTime)> {
        let shelf = self.shelf();
        shelf
            .files
            .iter()
            .filter(|it| it.0.parent() == Some(folder))
            .map(|(path, file)| (path.clone(), file.written))
            .collect()
    }

    /// The page sees to it that only one tab has the storage.
    fn lock(&self, _: &Path, _: Duration) -> Option<Lock> {
        Some(Box::new(()))
    }

    fn in_background(&self, job: Box<dyn FnOnce() + Send>) {
        job();
    }
}
