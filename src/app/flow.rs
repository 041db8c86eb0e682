//! Starting, ending and leaving a game.

use super::App;
use super::gameplay::{Gameplay, Options};
use super::pages::{Debriefing, FlightChart, Page};
use super::saving::SaveState;
use crate::assets::AircraftType;
use crate::battle::mission::Ending;
use crate::battle::war::Mercenary;
use crate::battle::war::career::Career;
use crate::battle::{Mode, Outcome};
use crate::formats::records::{Records, Shame};
use crate::sim::TICKS_PER_S;
use crate::view::Cue;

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
        let is_briefed = options.setup.mission.is_some() || options.setup.is_war() && game.player().is_some();
        self.play(game, is_briefed.then_some(Page::Briefing));
    }

    pub(super) fn play(&mut self, mut game: Gameplay, page: Option<Page>) {
        self.stop_recording();
        self.flights.record(&mut game, &self.folders);
        game.stopwatch.clock = Some(self.clock.clone());
        (self.saving, self.desk) = (SaveState::of(&game), Default::default());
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
        self.start(&self.plan.campaign(Mode::Campaign));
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

    /// The career goes on in a new country, in the same save.
    pub(super) fn start_next_war(&mut self) {
        let Some((mut options, live)) = self.game.as_mut().and_then(|it| it.options().zip(it.live_mut())) else {
            return;
        };
        let Some(mercenary) = live.mercenary() else { return };
        let career = Career { war: mercenary.career.war + 1, ..mercenary.career.clone() };
        options.past = Some((career, mercenary.money(&live.battle().world)));
        options.setup.player = options.setup.player.map(|it| (mercenary.camp, it.1));
        options.setup.seed = options.setup.seed.wrapping_add(1);
        options.setup.relief.biome = options.setup.relief.biome.next();
        options.name = live.battle().roster[mercenary.pilot].name.clone();
        let kept = (live.career, std::mem::take(&mut live.autosave));
        let mut game = Gameplay::new(&options);
        if let Some(live) = game.live_mut() {
            (live.career, live.autosave) = kept;
        }
        self.play(game, Some(Page::Briefing));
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
        let chart = FlightChart::of(game).filter(|_| !game.view().is_war());
        let (player, encoded) = (game.player().cloned(), game.view().is_war().then(|| game.encode(true)));
        let Some(live) = game.live_mut() else { return };
        let own_camp = player.as_ref().map(|it| it.camp);
        let player = player.filter(|_| !std::mem::replace(&mut live.has_been_debriefed, true));
        let (battle, mercenary) = (live.battle(), live.mercenary());
        let won = battle
            .script()
            .filter(|it| matches!(it.ending, Some(Ending::Won(_))) && player.is_some() && !it.mission.name.is_empty());
        let name = mercenary.map_or(&self.settings.name, |it| &battle.roster[it.pilot].name);
        let name = if name.is_empty() { self.words.say("hall.nobody") } else { name.clone() };
        let score = player.map(|it| it.mercenary.map_or(it.record.score, |it| it.net_worth));
        let is_for_the_hall = (battle.setup().is_campaign() || mercenary.is_some()) && live.is_fair();
        let shame = score.filter(|_| is_for_the_hall).map(|score| Shame { name, score, career: Some(live.career) });
        let mut hall_line = None;
        let is_a_victory = match (battle.script(), battle.outcome()) {
            (Some(script), _) => matches!(script.ending, Some(Ending::Won(_))),
            (_, Some(Outcome::Won(camp))) => own_camp.is_none_or(|it| it == camp),
            _ => retired,
        };
        self.cues.push(if is_a_victory { Cue::Victory } else { Cue::Defeat });
        let records = if won.is_none() && shame.is_none() {
            Ok(self.records.clone())
        } else {
            Records::change(&self.folders, |records| {
                if let Some(script) = won {
                    records.note_win(&script.mission.name, script.seconds());
                    records.note_medals(&script.mission.name, script.medals, script.difficulty);
                }
                hall_line =
                    shame.and_then(|it| if mercenary.is_some() { records.enter_career(it) } else { records.enter(it) });
            })
        };
        // A career outlives its war, and waits in the save for the next. And if a result could not be kept, the save is
        // the way to get it again.
        let kept = match encoded.filter(|_| !retired && mercenary.is_some_and(Mercenary::goes_on)) {
            Some(encoded) if score.is_some() => encoded.and_then(|it| live.autosave.write_now(&self.folders, &it)),
            None if records.is_ok() => {
                live.autosave.remove(&self.folders);
                Ok(())
            }
            _ => Ok(()),
        };
        if self.report(kept).is_none() || records.is_err() {
            self.lost = Some("a result");
        }
        if let Some(records) = self.report(records) {
            self.records = records;
        }
        (self.saving.debriefed, self.menus.deaf_s) = (true, if retired { 0.0 } else { DEAF_S });
        self.fly_on();
        self.menus.open(Page::Debriefing(Debriefing { chart, retired, hall_line }));
    }
}
