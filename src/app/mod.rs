//! The whole game without a window: its menus, the battle behind or under them, and the user's files.
//!
//! The platform gives an [`App`] its inputs and its time, and asks it for frames and sounds. The app holds the parts and
//! passes each frame on. Where an input goes is in `routing.rs`, and how games begin and end is in `flow.rs`.

pub mod bench;
mod clock;
mod drawing;
mod errands;
mod exhibit;
mod faults;
mod flow;
pub mod gameplay;
mod governor;
mod hearing;
mod inset;
mod library;
mod menus;
mod notices;
mod online;
mod pages;
mod painter;
mod plan;
pub mod plot;
mod recordings;
pub mod renderer;
pub mod replay;
mod routing;
mod saving;
pub mod settings;
mod sound;
mod thumbnails;
mod transfers;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::input::{Controller, Held};
use crate::assets::Content;
use crate::formats::Folders;
use crate::formats::records::Records;
use crate::gui::words::Words;
use crate::hud::timings::Stage;
use crate::view::Cue;
pub use clock::Clock;

pub use errands::{Errand, Venue};
pub use gameplay::{Gameplay, Hosting, Options, Remote};
use governor::Governor;
pub use library::Library;
use menus::Menus;
use notices::Notices;
use online::Form;
pub use online::{Hosted, Network, wars_folder};
use pages::{Desk, Page};
use plan::Plan;
use recordings::Flights;
pub use recordings::Screening;
pub use renderer::Renderer;
use saving::SaveState;
pub use saving::explain;
use settings::{Settings, SettingsFile};
pub use sound::Sound;
use thumbnails::Thumbnails;

/// What the command line or the address asked for.
pub struct Launch {
    pub venue: Venue,
    /// The battle that the flags describe.
    pub options: Options,
    pub library: Library,
    /// Whether to skip the menu.
    pub at_once: bool,
    pub screening: Option<Screening>,
    pub record_to: Option<PathBuf>,
    /// Tells this run's first campaign from all others, in the Hall of Shame.
    pub career: u64,
    /// With none, the menu offers no network play.
    pub network: Option<Arc<dyn Network>>,
    /// Changes the settings for this run alone.
    pub flags: Box<dyn FnOnce(&mut Settings)>,
}

impl Launch {
    /// It goes straight to that battle.
    pub fn new(options: Options, library: Library) -> Self {
        Self {
            venue: Venue::Desktop,
            options,
            library,
            at_once: true,
            screening: None,
            record_to: None,
            career: 0,
            network: None,
            flags: Box::new(|_| ()),
        }
    }
}

pub struct App {
    pub settings: Settings,
    pub notices: Notices,
    pub quitting: bool,
    /// The platform takes these.
    pub errands: Vec<Errand>,
    venue: Venue,
    network: Option<Arc<dyn Network>>,
    form: Form,
    folders: Folders,
    clock: Arc<dyn Clock>,
    library: Library,
    settings_file: SettingsFile,
    records: Records,
    words: Words,
    game: Option<Gameplay>,
    /// The bots fight this battle behind the menus, while there is no game.
    backdrop: Option<Gameplay>,
    plan: Plan,
    flights: Flights,
    saving: SaveState,
    menus: Menus,
    governor: Governor,
    thumbnails: Thumbnails,
    desk: Desk,
    controller: Controller,
    /// The menus' sounds wait here for the next frame.
    cues: Vec<Cue>,
    /// The last frame took this long.
    step_s: f32,
    /// This could not be written and is gone, which makes the run a failure.
    lost: Option<&'static str>,
    wants_screenshot: bool,
    /// Devices report whichever window has the focus, and must not work this one without it.
    focused: bool,
}

impl App {
    pub fn new(folders: Folders, clock: Arc<dyn Clock>, launch: Launch) -> Self {
        let mut complaints = Vec::new();
        let (mut settings, records) =
            (settings::load(&folders, &mut complaints), Records::open(&folders, &mut complaints));
        // This makes the file, to be found and edited. A folder that cannot be written shows once something is changed.
        let _ = settings::store_changes(&folders, &settings, &settings);
        (launch.flags)(&mut settings);
        launch.venue.reserve_keys(&mut settings.keys);
        let mut app = Self {
            quitting: false,
            errands: Vec::new(),
            venue: launch.venue,
            network: launch.network,
            form: Form::default(),
            notices: Notices::default(),
            settings_file: SettingsFile::holding(&settings),
            words: settings.words(&launch.library.content, false),
            library: launch.library,
            game: None,
            backdrop: None,
            plan: Plan::new(&launch.options, launch.career),
            flights: Flights::new(launch.record_to),
            saving: SaveState::default(),
            menus: Menus::default(),
            governor: Governor::default(),
            thumbnails: Thumbnails::default(),
            desk: Desk::default(),
            controller: Controller::default(),
            cues: Vec::new(),
            step_s: 0.0,
            lost: None,
            wants_screenshot: false,
            focused: true,
            settings,
            folders,
            clock,
            records,
        };
        for it in complaints {
            app.notices.complain(it);
        }
        match launch.screening {
            Some(Screening(game)) => app.play(*game, None),
            None if launch.at_once => app.start(&launch.options),
            None => app.show_main_menu(),
        }
        app
    }

