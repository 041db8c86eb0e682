//! A client's two times. Its own aircraft is ahead of the server, and everything else is behind.
//!
//! It runs far enough ahead for each input to reach the server just before its tick, and the server says how late the
//! latest one was. It shows the others far enough behind for a snapshot on either side of the moment to have come.
//! Each follows the second worst sample of the last second, so that one hiccup costs nothing, and is only ever eased.

use std::collections::VecDeque;

use crate::sim::{Rewind, TICKS_PER_S};

const SAMPLES: usize = 20;
/// Inputs are meant to be this many ticks early, and the others are shown this many behind the latest snapshot.
const MARGIN: f64 = 1.0;
const BUFFER: f64 = 5.0;
/// Until the server has said, a round trip is taken to be this many ticks.
const FIRST_GUESS: f64 = 4.0;
/// A clock that is behind by more than this leaps.
pub const LEAP_TICKS: u64 = 20;

/// Its times are in ticks, and its offsets are from the real time.
#[derive(Default)]
pub struct Clock {
    /// By each snapshot, the real time was this far ahead of the server's ticks.
    delays: VecDeque<f64>,
    /// With each of these leads, an input would have been just in time.
    needs: VecDeque<f64>,
    /// The real time at the last look, and the lead then.
    reading: Option<(f64, f64)>,
    lag: f64,
    /// The server's battle has stood still since this moment, and for that long before it.
    paused_at_s: Option<f64>,
    paused_s: f64,
}

fn note(samples: &mut VecDeque<f64>, sample: f64) {
    samples.truncate(SAMPLES - 1);
    samples.push_front(sample);
}

fn second_highest(samples: &VecDeque<f64>) -> Option<f64> {
    let mut sorted = Vec::from_iter(samples.iter().copied());
    sorted.sort_by(|a, b| b.total_cmp(a));
    sorted.get(1).or(sorted.first()).copied()
}

/// Time runs a few percent fast or slow to mend a small error, and all but stands still to mend a large one.
fn eased(value: f64, wanted: f64, ticks: f64) -> f64 {
    let most = ticks * (0.01 + 0.015 * (wanted - value).abs()).min(0.95);
    value + (wanted - value).clamp(-most, most)
}

impl Clock {
    /// The real time that it goes by leaves out the pauses, so its samples are as good after one as before.
    fn real_ticks(&self, now_s: f64) -> f64 {
        (self.paused_at_s.unwrap_or(now_s) - self.paused_s) * f64::from(TICKS_PER_S)
    }

    pub fn set_paused(&mut self, is_paused: bool, now_s: f64) {
        if is_paused {
            self.paused_at_s.get_or_insert(now_s);
        } else if let Some(since_s) = self.paused_at_s.take() {
            self.paused_s += now_s - since_s;
        }
    }

    pub fn is_paused(&self) -> bool {
        self.paused_at_s.is_some()
    }

    pub fn note_snapshot(&mut self, tick: u64, now_s: f64) {
        let delay = self.real_ticks(now_s) - tick as f64;
        note(&mut self.delays, delay);
    }

    /// An input that was made with this `lead` was `late` by that many ticks.
    pub fn note_lateness(&mut self, lead: f64, late: i16) {
        note(&mut self.needs, lead + f64::from(late));
    }

    pub fn advance(&mut self, now_s: f64) {
        let Some(delay) = second_highest(&self.delays) else { return };
        let (now, wanted) =
            (self.real_ticks(now_s), second_highest(&self.needs).unwrap_or(FIRST_GUESS - delay) + MARGIN);
        // No input is made for a tick that the server is known to have flown.
        let wanted = wanted.max(-delay);
        let (ticks, lead) = match self.reading {
            Some((then, lead)) if wanted - lead < LEAP_TICKS as f64 => ((now - then).max(0.0), lead),
            _ => (f64::INFINITY, wanted),
        };
        let lead = eased(lead, wanted, ticks);
        self.lag = eased(self.lag, (lead + delay + BUFFER).clamp(0.0, Rewind::MOST_TICKS.into()), ticks);
        self.reading = Some((now, lead));
    }

    /// The time of the client's own aircraft. There is none until a snapshot has come.
    pub fn ticks(&self) -> Option<f64> {
        self.reading.map(|(now, lead)| now + lead)
    }

    pub fn lead(&self) -> f64 {
        self.reading.map_or(0.0, |it| it.1)
    }

    /// The others are shown this many ticks behind.
    pub fn lag(&self) -> f64 {
        self.lag
    }
}
