//! Staged frames go through a loopback device, and what comes out is measured.

mod battles;
mod built_in;
mod device;
mod files;
mod flying;
mod measure;
mod places;
mod weather;

/// The second back end is held to the same measurements.
#[path = "."]
#[allow(clippy::duplicate_mod, reason = "each is run on both back ends")]
mod without_openal {
    use super::*;

    type Studio = Rig<false>;

    mod battles;
    mod flying;
    mod places;

    #[test]
    fn an_engine_does_not_outlast_the_game() {
        let mut studio = Studio::new().aboard(AircraftType::Corsair);
        studio.record(0.5);
        let seconds = [(); 3].map(|()| Tape(studio.mixer().device.render(LOOPBACK_RATE)).is_silent());
        assert!(!seconds[0] && seconds[2]);
    }
}

use std::path::Path;

use glam::{Vec3, vec3};

use super::device::LOOPBACK_RATE;
use super::*;
use crate::assets::{AircraftType, Airframe};
use crate::battle::{Battle, Mode, Setup};
use crate::math::Pose;
use crate::scene::Camera;
use crate::sim::{Aircraft, TICK_S, TargetId};
use crate::view::{Blaze, Cue};
use measure::Tape;

const ME: AircraftId = AircraftId(0);
/// Where the camera stands, facing east, unless a test moves it.
const HERE: Vec3 = vec3(0.0, 0.0, 500.0);
const NO_ENGINES: Volumes = Volumes { master: 1.0, engines: 0.0, effects: 1.0, interface: 1.0, music: 1.0 };
const ENGINES_ONLY: Volumes = Volumes { master: 1.0, engines: 1.0, effects: 0.0, interface: 0.0, music: 0.0 };

type Studio = Rig<true>;

/// What the next frame will be given. Events and cues are used up by it.
struct Rig<const IS_OPENAL: bool> {
    audio: Audio,
    snapshot: Snapshot,

    blazes: Vec<Blaze>,
    events: Vec<Event>,
    cues: Vec<Cue>,
    camera: Camera,
    subject: Option<AircraftId>,
    buffet: f32,
    warning: Option<Warning>,
    cows: Vec<Vec3>,
    paused: bool,
    music: bool,
    time_scale: f32,
    volumes: Volumes,
}

fn camera_at(position: Vec3) -> Camera {
    Camera::outside(Pose { position, ..Pose::default() }, 1.0)
}

fn blast_at(at: Vec3) -> Event {
    Event::BombBurst { by: ME, at, water: false, on_target: false }
}

fn ground_fire(at: Vec3, cannon: bool) -> Event {
    Event::GroundFired { by: TargetId(0), at, cannon }
}

fn struck(at: Vec3) -> Event {
    Event::GroundHit { by: TargetId(0), victim: ME, at }
}

/// The aircraft is at full power, facing east.
fn aircraft(kind: AircraftType, position: Vec3, velocity: Vec3) -> Aircraft {
    let flying =
        Aircraft::flying(ME, Default::default(), Airframe::of(kind), Pose { position, ..Pose::default() }, 0.0);
    Aircraft { velocity, gear: 0.0, ..flying }
}

/// Writes a second of a 1 kHz tone, whose pitch and level are easy to measure, under each name.
fn tones(folder: &Path, names: &[&str]) {
    let spec = hound::WavSpec {
        channels: 1,
        sample_rate: 8000,
        bits_per_sample: 32,
        sample_format: hound::SampleFormat::Float,
    };
    for name in names {
        let mut writer = hound::WavWriter::create(folder.join(format!("{name}.wav")), spec).unwrap();
        (0..8000)
            .for_each(|it| writer.write_sample(0.5 * ((it % 8) as f32 * std::f32::consts::FRAC_PI_4).sin()).unwrap());
        writer.finalize().unwrap();
    }
}