    /// Whether the player's battle stands still. It does under a debriefing too, or its time and its recording would run on.
    fn is_paused(&self) -> bool {
        self.game.is_some() && !self.menus.pages.is_empty() && self.remote().is_none()
    }

    /// Whether the next frame would look like the last, unless an input comes first.
    pub fn is_still(&self) -> bool {
        let animated = matches!(
            self.menus.page(),
            Some(Page::Briefing | Page::Hangar | Page::Market(_) | Page::Dealer | Page::Workshop)
        );
        let replay_paused = self.menus.pages.is_empty() && self.game.as_ref().is_some_and(Gameplay::stands_still);
        (self.is_paused() || replay_paused) && !animated && !self.notices.are_changing()
    }

    pub fn wants_mouse(&self) -> bool {
        self.menus.pages.is_empty() && self.game.as_ref().is_some_and(Gameplay::wants_mouse)
    }

    /// Moves the menus and the game on by `seconds` of real time.
    pub fn advance(&mut self, seconds: f32) {
        self.step_s = seconds.min(0.1);
        self.cues.extend(self.menus.advance(self.step_s));
        self.notices.age(self.step_s);
        let held = self.controller.take_held(&self.settings.axes);

        let (paused, held) = (self.is_paused(), if self.menus.pages.is_empty() { held } else { Held::default() });
        let is_away = !self.menus.pages.is_empty();
        if let Some(remote) = self.remote_mut() {
            remote.client.set_away(is_away && remote.program.is_none());
        }
        let mut played_s = 0.0;
        if let Some(game) = self.game.as_mut().or(self.backdrop.as_mut()) {
            let before_s = game.view().seconds;
            self.saving.is_mid_tick = true;
            if paused {
                game.wait(seconds)
            } else {
                game.advance(seconds, &held)
            }
            self.saving.is_mid_tick = false;
            if game.view().seconds > before_s {
                played_s = (game.view().seconds - before_s).max(seconds.into());
            }
            for it in game.complaints.drain(..) {
                self.notices.complain(it);
            }
        }
        self.keep_saved(played_s);
        self.mind_the_server();
        if self.game.as_mut().is_some_and(|it| std::mem::take(&mut it.overlays.wants_market)) {
            self.open_market();
        }
        if self.menus.pages.is_empty() {
            self.attend_the_board();
        }
        if !self.saving.debriefed
            && !paused
            && self.remote().is_none()
            && self.game.as_ref().is_some_and(Gameplay::shows_result)
        {
            self.debrief(false);
        }
    }

    /// Notes that the frame which was last drawn has reached the loudspeaker, and a screen that shows one in each `period`.
    pub fn note_output(&mut self, period: Duration) {
        if let Some(game) = &mut self.game {
            game.stopwatch.lap(Stage::Output);
            // Skipping is slow for another reason, and the map and the menus say little of the picture.
            let is_typical = game.time_scale() <= 1.0 && game.overlays.map.is_none() && self.menus.pages.is_empty();
            if let Some(laps) = game.stopwatch.timings.frames.back().filter(|_| is_typical) {
                self.governor.note(laps[..Stage::Output as usize].iter().sum::<f32>() / 1000.0, period.as_secs_f32());
            }
        }
    }

    #[cfg(any(target_family = "wasm", test))]
    pub fn words(&self) -> &Words {
        &self.words
    }

    /// There is none if the player has chosen one.
    #[cfg(any(target_family = "wasm", test))]
    pub fn automatic_quality(&self) -> Option<crate::raster::Quality> {
        self.settings.quality.is_none().then_some(self.governor.quality)
    }

    pub fn content(&self) -> &Arc<Content> {
        &self.library.content
    }

    /// Applies the settings. Call it after anything that may have changed them.
    pub fn settle(&mut self) {
        self.words = self.settings.words(&self.library.content, self.words.on_a_pad);
        self.words.is_served = self.remote().is_some();
        for game in self.game.iter_mut().chain(&mut self.backdrop) {
            game.adopt(&self.settings, &self.words);
        }
        if !self.menus.dragging {
            let stored = self.settings_file.update(&self.folders, &self.settings);
            self.report(stored);
        }
    }

    fn report<T>(&mut self, result: anyhow::Result<T>) -> Option<T> {
        result.map_err(|error| self.notices.complain(format!("{error:#}"))).ok()
    }
}

#[cfg(test)]
mod fuzz;
#[cfg(test)]
mod tests;
