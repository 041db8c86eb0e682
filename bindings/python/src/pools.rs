//! The threads that environments are stepped and drawn on.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result};
use rayon::{ThreadPool, ThreadPoolBuilder};

/// Gives a pool of this many threads.
///
/// Python's workers are often forked, and a child has none of its parent's threads. So rayon's global pool is never
/// used, and each process makes its own.
pub fn pool(threads: usize) -> Result<Arc<ThreadPool>> {
    static POOLS: Mutex<BTreeMap<(u32, usize), Arc<ThreadPool>>> = Mutex::new(BTreeMap::new());
    let (mut pools, key) = (POOLS.lock().unwrap_or_else(PoisonError::into_inner), (std::process::id(), threads));
    if let Some(pool) = pools.get(&key) {
        return Ok(pool.clone());
    }
    let pool = ThreadPoolBuilder::new().num_threads(threads).build().context("cannot start threads")?;
    Ok(pools.entry(key).or_insert(Arc::new(pool)).clone())
}
