//! Starting, ending and leaving a game.

use super::App;
use super::gameplay::{Gameplay, Options};
use super::pages::{Debriefing, Page};
use super::saving::SaveState;
use crate::assets::{AircraftType, TimeOfDay};
use crate::battle::mission::Ending;
use crate::battle::{Mode, Setup};
use crate::formats::records::{Records, Shame};
use crate::formats::{numbered, write_safely};
use crate::gui::menu::Cursor;
use crate::pilot::Skill;
use crate::raster::Frame;
use crate::session::player::Terms;
use crate::sim::TICKS_PER_S;

/// The battle behind the menus starts this far in, as the first shots are fired.
const BACKDROP_START_S: u32 = 13;
/// A debriefing opens unasked, and must not be chosen from by a finger that is still on the trigger.
const DEAF_S: f32 = 1.0;

/// Whether any flag but the seed changed the battle.
pub(super) fn is_customised(options: &Options) -> bool {
    let usual = Setup { player: Some(Default::default()), ..Setup::new(options.setup.mode, options.setup.seed) };
    options.setup.mission.is_none()
        && options.setup.round.is_none()
        && (options.setup != usual || options.robots.is_some() || options.terms != Terms::default())
}

pub(super) fn as_plan(options: &Options) -> Options {
    match options.setup.mission.is_some() || options.setup.round.is_some() {
        true => Options {
            terms: options.terms,
            ..Options::new(Setup {
                player: Some(Default::default()),
                ..Setup::new(Mode::KillEmAll, options.setup.seed)
            })
        },
        false => options.clone(),
    }
}

impl App {
    pub(super) fn open(&mut self, page: Page) {
        self.pages.push((page, Cursor::default()));
    }

    /// Gives the controls back to the game.
    pub(super) fn fly_on(&mut self) {
        (self.capture, self.saving.warned) = (None, false);
        self.pages.clear();
        self.controller.release_all();
    }

    pub(super) fn start(&mut self, options: &Options) {
        let mut game = Gameplay::new(options);
        game.career = self.next_career;
        self.next_career += 1;
        self.plan.setup.seed = options.setup.seed.wrapping_add(1);
        self.play(game, options.setup.mission.is_some().then_some(Page::Briefing));
    }

    pub(super) fn play(&mut self, mut game: Gameplay, page: Option<Page>) {
        self.stop_recording();
        if game.replay.is_none() {
            self.record(&mut game);
        }
        self.saving = SaveState::of(&game);
        (self.game, self.backdrop, self.debriefed) = (Some(game), None, false);
        self.fly_on();
        page.into_iter().for_each(|page| self.open(page));
        self.settle();
    }

    /// Until the player sets up something else, it is a small battle of rookies, in a fast aircraft.
    pub(super) fn start_instant_action(&mut self, kind: Option<AircraftType>) {
        let mut options = self.plan.clone();
        if !self.planned {
            (options.setup.drones, options.setup.skill) = (27, Skill::Rookie);
            options.setup.player = Some((Default::default(), AircraftType::Spitflame));
        }
        options.setup.mode = Mode::KillEmAll;
        options.setup.player =
            kind.map(|kind| (options.setup.player.unwrap_or_default().0, kind)).or(options.setup.player);
        self.start(&options);
    }

    pub(super) fn start_campaign(&mut self) {
        let player = Some(self.plan.setup.player.unwrap_or_default());
        self.start(&Options {
            setup: Setup { mode: Mode::Campaign, player, ..self.plan.setup.clone() },
            ..self.plan.clone()
        });
        self.open(Page::Briefing);
    }

    /// The same again on the next seed, or a duel's next round.
    pub(super) fn start_again(&mut self) {
        if self.may_leave()
            && let Some(mut options) = self.game.as_ref().map(Gameplay::options)
        {
            match &mut options.setup.round {
                Some(round) => round.number += 1,
                None => options.setup.seed = options.setup.seed.wrapping_add(1),
            }
            self.start(&options);
        }
    }

    pub(super) fn pause(&mut self) {
        if self.pages.is_empty() {
            self.open(Page::Pause);
            self.controller.release_all();
        }
    }

    pub(super) fn show_main_menu(&mut self) {
        if !self.may_leave() {
            return;
        }
        let seed = self.plan.setup.seed;
        let mut options =
            Options::new(Setup { drones: 40, tanks: 60, respawn: true, ..Setup::new(Mode::KillEmAll, seed) });
        options.time = [TimeOfDay::Dawn, TimeOfDay::Day, TimeOfDay::Dusk][seed as usize % 3];
        let mut backdrop = Gameplay::new(&options);
        (0..BACKDROP_START_S * TICKS_PER_S).for_each(|_| _ = backdrop.battle.step());
        (0..2).for_each(|_| backdrop.renderer.observe(&backdrop.battle));
        (self.game, self.backdrop) = (None, Some(backdrop));
        self.fly_on();
        self.note_empty_lists();
        self.open(Page::Main);
        self.settle();
    }

    /// Records how the game ended, and shows it.
    pub(super) fn debrief(&mut self, retired: bool) {
        let Some(game) = &self.game else { return };
        let (battle, mut debriefing) = (&game.battle, Debriefing { retired, hall_line: None });
        let player = game.player.as_ref().filter(|_| !game.has_been_debriefed);
        let won = battle.script().filter(|it| matches!(it.ending, Some(Ending::Won(_))) && player.is_some());
        let name = Some(self.settings.name.clone())
            .filter(|it| !it.is_empty())
            .unwrap_or_else(|| self.words.say("hall.nobody"));
        let shame = player.filter(|it| battle.setup().is_campaign() && it.plays_fair(battle)).map(|it| Shame {
            name,
            score: it.log.score,
            career: Some(game.career),
        });
        let changed = (won.is_some() || shame.is_some()).then(|| {
            Records::change(&self.folders, |records| {
                won.iter().for_each(|script| records.note_win(&script.mission.name, script.seconds()));
                debriefing.hall_line = shame.and_then(|shame| records.enter(shame));
            })
        });
        let is_recorded = !matches!(changed, Some(Err(_)));
        self.records = changed.and_then(|it| self.report(it)).unwrap_or_else(|| self.records.clone());
        if let Some(game) = &mut self.game {
            (game.has_been_debriefed, game.map) = (true, None);
            // If the result could not be kept, the save is the way to get it again.
            if is_recorded {
                game.autosave.remove(&self.folders);
            } else {
                self.lost = Some("a result");
            }
        }
        (self.debriefed, self.deaf_s) = (true, if retired { 0.0 } else { DEAF_S });
        self.fly_on();
        self.open(Page::Debriefing(debriefing));
    }

    pub(super) fn take_screenshot(&mut self, frame: &Frame) {
        let Some(path) = numbered(&self.folders.data.join("screenshots"), "fachoda", "png").find(|it| !it.exists())
        else {
            return;
        };
        if self.report(write_safely(&path, |file| frame.write_png(file))).is_some() {
            self.notices.tell(self.words.with("notice.screenshot", &[("path", &path.display())]));
        }
    }
}
