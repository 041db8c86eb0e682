//! When a game is saved: on request, as it is played, and on every way out.

use std::path::Path;

use anyhow::{Result, ensure};

use super::App;
use super::gameplay::Gameplay;
use super::pages::Page;
use crate::assets::text_file::printable;
use crate::formats::save::Mismatch;
use crate::gui::words::Words;

/// A game is saved this soon after it is taken up, and then this often.
const FIRST_SAVE_S: f64 = 3.0;
const SAVE_EVERY_S: f64 = 30.0;

/// How the game in hand stands with its files.
#[derive(Debug, Default)]
pub struct SaveState {
    /// When the game was started or resumed.
    first_tick: u64,
    /// The seconds of play until the next automatic save.
    due_in_s: f64,
    /// Whether the game's end has been recorded and shown.
    pub debriefed: bool,
    /// Whether the last automatic save failed, which the player is told only once.
    failing: bool,
    /// Whether the player has been told that the game could not be saved, and may leave it all the same.
    pub warned: bool,
    /// It is still set after a panic that left the battle half stepped.
    pub is_mid_tick: bool,
}

pub fn explain(mismatch: &Mismatch, words: &Words) -> String {
    match mismatch {
        Mismatch::Figures(files) => words.with("notice.other_figures", &[("files", files)]),
        Mismatch::Looks(folder) => words.with("notice.other_looks", &[("folder", &printable(folder, 80))]),
    }
}

impl SaveState {
    pub fn of(game: &Gameplay) -> Self {
        Self { first_tick: game.view().tick, due_in_s: FIRST_SAVE_S, ..Self::default() }
    }
}

impl App {
    /// It comes back paused, to give the player time to look around.
    pub(super) fn resume(&mut self, path: &Path) {
        let Some(mut game) = self.report(Gameplay::resume(&*self.folders.storage, path, self.content())) else {
            return;
        };
        if let Some(mismatch) = game.live_mut().and_then(|it| it.mismatch.take()) {
            self.notices.complain(explain(&mismatch, &self.words));
        }
        self.play(game, Some(Page::Pause));
    }

    pub(super) fn save(&mut self) {
        if self.remote().is_some() {
            return self.notices.tell(self.words.say("lobby.not_saved"));
        }
        let game = self.game.as_ref().filter(|it| !it.is_over() && it.replay().is_none());
        if let Some(saved) = game.map(|it| it.save(&self.folders))
            && self.report(saved).is_some()
        {
            self.notices.tell(self.words.say("notice.saved"));
        }
    }

    /// A game that has not moved since it was started, or opened from a save that stays, has nothing new in it.
    fn has_progress(&self) -> bool {
        self.game.as_ref().is_some_and(|game| {
            let has_moved = game.view().tick > self.saving.first_tick;
            game.live().is_some_and(|it| {
                it.pilot.is_some() && !it.has_been_debriefed && (has_moved || it.autosave.has_a_file())
            })
        })
    }

    /// Saves when that is due. Call it for each frame. `played_s` is by the player's clock or the battle's, whichever
    /// ran faster.
    pub(super) fn keep_saved(&mut self, played_s: f64) {
        let has_progress = self.has_progress();
        let Some(game) = self.game.as_mut() else { return };
        self.saving.due_in_s -= played_s;
        let Some(autosave) = game.live_mut().map(|it| &mut it.autosave) else { return };
        let mut result = autosave.poll();
        if self.saving.due_in_s <= 0.0 && has_progress && !autosave.is_busy() && !game.is_over() {
            self.saving.due_in_s = SAVE_EVERY_S;
            match (game.encode(true), game.live_mut()) {
                (Ok(encoded), Some(live)) => live.autosave.start_writing(&self.folders, encoded),
                (encoded, _) => result = encoded.err().map(Err),
            }
        }
        if let Some(result) = result
            && !std::mem::replace(&mut self.saving.failing, result.is_err())
        {
            self.report(result);
        }
    }

    /// A game that has ended goes into the records instead.
    fn save_for_leaving(&mut self) -> Result<()> {
        if self.game.as_ref().is_some_and(|it| it.live().is_some() && it.is_over()) && !self.saving.debriefed {
            self.debrief(false);
        }
        let has_progress = self.has_progress();
        let Some(game) = self.game.as_mut().filter(|_| has_progress) else { return Ok(()) };
        let encoded = game.encode(true)?;
        let Some(live) = game.live_mut() else { return Ok(()) };
        if self.saving.is_mid_tick {
            // Such a battle may not open again, so the last good save stays beside it.
            live.autosave.let_go();
        }
        live.autosave.write_now(&self.folders, &encoded)
    }

    /// Saves at once, for a platform that may be ended without another word.
    #[cfg(any(target_family = "wasm", test))]
    pub fn save_in_case(&mut self) {
        if self.game.as_ref().and_then(Gameplay::live).is_some_and(|it| !it.has_been_debriefed) {
            let saved = self.save_for_leaving();
            self.report(saved);
        }
    }

    /// Saves a game that could go on. If that fails the player is told, and may leave by asking again.
    pub(super) fn may_leave(&mut self) -> bool {
        let saved = self.save_for_leaving();
        if self.report(saved).is_none() {
            if !std::mem::replace(&mut self.saving.warned, true) {
                self.notices.tell(self.words.say("notice.not_saved"));
                self.pause();
                return false;
            }
            self.lost = Some("a game");
        }
        self.stop_recording();
        self.hang_up();
        true
    }

    pub fn quit(&mut self) {
        self.quitting = self.quitting || self.may_leave();
    }

    /// Saves and quits. Every way out comes here, as the player cannot be asked any more. It needs no window, and may
    /// be called twice.
    pub fn shut_down(&mut self) -> Result<()> {
        self.saving.warned = true;
        self.quit();
        ensure!(self.lost.is_none(), "{} could not be saved", self.lost.unwrap_or_default());
        Ok(())
    }
}

#[cfg(test)]
mod tests;
