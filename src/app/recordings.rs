//! Recording every flight, and watching recordings.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::App;
use super::gameplay::Gameplay;
use super::pages::Page;
use crate::formats::recording::{Circumstances, EXTENSION};
use crate::formats::{Lock, newest_first, numbered, numbered_after, write_safely};
use crate::gui::canvas::Canvas;
use crate::gui::menu::Move;
use crate::hud::timeline;
use crate::input::Press;

const LAST_FLIGHT: &str = "last-flight";
/// Nobody asked for this recording, so it must not fill a disk.
const LAST_FLIGHT_BYTES: u64 = 256 << 20;

/// A recording to open at the start, in place of the menu.
pub struct Screening(pub Box<Gameplay>);

/// The file that this copy of the game records its flights in. Another copy takes another.
pub struct LastFlight {
    path: PathBuf,
    _lock: Lock,
}

impl App {
    fn recordings_folder(&self) -> PathBuf {
        self.folders.data.join("recordings")
    }

    pub(super) fn recording_files(&self) -> Vec<(PathBuf, SystemTime)> {
        newest_first(&self.recordings_folder(), EXTENSION)
    }

    fn last_flight_names(&self) -> impl Iterator<Item = PathBuf> + use<> {
        numbered(&self.recordings_folder(), LAST_FLIGHT, EXTENSION)
    }

    pub(super) fn last_flight(&self) -> PathBuf {
        self.last_flight
            .as_ref()
            .map(|it| it.path.clone())
            .or_else(|| self.last_flight_names().next())
            .unwrap_or_default()
    }

    /// The flights after the first of a run go beside the file that was asked for, and not over it.
    pub(super) fn record(&mut self, game: &mut Gameplay) {
        if self.last_flight.is_none() {
            self.last_flight = self.last_flight_names().find_map(|path| {
                let lock = Lock::try_take(&self.folders, &path.file_name()?.to_string_lossy())?;
                Some(LastFlight { path, _lock: lock })
            });
        }
        let circumstances =
            Circumstances { time: game.time, player_name: self.settings.name.clone(), most_bytes: None };
        let path =
            self.record_to.as_ref().filter(|&it| *it != self.last_flight()).and_then(|asked| match self.flights {
                0 => Some(asked.clone()),
                flown => (flown + 1..).map(|it| numbered_after(asked, it)).find(|it| !it.exists()),
            });
        path.iter().for_each(|path| game.record(path, &circumstances));
        game.record(&self.last_flight(), &Circumstances { most_bytes: Some(LAST_FLIGHT_BYTES), ..circumstances });
    }

    pub(super) fn stop_recording(&mut self) {
        let Some(game) = &mut self.game else { return };
        self.flights += u64::from(game.stop_recording() && game.battle.world.tick > 0);
        if game.recording_failed {
            self.lost = self.lost.or(Some("a recording"));
        }
        game.complaints.drain(..).for_each(|it| self.notices.complain(it));
    }

    pub(super) fn watch(&mut self, path: &Path) {
        if self.may_leave() {
            let opened = Gameplay::watch(path);
            self.report(opened).into_iter().for_each(|game| self.play(game, None));
        }
    }

    pub(super) fn keep_last_flight(&mut self) {
        let Some(path) = numbered(&self.recordings_folder(), "flight", EXTENSION).find(|it| !it.exists()) else {
            return;
        };
        let copied =
            write_safely(&path, |file| std::io::copy(&mut std::fs::File::open(self.last_flight())?, file).map(drop));
        if self.report(copied).is_some() {
            self.notices.tell(self.words.with("notice.kept", &[("path", &path.display())]));
            self.pages.pop_if(|it| matches!(it.0, Page::Replays(_)));
            self.open_replays();
        }
    }

    /// Returns whether the press was for the replay's own controls, which are a menu's and cannot be rebound.
    pub(super) fn press_in_replay(&mut self, press: &Press) -> bool {
        let Some(game) = self.game.as_mut().filter(|it| it.replay.is_some()) else { return false };
        let (share, on_bar) = timeline::pointed_at(self.size.as_vec2() / Canvas::scale_for(self.size), self.pointer);
        match Move::of(press) {
            Some(Move::Step(_)) if press.name().starts_with("wheel") || press.name() == "tab" => return false,
            Some(Move::Step(towards)) => game.shuttle(towards),
            Some(Move::Click) if on_bar => {
                self.dragging = true;
                game.scrub_to(share);
            }
            Some(Move::Click) if game.map.is_some() => return false,
            Some(Move::Choose | Move::Click) => game.pause_or_play(),
            Some(Move::Back) | None => return false,
        }
        true
    }

    pub(super) fn drag_in_replay(&mut self) {
        let (share, _) = timeline::pointed_at(self.size.as_vec2() / Canvas::scale_for(self.size), self.pointer);
        self.game.iter_mut().for_each(|game| game.scrub_to(share));
    }
}
