//! The little of OpenAL that the game uses, made safe.
//!
//! A [`Device`] owns its context, buffers and sources, and none of their names leave it, so none can
//! outlive another. OpenAL answers a bad name or value with an error code, never with a bad access:
//! only pointers need care.

mod library;
#[cfg(test)]
mod loopback;
mod watcher;

use std::ffi::{CStr, c_char};
use std::ptr::{null, null_mut};

use super::bank::{Bank, ClipId};
use super::device::{self, BackEnd, Change, SOURCES};
use super::ear::Heard;
use library::{Core, Filters, Handle, OpenAl, Resamplers};
use watcher::Watcher;

const AL_NONE: i32 = 0;
const AL_SOURCE_RELATIVE: i32 = 0x202;
const AL_PITCH: i32 = 0x1003;
const AL_POSITION: i32 = 0x1004;
const AL_LOOPING: i32 = 0x1007;
const AL_BUFFER: i32 = 0x1009;
const AL_GAIN: i32 = 0x100a;
const AL_SAMPLE_OFFSET: i32 = 0x1025;
const AL_SOURCE_RADIUS: i32 = 0x1031;
const AL_FORMAT_MONO16: i32 = 0x1101;
const AL_NUM_RESAMPLERS_SOFT: i32 = 0x1210;
const AL_DEFAULT_RESAMPLER_SOFT: i32 = 0x1211;
const AL_SOURCE_RESAMPLER_SOFT: i32 = 0x1212;
const AL_RESAMPLER_NAME_SOFT: i32 = 0x1213;
const AL_DIRECT_FILTER: i32 = 0x2_0005;
const AL_FILTER_TYPE: i32 = 0x8001;
const AL_FILTER_LOWPASS: i32 = 1;
const AL_LOWPASS_GAINHF: i32 = 2;
const ALC_CONNECTED: i32 = 0x313;
const ALC_OUTPUT_LIMITER_SOFT: i32 = 0x199a;
/// The linear one, which is often the default, adds a fizz to low rates, and the Gaussian one dulls them.
const GOOD_RESAMPLER: &str = "11th order Sinc";
/// Sources stand at a distance of 1. A mere point at one side would leave the other ear deaf.
const SOURCE_RADIUS: f32 = 0.75;

const NO_DEVICE: &str = "OpenAL found no device to play on; connect one, or install PipeWire or PulseAudio.";

type MakeCurrent = unsafe extern "C" fn(Handle) -> c_char;

pub struct Library(Watcher);

pub struct Device {
    al: &'static Core,
    device: Handle,
    context: Handle,
    make_current: MakeCurrent,
    sources: Vec<u32>,
    buffers: Vec<u32>,
    /// One serves every source, which takes a copy of its settings. Without it nothing is muffled.
    low_pass: Option<(Filters, u32)>,
    reports_loss: bool,
}

/// Chooses by name, as each release of OpenAL Soft numbers the resamplers anew. A better one that the user has set up
/// is kept.
fn choose_resampler(names: &[String], default: i32) -> Option<i32> {
    names.iter().position(|it| it == GOOD_RESAMPLER).map(|good| default.max(good as i32))
}

/// # Safety
/// `pointer` must be null, or at a string that ends in a zero.
unsafe fn text_at(pointer: *const c_char) -> String {
    if pointer.is_null() {
        return String::new();
    }
    // SAFETY: the caller has promised it.
    unsafe { CStr::from_ptr(pointer) }.to_string_lossy().into_owned()
}

impl Library {
    /// If it is not there, the error says what to install.
    pub fn find() -> Result<Self, String> {
        Watcher::start().map(Self)
    }
}

impl BackEnd for Library {
    fn open(&self) -> Result<Box<dyn device::Device>, String> {
        Ok(Box::new(Device::open()?))
    }

    fn change(&self) -> Option<Change> {
        self.0.change()
    }

    /// Each try holds up a frame and makes ALSA write to the terminal, and a new device is noticed anyway.
    fn longest_wait_s(&self) -> f32 {
        f32::INFINITY
    }
}

