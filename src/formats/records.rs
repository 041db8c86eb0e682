//! The Hall of Shame, and which missions and medals have been won.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::storage::Storage;
use super::{Folders, numbered};
use crate::assets::text_file::decode;
use crate::battle::Difficulty;
use crate::battle::mission::MAX_MEDALS;

/// Version 1 has no careers and no medals.
const VERSION: u32 = 2;
pub const HALL_LINES: usize = 13;
pub const MAX_NAME: usize = 29;
/// The original's file is 13 records: a little-endian score, a name ended by NUL in 30 bytes, and 2 spare.
const ORIGINAL_FILE: &str = ".fachoda-highscores";
const RECORD_BYTES: usize = 36;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Records {
    version: u32,
    /// Whether the original game's scores have been taken in.
    #[serde(default)]
    imported: bool,
    /// The highest score comes first.
    #[serde(default)]
    pub hall: Vec<Shame>,
    /// The quickest win of each mission, in seconds.
    #[serde(default)]
    pub missions: BTreeMap<String, u32>,
    /// These are the careers in wars, by their net worth.
    #[serde(default)]
    pub careers: Vec<Shame>,
    /// For each mission, the hardest difficulty at which each medal has been earned, from 1, or else 0.
    #[serde(default)]
    pub medals: BTreeMap<String, [u8; MAX_MEDALS]>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shame {
    pub name: String,
    pub score: i32,
    /// A campaign has one line, however often it is taken up from a save and ended.
    pub career: Option<u64>,
}

/// One line of printable text.
pub fn tidy_name(name: &str) -> String {
    name.chars().map(|it| if it.is_control() { ' ' } else { it }).take(MAX_NAME).collect::<String>().trim().to_owned()
}

impl Records {
    /// Each of the `complaints` is about a file that was left as it is.
    pub fn open(folders: &Folders, complaints: &mut Vec<String>) -> Self {
        let records = Self::find(folders, complaints).1;
        let path = folders.home.join(ORIGINAL_FILE);
        if records.imported || !folders.storage.exists(&path) {
            return records;
        }
        let imported = read_original(&*folders.storage, &path)
            .with_context(|| format!("cannot import {}", path.display()))
            .and_then(|lines| {
                Self::change(folders, |records| {
                    // Another copy of the game may have got there first.
                    if !std::mem::replace(&mut records.imported, true) {
                        for line in lines {
                            records.enter(line);
                        }
                    }
                })
            });
        imported.unwrap_or_else(|error| {
            complaints.push(format!("{error:#}"));
            records
        })
    }

    /// The first file that is sound, or is not there yet.
    fn find(folders: &Folders, complaints: &mut Vec<String>) -> (PathBuf, Self) {
        let found = numbered(&folders.data, "records", "toml").take(100).find_map(|path| {
            match read(&*folders.storage, &path) {
                Ok(records) => Some((path, records)),
                Err(error) => {
                    complaints.push(format!("{} is left as it is: {error:#}", path.display()));
                    None
                }
            }
        });
        found.unwrap_or_default()
    }

    /// The file is read afresh, as another copy of the game may have changed it.
    pub fn change(folders: &Folders, change: impl FnOnce(&mut Self)) -> Result<Self> {
        let _lock = folders.lock("records");
        let (path, mut records) = Self::find(folders, &mut Vec::new());
        change(&mut records);
        records.version = VERSION;
        let text = toml::to_string(&records)?;
        folders.storage.write(&path, |file| file.write_all(text.as_bytes()))?;
        Ok(records)
    }

    /// These two return its line, if the score is bad enough to get one.
    pub fn enter(&mut self, shame: Shame) -> Option<usize> {
        enter(&mut self.hall, shame)
    }

    pub fn enter_career(&mut self, shame: Shame) -> Option<usize> {
        enter(&mut self.careers, shame)
    }

    /// `earned` has a bit for each medal.
    pub fn note_medals(&mut self, mission: &str, earned: u8, difficulty: Difficulty) {
        for place in (0..MAX_MEDALS).filter(|it| earned >> it & 1 == 1) {
            let best = &mut self.medals.entry(mission.to_owned()).or_default()[place];
            *best = (difficulty as u8 + 1).max(*best);
        }
    }

    pub fn note_win(&mut self, mission: &str, seconds: u32) {
        let best = self.missions.entry(mission.to_owned()).or_insert(seconds);
        *best = seconds.min(*best);
    }
}

fn enter(hall: &mut Vec<Shame>, shame: Shame) -> Option<usize> {
    if let Some(earlier) = hall.iter().position(|it| it.career.is_some() && it.career == shame.career) {
        if hall[earlier].score >= shame.score {
            return Some(earlier);
        }
        hall.remove(earlier);
    }
    let line =
        Some(hall.partition_point(|it| it.score >= shame.score)).filter(|&it| it < HALL_LINES && shame.score > 0)?;
    hall.insert(line, shame);
    hall.truncate(HALL_LINES);
    Some(line)
}

fn read(storage: &dyn Storage, path: &Path) -> Result<Records> {
    let Some(text) = storage.read_text(path)? else { return Ok(Records::default()) };
    let version = text.parse::<toml::Table>().ok().and_then(|it| it.get("version")?.as_integer());
    ensure!(version <= Some(VERSION.into()), "it is from a newer Fachoda");
    match toml::from_str::<Records>(&text) {
        Ok(mut records) => {
            for hall in [&mut records.hall, &mut records.careers] {
                hall.sort_by_key(|it| std::cmp::Reverse(it.score));
            }
            Ok(records)
        }
        Err(error) => {
            let line = 1 + text.bytes().take(error.span().map_or(0, |it| it.start)).filter(|&it| it == b'\n').count();
            bail!("it is damaged at line {line} ({})", error.message().trim())
        }
    }
}

fn read_original(storage: &dyn Storage, path: &Path) -> Result<Vec<Shame>> {
    let mut bytes = Vec::new();
    storage.open(path)?.take(4096).read_to_end(&mut bytes)?;
    let (records, rest) = bytes.as_chunks::<RECORD_BYTES>();
    ensure!(rest.is_empty() && records.len() <= HALL_LINES, "it is not {HALL_LINES} records of {RECORD_BYTES} bytes");
    let line = |record: &[u8; RECORD_BYTES]| Shame {
        career: None,
        score: i32::from_le_bytes([record[0], record[1], record[2], record[3]]),
        name: tidy_name(&decode(record[4..34].split(|&it| it == 0).next().unwrap_or_default())),
    };
    Ok(records.iter().map(line).collect())
}
