//! Watches a battle and streams it to a file. A thread of its own packs and writes each reel.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread::JoinHandle;

use anyhow::{Context, Result, anyhow, ensure};

use super::file::{END, FORMAT, block_of, check_replaceable, is_recording};
use super::flights::{Flight, Flights};
use super::tracker::{Tracked, Tracker};
use super::{Cast, Digest, Header, Offset, REEL_TICKS, Reel};
use crate::assets::{AircraftType, TimeOfDay};
use crate::battle::Battle;
use crate::formats::Draft;
use crate::pilot::{Activity, Intent};
use crate::sim::guns::BULLET_DRAG;
use crate::sim::{Aircraft, AircraftId, Event, Lot, Shooter, Target, World};

/// What a recording holds that a battle does not know.
#[derive(Clone, Debug, Default)]
pub struct Circumstances {
    pub time: TimeOfDay,
    pub player_name: String,
    /// Only the last flight, which nobody asked for, has a limit. It stops before its file grows larger.
    pub most_bytes: Option<u64>,
}

type Writer = (SyncSender<(Digest, Reel)>, JoinHandle<Result<()>>);

/// Dropped without [`Self::finish`], it closes a new file, and leaves an older recording as it was.
pub struct Recorder {
    pub was_asked_for: bool,
    aircraft: Tracker<Aircraft>,
    intents: Tracker<Intent>,
    targets: Tracker<Target>,
    lots: Tracker<Lot>,
    bullets: Flights,
    bombs: Flights,
    digest: Digest,
    reel: Reel,
    texts: BTreeMap<AircraftId, String>,
    present_intents: Vec<Intent>,
    writer: Option<Writer>,
    /// Tells the writer that the battle was flown to its end, and did not fail.
    finished: Arc<AtomicBool>,
}

impl Recorder {
    /// The file is not touched until there is something to put in it. `flown` is the player's aircraft.
    pub fn start(path: &Path, battle: &Battle, flown: Option<AircraftId>, circumstances: &Circumstances) -> Self {
        let (world, present_intents) = (&battle.world, intents_in(battle, flown).collect::<Vec<_>>());
        let (aircraft, intents) = (Tracker::open(&world.aircraft), Tracker::open(&present_intents));
        let (targets, lots) = (Tracker::open(&world.targets), Tracker::open(&world.lots));
        let header = Header {
            mode: battle.setup().mode,
            mission: battle.script().map(|it| it.mission.title.clone()),
            seed: battle.setup().seed,
            time: circumstances.time,
            first_tick: world.tick,
            player_name: circumstances.player_name.clone(),
            robots: battle.robots.iter().map(|it| (it.name(), it.seats().to_vec())).collect(),
            entrants: battle.entrants.clone(),
            types: AircraftType::every().iter().map(|it| it.file_stem().to_owned()).collect(),
            terrain: world.terrain.clone(),
            country: world.country.clone(),
            rules: world.rules,
            wind: world.wind,
            opening: Cast { aircraft: aircraft.1, intents: intents.1, targets: targets.1, lots: lots.1 },
        };
        let ((sender, reels), path, most_bytes) = (sync_channel(2), path.to_owned(), circumstances.most_bytes);
        let finished = Arc::<AtomicBool>::default();
        let mut recorder = Self {
            was_asked_for: most_bytes.is_none(),
            aircraft: aircraft.0,
            intents: intents.0,
            targets: targets.0,
            lots: lots.0,
            bullets: Flights::default(),
            bombs: Flights::default(),
            digest: Digest::default(),
            reel: Reel::default(),
            texts: BTreeMap::new(),
            present_intents,
            finished: finished.clone(),
            writer: Some((sender, std::thread::spawn(move || write(path, &header, reels, most_bytes, &finished)))),
        };
        recorder.follow_flights(world);
        recorder
    }

