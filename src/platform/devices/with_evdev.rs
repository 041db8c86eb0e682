//! Linux's devices, from `/dev/input`.

use std::fs;
use std::io::ErrorKind;
use std::os::unix::fs::MetadataExt;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use super::evdev_codes::{ABSOLUTE, Device};
use super::unique_name;
use crate::ui::input::Input;

const LOOK_EVERY: Duration = Duration::from_secs(1);

pub struct Devices {
    found: Receiver<evdev::Device>,
    open: Vec<(evdev::Device, Device)>,
}

/// Opening a device can take a tenth of a second, so it is done beside the game.
fn watch(found: &Sender<evdev::Device>) {
    let mut opened = Vec::new();
    loop {
        let files = fs::read_dir("/dev/input").into_iter().flatten().flatten();
        // A device that is plugged in again gets a new file under the old name.
        let present: Vec<_> = files
            .filter(|it| it.file_name().to_string_lossy().starts_with("event"))
            .filter_map(|it| Some((it.path(), it.metadata().ok()?.ino())))
            .collect();
        opened.retain(|it| present.contains(it));
        for file in present {
            // The right to read a new one comes a moment after it appears, so a refusal is tried again.
            if !opened.contains(&file)
                && let Ok(device) = evdev::Device::open(&file.0)
            {
                opened.push(file);
                let is_sensor = device.properties().contains(evdev::PropType::ACCELEROMETER);
                if !is_sensor
                    && device.set_nonblocking(true).is_ok()
                    && describe(&device, "".into()).is_some()
                    && found.send(device).is_err()
                {
                    return;
                }
            }
        }
        std::thread::sleep(LOOK_EVERY);
    }
}

fn describe(device: &evdev::Device, name: std::sync::Arc<str>) -> Option<Device> {
    let keys: Vec<u16> = device.supported_keys().into_iter().flatten().map(|it| it.0).collect();
    let ranges = device.get_absinfo().ok()?.map(|(code, it)| (code.0, it.minimum()..=it.maximum()));
    Device::new(name, &keys, ranges.collect())
}

impl Devices {
    pub fn start() -> Self {
        let (sender, found) = channel();
        std::thread::spawn(move || watch(&sender));
        Self { found, open: Vec::new() }
    }

    /// All that has happened since the last call.
    pub fn poll(&mut self) -> Vec<Input> {
        let mut inputs = Vec::new();
        for file in self.found.try_iter() {
            let name = unique_name(file.name().unwrap_or("joystick"), self.open.iter().map(|it| &it.1.name));
            if let Some(mut device) = describe(&file, name.clone()) {
                inputs.push(Input::Plugged(name));
                file.get_absinfo()
                    .into_iter()
                    .flatten()
                    .for_each(|(code, it)| device.translate(ABSOLUTE, code.0, it.value(), &mut inputs));
                self.open.push((file, device));
            }
        }
        self.open.retain_mut(|(file, device)| match file.fetch_events() {
            Ok(events) => {
                events.for_each(|it| device.translate(it.event_type().0, it.code(), it.value(), &mut inputs));
                true
            }
            Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => true,
            Err(_) => {
                inputs.push(Input::Unplugged(device.name.clone()));
                false
            }
        });
        inputs
    }
}