impl Device {
    /// Opens the system's default device.
    pub fn open() -> Result<Self, String> {
        let al = &OpenAl::shared()?.core;
        // SAFETY: a null name asks for the default, and the new device is handed over whole.
        unsafe { Self::adopt(al, (al.alcOpenDevice)(null()), al.alcMakeContextCurrent, &[], true) }
    }

    /// The `limiter` backs up the mixer's own headroom, where OpenAL has one.
    ///
    /// # Safety
    /// `device` must be null, or open and used by nothing else.
    unsafe fn adopt(
        al: &'static Core,
        device: Handle,
        make_current: MakeCurrent,
        attributes: &[[i32; 2]],
        limiter: bool,
    ) -> Result<Self, String> {
        if device.is_null() {
            return Err(NO_DEVICE.into());
        }
        // SAFETY: the device is open and the name ends in a zero.
        let has = |extension: &CStr| unsafe { (al.alcIsExtensionPresent)(device, extension.as_ptr()) != 0 };
        let limiter = has(c"ALC_SOFT_output_limiter").then_some([ALC_OUTPUT_LIMITER_SOFT, limiter.into()]);
        let attributes: Vec<i32> = attributes.iter().copied().chain(limiter).flatten().chain([0]).collect();
        // SAFETY: the device is open and the list ends in a zero.
        let context = unsafe { (al.alcCreateContext)(device, attributes.as_ptr()) };
        let (sources, buffers, reports_loss) = (Vec::new(), Vec::new(), has(c"ALC_EXT_disconnect"));
        let mut this = Self { al, device, context, make_current, sources, buffers, low_pass: None, reports_loss };
        if context.is_null() || !this.make_sources() {
            return Err(NO_DEVICE.into());
        }
        this.low_pass = has(c"ALC_EXT_EFX").then(|| this.make_low_pass()).flatten();
        Ok(this)
    }

    /// OpenAL acts on whichever context is current, and another device may have taken that place.
    fn select(&self) -> &'static Core {
        // SAFETY: the context lives as long as `self`.
        unsafe { (self.make_current)(self.context) };
        self.al
    }

    fn make_sources(&mut self) -> bool {
        let (al, mut sources) = (self.select(), vec![0; SOURCES]);
        // SAFETY: `sources` has room for the names, and the extensions' names end in a zero.
        unsafe {
            (al.alGenSources)(SOURCES as i32, sources.as_mut_ptr());
            if (al.alGetError)() != AL_NONE {
                return false;
            }
            (al.alDistanceModel)(AL_NONE);
            let has = |extension: &CStr| (al.alIsExtensionPresent)(extension.as_ptr()) != 0;
            let resampler = if has(c"AL_SOFT_source_resampler") {
                choose_resampler(&self.resamplers(), (al.alGetInteger)(AL_DEFAULT_RESAMPLER_SOFT))
            } else {
                None
            };
            for &source in &sources {
                (al.alSourcei)(source, AL_SOURCE_RELATIVE, 1);
                if let Some(resampler) = resampler {
                    (al.alSourcei)(source, AL_SOURCE_RESAMPLER_SOFT, resampler);
                }
                if has(c"AL_EXT_SOURCE_RADIUS") {
                    (al.alSourcef)(source, AL_SOURCE_RADIUS, SOURCE_RADIUS);
                }
            }
        }
        self.sources = sources;
        true
    }

    /// Their names, from the worst to the best.
    fn resamplers(&self) -> Vec<String> {
        let al = self.select();
        // SAFETY: the address comes from OpenAL, which stays loaded, and it answers with a string or with null.
        unsafe {
            let Some(table) = Resamplers::find(|name| (al.alGetProcAddress)(name.as_ptr())) else { return Vec::new() };
            let count = (al.alGetInteger)(AL_NUM_RESAMPLERS_SOFT);
            (0..count).map(|index| text_at((table.alGetStringiSOFT)(AL_RESAMPLER_NAME_SOFT, index))).collect()
        }
    }

    fn make_low_pass(&self) -> Option<(Filters, u32)> {
        let (al, mut filter) = (self.select(), 0);
        // SAFETY: the addresses come from OpenAL, which stays loaded, and `filter` has room for one name.
        unsafe {
            let filters = Filters::find(|name| (al.alGetProcAddress)(name.as_ptr()))?;
            (filters.alGenFilters)(1, &raw mut filter);
            (filters.alFilteri)(filter, AL_FILTER_TYPE, AL_FILTER_LOWPASS);
            ((al.alGetError)() == AL_NONE).then_some((filters, filter))
        }
    }
}

