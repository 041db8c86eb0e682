//! The recordings: those built in, and the user's own in their place.

use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use include_dir::{Dir, include_dir};

use super::sounds::{Sound, Spec};
use super::wav::{self, Wave};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/sounds");

/// The game's own WAV files, by their names without the extension.
pub type Recordings<'a> = BTreeMap<&'a str, &'a [u8]>;

/// A browser's build never calls this, and so leaves them out: it fetches them while the menu shows.
pub fn built_in_sounds() -> Recordings<'static> {
    BUILT_IN.files().filter_map(|it| Some((it.path().file_stem()?.to_str()?, it.contents()))).collect()
}

const MAX_FILE_MB: u64 = 64;
const PEAKS_PER_S: u32 = 50;

/// A place in [`Bank::clips`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClipId(pub usize);

#[derive(Debug)]
pub struct Clip {
    pub name: String,
    /// Whether it is one of several for a sound.
    has_family: bool,
    pub recording: Wave,
    /// For each moment, the highest peak still to come.
    peaks: Vec<f32>,
}

#[derive(Debug)]
pub struct Bank {
    specs: Vec<Spec>,
    pub clips: Vec<Clip>,
    /// Each sound's first clip.
    firsts: Vec<usize>,
}

impl Clip {
    fn new(name: String, has_family: bool, recording: Wave) -> Self {
        let mut highest = 0;
        let moments = recording.samples.chunks((recording.rate / PEAKS_PER_S) as usize);
        let from_the_end = moments.rev().map(|moment| {
            highest = moment.iter().fold(highest, |highest, it| it.unsigned_abs().max(highest));
            f32::from(highest) / 32_768.0
        });
        let mut peaks: Vec<f32> = from_the_end.collect();
        peaks.reverse();
        Self { name, has_family, recording, peaks }
    }

    pub fn seconds(&self) -> f32 {
        self.recording.samples.len() as f32 / self.recording.rate as f32
    }

    pub fn peak_after(&self, seconds: f32) -> f32 {
        self.peaks[((seconds * PEAKS_PER_S as f32) as usize).min(self.peaks.len() - 1)]
    }
}

impl Bank {
    pub fn spec(&self, sound: Sound) -> &Spec {
        &self.specs[sound as usize]
    }

    pub fn of(specs: Vec<Spec>, recordings: &Recordings) -> Self {
        let mut bank = Self { specs: Vec::new(), clips: Vec::new(), firsts: Vec::new() };
        for spec in &specs {
            bank.firsts.push(bank.clips.len());
            for name in &spec.files {
                let file = recordings.get(name.as_str()).context("it is missing");
                // Every test reads these same bytes, so a fault in them never reaches a player.
                let recording = file.and_then(|file| wav::decode(file));
                bank.clips.push(Clip::new(
                    name.clone(),
                    spec.files.len() > 1,
                    recording.unwrap_or_else(|error| panic!("{name}.wav: {error:#}")),
                ));
            }
        }
        Self { specs, ..bank }
    }

    /// Returns a line for each file that was refused. A folder that is not there holds no sounds.
    pub fn take_from(&mut self, folder: &Path) -> Vec<String> {
        let mut paths: Vec<PathBuf> = match fs::read_dir(folder) {
            Ok(entries) => entries.flatten().map(|entry| entry.path()).filter(|path| is_audio_file(path)).collect(),
            Err(error) if error.kind() == ErrorKind::NotFound => return Vec::new(),
            Err(error) => return vec![format!("The sounds in {} are not used: {error}.", folder.display())],
        };
        // So "hit" comes before "hit_2", which then has the last word.
        paths.sort_by_key(|path| (stem_of(path), path.clone()));
        let refusals = paths.iter().filter_map(|path| Some((path.display(), self.take(path).err()?)));
        refusals.map(|(path, reason)| format!("{path} is not used: {reason:#}.")).collect()
    }

    /// A file named as a family, such as `hit.wav` or `engine.wav`, stands for all of it.
    fn take(&mut self, path: &Path) -> Result<()> {
        let stem = stem_of(path);
        let replaced = |clip: &Clip| {
            let family = clip.name.rsplit_once('_').map(|(family, _)| family);
            clip.name == stem || family == Some(&stem) && clip.has_family
        };
        if !self.clips.iter().any(replaced) {
            let likeness = |name| strsim::jaro_winkler(name, &stem);
            let nearest =
                self.clips.iter().map(|it| it.name.as_str()).max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
            bail!("no sound has that name (the nearest is {}.wav)", nearest.unwrap_or_default());
        }
        let about = fs::metadata(path)?;
        ensure!(about.is_file(), "it is not a file");
        ensure!(about.len() <= MAX_FILE_MB << 20, "it is larger than {MAX_FILE_MB} MB");
        let recording = wav::decode(&fs::read(path)?)?;
        for clip in self.clips.iter_mut().filter(|clip| replaced(clip)) {
            *clip = Clip::new(clip.name.clone(), clip.has_family, recording.clone());
        }
        Ok(())
    }

    /// One of a sound's files, counting round them.
    pub fn id(&self, sound: Sound, file: usize) -> ClipId {
        ClipId(self.firsts[sound as usize] + file % self.spec(sound).files.len())
    }

    pub fn clip(&self, id: ClipId) -> &Clip {
        &self.clips[id.0]
    }
}

fn stem_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Other formats count, so that their owner is told why they are not heard. Hidden files do not.
fn is_audio_file(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    ["wav", "wave", "mp3", "ogg", "flac", "aif", "aiff", "m4a", "opus"].contains(&extension.as_str())
        && !stem_of(path).starts_with('.')
}
