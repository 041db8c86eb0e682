//! Shares a step's jobs between the calling thread and a pool of helpers.
//!
//! A step takes about a millisecond, so waking a thread is a real part of it. The caller starts at once, and each thread
//! begins with the same stretch of jobs at every step, whose state is then still in its own cache.

use std::sync::{Mutex, PoisonError};

use rayon::ThreadPool;

/// A thread that has done its own stretch takes from the far end of the others.
pub fn work_through<Job: Send>(jobs: &mut [Job], helpers: Option<&ThreadPool>, work: impl Fn(&mut Job) + Sync) {
    let Some(helpers) = helpers else { return jobs.iter_mut().for_each(work) };
    let length = jobs.len().div_ceil(helpers.current_num_threads() + 1);
    let stretches: Vec<_> = jobs.chunks_mut(length.max(1)).map(|it| Mutex::new(it.iter_mut())).collect();
    let take_part = |own: usize| {
        for turn in own..own + stretches.len() {
            let lock = || stretches[turn % stretches.len()].lock().unwrap_or_else(PoisonError::into_inner);
            let next = || if turn == own { lock().next() } else { lock().next_back() };
            std::iter::from_fn(next).for_each(&work);
        }
    };
    helpers.in_place_scope(|scope| {
        scope.spawn_broadcast(|_, helper| take_part(1 + helper.index()));
        take_part(0);
    });
}