fn specs() -> Vec<sounds::Spec> {
    sounds::read_specs(&Files::default(), &built_in_sounds()).unwrap()
}

impl Bank {
    fn built_in() -> Self {
        Self::of(specs(), &built_in_sounds())
    }
}

impl Audio {
    fn on(device: Box<dyn Device>, own_sounds: Option<&Path>) -> (Self, Vec<String>) {
        let (mut audio, refusals) = Self::without_device(&Files::default(), &built_in_sounds(), own_sounds).unwrap();
        audio.play_on(device);
        (audio, refusals)
    }
}

impl<const IS_OPENAL: bool> Rig<IS_OPENAL> {
    fn loopback() -> Box<dyn Device> {
        if IS_OPENAL { Box::new(openal::Device::loopback()) } else { Box::new(software::Speaker::loopback()) }
    }

    fn new() -> Self {
        Self::of(Audio::on(Self::loopback(), None).0)
    }

    fn with_tones(names: &[&str]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        tones(folder.path(), names);
        let (audio, refusals) = Audio::on(Self::loopback(), Some(folder.path()));
        assert_eq!(refusals, [""; 0]);
        Self::of(audio)
    }

    fn of(audio: Audio) -> Self {
        Self {
            audio,
            snapshot: Snapshot::over_flat_land(),

            blazes: Vec::new(),
            events: Vec::new(),
            cues: Vec::new(),
            camera: camera_at(HERE),
            subject: None,
            buffet: 0.0,
            warning: None,
            cows: Vec::new(),
            paused: false,
            music: false,
            time_scale: 1.0,
            volumes: Volumes::default(),
        }
    }

    /// Aboard an aircraft that hangs still in the air, so that there is no wind.
    fn aboard(mut self, kind: AircraftType) -> Self {
        self.snapshot.aircraft = vec![aircraft(kind, HERE, Vec3::ZERO)];
        (self.subject, self.camera.aboard) = (Some(ME), Some((ME, Pose::default())));
        self
    }

    fn me(&mut self) -> &mut Aircraft {
        &mut self.snapshot.aircraft[0]
    }

    fn mixer(&self) -> &Mixer {
        let Output::Open(mixer) = &self.audio.output else { panic!("the device is lost") };
        mixer
    }

    fn hear(&mut self) {
        self.audio.hear(&Hearing {
            snapshot: &self.snapshot,
            blazes: &self.blazes,
            events: &std::mem::take(&mut self.events),
            cues: &std::mem::take(&mut self.cues),
            camera: self.camera.pose,
            aboard: self.camera.aboard.map(|it| it.0),
            subject: self.subject,
            buffet: self.buffet,
            warning: self.warning,
            cows: &self.cows,
            paused: self.paused,
            music: self.music,
            time_scale: self.time_scale,
            step_s: TICK_S,
            volumes: self.volumes,
        });
    }

    /// Records frames at 60 Hz, with `change` run before each.
    fn record_with(&mut self, seconds: f32, mut change: impl FnMut(&mut Self)) -> Tape {
        let mut tape = Vec::new();
        for _ in 0..(seconds / TICK_S).round() as usize {
            change(self);
            self.hear();
            tape.extend(self.mixer().device.render(LOOPBACK_RATE / 60));
        }
        Tape(tape)
    }

    /// Everything flies straight on, and a camera aboard goes with its aircraft.
    fn coast(&mut self) {
        let world_s = if self.paused { 0.0 } else { TICK_S * self.time_scale };
        self.snapshot.seconds += f64::from(world_s);
        self.snapshot.aircraft.iter_mut().for_each(|it| it.pose.position += it.velocity * world_s);
        self.snapshot.bullets.iter_mut().for_each(|it| it.position += it.velocity * world_s);
        if self.camera.aboard.is_some() {
            self.camera.pose = self.me().pose;
        }
    }

    fn record(&mut self, seconds: f32) -> Tape {
        self.record_with(seconds, Self::coast)
    }
}