    /// To be called after every tick. An error comes once, and nothing is recorded after it.
    pub fn observe(&mut self, battle: &Battle, flown: Option<AircraftId>) -> Result<()> {
        if self.writer.is_none() {
            return Ok(());
        }
        self.digest.ticks += 1;
        let (world, tick) = (&battle.world, self.digest.ticks);
        for &event in &world.events {
            if lasts(event) { &mut self.digest.lasting } else { &mut self.reel.fleeting }.push((tick, event));
        }
        if tick.is_multiple_of(Intent::EVERY) || self.present_intents.len() != world.aircraft.len() {
            self.present_intents.clear();
            self.present_intents.extend(intents_in(battle, flown));
            self.intents.observe(&self.present_intents, tick, false);
            self.note_texts(battle, tick);
        }
        self.follow_flights(world);
        self.follow_cast(world, tick == REEL_TICKS);
        if tick == REEL_TICKS && !self.send_reel() { self.close() } else { Ok(()) }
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

    fn note_texts(&mut self, battle: &Battle, tick: Offset) {
        let forfeited = self.texts.keys().filter(|&&id| battle.debug_text(id).is_none()).copied().collect::<Vec<_>>();
        for &id in battle.robots.iter().flat_map(|it| it.seats()).chain(&forfeited) {
            let text = battle.debug_text(id).unwrap_or_default();
            if self.texts.get(&id).map_or("", String::as_str) != text {
                self.texts.insert(id, text.to_owned());
                self.reel.texts.push((tick, id, text.to_owned()));
            }
        }
    }

    /// Returns whether the writer is still there.
    fn send_reel(&mut self) -> bool {
        let cast = Cast {
            aircraft: self.aircraft.take(),
            intents: self.intents.take(),
            targets: self.targets.take(),
            lots: self.lots.take(),
        };
        let reel =
            Reel { cast, bullets: self.bullets.take(), bombs: self.bombs.take(), ..std::mem::take(&mut self.reel) };
        self.texts.retain(|_, text| !text.is_empty());
        self.reel.texts.extend(self.texts.iter().map(|(&id, text)| (0, id, text.clone())));
        let digest = std::mem::take(&mut self.digest);
        self.writer.as_ref().is_some_and(|(sender, _)| sender.send((digest, reel)).is_ok())
    }

    pub fn finish(mut self, battle: &Battle) -> Result<()> {
        self.follow_cast(&battle.world, true);
        self.finished.store(true, Ordering::Release);
        self.close()
    }

    fn close(&mut self) -> Result<()> {
        if self.digest.ticks > 0 {
            self.send_reel();
        }
        let Some((sender, thread)) = self.writer.take() else { return Ok(()) };
        drop(sender);
        thread.join().map_err(|_| anyhow!("the recording's writer failed"))?
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        // Only a run that is failing already gets here with the file open.
        let _ = self.close();
    }
}

fn intents_in(battle: &Battle, flown: Option<AircraftId>) -> impl Iterator<Item = Intent> {
    battle
        .aircraft()
        .iter()
        .map(move |it| if Some(it.id) == flown { Activity::Player.into() } else { battle.intent(it.id) })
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

fn write(
    path: PathBuf,
    header: &Header,
    reels: Receiver<(Digest, Reel)>,
    most_bytes: Option<u64>,
    finished: &AtomicBool,
) -> Result<()> {
    let mut reels = reels.into_iter().peekable();
    if reels.peek().is_none() {
        return Ok(());
    }
    check_replaceable(&path)?;
    let failed = || format!("cannot write {}", path.display());
    // A recording that the user made stands until this one is whole. Any other place is taken at once, so that
    // what has been flown outlives a kill.
    let keeps_the_old = most_bytes.is_none() && is_recording(&path);
    let (mut draft, opening) = (Draft::begin(&path).with_context(failed)?, block_of(header)?);
    FORMAT.begin(draft.file()).and_then(|()| draft.file().write_all(&opening)).with_context(failed)?;
    if !keeps_the_old {
        draft = draft.commit().with_context(failed)?;
    }
    let mut written = opening.len() as u64;
    for (digest, reel) in reels {
        let blocks = [block_of(&digest)?, block_of(&reel)?].concat();
        written += blocks.len() as u64;
        let most = most_bytes.unwrap_or(u64::MAX);
        ensure!(written < most, "{} ends here, at its limit of {} MB; --record has none", path.display(), most >> 20);
        draft.file().write_all(&blocks).with_context(failed)?;
    }
    ensure!(!keeps_the_old || finished.load(Ordering::Acquire), "{} is left as it was", path.display());
    draft.file().write_all(&END).and_then(|()| draft.commit()).map(drop).with_context(failed)
}
