//! One client's inputs, which wait here for their ticks. This is the jitter buffer.

use std::collections::BTreeMap;

use crate::net::protocol::Input;

/// An input for a tick that is further off is not kept.
const FURTHEST_TICKS: u64 = 120;
/// The last input stands in for missing ones for this long.
const REPEATED_TICKS: u64 = 30;

#[derive(Default)]
pub struct InputQueue {
    waiting: BTreeMap<u64, Input>,
    /// No input up to this tick is new.
    newest: u64,
    /// The last that was used, and the tick at which it was.
    last: Option<(u64, Input)>,
    /// The latest to come since the last snapshot: its tick, and by how many it missed that.
    pub lateness: Option<(u64, i16)>,
}

impl InputQueue {
    /// The last of the `inputs` is for the tick `until`, and the tick `next` is about to be flown.
    pub fn receive(&mut self, inputs: &[Input], until: u64, next: u64) {
        let (known, ticks) = (self.newest, (0..=until).rev());
        for (tick, &input) in ticks.zip(inputs.iter().rev()).take_while(|it| it.0 > known) {
            let late = next.checked_signed_diff(tick).map_or(i16::MIN, |it| it.clamp(-9999, 9999) as i16);
            self.lateness = self.lateness.filter(|it| it.1 > late).or(Some((tick, late)));
            if tick <= next + FURTHEST_TICKS {
                self.waiting.insert(tick, input);
                self.newest = self.newest.max(tick);
            }
        }
    }

    /// Gives nothing once the client has been quiet for too long.
    pub fn take(&mut self, tick: u64) -> Option<Input> {
        let later = self.waiting.split_off(&(tick + 1));
        let due = std::mem::replace(&mut self.waiting, later).into_values().reduce(|missed, input| input.after(missed));
        self.last = due.map(|it| (tick, it)).or(self.last);
        self.last.filter(|it| tick <= it.0 + REPEATED_TICKS).map(|it| it.1)
    }
}
