//! Storage for tests: a folder on the disk, or memory alone.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use super::storage::{Draft, Folders, Lock, Readable, Storage};

type Files = Arc<Mutex<BTreeMap<PathBuf, Vec<u8>>>>;

/// It has no threads either, like a browser.
#[derive(Default)]
pub struct Memory(Files);

struct MemoryDraft {
    files: Files,
    path: PathBuf,
    /// There is none once it is committed.
    hidden: Option<Vec<u8>>,
}

impl Folders {
    pub fn under(home: &Path) -> Self {
        Self {
            storage: crate::platform::disk(),
            config: home.join("config"),
            data: home.join("data"),
            home: home.to_owned(),
        }
    }

    pub fn in_memory(home: &Path) -> Self {
        Self { storage: Arc::new(Memory::default()), ..Self::under(home) }
    }
}

impl Write for MemoryDraft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match &mut self.hidden {
            Some(hidden) => hidden.write(bytes),
            None => self.files.lock().unwrap().get_mut(&self.path).unwrap().write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Draft for MemoryDraft {
    fn commit(&mut self) -> io::Result<()> {
        self.files.lock().unwrap().extend(self.hidden.take().map(|it| (self.path.clone(), it)));
        Ok(())
    }
}

impl Memory {
    fn bytes(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.0.lock().unwrap().get(path).cloned().ok_or(io::ErrorKind::NotFound.into())
    }
}

impl Storage for Memory {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Readable>> {
        Ok(Box::new(Cursor::new(self.bytes(path)?)))
    }

    fn create(&self, path: &Path) -> io::Result<Box<dyn Draft>> {
        Ok(Box::new(MemoryDraft { files: self.0.clone(), path: path.to_owned(), hidden: Some(Vec::new()) }))
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.0.lock().unwrap().remove(path).map(drop).ok_or(io::ErrorKind::NotFound.into())
    }

    fn exists(&self, path: &Path) -> bool {
        self.bytes(path).is_ok()
    }

    fn size(&self, path: &Path) -> io::Result<u64> {
        Ok(self.bytes(path)?.len() as u64)
    }

    fn list(&self, folder: &Path) -> Vec<(PathBuf, SystemTime)> {
        let files = self.0.lock().unwrap();
        files.keys().filter(|it| it.parent() == Some(folder)).map(|it| (it.clone(), SystemTime::UNIX_EPOCH)).collect()
    }

    fn lock(&self, _: &Path, _: Duration) -> Option<Lock> {
        Some(Box::new(()))
    }

    fn in_background(&self, job: Box<dyn FnOnce() + Send>) {
        job()
    }
}
