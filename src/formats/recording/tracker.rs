//! Decides which ticks of each thing get a row.

use glam::Vec3;

use super::Offset;
use super::table::{Key, Recorded, Table};

/// Nothing flies this far in a tick.
const LEAP_M: f32 = 10.0;

/// What is looked at on every tick, so that sudden changes get a row on the tick that they happen.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Mark {
    pub position: Vec3,
    /// It has leapt if this changes.
    pub shape: u8,
    pub phase: u8,
}

pub trait Tracked: Recorded {
    /// Ticks from one row to the next, while it changes.
    const EVERY: Offset;

    fn mark(&self) -> Mark;
}

struct Track {
    mark: Mark,
    /// The row of the last look, its tick, and whether it is in the table.
    row: Vec<i32>,
    seen_at: Offset,
    written: bool,
    /// The row at the start of the reel, which is missing for what came later.
    opening: Option<Vec<i32>>,
}

pub struct Tracker<T> {
    tracks: Vec<Track>,
    table: Table<T>,
    row: Vec<i32>,
}

impl<T: Tracked> Tracker<T> {
    /// With the table of how things are to begin with.
    pub fn open(things: &[T]) -> (Self, Table<T>) {
        let mut tracker = Self { tracks: Vec::new(), table: Table::default(), row: Vec::new() };
        tracker.observe(things, 0, true);
        for it in &mut tracker.tracks {
            it.opening = Some(it.row.clone());
        }
        let opening = tracker.take();
        (tracker, opening)
    }

    /// Counts the things that it has seen.
    pub fn len(&self) -> usize {
        self.tracks.len()
    }

    /// The last tick of a reel is `closing`.
    pub fn observe(&mut self, things: &[T], tick: Offset, closing: bool) {
        let due = closing || tick.is_multiple_of(T::EVERY);
        for (id, thing) in (0..).zip(things) {
            let mark = thing.mark();
            let Some(track) = self.tracks.get_mut(id as usize) else {
                self.table.push(Key { id, tick, leap: false }, thing.row());
                self.tracks.push(Track {
                    mark,
                    row: thing.row().collect(),
                    seen_at: tick,
                    written: true,
                    opening: None,
                });
                continue;
            };
            let before = std::mem::replace(&mut track.mark, mark);
            let leap = before.shape != mark.shape || before.position.distance_squared(mark.position) > LEAP_M * LEAP_M;
            if !(due || leap || before.phase != mark.phase) || track.seen_at == tick {
                continue;
            }
            self.row.clear();
            self.row.extend(thing.row());
            let changed = self.row != track.row;
            if changed {
                // What has stood still must not seem to have been moving since its last row.
                if !track.written {
                    self.table.push(Key { id, tick: track.seen_at, leap: false }, track.row.iter().copied());
                }
                std::mem::swap(&mut self.row, &mut track.row);
                self.table.push(Key { id, tick, leap }, track.row.iter().copied());
            }
            (track.seen_at, track.written) = (tick, changed);
        }
    }

    /// The reel that has just closed. The next begins with a row for all that is not as it was at the opening.
    pub fn take(&mut self) -> Table<T> {
        let closed = std::mem::take(&mut self.table);
        for (id, track) in (0..).zip(&mut self.tracks) {
            (track.seen_at, track.written) = (0, track.opening.as_ref() != Some(&track.row));
            if track.written {
                self.table.push(Key { id, tick: 0, leap: false }, track.row.iter().copied());
            }
        }
        closed
    }
}
