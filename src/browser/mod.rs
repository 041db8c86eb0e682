//! The game in a browser's tab, as far as that needs no browser.
//!
//! The page in `bindings/web` tells a [`Tab`] of each [`Event`], steps it once a frame, shows its pixels, and carries out
//! its [`Request`]s. So the files, the network and the address are all tested without one.

mod address;
pub(crate) mod files;
mod inputs;
mod messages;
mod pads;
mod sharpness;
mod sounds;
#[cfg(test)]
mod tests;
mod trials;
mod wires;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use glam::UVec2;

pub use crate::app::Clock;
use crate::app::settings::{self, Settings};
use crate::app::{App, Errand, Launch, Library, Sound, Venue};
use crate::assets::Language;
use crate::assets::text_file::printable;
use crate::audio::News;
use crate::formats::{Folders, Storage};
use crate::input::{Button, Input, Press};
use crate::raster::Frame;
use address::Address;
use files::Files;
use inputs::Hands;
pub use messages::{Event, Request, Start, Window};
use pads::Pads;
use sharpness::Sharpness;
pub use trials::{bench, soak};
use wires::Wires;

/// A still picture is painted for this long after anything happens, so that whatever eases into place gets there.
const LINGER: Duration = Duration::from_millis(600);
/// One thread would not keep up with a faster screen, and is not asked to.
const PERIOD: Duration = Duration::from_micros(16_667);

/// One run of the game.
pub struct Tab {
    app: App,
    clock: Arc<dyn Clock>,
    files: Files,
    wires: Wires,
    sound: Sound,
    is_silent: bool,
    hands: Hands,
    pads: Pads,
    sharpness: Sharpness,
    frame: Frame,
    rgba: Vec<u32>,
    /// Links begin with this.
    page: String,
    stepped_at: Duration,
    /// There is none once the last picture is at rest.
    changed_at: Option<Duration>,
    shown: Option<Request>,
}

impl Tab {
    /// A bad address leads to the menu, with a message.
    pub fn open(start: Start, clock: Arc<dyn Clock>) -> Self {
        let (files, wires) = (Files::of(start.pieces, clock.clone()), Wires::new(start.secret));
        let root = PathBuf::from("fachoda");
        let folders =
            Folders { storage: Arc::new(files.clone()), config: root.clone(), data: root.clone(), home: root };
        if start.prefers_french && files.list(&folders.config).is_empty() {
            // Storing in memory cannot fail, and the page says if the browser refuses it.
            let _ = settings::store_changes(
                &folders,
                &Settings::default(),
                &Settings { language: Language::French, ..Settings::default() },
            );
        }
        let (library, chance) = (Library::built_in(), start.chance as u64);
        let read = Address::read(&start.flags, &library, chance);
        let refusal = read.as_ref().err().cloned();
        let Address { options, at_once, is_silent, invitation, change } =
            read.unwrap_or_else(|_| Address::plain(&library, chance));

        let network = start.has_transport.then(|| Arc::new(wires.clone()) as _);
        let launch = Launch {
            venue: Venue::Browser,
            at_once,
            career: chance,
            network,
            flags: change,
            ..Launch::new(options, library)
        };
        let mut app = App::new(folders, clock.clone(), launch);
        if let Some(reason) = refusal {
            app.notices.complain(app.words().with("notice.bad_link", &[("reason", &printable(&reason, 300))]));
        }
        invitation.inspect(|it| app.invite(it));
        let now = clock.elapsed();
        Self {
            app,
            clock,
            files,
            wires,
            sound: Sound::default(),
            is_silent,
            hands: Hands::default(),
            pads: Pads::default(),
            sharpness: Sharpness::default(),
            frame: Frame::new(1, 1),
            rgba: Vec::new(),
            page: start.page,
            stepped_at: now,
            changed_at: Some(now),
            shown: None,
        }
    }

    fn input(&mut self, inputs: impl IntoIterator<Item = Input>) {
        for input in inputs {
            self.changed_at = Some(self.clock.elapsed());
            self.app.input(input);
        }
    }

