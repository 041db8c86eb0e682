//! A game that is being flown now: its session, the player at this keyboard, and its files.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;

use crate::assets::{Content, TimeOfDay};
use crate::battle::war::Mercenary;
use crate::battle::war::career::Career;
use crate::battle::{Battle, Setup, Terms};
use crate::formats::Storage;
use crate::formats::recording::{Circumstances, FileRecorder};
use crate::formats::save::{Autosave, Extras, Mismatch, Opened, Resumed};
use crate::scene::camera::View;
use crate::session::{Action, Session, Squadrons};
use crate::sim::PilotId;
use crate::view::Snapshot;

/// What a game is started from.
#[derive(Clone, Debug)]
pub struct Options {
    pub setup: Setup,
    pub time: TimeOfDay,
    pub terms: Terms,
    pub name: String,
    /// If there is none, a player starts in the chase view and a spectator with the director.
    pub view: Option<View>,
    pub robots: Option<Squadrons>,
    /// In a war, the player brings this career and this much money from the last.
    pub past: Option<(Career, i32)>,
}

impl Options {
    pub fn new(setup: Setup) -> Self {
        let time = setup.mission.as_ref().map_or(TimeOfDay::Day, |it| it.time);
        Self { setup, time, terms: Terms::default(), name: String::new(), view: None, robots: None, past: None }
    }
}

pub struct Live {
    pub session: Session,
    /// A spectator has none.
    pub pilot: Option<PilotId>,
    /// It tells one campaign from another in the Hall of Shame.
    pub career: u64,
    pub autosave: Autosave,
    /// A game that has just been resumed may have one, until the player has been told.
    pub mismatch: Option<Mismatch>,
    /// Whether its result has gone into the records.
    pub has_been_debriefed: bool,
    /// Whether a recording that the user asked for could not be written.
    pub recording_failed: bool,
    pub(super) robots: Option<Squadrons>,
    /// These controllers' forfeits have been reported.
    reported: BTreeSet<usize>,
}

impl Live {
    fn of(session: Session) -> Self {
        Self {
            pilot: session.players().first().map(|it| it.pilot),
            session,
            career: 0,
            autosave: Autosave::default(),
            mismatch: None,
            has_been_debriefed: false,
            recording_failed: false,
            robots: None,
            reported: BTreeSet::new(),
        }
    }

    /// The game goes on without robots that cannot be seated, and the error says why.
    pub(super) fn start(options: &Options) -> (Self, Result<()>) {
        let mut session = Session::new(Battle::new(&options.setup));
        let mut seat_everyone = || {
            if let Some(id) = session.battle().player() {
                let pilot = session.join(id, &options.name, options.terms)?;
                if let Some((career, money)) = options.past.clone() {
                    session.carry_over(pilot, career, money);
                }
            }
            options.robots.iter().try_for_each(|it| it.join(&mut session))
        };
        let seated = seat_everyone();
        (Self { robots: options.robots.clone(), ..Self::of(session) }, seated)
    }

    pub(super) fn resume(storage: &dyn Storage, path: &Path, content: &Arc<Content>) -> Result<(Self, Extras)> {
        let opened = Opened::read(storage, path)?;
        let Resumed { session, extras, mismatch } = opened.resume(content)?;
        // With other figures it is another game, and the save that it came from stays as it is.
        let slot = opened.slot.filter(|_| !matches!(mismatch, Some(Mismatch::Figures(_))));
        Ok((
            Self { career: extras.career, autosave: Autosave::continuing(slot), mismatch, ..Self::of(session) },
            extras,
        ))
    }

    pub fn battle(&self) -> &Battle {
        self.session.battle()
    }

    pub fn view(&self) -> Snapshot {
        self.session.view(self.pilot)
    }

    pub fn act(&mut self, action: Action) {
        if let Some(pilot) = self.pilot {
            self.session.act(pilot, action);
        }
    }

    pub fn mercenary(&self) -> Option<&Mercenary> {
        self.session.player(self.pilot?)?.mercenary(self.battle())
    }

    /// Whether the Hall of Shame will have this game's score.
    pub fn is_fair(&self) -> bool {
        self.pilot.and_then(|it| self.session.player(it)).is_some_and(|it| it.plays_fair())
    }

    pub fn record(&mut self, storage: &Arc<dyn Storage>, path: &Path, circumstances: Circumstances) {
        let recorder = FileRecorder::start(storage, path, &self.session, circumstances);
        self.session.add_recorder(recorder);
    }

    /// Returns what has gone wrong with its robots and its recordings since the last call.
    pub fn take_complaints(&mut self) -> Vec<String> {
        let forfeits = self.session.controllers().enumerate().filter_map(|(number, it)| Some((number, it.forfeit()?)));
        let mut complaints: Vec<_> =
            forfeits.filter(|it| self.reported.insert(it.0)).map(|it| it.1.to_string()).collect();
        for fault in self.session.take_recording_faults() {
            self.recording_failed |= fault.was_asked_for;
            complaints.push(format!("{:#}", fault.error));
        }
        complaints
    }
}
