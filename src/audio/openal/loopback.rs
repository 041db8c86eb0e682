//! A device that plays into memory, for the tests to measure.

use std::ffi::{c_char, c_void};
use std::ptr::null;

use super::library::{Handle, OpenAl, functions};
use super::{AL_NONE, Device};
use crate::audio::device::LOOPBACK_RATE;

const ALC_FREQUENCY: i32 = 0x1007;
const ALC_FORMAT_CHANNELS_SOFT: i32 = 0x1990;
const ALC_FORMAT_TYPE_SOFT: i32 = 0x1991;
const ALC_STEREO_SOFT: i32 = 0x1501;
const ALC_FLOAT_SOFT: i32 = 0x1406;

functions!(Loopback {
    alcLoopbackOpenDeviceSOFT(*const c_char) -> Handle;
    alcRenderSamplesSOFT(Handle, *mut c_void, i32);
    alcSetThreadContext(Handle) -> c_char;
});

fn loopback() -> Loopback {
    let library = OpenAl::shared().unwrap();
    // SAFETY: the addresses are those of the library, which stays loaded.
    unsafe { Loopback::find(|name| library.address(name)) }.expect("this OpenAL has no loopback device")
}

impl Device {
    /// Opens a device that renders floats with no limiter, so that any clipping shows. It is current on this thread
    /// alone.
    pub fn loopback() -> Self {
        let (al, loopback) = (&OpenAl::shared().unwrap().core, loopback());
        let format = [
            [ALC_FREQUENCY, LOOPBACK_RATE as i32],
            [ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT],
            [ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT],
        ];
        // SAFETY: a null name asks for the default, and the new device is handed over whole.
        unsafe {
            let device = (loopback.alcLoopbackOpenDeviceSOFT)(null());
            Self::adopt(al, device, loopback.alcSetThreadContext, &format, false).unwrap()
        }
    }

    /// Fails if OpenAL has refused any call since the last time.
    pub(super) fn loop_back(&self, frames: usize) -> Vec<[f32; 2]> {
        let mut output = vec![[0.0; 2]; frames];
        // SAFETY: `output` has room for the frames, in the format above; other devices render nothing.
        let error = unsafe {
            (loopback().alcRenderSamplesSOFT)(self.device, output.as_mut_ptr().cast(), frames as i32);
            (self.select().alGetError)()
        };
        assert_eq!(error, AL_NONE, "OpenAL refused a call");
        output
    }
}
