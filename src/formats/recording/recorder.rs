//! Watches a session, and hands each reel to be packed and written in the background.
//!
//! Aircraft, intents, targets and lots are tracked as tables of keys. Bullets and bombs are stored once, as they are
//! let go. The board and the players' views are logged when they change.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;

use super::flights::{Flight, Flights};
use super::log::Log;
use super::tracker::{Tracked, Tracker};
use super::writer::Writer;
use super::{Cast, Digest, Header, REEL_TICKS, Reel};
use crate::assets::{Content, TimeOfDay};
use crate::battle::Battle;
use crate::formats::schema::Schema;
use crate::formats::storage::{Pending, Storage};
use crate::pilot::Intent;
use crate::session::{Recorder, RecordingFault, Session};
use crate::sim::guns::BULLET_DRAG;
use crate::sim::{Aircraft, AircraftId, Event, Lot, Shooter, Target, World};
use crate::view::{Board, PlayerView};

/// The views of up to this many players are noted at every tick.
const MOST_FOLLOWED: usize = 4;

/// What a recording holds that a session does not know.
#[derive(Clone, Copy, Debug, Default)]
pub struct Circumstances {
    pub time: TimeOfDay,
    /// Only the last flight, which nobody asked for, has a limit. It stops before its file grows larger.
    pub most_bytes: Option<u64>,
}

/// If it is dropped unfinished, it closes a new file, and leaves an older recording as it was.
pub struct FileRecorder {
    storage: Arc<dyn Storage>,
    content: Arc<Content>,
    was_asked_for: bool,
    aircraft: Tracker<Aircraft>,
    intents: Tracker<Intent>,
    targets: Tracker<Target>,
    lots: Tracker<Lot>,
    bullets: Flights,
    bombs: Flights,
    boards: Log<Board>,
    players: Log<Vec<PlayerView>>,
    notes: BTreeMap<AircraftId, String>,
    digest: Digest,
    reel: Reel,
    /// Each reel's job takes the writer, and gives it back. There is none after a failure.
    writer: Option<Pending<Writer>>,
}

impl FileRecorder {
    pub fn start(
        storage: &Arc<dyn Storage>,
        path: &Path,
        session: &Session,
        circumstances: Circumstances,
    ) -> Box<Self> {
        let (battle, setting) = (session.battle(), session.setting());
        let (world, content) = (&battle.world, &*setting.content);
        let (aircraft, intents) = (Tracker::open(&world.aircraft), Tracker::open(&intents_in(battle)));
        let (targets, lots) = (Tracker::open(&world.targets), Tracker::open(&world.lots));
        let header = Header {
            contest: Schema::store(&setting.contest, content),
            title: Schema::store(&setting.title, content),
            seed: setting.seed,
            time: Schema::store(&circumstances.time, content),
            first_tick: world.tick,
            types: Schema::store(&content.airframes, content),
            terrain: Schema::store(&*setting.terrain, content),
            country: Schema::store(&*setting.country, content),
            rules: Schema::store(&setting.rules, content),
            wind: Schema::store(&world.wind, content),
            scores: Schema::store(&battle.scores, content),
            opening: Cast { aircraft: aircraft.1, intents: intents.1, targets: targets.1, lots: lots.1 },
        };
        let writer = Writer::new(storage.clone(), path, header, circumstances.most_bytes);
        let mut recorder = Box::new(Self {
            storage: storage.clone(),
            content: setting.content.clone(),
            was_asked_for: circumstances.most_bytes.is_none(),
            aircraft: aircraft.0,
            intents: intents.0,
            targets: targets.0,
            lots: lots.0,
            bullets: Flights::default(),
            bombs: Flights::default(),
            boards: Log::starting_with(session.board()),
            players: Log::starting_with(players_in(session)),
            notes: BTreeMap::new(),
            digest: Digest::default(),
            reel: Reel::default(),
            writer: Some(Pending::start(&**storage, || Ok(writer))),
        });
        recorder.follow_flights(world);
        recorder
    }

    fn follow_cast(&mut self, world: &World, closing: bool) {
        self.aircraft.observe(&world.aircraft, self.digest.ticks, closing);
        self.targets.observe(&world.targets, self.digest.ticks, closing);
        self.lots.observe(&world.lots, self.digest.ticks, closing);
    }

    fn follow_flights(&mut self, world: &World) {
        let bullets = world.bullets.iter().map(|it| Flight::of(it.by, it.position, it.velocity, BULLET_DRAG));
        let bombs = world.bombs.iter().map(|it| Flight::of(Shooter::Aircraft(it.by), it.position, it.velocity, 0.0));
        self.bullets.observe(bullets, self.digest.ticks);
        self.bombs.observe(bombs, self.digest.ticks);
    }

