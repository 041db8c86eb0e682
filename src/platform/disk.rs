//! The real storage.
//!
//! A file that is replaced keeps its mode. On Linux the new one has no name until it is whole, so nothing is left lying
//! about. Locks are advisory, and the system lets go of one however its process ends.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use atomic_write_file::AtomicWriteFile;

use crate::formats::{Draft, Lock, Readable, Storage};

const BETWEEN_TRIES: Duration = Duration::from_millis(5);

pub struct Disk;

pub fn disk() -> Arc<dyn Storage> {
    Arc::new(Disk)
}

struct DiskDraft {
    file: File,
    /// There is none for a device, a pipe, or a file that is in its place already.
    hidden: Option<AtomicWriteFile>,
}

impl Write for DiskDraft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Draft for DiskDraft {
    fn commit(&mut self) -> io::Result<()> {
        self.hidden.take().map_or(Ok(()), AtomicWriteFile::commit)
    }
}

impl Storage for Disk {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Readable>> {
        Ok(Box::new(File::open(path)?))
    }

    fn create(&self, path: &Path) -> io::Result<Box<dyn Draft>> {
        if path.metadata().is_ok_and(|it| !it.is_file()) {
            return Ok(Box::new(DiskDraft { file: File::create(path)?, hidden: None }));
        }
        // A link stays a link, as people keep their settings in other folders.
        let real = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        fs::create_dir_all(real.parent().unwrap_or(Path::new(".")))?;
        let hidden = AtomicWriteFile::open(real)?;
        Ok(Box::new(DiskDraft { file: hidden.try_clone()?, hidden: Some(hidden) }))
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(path)
    }

    fn exists(&self, path: &Path) -> bool {
        path.symlink_metadata().is_ok()
    }

    fn size(&self, path: &Path) -> io::Result<u64> {
        let about = path.metadata()?;
        if about.is_file() { Ok(about.len()) } else { Err(io::Error::other("it is not a file")) }
    }

    fn list(&self, folder: &Path) -> Vec<(PathBuf, SystemTime)> {
        let written = |path: &Path| path.metadata().and_then(|it| it.modified()).unwrap_or(SystemTime::UNIX_EPOCH);
        fs::read_dir(folder).into_iter().flatten().flatten().map(|it| (it.path(), written(&it.path()))).collect()
    }

    /// Where a folder cannot hold locks, the game goes on without.
    fn lock(&self, path: &Path, timeout: Duration) -> Option<Lock> {
        let open = |()| File::options().create(true).append(true).read(true).open(path);
        let Ok(file) = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(open) else {
            return Some(Box::new(()));
        };
        let started = Instant::now();
        while matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
            if started.elapsed() >= timeout {
                return None;
            }
            std::thread::sleep(BETWEEN_TRIES);
        }
        Some(Box::new(file))
    }

    fn in_background(&self, job: Box<dyn FnOnce() + Send>) {
        std::thread::spawn(job);
    }
}
