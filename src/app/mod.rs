//! The whole game without a window: its menus, the battle behind or under them, and the user's files.

mod flow;
pub mod gameplay;
mod inset;
mod notices;
mod pages;
pub mod plot;
mod recordings;
pub mod renderer;
pub mod replay;
mod routing;
mod saving;
pub mod settings;
mod sound;

use std::path::PathBuf;
use std::time::Instant;

use glam::{UVec2, Vec2};

use super::input::{Controller, Held};
use crate::audio::Cue;
use crate::formats::Folders;
use crate::formats::records::Records;
use crate::gui::canvas::Canvas;
use crate::gui::menu::{Cursor, Ring};
use crate::gui::typeset::plain;
use crate::gui::words::Words;
use crate::hud::timings::Stage;
use crate::raster::Frame;
use gameplay::{Gameplay, Options};
use notices::Notices;
use pages::{Capture, Page};
use recordings::LastFlight;
pub use recordings::Screening;
pub use renderer::Renderer;
use saving::SaveState;
use settings::Settings;

/// What the command line asked for.
pub struct Launch {
    /// The battle that the flags describe.
    pub options: Options,
    /// Whether to skip the menu.
    pub at_once: bool,
    pub screening: Option<Screening>,
    pub record_to: Option<PathBuf>,
    /// Tells this run's first campaign from all others, in the Hall of Shame.
    pub career: u64,
    /// Changes the settings for this run alone.
    pub flags: Box<dyn FnOnce(&mut Settings)>,
}

pub struct App {
    pub settings: Settings,
    pub quitting: bool,
    pub notices: Notices,
    /// As the settings were when they were last written.
    stored: Settings,
    /// As they were when that was last tried.
    tried: Settings,
    folders: Folders,
    records: Records,
    words: Words,
    game: Option<Gameplay>,
    /// The bots' battle behind the menus, while there is no game.
    backdrop: Option<Gameplay>,
    /// What the set-up page shows.
    plan: Options,
    /// Whether the player has chosen any of that, so that instant action should use it.
    planned: bool,
    next_career: u64,
    /// Nothing until this run has flown.
    last_flight: Option<LastFlight>,
    record_to: Option<PathBuf>,
    /// How many of this run have been recorded.
    flights: u64,
    /// The last is the one that shows. With none, the game has the controls.
    pages: Vec<(Page, Cursor)>,
    ring: Ring,
    /// The main menu's buttons that have no file to offer, each with the text that says so.
    empty_lists: Vec<(&'static str, &'static str)>,
    capture: Option<Capture>,
    /// Whether a slider or the seek bar has the mouse.
    dragging: bool,
    controller: Controller,
    pointer: Vec2,
    /// Of the last frame.
    size: UVec2,
    step_s: f32,
    clock_s: f32,
    cues: Vec<Cue>,
    /// Whether the game's end has been recorded and shown.
    debriefed: bool,
    saving: SaveState,
    /// What could not be written and is gone, which makes the run a failure.
    lost: Option<&'static str>,
    wants_screenshot: bool,
    /// Devices report whichever window has the focus, and must not work this one without it.
    focused: bool,
    /// For how much longer the menu takes no choice.
    deaf_s: f32,
}

impl App {
    pub fn new(folders: Folders, launch: Launch) -> Self {
        let mut complaints = Vec::new();
        let (mut settings, records) =
            (settings::load(&folders, &mut complaints), Records::open(&folders, &mut complaints));
        // This makes the file, to be found and edited. A folder that cannot be written shows once something is changed.
        let _ = settings::store_changes(&folders, &settings, &settings);
        (launch.flags)(&mut settings);
        let mut app = Self {
            quitting: false,
            notices: Notices::default(),
            stored: settings.clone(),
            tried: settings.clone(),
            words: Words::new(&settings, false),
            game: None,
            backdrop: None,
            planned: flow::is_customised(&launch.options),
            plan: flow::as_plan(&launch.options),
            next_career: launch.career,
            last_flight: None,
            record_to: launch.record_to,
            flights: 0,
            pages: vec![(Page::Main, Cursor::default())],
            ring: Ring::new(pages::MAIN_BUTTONS),
            empty_lists: Vec::new(),
            capture: None,
            dragging: false,
            controller: Controller::default(),
            pointer: Vec2::ZERO,
            size: UVec2::ONE,
            step_s: 0.0,
            clock_s: 0.0,
            cues: Vec::new(),
            debriefed: false,
            saving: SaveState::default(),
            lost: None,
            wants_screenshot: false,
            focused: true,
            deaf_s: 0.0,
            settings,
            folders,
            records,
        };
        complaints.into_iter().for_each(|it| app.notices.complain(it));
        match launch.screening {
            Some(Screening(game)) => app.play(*game, None),
            None if launch.at_once => app.start(&launch.options),
            None => app.show_main_menu(),
        }
        app
    }

    fn page(&self) -> Option<&Page> {
        self.pages.last().map(|it| &it.0)
    }

    /// Whether the player's battle stands still. It does under a debriefing too, or its time and its recording would run on.
    fn is_paused(&self) -> bool {
        self.game.is_some() && !self.pages.is_empty()
    }

    /// Whether the next frame would look like the last, unless an input comes first.
    pub fn is_still(&self) -> bool {
        let animated = matches!(self.page(), Some(Page::Briefing | Page::Hangar | Page::Market(_)));
        let replay_paused = self.pages.is_empty() && self.game.as_ref().is_some_and(Gameplay::stands_still);
        (self.is_paused() || replay_paused) && !animated && !self.notices.are_changing()
    }

