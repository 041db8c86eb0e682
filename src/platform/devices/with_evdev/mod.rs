//! Linux's devices, from `/dev/input`.

mod codes;
mod description;
mod device;
mod mapping;
mod sdl;
#[cfg(test)]
mod tests;

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use evdev::raw_stream::RawDevice;

use super::{own_mappings, unique_name};
use crate::app::App;
use crate::input::Input;
use codes::{ABSOLUTE, BLUETOOTH, Event, KEY, USB};
use description::Description;
use device::{Device, Port};
use sdl::Database;

const LOOK_EVERY: Duration = Duration::from_secs(1);
/// The right to read a new device comes a moment after it appears.
const REFUSALS_BEFORE_HINT: u32 = 3;
const MAPPINGS_VARIABLE: &str = "SDL_GAMECONTROLLERCONFIG";

enum Found {
    Open(Box<RawDevice>, Description),
    Unreadable(String),
}

pub struct Devices {
    found: Receiver<Found>,
    open: Vec<(RawDevice, Device)>,
    mappings: Database,
}

impl Port for RawDevice {
    fn read(&mut self) -> io::Result<Vec<Event>> {
        Ok(self.fetch_events()?.map(|it| (it.event_type().0, it.code(), it.value())).collect())
    }

    fn state(&self) -> io::Result<Vec<Event>> {
        let down = self.get_key_state()?;
        let keys = self.supported_keys().into_iter().flatten().map(|it| (KEY, it.0, down.contains(it).into()));
        Ok(keys.chain(self.get_absinfo()?.map(|(code, it)| (ABSOLUTE, code.0, it.value()))).collect())
    }
}

fn open(path: &Path) -> io::Result<RawDevice> {
    RawDevice::from_fd(File::options().read(true).custom_flags(libc::O_NONBLOCK).open(path)?.into())
}

/// Its name, if it is something to fly with. A laptop's own sensors look like pedals, but are on other buses.
fn worth_a_hint(sysfs_folder: &Path) -> Option<String> {
    let description = Description::in_sysfs(sysfs_folder)?;
    (description.shape().is_some() && [USB, BLUETOOTH].contains(&description.id.bus)).then_some(description.name)
}

/// A file in `/dev/input`. A device that is plugged in again gets a new one under the old name.
struct Node {
    path: PathBuf,
    inode: u64,
    opened: bool,
    refusals: u32,
}

/// Opening a device can take a tenth of a second, so it is done beside the game.
fn watch(sender: &Sender<Found>) {
    let mut nodes: Vec<Node> = Vec::new();
    loop {
        let files = fs::read_dir("/dev/input").into_iter().flatten().flatten();
        let present: Vec<_> = files
            .filter(|it| it.file_name().to_string_lossy().starts_with("event"))
            .filter_map(|it| Some((it.path(), it.metadata().ok()?.ino())))
            .collect();
        nodes.retain(|it| present.contains(&(it.path.clone(), it.inode)));
        for (path, inode) in present {
            if nodes.iter().all(|it| it.path != path) {
                nodes.push(Node { path, inode, opened: false, refusals: 0 });
            }
        }
        for found in nodes.iter_mut().filter(|it| !it.opened).filter_map(Node::try_open) {
            if sender.send(found).is_err() {
                return;
            }
        }
        std::thread::sleep(LOOK_EVERY);
    }
}

impl Node {
    fn try_open(&mut self) -> Option<Found> {
        match open(&self.path) {
            Ok(device) => {
                self.opened = true;
                let description = Description::of(&device).filter(|it| it.shape().is_some())?;
                Some(Found::Open(Box::new(device), description))
            }
            Err(error) if error.kind() == ErrorKind::PermissionDenied => {
                self.refusals += 1;
                let folder = Path::new("/sys/class/input").join(self.path.file_name()?).join("device");
                if self.refusals == REFUSALS_BEFORE_HINT { worth_a_hint(&folder).map(Found::Unreadable) } else { None }
            }
            Err(_) => None,
        }
    }
}

impl Devices {
    pub fn start(config: &Path, app: &mut App) -> Self {
        let mut mappings = Database::default();
        let variable = (PathBuf::from(MAPPINGS_VARIABLE), std::env::var(MAPPINGS_VARIABLE).unwrap_or_default());
        for (origin, text) in [own_mappings(config, app), variable] {
            // A file of some other kind has a fault on every line.
            for fault in mappings.add(&text).iter().take(3) {
                app.notices.complain(fault.in_file(&origin));
            }
        }
        let (sender, found) = channel();
        std::thread::spawn(move || watch(&sender));
        Self { found, open: Vec::new(), mappings }
    }

    /// All that has happened since the last call.
    pub fn poll(&mut self) -> Vec<Input> {
        let mut inputs = Vec::new();
        while let Ok(found) = self.found.try_recv() {
            match found {
                Found::Open(file, description) => {
                    let Ok(state) = file.state() else { continue };
                    let (name, mapping) = (self.name_for(&description.name), self.mappings.mapping_for(&description));
                    self.open.push((*file, Device::new(name, description, mapping, &state, &mut inputs)));
                }
                Found::Unreadable(name) => inputs.push(Input::Unreadable(self.name_for(&name))),
            }
        }
        self.open.retain_mut(|(file, device)| {
            let present = device.read(file, &mut inputs).is_ok();
            if !present {
                inputs.push(Input::Unplugged(device.name.clone()));
            }
            present
        });
        inputs
    }

    fn name_for(&self, name: &str) -> Arc<str> {
        unique_name(name, self.open.iter().map(|it| &it.1.name))
    }
}
