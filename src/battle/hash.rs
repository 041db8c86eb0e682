//! The state hash. It takes whatever serde writes, so a new field is covered without anyone remembering to add it.

use std::hash::Hasher;
use std::io::{self, Write};

use serde::Serialize;

struct Sink(fnv::FnvHasher);

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// MessagePack writes the same bytes on every system, and each number bit for bit.
pub fn hash_of(state: &impl Serialize) -> u64 {
    let mut sink = Sink(fnv::FnvHasher::default());
    rmp_serde::encode::write(&mut sink, state).expect("the state is plain data, and the sink takes any bytes");
    sink.0.finish()
}
