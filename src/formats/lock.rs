//! Advisory locks, by which copies of the game that run at the same time keep out of each other's files.
//!
//! The system lets go of a lock however its process ends. Where a folder cannot hold locks, the game goes on without.

use std::fs::{self, File, TryLockError};
use std::time::Duration;

use super::Folders;

/// A copy that was suspended in the middle of a write must not hang the others, so they wait 2 s at most.
const TRIES: u32 = 400;
const BETWEEN_TRIES: Duration = Duration::from_millis(5);

/// It is held until it is dropped.
#[derive(Debug, Default)]
pub struct Lock {
    _file: Option<File>,
}

impl Lock {
    /// Nothing if another copy holds it.
    pub fn try_take(folders: &Folders, name: &str) -> Option<Self> {
        let folder = folders.data.join(".locks");
        let open = |()| File::options().create(true).append(true).read(true).open(folder.join(name));
        let Ok(file) = fs::create_dir_all(&folder).and_then(open) else { return Some(Self::default()) };
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => None,
            Ok(()) | Err(TryLockError::Error(_)) => Some(Self { _file: Some(file) }),
        }
    }

    /// For reading a file, deciding and writing it as one step.
    pub fn take(folders: &Folders, name: &str) -> Self {
        for _ in 0..TRIES {
            if let Some(lock) = Self::try_take(folders, name) {
                return lock;
            }
            std::thread::sleep(BETWEEN_TRIES);
        }
        Self::default()
    }
}
