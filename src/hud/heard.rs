//! Tells news from what has been told already, by its tick.

use crate::sim::TICKS_PER_S;
use crate::view::Snapshot;

/// A server's word may be this late.
const LATEST_TICKS: u64 = 3 * TICKS_PER_S as u64;

/// It holds the tick of the last that was told.
#[derive(Clone, Copy, Debug, Default)]
pub struct Heard(Option<u64>);

/// Whether something that happened `then` is still worth telling.
pub fn is_fresh(then: u64, now: &Snapshot) -> bool {
    then.saturating_add(if now.lobby.is_some() { LATEST_TICKS } else { 0 }) >= now.tick
}

impl Heard {
    pub fn is_news(self, then: u64, now: &Snapshot) -> bool {
        self.0 < Some(then) && is_fresh(then, now)
    }

    /// Returns whether it is news, which it then is no more.
    pub fn takes(&mut self, then: u64, now: &Snapshot) -> bool {
        let is_news = self.is_news(then, now);
        self.0 = self.0.max(Some(then));
        is_news
    }
}
