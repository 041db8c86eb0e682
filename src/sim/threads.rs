//! Shares out the parts of a tick that do not depend on each other.
//!
//! Results come back in the order of the work, so the number of threads makes no difference to a battle.

use rayon::prelude::*;

/// One job takes this many aircraft.
pub const BATCH: usize = 128;
/// With fewer jobs, waking another thread costs more than it saves.
const LEAST_JOBS: usize = 5;

/// Does every job, and returns all that they listed.
#[inline]
pub fn share<Job: Send, Found: Send>(
    jobs: impl ExactSizeIterator<Item = Job>,
    work: impl Fn(Job, &mut Vec<Found>) + Sync,
) -> Vec<Found> {
    let mut found = Vec::new();
    if jobs.len() < LEAST_JOBS || rayon::current_num_threads() == 1 {
        for job in jobs {
            work(job, &mut found);
        }
        return found;
    }
    let alone = |job| {
        let mut found = Vec::new();
        work(job, &mut found);
        found
    };
    let parts: Vec<Vec<Found>> = jobs.collect::<Vec<_>>().into_par_iter().with_max_len(2).map(alone).collect();
    for mut part in parts {
        found.append(&mut part);
    }
    found
}