impl device::Device for Device {
    fn load(&mut self, bank: &Bank) {
        let al = self.select();
        for recording in bank.clips.iter().map(|clip| &clip.recording) {
            let (samples, mut buffer) = (recording.samples.as_slice(), 0);
            let bytes = i32::try_from(size_of_val(samples)).unwrap_or(0);
            // SAFETY: `buffer` has room for one name, and OpenAL copies no more than the samples' own bytes.
            unsafe {
                (al.alGenBuffers)(1, &raw mut buffer);
                (al.alBufferData)(buffer, AL_FORMAT_MONO16, samples.as_ptr().cast(), bytes, recording.rate as i32);
            }
            self.buffers.push(buffer);
        }
    }

    fn is_connected(&self) -> bool {
        let mut connected = 1;
        if self.reports_loss {
            // SAFETY: the device is open, and `connected` has room for the one value.
            unsafe { (self.al.alcGetIntegerv)(self.device, ALC_CONNECTED, 1, &raw mut connected) };
        }
        connected != 0
    }

    fn start(&self, source: usize, clip: ClipId, from: usize, looping: bool, heard: &Heard) {
        self.stop(source);
        self.steer(source, heard);
        let (al, source) = (self.al, self.sources[source]);
        // SAFETY: no pointers pass.
        unsafe {
            (al.alSourcei)(source, AL_BUFFER, self.buffers[clip.0] as i32);
            (al.alSourcei)(source, AL_LOOPING, looping.into());
            (al.alSourcei)(source, AL_SAMPLE_OFFSET, from as i32);
            (al.alSourcePlay)(source);
        }
    }

    fn steer(&self, source: usize, &Heard { gain, pitch, treble, direction }: &Heard) {
        let (al, source) = (self.select(), self.sources[source]);
        // SAFETY: no pointers pass.
        unsafe {
            (al.alSourcef)(source, AL_GAIN, gain);
            (al.alSourcef)(source, AL_PITCH, pitch);
            (al.alSource3f)(source, AL_POSITION, direction.x, direction.y, direction.z);
            if let Some((filters, filter)) = &self.low_pass {
                (filters.alFilterf)(*filter, AL_LOWPASS_GAINHF, treble);
                (al.alSourcei)(source, AL_DIRECT_FILTER, *filter as i32);
            }
        }
    }

    fn stop(&self, source: usize) {
        // SAFETY: no pointers pass.
        unsafe { (self.select().alSourceStop)(self.sources[source]) };
    }

    #[cfg(test)]
    fn render(&self, frames: usize) -> Vec<[f32; 2]> {
        self.loop_back(frames)
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        // SAFETY: each list holds as many names as is said, and each thing goes before what it depends on.
        unsafe {
            if !self.context.is_null() {
                let al = self.select();
                (al.alDeleteSources)(self.sources.len() as i32, self.sources.as_ptr());
                (al.alDeleteBuffers)(self.buffers.len() as i32, self.buffers.as_ptr());
                if let Some((filters, filter)) = &self.low_pass {
                    (filters.alDeleteFilters)(1, filter);
                }
                (self.make_current)(null_mut());
                (al.alcDestroyContext)(self.context);
            }
            (self.al.alcCloseDevice)(self.device);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_resampler_is_found_wherever_a_release_lists_it() {
        let names = "Nearest,Linear,Cubic Spline,4-point Gaussian,11th order Sinc (fast),11th order Sinc,\
            23rd order Sinc (fast),23rd order Sinc";
        let of_1_24: Vec<String> = names.split(',').map(str::to_owned).collect();
        assert_eq!([3, 7].map(|default| choose_resampler(&of_1_24, default)), [Some(5), Some(7)]);
        assert_eq!(choose_resampler(&of_1_24[..3], 1), None);
    }

    #[test]
    #[ignore = "needs OpenAL"]
    fn the_installed_library_has_that_resampler() {
        assert!(choose_resampler(&Device::loopback().resamplers(), 0).is_some());
    }
}