    fn follow_notes(&mut self, notes: BTreeMap<AircraftId, String>) {
        let withdrawn = self.notes.keys().filter(|id| !notes.contains_key(id)).map(|id| (id, String::new()));
        let changed = notes.iter().filter(|it| self.notes.get(it.0) != Some(it.1)).map(|(id, text)| (id, text.clone()));
        self.reel.texts.extend(withdrawn.chain(changed).map(|(id, text)| (self.digest.ticks, id.0, text)));
        self.notes = notes;
    }

    fn send_reel(&mut self) -> Result<()> {
        let Some(mut writer) = self.writer.take().map(Pending::wait).transpose()? else { return Ok(()) };
        let reel = Reel {
            cast: Cast {
                aircraft: self.aircraft.take(),
                intents: self.intents.take(),
                targets: self.targets.take(),
                lots: self.lots.take(),
            },
            bullets: self.bullets.take(),
            bombs: self.bombs.take(),
            boards: self.boards.take(&self.content),
            players: self.players.take(&self.content),
            ..std::mem::take(&mut self.reel)
        };
        self.reel.texts.extend(self.notes.iter().map(|(id, text)| (0, id.0, text.clone())));
        let digest = std::mem::take(&mut self.digest);
        self.writer = Some(Pending::start(&*self.storage, move || writer.append(&digest, &reel).map(|()| writer)));
        Ok(())
    }

    fn close(&mut self, whole: bool) -> Result<()> {
        if self.digest.ticks > 0 {
            self.send_reel()?;
        }
        self.writer.take().map_or(Ok(()), |writer| writer.wait()?.close(whole))
    }

    fn fault(&self, error: anyhow::Error) -> RecordingFault {
        RecordingFault { error, was_asked_for: self.was_asked_for }
    }
}

impl Recorder for FileRecorder {
    fn observe(&mut self, session: &Session) -> Result<(), RecordingFault> {
        self.digest.ticks += 1;
        let (battle, tick) = (session.battle(), self.digest.ticks);
        for event in &battle.world.events {
            let list = if lasts(*event) { &mut self.digest.lasting } else { &mut self.reel.fleeting };
            list.push((tick, Schema::store(event, &self.content)));
        }
        let messages = battle
            .script()
            .iter()
            .flat_map(|it| &it.messages)
            .map(|it| (tick, Schema::store(it, &self.content)))
            .collect::<Vec<_>>();
        self.reel.messages.extend(messages);
        self.reel.talk.extend(session.talk().iter().map(|it| (tick, Schema::store(it, &self.content))));
        let is_due = tick.is_multiple_of(Intent::EVERY) || self.intents.len() != battle.aircraft().len();
        if is_due {
            self.intents.observe(&intents_in(battle), tick, false);
            self.follow_notes(session.notes());
        }
        // The display reacts to these on the very tick. With no player, only robots' names and bounties can change.
        // Among many players something changes at every tick, which would fill the disk.
        if is_due || (1..=MOST_FOLLOWED).contains(&session.players().len()) || battle.script().is_some() {
            self.boards.note(tick, session.board());
            self.players.note(tick, players_in(session));
        }
        self.follow_flights(&battle.world);
        self.follow_cast(&battle.world, tick == REEL_TICKS);
        if tick == REEL_TICKS { self.send_reel().map_err(|it| self.fault(it)) } else { Ok(()) }
    }

    fn finish(mut self: Box<Self>, session: &Session) -> Result<(), RecordingFault> {
        self.follow_cast(&session.battle().world, true);
        self.close(true).map_err(|it| self.fault(it))
    }
}

impl Drop for FileRecorder {
    fn drop(&mut self) {
        // Only a run that is failing already gets here with the file open.
        let _ = self.close(false);
    }
}

fn intents_in(battle: &Battle) -> Vec<Intent> {
    battle.aircraft().iter().map(|it| battle.intent(it.id)).collect()
}

fn players_in(session: &Session) -> Vec<PlayerView> {
    session.players().iter().map(|it| it.view(session.battle())).collect()
}

fn lasts(event: Event) -> bool {
    use Event::*;
    matches!(
        event,
        Lost { .. }
            | Wrecked { .. }
            | Replaced { .. }
            | BombBurst { .. }
            | ZeppelinDown { .. }
            | TargetDestroyed { .. }
            | TargetShelled { .. }
    )
}
