//! What a server flies, one battle after another, and the files that it keeps of them.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use crate::assets::TimeOfDay;
use crate::battle::mission::{Ending, Mission};
use crate::battle::{Battle, Setup};
use crate::formats::recording::{Circumstances, FileRecorder};
use crate::formats::save::{Encoded, Extras, Mismatch, Opened, Resumed};
use crate::formats::{Lock, Pending, Storage, numbered_after};
use crate::session::{Guest, Session, Squadrons};

#[derive(Clone)]
pub struct Programme {
    /// This is the first battle. It has no player.
    pub setup: Setup,
    /// With none, it is day, or a mission's own hour.
    pub time: Option<TimeOfDay>,
    /// A mission that is won is followed by the next of these.
    pub missions: Vec<Arc<Mission>>,
    /// These are the host's own.
    pub robots: Option<Squadrons>,
    pub storage: Arc<dyn Storage>,
    /// A war is kept here, and taken up from here if it is there already.
    pub save: Option<PathBuf>,
    pub record: Option<PathBuf>,
}

/// A war's file, which no other server writes while this one holds it.
pub struct Keeper {
    pub path: PathBuf,
    storage: Arc<dyn Storage>,
    writer: Option<Pending<()>>,
    _lock: Lock,
}

impl Programme {
    pub fn time_of(&self, setup: &Setup) -> TimeOfDay {
        self.time.or(setup.mission.as_ref().map(|it| it.time)).unwrap_or_default()
    }

    /// A lost mission is flown again, and a war moves on to the next country.
    pub fn after(&self, battle: &Battle) -> Setup {
        let mut setup = Setup { seed: battle.setup().seed.wrapping_add(1), ..battle.setup().clone() };
        if setup.is_war() {
            setup.relief.biome = setup.relief.biome.next();
        }
        if let Some(script) = battle.script().filter(|it| matches!(it.ending, Some(Ending::Won(_)))) {
            let next = self.missions.iter().skip_while(|it| it.name != script.mission.name).nth(1);
            setup.mission = next.cloned().or(setup.mission);
        }
        setup
    }

    /// Starts its robots and its recording. The battles after the first are recorded beside that file.
    pub fn open(&self, session: &mut Session, is_first: bool) -> Result<()> {
        session.open_to_guests();
        let beside = |path: &PathBuf| (2..).map(|it| numbered_after(path, it)).find(|it| !self.storage.exists(it));
        if let Some(path) = if is_first { self.record.clone() } else { self.record.as_ref().and_then(beside) } {
            let circumstances = Circumstances { time: self.time_of(session.battle().setup()), most_bytes: None };
            session.add_recorder(FileRecorder::start(&self.storage, &path, session, circumstances));
        }
        self.robots.iter().try_for_each(|it| it.join(session))
    }

    /// Nobody is in a seat afterwards. Whoever was, when it was saved, has left at that moment.
    pub fn resume(&self, path: &Path) -> Result<(Session, Vec<Guest>)> {
        let Resumed { mut session, extras, mismatch } =
            Opened::read(&*self.storage, path)?.resume(&self.setup.content)?;
        if let Some(Mismatch::Figures(files)) = mismatch {
            bail!("it was made with other figures in {files}");
        }
        let mut guests = extras.guests;
        for guest in &mut guests {
            session.leave(guest);
        }
        ensure!(session.battle().setup().is_war() && session.players().is_empty(), "it is not a server's war");
        Ok((session, guests))
    }
}

impl Keeper {
    /// If another server has that file, it takes the first free one beside it.
    pub fn claim(storage: &Arc<dyn Storage>, wanted: &Path) -> Result<Self> {
        let claim = |path: PathBuf| {
            let lock = storage.lock(&path.with_added_extension("lock"), Duration::ZERO)?;
            Some(Self { path, storage: storage.clone(), writer: None, _lock: lock })
        };
        let mut paths = [wanted.to_owned()].into_iter().chain((2..100).map(|it| numbered_after(wanted, it)));
        paths
            .find_map(claim)
            .with_context(|| format!("other servers are writing {} and the files beside it", wanted.display()))
    }

    /// Packing and writing go on in the background. It does nothing while the last save is still under way.
    pub fn save(&mut self, session: &Session, extras: &Extras) -> Result<()> {
        if self.writer.is_none() {
            let (encoded, storage, path) =
                (Encoded::of(session, extras, true)?, self.storage.clone(), self.path.clone());
            self.writer = Some(Pending::start(&*self.storage, move || encoded.write_to(&*storage, &path)));
        }
        Ok(())
    }

    /// Returns how a save that has just ended went.
    pub fn poll(&mut self) -> Option<Result<()>> {
        self.writer.as_ref()?.poll().inspect(|_| self.writer = None)
    }

    pub fn wait(&mut self) -> Result<()> {
        self.writer.take().map_or(Ok(()), Pending::wait)
    }
}
