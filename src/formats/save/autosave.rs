//! One game's automatic save. It is packed and written in the background, so that no frame waits for the disk.

use anyhow::Result;

use super::files::{Encoded, Slot};
use crate::formats::Folders;
use crate::formats::storage::Pending;

#[derive(Default)]
pub struct Autosave {
    /// There is none until the game has a file of its own.
    slot: Option<Slot>,
    writer: Option<Pending<Slot>>,
}

impl Autosave {
    pub fn continuing(slot: Option<Slot>) -> Self {
        Self { slot, writer: None }
    }

    pub fn has_a_file(&self) -> bool {
        self.slot.is_some() || self.writer.is_some()
    }

    pub fn is_busy(&self) -> bool {
        self.writer.is_some()
    }

    /// [`Self::poll`] says how it went. It must not be busy.
    pub fn start_writing(&mut self, folders: &Folders, game: Encoded) {
        let (own, slot) = (folders.clone(), self.slot.clone());
        self.writer = Some(Pending::start(&*folders.storage, move || game.write(&own, slot.as_ref())));
    }

    /// The result of a write that has just ended, if one has.
    pub fn poll(&mut self) -> Option<Result<()>> {
        let result = self.writer.as_ref()?.poll()?;
        self.writer = None;
        Some(result.map(|slot| self.slot = Some(slot)))
    }

    fn wait(&mut self) -> Result<()> {
        if let Some(writer) = self.writer.take() {
            self.slot = Some(writer.wait()?);
        }
        Ok(())
    }

    pub fn write_now(&mut self, folders: &Folders, game: &Encoded) -> Result<()> {
        // This write supersedes the one under way, so only its own result matters.
        let _ = self.wait();
        self.slot = Some(game.write(folders, self.slot.as_ref())?);
        Ok(())
    }

    /// Leaves the file as it is, so that the next write makes another.
    pub fn let_go(&mut self) {
        let _ = self.wait();
        self.slot = None;
    }

    /// Removes the save of a game that has ended.
    pub fn remove(&mut self, folders: &Folders) {
        let _ = self.wait();
        if let Some(slot) = self.slot.take() {
            slot.remove(folders);
        }
    }
}