    /// Takes in something that has happened.
    pub fn tell(&mut self, event: Event) {
        match event {
            Event::Pads { pads } => {
                let inputs = self.pads.compare(&pads);
                return self.input(inputs);
            }
            Event::Wire { wire, news } => return self.wires.hear(wire, news),
            Event::Hand { gesture } => {
                let inputs = self.hands.translate(gesture, self.frame.size().as_vec2());
                self.input(inputs);
            }
            // The browser keeps the Esc that frees the pointer to itself.
            Event::PointerFreed if self.app.wants_mouse() => {
                let escape = Button::Named("escape");
                self.input([Input::Press(Press::of(escape.clone())), Input::Release(escape)]);
            }
            Event::PointerFreed | Event::Resized => {}
            Event::Focus { focused } => self.input([if focused { Input::FocusGained } else { Input::FocusLost }]),
            Event::Hidden => {
                self.input([Input::FocusLost]);
                self.app.save_in_case();
            }
            // The reason for a failure is among the notices.
            Event::Leaving => _ = self.app.shut_down(),
            Event::FullScreen { is_on } => {
                self.app.settings.fullscreen = is_on;
                self.app.settle();
            }
            Event::Pasted { text } => self.input([Input::Pasted(text)]),
            Event::NoClipboard { reason } => self.app.tell_of_clipboard(&reason),
            Event::Dropped { name, bytes } => {
                self.files.lend(Path::new(&name), bytes, |path| self.app.open_dropped(path))
            }
            Event::NotStored { paths, is_full } => self.tell_of_storage(&paths, is_full),
            Event::Sounds { .. } if self.is_silent => {}
            Event::Sounds { zip } => match sounds::unzip(&zip) {
                Ok(files) => {
                    let recordings = files.iter().map(|(name, bytes)| (name.as_str(), &bytes[..])).collect();
                    self.sound = Sound::open(&recordings, None, &mut self.app);
                }
                Err(error) => self.app.tell_of_sound(News::Silent(format!("sounds.zip: {error}"))),
            },
            Event::NoSounds { reason } => self.app.tell_of_sound(News::Silent(reason)),
        }
        self.changed_at = Some(self.clock.elapsed());
    }

    fn tell_of_storage(&mut self, paths: &[PathBuf], is_full: bool) {
        let names: Vec<_> =
            paths.iter().filter(|it| self.files.note_refusal(it)).filter_map(|it| it.file_name()?.to_str()).collect();
        if !names.is_empty() {
            let text = if is_full { "notice.storage_full" } else { "notice.storage_refused" };
            self.app.notices.complain(self.app.words().with(text, &[("files", &printable(&names.join(", "), 120))]));
        }
    }

    /// Moves the game on. It returns a picture if there is a new one, as its width and its bytes of red, green, blue
    /// and alpha. With no `window`, the tab is hidden: only a server's battle goes on.
    pub fn step(&mut self, window: Option<Window>) -> Option<(u32, &[u8])> {
        let now = self.clock.elapsed();
        let seconds = now.saturating_sub(std::mem::replace(&mut self.stepped_at, now)).as_secs_f32();
        self.app.advance(if window.is_some() { seconds } else { 0.0 });
        if !self.app.is_still() || self.app.is_steered() || !self.app.notices.complaints.is_empty() {
            self.changed_at = Some(now);
        }
        self.app.notices.complaints.clear();
        let (Some(window), Some(changed_at)) = (window, self.changed_at) else {
            self.sound.rest(&mut self.app, seconds);
            return None;
        };
        // The last picture before a rest has all the time that it needs.
        let is_last = now.saturating_sub(changed_at) > LINGER;
        self.changed_at.take_if(|_| is_last);
        let quality = self.app.automatic_quality().filter(|_| !is_last);
        self.paint(self.sharpness.size_for(window, quality));
        if self.sound.play(&mut self.app) {
            self.changed_at = Some(now);
        }
        self.app.note_output(PERIOD);
        if let Some(quality) = quality {
            self.sharpness.note(self.clock.elapsed().saturating_sub(now), window, quality);
        }
        Some((self.frame.width(), bytemuck::cast_slice(&self.rgba)))
    }

    fn paint(&mut self, size: UVec2) {
        if self.frame.size() != size {
            self.frame = Frame::new(size.x, size.y);
        }
        self.app.draw(&mut self.frame);
        self.rgba.clear();
        self.rgba.extend(self.frame.pixels().iter().map(|it| (it << 8 | 0xff).to_be()));
    }

    fn download(&self, path: &Path) -> Option<Request> {
        Some(Request::Download {
            name: path.file_name()?.to_string_lossy().into_owned(),
            bytes: self.files.bytes_of(path).ok()?,
        })
    }

    fn request_for(&self, errand: Errand) -> Option<Request> {
        match errand {
            Errand::Copy(text) => Some(Request::Copy { text }),
            Errand::CopyLinkTo(options) => {
                Some(Request::Copy { text: format!("{}?{}", self.page, address::query_of(&options)) })
            }
            // What follows the hash is not sent to the page's host.
            Errand::CopyInvitationLink(invitation) => {
                Some(Request::Copy { text: format!("{}#join={invitation}", self.page) })
            }
            Errand::Paste => Some(Request::Paste),
            Errand::PickFile => Some(Request::PickFile),
            Errand::Download(path) => self.download(&path),
            Errand::HandOver(path) => self.download(&path).inspect(|_| _ = self.files.remove(&path)),
        }
    }

    /// Returns all that the page should do now.
    pub fn take_requests(&mut self) -> Vec<Request> {
        let errands = std::mem::take(&mut self.app.errands);
        let mut requests: Vec<_> = errands.into_iter().filter_map(|it| self.request_for(it)).collect();
        requests.extend(self.wires.take_requests().into_iter().chain(self.files.take_changes()));
        let show = Request::Show {
            title: self.app.title(),
            wants_mouse: self.app.wants_mouse(),
            fullscreen: self.app.settings.fullscreen,
            is_french: self.app.settings.language == Language::French,
        };
        if self.shown.replace(show.clone()).as_ref() != Some(&show) {
            requests.push(show);
        }
        requests
    }
}
