//! Starting, ending and leaving a game.

use super::App;
use super::gameplay::{Gameplay, Options};
use super::pages::{Debriefing, Page};
use super::saving::SaveState;
use crate::assets::AircraftType;
use crate::battle::mission::Ending;
use crate::formats::records::{Records, Shame};
use crate::sim::TICKS_PER_S;

/// The battle behind the menus starts this far in, as the first shots are fired.
const BACKDROP_START_S: u32 = 13;
/// A debriefing opens unasked, and must not be chosen from by a finger that is still on the trigger.
const DEAF_S: f32 = 1.0;

impl App {
    /// Gives the controls back to the game.
    pub(super) fn fly_on(&mut self) {
        (self.menus.capture, self.saving.warned) = (None, false);
        self.menus.pages.clear();
        self.controller.release_all();
    }

    pub(super) fn start(&mut self, options: &Options) {
        let mut game = Gameplay::new(&Options { name: self.settings.name.clone(), ..options.clone() });
        if let Some(live) = game.live_mut() {
            live.career = self.plan.next_career;
        }
        self.plan.next_career += 1;
        self.plan.options.setup.seed = options.setup.seed.wrapping_add(1);
        self.play(game, options.setup.mission.is_some().then_some(Page::Briefing));
    }

    pub(super) fn play(&mut self, mut game: Gameplay, page: Option<Page>) {
        self.stop_recording();
        self.flights.record(&mut game, &self.folders);
        game.stopwatch.clock = Some(self.clock.clone());
        self.saving = SaveState::of(&game);
        (self.game, self.backdrop) = (Some(game), None);
        self.fly_on();
        if let Some(page) = page {
            self.menus.open(page);
        }
        self.settle();
    }

    pub(super) fn start_instant_action(&mut self, kind: Option<AircraftType>) {
        self.start(&self.plan.instant_action(kind));
    }

    pub(super) fn start_campaign(&mut self) {
        self.start(&self.plan.campaign());
        self.menus.open(Page::Briefing);
    }

    /// The same again on the next seed, or a duel's next round.
    pub(super) fn start_again(&mut self) {
        if self.may_leave()
            && let Some(mut options) = self.game.as_ref().and_then(Gameplay::options)
        {
            match &mut options.setup.round {
                Some(round) => round.number += 1,
                None => options.setup.seed = options.setup.seed.wrapping_add(1),
            }
            self.start(&options);
        }
    }

    pub(super) fn pause(&mut self) {
        if self.menus.pages.is_empty() {
            self.menus.open(Page::Pause);
            self.controller.release_all();
        }
    }

    pub(super) fn show_main_menu(&mut self) {
        if !self.may_leave() {
            return;
        }
        let mut backdrop = Gameplay::new(&self.plan.backdrop());
        backdrop.skip(BACKDROP_START_S * TICKS_PER_S);
        (self.game, self.backdrop) = (None, Some(backdrop));
        self.fly_on();
        self.note_empty_lists();
        self.menus.open(Page::Main);
        self.settle();
    }

    /// Records how the game ended, and shows it.
    pub(super) fn debrief(&mut self, retired: bool) {
        let Some(game) = &mut self.game else { return };
        game.overlays.map = None;
        let score = game.player().map(|it| it.record.score);
        let Some(live) = game.live_mut() else { return };
        let score = score.filter(|_| !std::mem::replace(&mut live.has_been_debriefed, true));
        let won = live.battle().script().filter(|it| matches!(it.ending, Some(Ending::Won(_))) && score.is_some());
        let name = Some(self.settings.name.clone())
            .filter(|it| !it.is_empty())
            .unwrap_or_else(|| self.words.say("hall.nobody"));
        let shame = score.filter(|_| live.battle().setup().is_campaign() && live.is_fair()).map(|score| Shame {
            name,
            score,
            career: Some(live.career),
        });
        let mut hall_line = None;
        let records = if won.is_none() && shame.is_none() {
            Ok(self.records.clone())
        } else {
            Records::change(&self.folders, |records| {
                if let Some(script) = won {
                    records.note_win(&script.mission.name, script.seconds());
                }
                hall_line = shame.and_then(|shame| records.enter(shame));
            })
        };
        // If the result could not be kept, the save is the way to get it again.
        if records.is_ok() {
            live.autosave.remove(&self.folders);
        } else {
            self.lost = Some("a result");
        }
        if let Some(records) = self.report(records) {
            self.records = records;
        }
        (self.saving.debriefed, self.menus.deaf_s) = (true, if retired { 0.0 } else { DEAF_S });
        self.fly_on();
        self.menus.open(Page::Debriefing(Debriefing { retired, hall_line }));
    }
}
