//! All that a run has to fly with: its content, that content's missions, and what its aircraft can do.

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
    envelopes: OnceLock<Arc<[OnceLock<Envelope>]>>,
}

impl Library {
    pub fn built_in() -> Self {
        checked(Self::of(Content::built_in()))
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
        Ok(Self { missions: mission::read_all(&content)?, content, envelopes: OnceLock::new() })
    }

    /// The test flights take most of a second. So the first call starts them in the background, and there is nothing
    /// until a type's have been flown.
    pub fn envelope(&self, kind: AircraftType, storage: &dyn Storage) -> Option<&Envelope> {
        let start = || {
            let envelopes: Arc<[_]> = self.content.airframes.iter().map(|_| OnceLock::new()).collect();
            let (content, flown) = (self.content.clone(), envelopes.clone());
            storage.in_background(Box::new(move || {
                for (frame, envelope) in content.airframes.iter().zip(&*flown) {
                    envelope.get_or_init(|| Envelope::measure(frame, Default::default()));
                }
            }));
            envelopes
        };
        self.envelopes.get_or_init(start)[kind.index()].get()
    }
}
