//! A value that changes seldom, kept as the ticks at which it did.

use super::Offset;
use crate::assets::Content;
use crate::formats::schema::Schema;

/// It holds the changes of one reel, of which the first is at tick 0.
pub struct Log<T>(Vec<(Offset, T)>);

impl<T: Clone + PartialEq> Log<T> {
    pub fn starting_with(value: T) -> Self {
        Self(vec![(0, value)])
    }

    pub fn note(&mut self, tick: Offset, value: T) {
        if self.0.last().is_none_or(|it| it.1 != value) {
            self.0.push((tick, value));
        }
    }

    /// Closes the reel, and returns its entries as they are stored. The next one begins with the last value.
    pub fn take<Stored: Schema<T>>(&mut self, content: &Content) -> Vec<(Offset, Stored)> {
        let stored = self.0.iter().map(|(tick, value)| (*tick, Stored::store(value, content))).collect();
        self.0 = self.0.pop().map(|it| (0, it.1)).into_iter().collect();
        stored
    }
}

/// Finds the last change that is not after `tick`.
pub fn value_at<T>(changes: &[(Offset, T)], tick: Offset) -> Option<&T> {
    changes[..changes.partition_point(|it| it.0 <= tick)].last().map(|it| &it.1)
}

/// Lists what happened at exactly this tick.
pub fn happened_at<Tick: Ord + Copy, T>(list: &[(Tick, T)], tick: Tick) -> impl Iterator<Item = &T> {
    list[list.partition_point(|it| it.0 < tick)..].iter().take_while(move |it| it.0 == tick).map(|it| &it.1)
}
