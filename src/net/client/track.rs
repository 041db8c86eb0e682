//! The rows that have come of one thing. They are both what it is shown from, and the baselines of the next.

use std::collections::VecDeque;

use crate::net::protocol::ACKNOWLEDGED;
use crate::net::rows::Row;

/// The server's next baseline is among the rows that it can still be told of.
const MOST_ROWS: usize = 2 * ACKNOWLEDGED as usize;

#[derive(Default)]
pub struct Track {
    /// Each has its tick, and the oldest is first.
    pub rows: VecDeque<(u64, Row)>,
    /// The server will not go back to one before this.
    baseline: u64,
}

impl Track {
    pub fn at(&self, tick: u64) -> Option<&Row> {
        self.rows.iter().find(|it| it.0 == tick).map(|it| &it.1)
    }

    /// The row was told against that of the tick `baseline`, and nothing before `shown` will be shown again.
    pub fn push(&mut self, tick: u64, row: Row, baseline: Option<u64>, shown: f64) {
        self.baseline = baseline.unwrap_or(self.baseline);
        self.rows.push_back((tick, row));
        while self.rows.get(2).is_some_and(|it| it.0 as f64 <= shown) && self.rows[0].0 < self.baseline {
            self.rows.pop_front();
        }
        if self.rows.len() > MOST_ROWS {
            self.rows.remove(usize::from(self.rows[0].0 == self.baseline));
        }
    }
}
