//! The course of a server's battles: seating people, judging the end, beginning the next, and saving a war.

use anyhow::{Result, ensure};

use super::attendee::Stay;
use super::log::Entry;
use super::{SECOND, Server};
use crate::battle::mission::Ending;
use crate::battle::{Battle, Outcome, Setup};
use crate::formats::save::Extras;
use crate::session::Session;
use crate::view::Verdict;

const INTERVAL_TICKS: u64 = 15 * SECOND;
const SAVE_TICKS: u64 = 10 * SECOND;
/// One client is given a seat, or tried for one, no more often than this.
const SEATING_TICKS: u64 = SECOND;
/// A mission that bots have flown for no longer than this is as good as new.
const FRESH_TICKS: u64 = 3 * SECOND;

impl Server {
    pub(super) fn seat_those_who_wait(&mut self) {
        for place in 0..self.attendees.len() {
            let (attendee, battle) = (&self.attendees[place], self.session.battle());
            let Some(wish) = attendee.wish.filter(|_| self.now >= attendee.seatable_at) else { continue };
            // Bots fly a mission only until someone comes, who should have all of it.
            let is_unflown = self.attendees.iter().all(|it| it.guest.pilot.is_none()) && self.verdict.is_none();
            if battle.script().is_some() && is_unflown && battle.world.tick > FRESH_TICKS {
                self.begin(&battle.setup().clone());
            }
            let (attendee, session) = (&mut self.attendees[place], &mut self.session);
            attendee.seatable_at = self.now + SEATING_TICKS;
            if session.player_of(&attendee.guest).is_some_and(|it| it.is_out(session.battle())) {
                session.leave(&mut attendee.guest);
            }
            if session.player_of(&attendee.guest).is_some() {
                attendee.wish = None;
            } else if session.enlist(&mut attendee.guest, wish, attendee.is_robot) {
                (attendee.wish, attendee.stay.has_acted) = (None, true);
                let camp = session.player_of(&attendee.guest).map(|it| it.camp);
                self.log.extend(camp.map(|it| Entry::Seated(attendee.guest.name.clone(), it)));
            }
        }
    }

    fn judge(&self) -> Option<Verdict> {
        let battle = self.session.battle();
        let is_out = |it: &super::Attendee| self.session.player_of(&it.guest).is_some_and(|it| it.is_out(battle));
        Some(match (battle.script().and_then(|it| Some((&it.mission, it.ending.clone()?))), battle.outcome()) {
            (Some((mission, Ending::Won(text))), _) => Verdict::Accomplished(text.or(mission.won.clone())),
            (Some((mission, Ending::Lost(text))), _) => Verdict::Failed(text.or(mission.lost.clone())),
            (Some((_, Ending::Broken(_))), _) => Verdict::Failed(None),
            (_, Some(Outcome::Won(camp))) => Verdict::Won(camp),
            (_, Some(Outcome::Draw)) => Verdict::Draw,
            _ if battle.setup().is_war() || self.attendees.is_empty() || !self.attendees.iter().all(is_out) => {
                return None;
            }
            _ => Verdict::Abandoned,
        })
    }

    pub(super) fn mind_the_end(&mut self) {
        let verdict = self.judge();
        if verdict.as_ref() != self.verdict.as_ref().map(|it| &it.0) {
            self.log.extend(verdict.clone().map(Entry::Ended));
            self.verdict = verdict.map(|it| (it, self.now + INTERVAL_TICKS));
            for attendee in &mut self.attendees {
                attendee.stay.has_acted = true;
            }
        }
        if self.verdict.as_ref().is_some_and(|it| self.now >= it.1) {
            self.start_next_battle();
        }
    }

    pub fn start_next_battle(&mut self) {
        self.begin(&self.programme.after(self.session.battle()));
    }

    fn begin(&mut self, setup: &Setup) {
        for attendee in &mut self.attendees {
            self.session.leave(&mut attendee.guest);
            attendee.guest.move_on();
            (attendee.stay, attendee.has_answered) = (Stay::default(), false);
        }
        for guest in &mut self.register.0 {
            guest.move_on();
        }
        self.session.finish_recording();
        self.note_faults();
        self.session = Session::new(Battle::new(setup));
        if let Err(error) = self.programme.open(&mut self.session, false) {
            self.log.push(Entry::Fault(format!("{error:#}")));
        }
        (self.survey, self.happenings) = Default::default();
        (self.battle, self.verdict, self.forfeits_told) = (self.battle + 1, None, 0);
        self.log.push(Entry::Began { number: self.battle, seed: setup.seed });
    }

    fn note_faults(&mut self) {
        for fault in self.session.take_recording_faults() {
            self.has_lost_a_recording = true;
            self.log.push(Entry::Fault(format!("{:#}", fault.error)));
        }
        let mut forfeits: Vec<_> = self.session.forfeits().collect();
        forfeits.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        self.log.extend(forfeits[self.forfeits_told..].iter().map(|it| Entry::Fault(it.to_string())));
        self.forfeits_told = forfeits.len();
    }

    fn save(&mut self) -> Result<()> {
        let Some(keeper) = &mut self.keeper else { return Ok(()) };
        let guests = self.register.0.iter().chain(self.attendees.iter().map(|it| &it.guest)).cloned().collect();
        let time = self.programme.time_of(self.session.battle().setup());
        keeper.save(&self.session, &Extras { time, guests, ..Extras::default() })
    }

    pub(super) fn keep_files(&mut self) {
        self.note_faults();
        let mut result = self.keeper.as_mut().and_then(|it| it.poll()).unwrap_or(Ok(()));
        if self.now >= self.save_at {
            self.save_at = self.now + SAVE_TICKS;
            result = result.and(self.save());
        }
        self.log.extend(result.err().map(|it| Entry::Fault(format!("{it:#}"))));
    }

    pub(super) fn close_files(&mut self) -> Result<()> {
        self.session.finish_recording();
        self.note_faults();
        // The save that follows supersedes one that is under way.
        let _ = self.keeper.as_mut().map(|it| it.wait());
        self.save()?;
        self.keeper.as_mut().map_or(Ok(()), |it| it.wait())?;
        ensure!(!self.has_lost_a_recording, "a recording could not be written");
        Ok(())
    }
}
