//! A server's messages to one client are one deflate stream. So what has hardly changed since it was last told costs a
//! few bytes, and needs no delta of its own.

use anyhow::{Result, ensure};
use flate2::{Compress, Compression, Decompress, FlushCompress, FlushDecompress};

/// The largest battle's welcome takes a twentieth of this.
const MOST_UNPACKED: usize = 8 << 20;

pub struct Packer(Compress);

pub struct Unpacker(Decompress);

impl Default for Packer {
    fn default() -> Self {
        Self(Compress::new(Compression::new(3), false))
    }
}

impl Packer {
    pub fn pack(&mut self, message: &[u8]) -> Vec<u8> {
        // A flush is whole only if it is made in one call, so there is room for what does not shrink at all.
        let mut packed = Vec::with_capacity(2 * message.len() + 256);
        self.0.compress_vec(message, &mut packed, FlushCompress::Sync).expect("the stream is never finished");
        packed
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

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::math::{Stream, random_stream};

    #[test]
    fn every_message_comes_out_whole_wherever_it_ends_among_the_buffers() {
        let (mut random, mut packer, mut unpacker) =
            (random_stream(1, Stream::Radio), Packer::default(), Unpacker::default());
        for _ in 0..400 {
            let (most, variety) = (1 << random.random_range(1..18), [3, 40, 255][random.random_range(0..3)]);
            let message: Vec<u8> =
                (0..random.random_range(1..most)).map(|_| random.random_range(0..=variety)).collect();
            assert!(unpacker.unpack(&packer.pack(&message)).unwrap() == message, "{} bytes", message.len());
        }
        assert!(unpacker.unpack(&packer.pack(&vec![0; 3 * MOST_UNPACKED])).is_err());
    }
}
