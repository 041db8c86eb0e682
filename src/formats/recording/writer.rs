//! Packs a recording's reels and puts them in its file.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::file::{END, FORMAT, block_of, check_replaceable, is_recording};
use super::{Digest, Header, Reel};
use crate::formats::storage::{Draft, Storage};

pub struct Writer {
    storage: Arc<dyn Storage>,
    path: PathBuf,
    most_bytes: Option<u64>,
    header: Header,
    /// The file is not touched until there is a reel to put in it.
    draft: Option<Box<dyn Draft>>,
    keeps_the_old: bool,
    written: u64,
}

impl Writer {
    pub(super) fn new(storage: Arc<dyn Storage>, path: &Path, header: Header, most_bytes: Option<u64>) -> Self {
        Self { storage, path: path.to_owned(), most_bytes, header, draft: None, keeps_the_old: false, written: 0 }
    }

    fn failure(&self) -> String {
        format!("cannot write {}", self.path.display())
    }

    fn begin(&mut self) -> io::Result<Box<dyn Draft>> {
        // A recording that the user made stands until this one is whole. Any other place is taken at once, so that
        // what has been flown outlives a kill.
        self.keeps_the_old = self.most_bytes.is_none() && is_recording(&*self.storage, &self.path);
        let (mut draft, opening) = (self.storage.create(&self.path)?, block_of(&self.header)?);
        FORMAT.begin(&mut draft)?;
        draft.write_all(&opening)?;
        if !self.keeps_the_old {
            draft.commit()?;
        }
        self.written = opening.len() as u64;
        Ok(draft)
    }

    pub(super) fn append(&mut self, digest: &Digest, reel: &Reel) -> Result<()> {
        let mut draft = match self.draft.take() {
            Some(draft) => draft,
            None => {
                check_replaceable(&*self.storage, &self.path)?;
                self.begin().with_context(|| self.failure())?
            }
        };
        let (blocks, most) = ([block_of(digest)?, block_of(reel)?].concat(), self.most_bytes.unwrap_or(u64::MAX));
        self.written += blocks.len() as u64;
        ensure!(
            self.written < most,
            "{} ends here, at its limit of {} MB; --record has none",
            self.path.display(),
            most >> 20
        );
        draft.write_all(&blocks).with_context(|| self.failure())?;
        self.draft = Some(draft);
        Ok(())
    }

    /// A recording that is not `whole` does not take the place of an older one.
    pub fn close(mut self, whole: bool) -> Result<()> {
        let Some(mut draft) = self.draft.take() else { return Ok(()) };
        ensure!(whole || !self.keeps_the_old, "{} is left as it was", self.path.display());
        draft.write_all(&END).and_then(|()| draft.commit()).with_context(|| self.failure())
    }
}
