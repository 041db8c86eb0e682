//! All that a run has to fly with: its content, that content's missions, and what its aircraft can do.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use crate::assets::files::{Faults, Files, checked};
use crate::assets::{AircraftType, Content};
use crate::battle::mission::{self, Mission};
use crate::formats::Storage;
use crate::lab::envelope::Envelope;

#[derive(Clone)]
pub struct Library {
    pub content: Arc<Content>,
    /// They are in the order of the menu.
    pub missions: Vec<Arc<Mission>>,
    /// Each type has one once its test flights have begun, which is filled when they end.
    envelopes: Vec<OnceLock<Arc<OnceLock<Envelope>>>>,
}

impl Library {
    pub fn built_in() -> Self {
        checked(Self::of(Content::built_in()))
    }

    /// With no data folder, it is what is built in.
    pub fn over(folder: Option<&Path>) -> Result<Self, Faults> {
        folder.map_or_else(|| Ok(Self::built_in()), |it| Self::read(Files::over(it)?))
    }

    /// This alone decides what is a mistake in a data folder.
    pub fn read(files: Files) -> Result<Self, Faults> {
        let of_sounds = crate::audio::faults_in(&files);
        match Content::read(files) {
            Ok(content) if of_sounds.is_empty() => Self::of(content),
            read => Err([read.err().unwrap_or_default(), of_sounds].concat()),
        }
    }

    fn of(content: Arc<Content>) -> Result<Self, Faults> {
        let envelopes = vec![OnceLock::new(); content.airframes.len()];
        Ok(Self { missions: mission::read_all(&content)?, content, envelopes })
    }

    /// A type's test flights take longer than a frame. So the first call starts them in the background, and there is
    /// nothing until they have been flown.
    pub fn envelope(&self, kind: AircraftType, storage: &dyn Storage) -> Option<&Envelope> {
        let start = || {
            let envelope = Arc::<OnceLock<Envelope>>::default();
            let (frame, flown) = (self.content.airframe(kind).clone(), envelope.clone());
            storage.in_background(Box::new(move || _ = flown.set(Envelope::measure(&frame, Default::default()))));
            envelope
        };
        self.envelopes[kind.index()].get_or_init(start).get()
    }
}
