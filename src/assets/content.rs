//! All that one battle is made of: aircraft, ground units, land, models and texts.
//!
//! A [`Content`] never changes once it is read, and battles share it through an [`Arc`]. Nothing about it is
//! process-wide, so battles with different data folders can run side by side.

use std::fmt;
use std::sync::{Arc, LazyLock, OnceLock};

use super::files::{Faults, Files, checked};
use super::heightmap::Heightmap;
use super::model::{Model, Models};
use super::texts::Phrases;
use super::{AircraftType, Airframe, GroundSpecs, Landscape, Language, aircraft_file};

pub struct Content {
    pub files: Files,
    /// They are in the order of [`AircraftType::index`].
    pub airframes: Vec<Arc<Airframe>>,
    pub landscape: Landscape,
    /// Missions go on knowing the villages by their built-in names.
    pub usual_villages: Vec<String>,
    pub ground: GroundSpecs,
    pub heightmap: Option<Heightmap>,
    /// A headless run needs neither models nor texts, so the built-in ones are read on first use.
    models: OnceLock<Models>,
    phrases: [OnceLock<Phrases>; Language::ALL.len()],
}

impl Content {
    /// Returns what the game has with no data folder.
    pub fn built_in() -> Arc<Self> {
        static BUILT_IN: LazyLock<Arc<Content>> =
            LazyLock::new(|| Arc::new(checked(Content::read_figures(Files::default()))));
        BUILT_IN.clone()
    }

    /// Reads and checks all but the missions and the sounds, which `battle` and `audio` understand.
    pub fn read(files: Files) -> Result<Arc<Self>, Faults> {
        let phrases: Vec<_> = Language::ALL.iter().map(|it| it.read(&files)).collect();
        let mut faults = Faults::new();
        let content = Self::read_figures(files).and_then(|content| {
            let models = content.read_models()?;
            Ok(Self { models: models.into(), ..content })
        });
        let mut content = content.map_err(|found| faults.extend(found)).ok();
        for (index, read) in phrases.into_iter().enumerate() {
            match (read, &mut content) {
                (Ok(phrases), Some(content)) => content.phrases[index] = phrases.into(),
                (Ok(_), None) => {}
                (Err(found), _) => faults.extend(found),
            }
        }
        content.filter(|_| faults.is_empty()).map(Arc::new).ok_or(faults)
    }

    fn read_figures(files: Files) -> Result<Self, Faults> {
        let landscape = Landscape::read(&files);
        let heightmap = match (&files.heightmap, &landscape) {
            (Some(path), Ok(landscape)) => {
                Heightmap::read(path, landscape.heightmap).map(Some).map_err(|it| vec![format!("{it:#}")])
            }
            _ => Ok(None),
        };
        match (aircraft_file::read_all(&files), landscape, GroundSpecs::read(&files), heightmap) {
            (Ok(aircraft), Ok(landscape), Ok(ground), Ok(heightmap)) => {
                let airframe = |(index, spec)| Arc::new(Airframe::new(AircraftType::at(index), spec));
                Ok(Self {
                    airframes: aircraft.into_iter().enumerate().map(airframe).collect(),
                    usual_villages: Landscape::read(&Files::default())?.villages,
                    models: OnceLock::new(),
                    phrases: Default::default(),
                    files,
                    landscape,
                    ground,
                    heightmap,
                })
            }
            (a, b, c, d) => Err([a.err(), b.err(), c.err(), d.err()].into_iter().flatten().flatten().collect()),
        }
    }

    fn read_models(&self) -> Result<Models, Faults> {
        let specs: Vec<_> = self.airframes.iter().map(|it| it.spec.clone()).collect();
        Models::read(&self.files, &specs)
    }

    /// # Panics
    /// If the type was added by another data folder, which has more of them.
    pub fn airframe(&self, kind: AircraftType) -> &Arc<Airframe> {
        &self.airframes[kind.index()]
    }

    /// Finds a type by the stem of its file, in any case.
    pub fn airframe_named(&self, stem: &str) -> Option<&Arc<Airframe>> {
        self.airframes.iter().find(|it| it.spec.stem.eq_ignore_ascii_case(stem))
    }

    /// Lists the built-in types, and then those that the data folder adds.
    pub fn types(&self) -> Vec<AircraftType> {
        self.airframes.iter().map(|it| it.kind).collect()
    }

    pub fn models(&self) -> &Models {
        self.models.get_or_init(|| checked(self.read_models()))
    }

    pub fn model_of(&self, frame: &Airframe) -> &Arc<Model> {
        self.models().get(&frame.spec.stem)
    }

    pub fn phrases(&self, language: Language) -> &Phrases {
        self.phrases[language as usize].get_or_init(|| checked(language.read(&self.files)))
    }
}

/// Two contents are equal only if they are the same value: a folder may have changed between two readings.
impl PartialEq for Content {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl fmt::Debug for Content {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Content").field("folder", &self.files.folder).finish_non_exhaustive()
    }
}
