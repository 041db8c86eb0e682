//! A recording on disk.
//!
//! It is the line `fachoda recording VERSION` and then blocks: the header, and a digest and a reel in turn. A
//! block is its length in four bytes, the lowest first, and a gzip stream of one MessagePack map. A length of 0
//! says that the recording was finished.

use std::io::{self, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use flate2::Compression;
use flate2::write::GzEncoder;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::formats::packing::{self, Format, decode, unpack};
use crate::formats::storage::{Readable, Storage};

pub const FORMAT: Format = Format { mark: "fachoda recording ", version: 2, noun: "a recording" };
pub const END: [u8; 4] = [0; 4];
/// A reel of the largest battle takes less than half of this, unpacked.
const MAX_BLOCK_BYTES: u64 = 64 << 20;

pub fn block_of(value: &impl Serialize) -> io::Result<Vec<u8>> {
    let mut packed = BufWriter::new(GzEncoder::new(END.to_vec(), Compression::new(4)));
    rmp_serde::encode::write_named(&mut packed, value).map_err(io::Error::other)?;
    packed.flush()?;
    let mut block = packed.into_inner().map_err(io::IntoInnerError::into_error)?.finish()?;
    let length = (block.len() - END.len()) as u32;
    block[..END.len()].copy_from_slice(&length.to_le_bytes());
    Ok(block)
}

pub fn is_recording(storage: &dyn Storage, path: &Path) -> bool {
    FORMAT.marks(storage, path)
}

/// A slip of the hand must not put a recording in the place of another kind of file, or of a newer game's.
pub fn check_replaceable(storage: &dyn Storage, path: &Path) -> Result<()> {
    if storage.size(path).is_ok_and(|it| it > 0) {
        ensure!(is_recording(storage, path), "{} is not a recording, so it is not written over", path.display());
        FORMAT
            .accept(&mut packing::open(storage, path)?)
            .with_context(|| format!("{} is not written over", path.display()))?;
    }
    Ok(())
}

pub struct Blocks {
    pub version: u32,
    file: BufReader<Box<dyn Readable>>,
    length: u64,
}

/// Where a block's stream is.
#[derive(Clone, Copy)]
pub struct Block {
    start: u64,
    length: u64,
}

impl Blocks {
    pub fn open(storage: &dyn Storage, path: &Path) -> Result<Self> {
        let mut file = packing::open(storage, path)?;
        Ok(Self { version: FORMAT.accept(&mut file)?, length: storage.size(path)?, file })
    }

    /// Gives nothing at the end of a finished recording.
    pub fn next(&mut self) -> Result<Option<Block>> {
        let mut length = END;
        self.file.read_exact(&mut length).ok().context("it was cut short")?;
        let block = Block { start: self.file.stream_position()?, length: u32::from_le_bytes(length).into() };
        ensure!(block.start + block.length <= self.length, "it was cut short");
        self.file.seek_relative(block.length as i64)?;
        Ok((length != END).then_some(block))
    }

    /// The next block is then the one after it.
    pub fn read<T: DeserializeOwned>(&mut self, block: Block) -> Result<T> {
        self.file.seek(SeekFrom::Start(block.start))?;
        let bytes = unpack((&mut self.file).take(block.length), MAX_BLOCK_BYTES)?;
        self.file.seek(SeekFrom::Start(block.start + block.length))?;
        decode(&bytes[..])
    }
}
