//! Reads a snapshot into a replica.

use anyhow::{Context, Result, ensure};

use super::replica::Replica;
use crate::formats::recording::Recorded;
use crate::net::delta::{Baseline, Reader};
use crate::net::protocol::{ACKNOWLEDGED, Census, Header, SNAPSHOT_TICKS, decode};
use crate::net::rows::{AIRCRAFT, TARGETS};
use crate::sim::{Aircraft, Life, Target};

/// No server has more of either.
const MOST: Census = Census { aircraft: 4096, targets: 20_000 };
const MOST_SHOTS_WAITING: usize = 256;

impl Replica {
    /// Adds those that have arrived. They show nothing until their first rows come.
    pub(super) fn grow_to(&mut self, census: Census) -> Result<()> {
        ensure!(census.aircraft <= MOST.aircraft && census.targets <= MOST.targets, "the battle is too large");
        let world = &mut self.world;
        for id in world.aircraft.len() as u32..census.aircraft.into() {
            world.aircraft.push(Aircraft { life: Life::Gone { since: 0 }, ..Aircraft::blank(id, &world.content) });
            world.accounts.push(0);
            self.flights.push(Default::default());
        }
        for id in world.targets.len() as u32..census.targets.into() {
            world.targets.push(Target { position: 500.0 * glam::Vec3::NEG_Z, ..Target::blank(id, &world.content) });
            self.grounds.push(Default::default());
        }
        Ok(())
    }

    /// Returns its tick, unless it is of another battle or has been overtaken.
    pub(super) fn take_snapshot(&mut self, bytes: &[u8]) -> Result<Option<u64>> {
        let (Header { battle, tick, census, seat, lateness, shots }, rows) = decode(bytes)?;
        if battle != self.number || self.receipts.is_some_and(|it| tick <= it.0) {
            return Ok(None);
        }
        ensure!(tick < i32::MAX as u64 && tick.is_multiple_of(SNAPSHOT_TICKS), "a snapshot has an odd time");
        self.grow_to(census)?;
        self.take_rows(Reader::new(rows), tick, census)?;
        let earlier = self.receipts.map_or(0, |(newest, earlier)| match (tick - newest) / SNAPSHOT_TICKS {
            back @ ..=ACKNOWLEDGED => (u64::from(earlier) << back | 1 << (back - 1)) as u32,
            _ => 0,
        });
        self.receipts = Some((tick, earlier));
        self.shots
            .extend(shots.into_iter().take(MOST_SHOTS_WAITING.saturating_sub(self.shots.len())).map(|it| (tick, it)));
        if let Some((made, late)) =
            lateness.and_then(|(tick, late)| Some((self.prediction.inputs.iter().find(|it| it.tick == tick)?, late)))
        {
            self.clock.note_lateness(made.lead, late);
        }
        let word = seat.and_then(|it| Some((it, self.flights.get(it.aircraft as usize)?.track().at(tick)?)));
        self.corrections.extend(self.prediction.correct(word, tick, &self.world));
        Ok(Some(tick))
    }

    fn take_rows(&mut self, mut reader: Reader, tick: u64, census: Census) -> Result<()> {
        let (shown, content) = (self.shown_time(), self.world.content.clone());
        while let Some(number) = reader.take(census.id_bits())?.checked_sub(1).map(|it| it as usize) {
            let target = number.checked_sub(census.aircraft.into());
            let (track, shape) = match target {
                None => (self.flights[number].track(), (AIRCRAFT.groups, AIRCRAFT.width())),
                Some(id) => (
                    &self.grounds.get(id).context("a snapshot names no such thing")?.track,
                    (TARGETS.groups, TARGETS.width()),
                ),
            };
            ensure!(track.rows.back().is_none_or(|it| it.0 < tick), "a snapshot names a thing twice");
            let age_ticks = reader.take_small()? * SNAPSHOT_TICKS;
            let baseline = (age_ticks > 0).then(|| tick.wrapping_sub(age_ticks));
            let old =
                baseline.map(|it| track.at(it).context("a snapshot builds on one that never came")).transpose()?;
            let row = reader.take_row(shape, Baseline { row: old.map_or(&[], |it| it), age_ticks })?;
            match target {
                None => self.flights[number].push(tick, row, baseline, shown),
                Some(id) => self.grounds[id].push(&mut self.world.targets[id], tick, row, baseline, &content),
            }
        }
        Ok(())
    }
}
