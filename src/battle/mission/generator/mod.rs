//! Makes a new mission from a seed, as the text of an ordinary mission's file.
//!
//! The seed chooses a country, a village in it, a [`Task`] to do there and a [`Twist`]. Each adds its own places, forces,
//! objectives and triggers to a [`Draft`]. The words are those of `[generated]` in the game's texts.

mod draft;
mod tasks;
mod twists;

use std::sync::Arc;

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::assets::Content;
use draft::Draft;
use tasks::Task;
use twists::Twist;

pub fn generate(seed: u64, content: &Arc<Content>) -> String {
    let mut draft = Draft::new(seed, content);
    let mut task = *Task::ALL.choose(&mut draft.random).unwrap_or(&Task::Sweep);
    // A country may have no room for a task, and always has room for a sweep.
    if task.write(&mut draft).is_none() {
        task = Task::Sweep;
        task.write(&mut draft);
    }
    let twist = Twist::ALL[draft.random.random_range(0..Twist::ALL.len())];
    twist.write(&mut draft);
    draft.finish(task.name(), twist.name())
}

#[cfg(test)]
mod tests;