    pub fn wants_mouse(&self) -> bool {
        self.pages.is_empty() && self.game.as_ref().is_some_and(Gameplay::wants_mouse)
    }

    /// For the window. The seed lets a player fly the same country again.
    pub fn title(&self) -> String {
        let Some(game) = &self.game else {
            return format!("Fachoda: {}", self.sheet().map_or_else(|| self.words.say("title.menu"), |it| it.title));
        };
        let what = match game.battle.script() {
            Some(script) => plain(&self.words.text(&script.mission.title)).replace(char::is_control, " "),
            None => self.words.with("title.seed", &[("seed", &game.battle.setup().seed)]),
        };
        let state = match self.page() {
            Some(Page::Briefing) => "title.briefing",
            Some(Page::Debriefing(_)) => "title.over",
            Some(_) => "title.paused",
            None if game.replay.is_some() => "title.replay",
            None if game.player.as_ref().is_some_and(|it| it.autopilot().is_some()) => "title.autopilot",
            None => return format!("Fachoda: {what}"),
        };
        format!("Fachoda: {what}, {}", self.words.say(state))
    }

    /// By `seconds` of real time.
    pub fn advance(&mut self, seconds: f32) {
        self.step_s = seconds.min(0.1);
        self.clock_s = (self.clock_s + self.step_s) % 3600.0;
        self.deaf_s = (self.deaf_s - self.step_s).max(0.0);
        self.notices.age(self.step_s);
        let held = self.controller.take_held(&self.settings);
        if matches!(self.page(), Some(Page::Main)) {
            self.cues.extend(Some(self.ring.advance(self.step_s)).filter(|&it| it > 0.05).map(Cue::MenuKnock));
        }
        let (paused, held) = (self.is_paused(), if self.pages.is_empty() { held } else { Held::default() });
        let mut played_s = 0.0;
        if let Some(game) = self.game.as_mut().or(self.backdrop.as_mut()) {
            let before_s = game.battle.seconds();
            self.saving.is_mid_tick = true;
            if paused {
                game.wait(seconds)
            } else {
                game.advance(seconds, &held)
            }
            self.saving.is_mid_tick = false;
            if game.battle.seconds() > before_s {
                played_s = (game.battle.seconds() - before_s).max(seconds.into());
            }
            game.complaints.drain(..).for_each(|it| self.notices.complain(it));
        }
        self.keep_saved(played_s);
        if self.game.as_mut().is_some_and(|it| std::mem::take(&mut it.wants_market)) {
            self.open_market();
        }
        if !self.debriefed && !paused && self.game.as_ref().is_some_and(Gameplay::shows_result) {
            self.debrief(false);
        }
    }

    pub fn draw(&mut self, frame: &mut Frame) {
        self.size = frame.size();
        let (sheet, spots) = (self.sheet(), matches!(self.page(), Some(Page::Main)).then(|| self.spots()));
        let exhibit = self.pages.last().and_then(|(page, cursor)| page.exhibit(cursor));
        let (posing, aside) =
            (matches!(self.page(), Some(Page::Briefing)), spots.is_some() || sheet.as_ref().is_some_and(|it| it.aside));
        let help = matches!(self.page(), Some(Page::Help));
        let Some(game) = self.game.as_mut().or(self.backdrop.as_mut()) else { return };
        (game.posing, game.renderer.rig.axis_across) = (
            posing,
            if posing {
                0.72
            } else if aside {
                0.62
            } else {
                0.5
            },
        );
        let (has_menu, notices) = (!self.pages.is_empty(), &self.notices);
        let mut menu = |canvas: &mut Canvas| {
            help.then(|| crate::hud::boards::draw_help(canvas, false));
            spots.iter().for_each(|spots| self.ring.draw(canvas, spots));
            sheet.iter().zip(self.pages.last_mut()).for_each(|(sheet, (_, cursor))| sheet.draw(canvas, cursor));
        };
        let camp = game.player.as_ref().map_or(self.plan.setup.player.unwrap_or_default().0, |it| it.camp);
        match exhibit {
            Some(kind) => game.renderer.exhibit(kind, camp, 0.5 * self.clock_s, frame, &mut |canvas| {
                menu(canvas);
                notices.draw(canvas, has_menu);
            }),
            None => game.draw(frame, if has_menu { Some(&mut menu) } else { None }, &mut |canvas| {
                notices.draw(canvas, has_menu)
            }),
        }
        if std::mem::take(&mut self.wants_screenshot) {
            self.take_screenshot(frame);
        }
    }

    /// The frame has been on its way to the screen and the loudspeaker since then.
    pub fn note_output(&mut self, started: Instant) {
        self.game.iter_mut().for_each(|game| _ = game.renderer.timings.add(Stage::Output, started));
    }

    /// To be called after anything that may have changed the settings.
    fn settle(&mut self) {
        self.words = Words::new(&self.settings, self.words.on_a_pad);
        self.game.iter_mut().chain(&mut self.backdrop).for_each(|game| game.adopt(&self.settings, &self.words));
        if self.settings != self.tried && !self.dragging {
            let stored = settings::store_changes(&self.folders, &self.stored, &self.settings);
            self.tried = self.settings.clone();
            if self.report(stored).is_some() {
                self.stored = self.settings.clone();
            }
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
