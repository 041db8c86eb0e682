//! Where files are kept. The game's own is the disk, in `platform`; a browser or a test passes in another.

use std::io::{self, BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, anyhow};

use crate::assets::text_file::{self, text_of};

/// A copy of the game that was suspended in the middle of a write must not hang the others.
const LOCK_TIMEOUT: Duration = Duration::from_secs(2);

pub trait Readable: Read + Seek + Send {}

impl<T: Read + Seek + Send> Readable for T {}

/// A file that is being written. If it is dropped before it is committed, the old one stands.
pub trait Draft: Write + Send {
    /// Puts the file in its place all at once. It may go on growing there.
    fn commit(&mut self) -> io::Result<()>;
}

/// It is held until it is dropped.
pub type Lock = Box<dyn Send>;

pub trait Storage: Send + Sync {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Readable>>;

    fn create(&self, path: &Path) -> io::Result<Box<dyn Draft>>;

    fn remove(&self, path: &Path) -> io::Result<()>;

    /// Whether anything at all has this name.
    fn exists(&self, path: &Path) -> bool;

    /// It fails for anything but a plain file, such as a pipe.
    fn size(&self, path: &Path) -> io::Result<u64>;

    /// Lists a folder's files, each with when it was written.
    fn list(&self, folder: &Path) -> Vec<(PathBuf, SystemTime)>;

    /// Returns nothing if another copy of the game still holds it after `timeout`.
    fn lock(&self, path: &Path, timeout: Duration) -> Option<Lock>;

    /// Runs a slow job so that no frame waits for it. With no threads, it may be run at once.
    fn in_background(&self, job: Box<dyn FnOnce() + Send>);
}

impl dyn Storage + '_ {
    /// Replaces a file all at once, so that the last good one outlives a kill or a full disk.
    pub fn write(&self, path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let attempt = || {
            let mut buffered = BufWriter::new(self.create(path)?);
            write(&mut buffered)?;
            buffered.into_inner().map_err(io::IntoInnerError::into_error)?.commit()
        };
        attempt().with_context(|| format!("cannot write {}", path.display()))
    }

    /// Returns nothing if there is no such file.
    pub fn read_text(&self, path: &Path) -> io::Result<Option<String>> {
        match self.open(path) {
            Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => Ok(None),
            file => text_of(file?, text_file::MAX_BYTES).map(Some),
        }
    }

    /// Lists the files of one kind in a folder, each with when it was written.
    pub fn newest_first(&self, folder: &Path, extension: &str) -> Vec<(PathBuf, SystemTime)> {
        let mut files = self.list(folder);
        files.retain(|it| it.0.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension)));
        files.sort_by(|a, b| (b.1, &b.0).cmp(&(a.1, &a.0)));
        files
    }

    /// Finds the first of [`numbered`] that is free.
    pub fn unused_name(&self, folder: &Path, stem: &str, extension: &str) -> Option<PathBuf> {
        numbered(folder, stem, extension).find(|it| !self.exists(it))
    }
}

/// Where one user's files are.
#[derive(Clone)]
pub struct Folders {
    pub storage: Arc<dyn Storage>,
    pub config: PathBuf,
    pub data: PathBuf,
    /// The original game's files are here.
    pub home: PathBuf,
}

impl Folders {
    /// Returns nothing if another copy of the game holds it.
    pub fn try_lock(&self, name: &str) -> Option<Lock> {
        self.storage.lock(&self.data.join(".locks").join(name), Duration::ZERO)
    }

    /// Makes one step of reading a file, deciding and writing it. After a timeout, the step goes ahead unlocked.
    pub fn lock(&self, name: &str) -> Option<Lock> {
        self.storage.lock(&self.data.join(".locks").join(name), LOCK_TIMEOUT)
    }
}

/// The result of a job that is running in the background.
pub struct Pending<T>(Receiver<Result<T>>);

impl<T: Send + 'static> Pending<T> {
    pub fn start(storage: &dyn Storage, job: impl FnOnce() -> Result<T> + Send + 'static) -> Self {
        let (sender, receiver) = channel();
        storage.in_background(Box::new(move || drop(sender.send(job()))));
        Self(receiver)
    }

    /// Returns nothing while the job is still running.
    pub fn poll(&self) -> Option<Result<T>> {
        match self.0.try_recv() {
            Ok(result) => Some(result),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(Err(anyhow!("the writer failed"))),
        }
    }

    pub fn wait(self) -> Result<T> {
        self.0.recv().context("the writer failed")?
    }
}

/// Returns `name-NUMBER.extension`, beside the file.
pub fn numbered_after(path: &Path, number: u64) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}"));
    if let Some(extension) = path.extension() {
        name.extend([".".as_ref(), extension]);
    }
    path.with_file_name(name)
}

/// Lists `stem.extension`, `stem-2.extension` and so on.
pub fn numbered(folder: &Path, stem: &str, extension: &str) -> impl Iterator<Item = PathBuf> + use<> {
    let first = folder.join(format!("{stem}.{extension}"));
    (1..100_000).map(move |number| if number == 1 { first.clone() } else { numbered_after(&first, number) })
}
