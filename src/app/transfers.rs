//! Games that move between computers: files dropped on the game, downloads and links.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::gameplay::Gameplay;
use super::recordings::{self, LAST_FLIGHT, LAST_FLIGHT_BYTES};
use super::{App, Errand};
use crate::assets::text_file::printable;
use crate::formats::{recording, save};

impl App {
    /// Opens a save or a recording from anywhere, by way of a copy among the player's own. So the file stays as it is.
    pub fn open_dropped(&mut self, path: &Path) {
        let is_recording = recording::is_recording(&*self.folders.storage, path);
        let adopted = self.check_dropped(path, is_recording).and_then(|()| self.adopt(path, is_recording));
        let Some(copy) = self.report(adopted) else { return };
        if is_recording {
            self.watch(&copy);
        } else if self.may_leave() {
            self.resume(&copy);
        }
    }

    fn check_dropped(&self, path: &Path, is_recording: bool) -> Result<()> {
        let (storage, name) = (&*self.folders.storage, path.file_name().unwrap_or_default().to_string_lossy());
        let refusal =
            |text| self.words.with(text, &[("file", &printable(&name, 80)), ("count", &(LAST_FLIGHT_BYTES >> 20))]);
        ensure!(is_recording || save::FORMAT.marks(storage, path), refusal("notice.not_a_game"));
        ensure!(storage.size(path)? <= LAST_FLIGHT_BYTES, refusal("notice.too_large"));
        let open = if is_recording { Gameplay::watch } else { Gameplay::resume };
        open(storage, path, self.content()).map(drop)
    }

    /// Returns the copy, which may be there already.
    fn adopt(&self, path: &Path, is_recording: bool) -> Result<PathBuf> {
        let storage = &*self.folders.storage;
        let read = |path: &Path| -> io::Result<Vec<u8>> {
            let mut bytes = Vec::new();
            storage.open(path)?.read_to_end(&mut bytes)?;
            Ok(bytes)
        };
        let (folder, extension) = match is_recording {
            true => (recordings::folder(&self.folders), recording::EXTENSION),
            false => (save::folder(&self.folders), save::EXTENSION),
        };
        let bytes = read(path).with_context(|| format!("cannot read {}", path.display()))?;
        // The next flight would be recorded over a last flight.
        let stem_of = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let is_the_same = |own: &PathBuf| {
            let is_as_long = storage.size(own).is_ok_and(|it| it == bytes.len() as u64);
            is_as_long && !stem_of(own).starts_with(LAST_FLIGHT) && read(own).is_ok_and(|it| it == bytes)
        };
        if let Some(own) = storage.newest_first(&folder, extension).into_iter().map(|it| it.0).find(is_the_same) {
            return Ok(own);
        }
        let stem = stem_of(path).replace(LAST_FLIGHT, "flight");
        let copy = storage.unused_name(&folder, &stem, extension).context("there are too many files of that name")?;
        storage.write(&copy, |file| file.write_all(&bytes)).map(|()| copy)
    }

    pub(super) fn download_a_save(&mut self) {
        if let Some(saved) = self.game.as_ref().map(|it| it.save(&self.folders))
            && let Some(path) = self.report(saved)
        {
            self.errands.push(Errand::Download(path));
        }
    }

    pub(super) fn copy_link(&mut self) {
        self.errands.extend(self.game.as_ref().and_then(Gameplay::options).map(|it| Errand::CopyLinkTo(it.into())));
        self.notices.tell(self.words.say("notice.link"));
    }
}
