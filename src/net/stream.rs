//! A server's messages to one client are one deflate stream. So what has hardly changed since it was last told costs a
//! few bytes, and needs no delta of its own.

use std::io::Write;

use anyhow::{Result, ensure};
use flate2::write::DeflateEncoder;
use flate2::{Compression, Decompress, FlushDecompress};

/// The largest battle's welcome takes a twentieth of this.
const MOST_UNPACKED: usize = 8 << 20;

pub struct Packer(DeflateEncoder<Vec<u8>>);

pub struct Unpacker(Decompress);

impl Default for Packer {
    fn default() -> Self {
        Self(DeflateEncoder::new(Vec::new(), Compression::new(3)))
    }
}

impl Packer {
    pub fn pack(&mut self, message: &[u8]) -> Vec<u8> {
        self.0.write_all(message).and_then(|()| self.0.flush()).expect("memory can always be written");
        std::mem::take(self.0.get_mut())
    }
}

impl Default for Unpacker {
    fn default() -> Self {
        Self(Decompress::new(false))
    }
}

impl Unpacker {
    pub fn unpack(&mut self, packed: &[u8]) -> Result<Vec<u8>> {
        let (mut message, first) = (Vec::new(), self.0.total_in());
        loop {
            ensure!(message.len() < MOST_UNPACKED, "a message is over the limit of {} MB", MOST_UNPACKED >> 20);
            message.reserve(message.len().max(4096));
            let before = (self.0.total_in(), message.len());
            self.0.decompress_vec(&packed[(before.0 - first) as usize..], &mut message, FlushDecompress::Sync)?;
            if (self.0.total_in(), message.len()) == before {
                return Ok(message);
            }
        }
    }
}
