//! Recording every flight, and watching recordings.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::App;
use super::gameplay::Gameplay;
use super::pages::Page;
use crate::formats::recording::{Circumstances, EXTENSION};
use crate::formats::{Folders, Lock, numbered, numbered_after};
use crate::gui::canvas::Canvas;
use crate::hud::timeline;
use crate::input::{Move, Press};

pub const LAST_FLIGHT: &str = "last-flight";
/// Nobody asked for this recording, so it must not fill a disk.
pub const LAST_FLIGHT_BYTES: u64 = 256 << 20;

/// A recording or a server to open at the start, in place of the menu.
pub struct Screening(pub Box<Gameplay>);

/// Where this run's flights are recorded.
pub struct Flights {
    /// This copy of the game holds this file from its first flight on. Another copy takes another.
    last: Option<(PathBuf, Lock)>,
    /// The user asked for this one.
    record_to: Option<PathBuf>,
    /// This many have been recorded.
    count: u64,
    is_recording: bool,
}

pub fn folder(folders: &Folders) -> PathBuf {
    folders.data.join("recordings")
}

impl Flights {
    pub fn new(record_to: Option<PathBuf>) -> Self {
        Self { last: None, record_to, count: 0, is_recording: false }
    }

    fn last(&self, folders: &Folders) -> PathBuf {
        self.last.as_ref().map_or_else(|| folder(folders).join(format!("{LAST_FLIGHT}.{EXTENSION}")), |it| it.0.clone())
    }

    /// The flights after the first of a run go beside the file that was asked for, and not over it.
    pub fn record(&mut self, game: &mut Gameplay, folders: &Folders) {
        let (time, storage) = (game.time, &folders.storage);
        let Some(live) = game.live_mut() else { return };
        if self.last.is_none() {
            let lock =
                |path: PathBuf| folders.try_lock(&path.file_name()?.to_string_lossy()).map(|lock| (path.clone(), lock));
            self.last = numbered(&folder(folders), LAST_FLIGHT, EXTENSION).find_map(lock);
        }
        let last = self.last(folders);
        let asked_for = self.record_to.as_ref().filter(|&it| *it != last).and_then(|asked| match self.count {
            0 => Some(asked.clone()),
            flown => (flown + 1..).map(|it| numbered_after(asked, it)).find(|it| !storage.exists(it)),
        });
        if let Some(path) = asked_for {
            live.record(storage, &path, Circumstances { time, most_bytes: None });
        }
        live.record(storage, &last, Circumstances { time, most_bytes: Some(LAST_FLIGHT_BYTES) });
        self.is_recording = true;
    }
}

impl App {
    pub(super) fn recording_files(&self) -> Vec<(PathBuf, SystemTime)> {
        self.folders.storage.newest_first(&folder(&self.folders), EXTENSION)
    }

    pub(super) fn last_flight(&self) -> PathBuf {
        self.flights.last(&self.folders)
    }

    pub(super) fn stop_recording(&mut self) {
        let Some(game) = &mut self.game else { return };
        let mut complaints = std::mem::take(&mut game.complaints);
        if let Some(live) = game.live_mut() {
            live.session.finish_recording();
            complaints.extend(live.take_complaints());
            self.flights.count +=
                u64::from(std::mem::take(&mut self.flights.is_recording) && live.battle().world.tick > 0);
            if live.recording_failed {
                self.lost = self.lost.or(Some("a recording"));
            }
        }
        for complaint in complaints {
            self.notices.complain(complaint);
        }
    }

    pub(super) fn watch(&mut self, path: &Path) {
        if self.may_leave() {
            let opened = Gameplay::watch(&*self.folders.storage, path, self.content());
            if let Some(game) = self.report(opened) {
                self.play(game, None);
            }
        }
    }

    pub(super) fn keep_last_flight(&mut self) {
        let Some(path) = self.folders.storage.unused_name(&folder(&self.folders), "flight", EXTENSION) else {
            return;
        };
        let copied = self
            .folders
            .storage
            .write(&path, |file| std::io::copy(&mut self.folders.storage.open(&self.last_flight())?, file).map(drop));
        if self.report(copied).is_some() {
            self.notices.tell(self.words.with("notice.kept", &[("path", &path.display())]));
            self.menus.pages.pop_if(|it| matches!(it.0, Page::Replays(_)));
            self.open_replays();
        }
    }

    /// Returns whether the press was for the replay's own controls, which are a menu's and cannot be rebound.
    pub(super) fn press_in_replay(&mut self, press: &Press) -> bool {
        let Some(game) = self.game.as_mut().filter(|it| it.replay().is_some()) else { return false };
        let (share, on_bar) = timeline::pointed_at(
            self.menus.size.as_vec2() / Canvas::scale_for(self.menus.size, &self.words),
            self.menus.pointer,
        );
        match Move::of(press) {
            Some(Move::Step(_)) if press.name().starts_with("wheel") || press.name() == "tab" => return false,
            Some(Move::Step(towards)) => game.shuttle(towards),
            Some(Move::Click) if on_bar => {
                self.menus.dragging = true;
                game.scrub_to(share);
            }
            Some(Move::Click) if game.overlays.map.is_some() => return false,
            Some(Move::Choose | Move::Click) => game.pause_or_play(),
            Some(Move::Back) | None => return false,
        }
        true
    }

    pub(super) fn drag_in_replay(&mut self) {
        let (share, _) = timeline::pointed_at(
            self.menus.size.as_vec2() / Canvas::scale_for(self.menus.size, &self.words),
            self.menus.pointer,
        );
        if let Some(game) = &mut self.game {
            game.scrub_to(share);
        }
    }
}
