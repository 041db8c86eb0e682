//! One client's snapshots: which rows go into each, and which the client is known to have.
//!
//! A row's claim to a place grows with the time since it was last sent, at a rate that falls with its distance. The
//! strongest claims are met until the datagram is full. So what is near is always fresh, and nothing starves.

use std::collections::VecDeque;

use super::survey::{Entry, Survey};
use super::viewer::{Interest, Viewer};
use crate::net::delta::{Baseline, Writer};
use crate::net::protocol::{ACKNOWLEDGED, SNAPSHOT_TICKS};
use crate::net::rows::{AIRCRAFT, Audience, Row, TARGETS};

/// A row that has not been acknowledged after this long is taken to be lost.
const LOST_AFTER_TICKS: u64 = 30;
/// The claim of a thing that has just fallen, come into sight or gone out of it is at least this.
const URGENT: f32 = 20.0;

/// It tells whether a row would say anything new: when its source changed, for whom it is, and how coarse.
type Version = (u64, Audience, u32);

#[derive(Default)]
struct Slot {
    /// The newest that the client has acknowledged, with its tick.
    baseline: Option<(u64, Row)>,
    sent: Option<(u64, Version)>,
}

/// Whether it is a target, and its id.
type Key = (bool, usize);

#[derive(Default)]
pub struct Feed {
    slots: [Vec<Slot>; 2],
    /// These snapshots have not been acknowledged. Each has its tick, and its rows as the client would have them.
    in_flight: VecDeque<(u64, Vec<(Key, Row)>)>,
}

impl Slot {
    fn claim(&self, interest: &Interest, entry: &Entry, tick: u64) -> f32 {
        let Some((sent_at, version)) = self.sent else { return URGENT };
        let had_at = self.baseline.as_ref().map(|it| it.0);
        let is_lost = had_at < Some(sent_at) && tick >= sent_at + LOST_AFTER_TICKS;
        if version == interest.version() && !is_lost {
            return 0.0;
        }
        let has_leapt = entry.leapt_at > sent_at || is_lost && Some(entry.leapt_at) > had_at;
        let is_urgent = has_leapt || version.1.has(Audience::IN_SIGHT) != interest.audience.has(Audience::IN_SIGHT);
        ((tick - sent_at) / SNAPSHOT_TICKS) as f32 * interest.rate + if is_urgent { URGENT } else { 0.0 }
    }
}

impl Interest<'_> {
    fn version(&self) -> Version {
        (self.source.changed_at, self.audience, self.coarseness)
    }
}

impl Feed {
    /// Returns whether any of it was news.
    pub fn acknowledge(&mut self, (newest, earlier): (u64, u32)) -> bool {
        let before = self.in_flight.len();
        self.in_flight.retain_mut(|(tick, rows)| {
            let has_come = match newest.checked_sub(*tick).map(|it| it / SNAPSHOT_TICKS) {
                Some(0) => true,
                Some(back @ ..=ACKNOWLEDGED) => earlier >> (back - 1) & 1 == 1,
                _ => false,
            };
            for ((is_target, id), row) in if has_come { std::mem::take(rows) } else { Vec::new() } {
                let baseline = &mut self.slots[usize::from(is_target)][id].baseline;
                if baseline.as_ref().is_none_or(|it| it.0 < *tick) {
                    *baseline = Some((*tick, row));
                }
            }
            !has_come
        });
        self.in_flight.len() < before
    }

    /// The last row may go over the `budget`, which is in bytes.
    pub fn write(&mut self, survey: &Survey, viewer: &Viewer, budget: usize) -> Vec<u8> {
        let (world, census) = (viewer.world, survey.census());
        self.slots[0].resize_with(survey.aircraft.len(), Slot::default);
        self.slots[1].resize_with(survey.targets.len(), Slot::default);
        let mut claims: Vec<(f32, Key, Interest)> = Vec::new();
        for (id, (aircraft, entry)) in world.aircraft.iter().zip(&survey.aircraft).enumerate() {
            let interest = viewer.interest_in_aircraft(aircraft, entry);
            let claim = if viewer.own == Some(aircraft.id) {
                f32::MAX
            } else {
                self.slots[0][id].claim(&interest, entry, world.tick)
            };
            claims.extend((claim >= 1.0).then_some((claim, (false, id), interest)));
        }
        for (id, (target, entry)) in world.targets.iter().zip(&survey.targets).enumerate() {
            let interest = viewer.interest_in_target(target, entry);
            let claim = self.slots[1][id].claim(&interest, entry, world.tick);
            claims.extend((claim >= 1.0).then_some((claim, (true, id), interest)));
        }
        claims.sort_by(|a, b| b.0.total_cmp(&a.0));

        let (mut writer, mut rows) = (Writer::default(), Vec::new());
        for (_, (is_target, id), interest) in claims {
            if writer.bytes() >= budget {
                break;
            }
            let (wanted, shape, number) = match is_target {
                false => {
                    (AIRCRAFT.redact(&interest.source.row, interest.audience), (AIRCRAFT.groups, AIRCRAFT.width()), id)
                }
                true => (
                    TARGETS.redact(&interest.source.row, interest.audience),
                    (TARGETS.groups, TARGETS.width()),
                    survey.aircraft.len() + id,
                ),
            };
            let slot = &mut self.slots[usize::from(is_target)][id];
            let (age_ticks, row) = slot.baseline.as_ref().map_or((0, &[][..]), |it| (world.tick - it.0, &it.1));
            writer.put(census.id_bits(), number as u64 + 1);
            writer.put_small(age_ticks / SNAPSHOT_TICKS);
            rows.push((
                (is_target, id),
                writer.put_row(shape, Baseline { row, age_ticks }, &wanted, interest.coarseness),
            ));
            slot.sent = Some((world.tick, interest.version()));
        }
        writer.put(census.id_bits(), 0);
        if self.in_flight.len() as u64 >= ACKNOWLEDGED {
            self.in_flight.pop_front();
        }
        self.in_flight.push_back((world.tick, rows));
        writer.finish()
    }
}
