//! The game's sound, and telling the player when there is none.

use std::path::Path;

use super::App;
use crate::audio::{Audio, Hearing, News, Recordings};

/// The default is silence.
#[derive(Default)]
pub struct Sound(Option<Audio>);

impl Sound {
    pub fn open(recordings: &Recordings, own_sounds: Option<&Path>, app: &mut App) -> Self {
        match Audio::open(&app.content().files, recordings, own_sounds) {
            Ok((audio, refusals)) => {
                for refusal in refusals {
                    app.notices.complain(refusal);
                }
                Self(Some(audio))
            }
            Err(reason) => {
                app.tell_of_sound(News::Silent(reason));
                Self(None)
            }
        }
    }

    /// Call this after each frame. Returns whether the player has been given a notice.
    pub fn play(&mut self, app: &mut App) -> bool {
        self.hear(app, |audio, hearing| audio.hear(hearing))
    }

    /// The same while no frames are painted, or the last one's engines would drone on.
    pub fn rest(&mut self, app: &mut App, step_s: f32) -> bool {
        self.hear(app, |audio, hearing| audio.hear(&Hearing { paused: true, music: false, step_s, ..*hearing }))
    }

    fn hear(&mut self, app: &mut App, hear: impl FnOnce(&mut Audio, &Hearing)) -> bool {
        // The app's cues are used up even when nobody hears them.
        app.listen(|hearing| {
            if let Some(audio) = &mut self.0 {
                hear(audio, hearing);
            }
        });
        let Some(news) = self.0.as_mut().and_then(Audio::take_news) else { return false };
        app.tell_of_sound(news);
        true
    }
}
