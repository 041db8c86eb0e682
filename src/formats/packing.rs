//! What saves and recordings share: a first line that names the format, and gzip streams of MessagePack.

use std::fmt;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;

use anyhow::{Result, anyhow, bail, ensure};
use flate2::bufread::GzDecoder;
use serde::de::{DeserializeOwned, Deserializer, Error, MapAccess, SeqAccess, Visitor};

use crate::assets::text_file::printable;

pub struct Format {
    /// The first line, before the version.
    pub mark: &'static str,
    pub version: u32,
    pub noun: &'static str,
}

impl Format {
    pub fn begin(&self, file: &mut dyn Write) -> io::Result<()> {
        writeln!(file, "{}{}", self.mark, self.version)
    }

    fn first_line(&self, path: &Path) -> Result<(BufReader<File>, Option<u32>)> {
        ensure!(path.metadata()?.is_file(), "it is not a file");
        let (mut file, mut line) = (BufReader::new(File::open(path)?), Vec::new());
        file.by_ref().take(40).read_until(b'\n', &mut line)?;
        Ok((file, str::from_utf8(&line).ok().and_then(|it| it.strip_prefix(self.mark)?.trim().parse().ok())))
    }

    /// Whatever its version.
    pub fn marks(&self, path: &Path) -> bool {
        self.first_line(path).is_ok_and(|it| it.1.is_some())
    }

    /// At the end of the first line.
    pub fn open(&self, path: &Path) -> Result<BufReader<File>> {
        match self.first_line(path)? {
            (file, Some(version)) if version == self.version => Ok(file),
            (_, Some(version)) if version > self.version => {
                bail!("it is from a newer Fachoda (format {version}; this one reads up to {})", self.version)
            }
            _ => bail!("it is damaged, or is not {}", self.noun),
        }
    }
}

/// The stream's checksum shows any damage.
pub fn unpack(stream: impl BufRead, most_bytes: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    GzDecoder::new(stream)
        .take(most_bytes)
        .read_to_end(&mut bytes)
        .map_err(|error| anyhow!("it is damaged ({error})"))?;
    ensure!((bytes.len() as u64) < most_bytes, "it unpacks to more than the limit of {} MB", most_bytes >> 20);
    Ok(bytes)
}

pub fn decode<T: DeserializeOwned>(from: impl Read) -> Result<T> {
    rmp_serde::from_read(from).map_err(|error| match printable(&error.to_string(), 200).replace('\n', " ") {
        reason if reason.starts_with("it needs") => anyhow!(reason),
        reason => anyhow!("it is damaged ({reason})"),
    })
}

/// Any value with no fraction in it that is huge or is not a number.
pub struct Sensible;

impl<'de> serde::Deserialize<'de> for Sensible {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self)
    }
}

macro_rules! accept {
    ($($method:ident $kind:ty),*) => {$(
        fn $method<E>(self, _: $kind) -> Result<Self, E> {
            Ok(self)
        }
    )*};
}

impl<'de> Visitor<'de> for Sensible {
    type Value = Self;

    accept!(visit_bool bool, visit_i64 i64, visit_u64 u64, visit_str &str, visit_bytes &[u8]);

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "plain data")
    }

    fn visit_unit<E>(self) -> Result<Self, E> {
        Ok(self)
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<Self, E> {
        if number.abs() < 1e8 { Ok(self) } else { Err(E::custom(format!("it has the number {number:e}"))) }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self, A::Error> {
        while list.next_element::<Self>()?.is_some() {}
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self, A::Error> {
        while map.next_entry::<Self, Self>()?.is_some() {}
        Ok(self)
    }
}
