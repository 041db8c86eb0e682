//! Finds OpenAL at run time, so that the game builds and starts without it.

use std::ffi::{CStr, c_char, c_void};
use std::sync::LazyLock;

use libloading::Library;

/// The library's names on this system, and how to get it.
const WHERE: (&[&str], &str) = if cfg!(target_os = "windows") {
    (&["soft_oal.dll", "OpenAL32.dll"], "put soft_oal.dll from openal-soft.org beside the program")
} else if cfg!(target_os = "macos") {
    (
        &[
            "libopenal.1.dylib",
            "/opt/homebrew/opt/openal-soft/lib/libopenal.1.dylib",
            "/usr/local/opt/openal-soft/lib/libopenal.1.dylib",
            "/System/Library/Frameworks/OpenAL.framework/OpenAL",
        ],
        "run `brew install openal-soft`",
    )
} else {
    (&["libopenal.so.1", "libopenal.so"], "install libopenal1 (Debian, Ubuntu), openal-soft (Fedora) or openal (Arch)")
};

/// A device or a context.
pub type Handle = *mut c_void;

/// Declares a table of C functions, with a `find` that fills it from their names.
macro_rules! functions {
    ($table:ident { $($name:ident($($argument:ty),*) $(-> $result:ty)?;)* }) => {
        #[allow(non_snake_case, reason = "named as in OpenAL's headers")]
        pub struct $table {
            $(pub $name: unsafe extern "C" fn($($argument),*) $(-> $result)?,)*
        }

        impl $table {
            /// # Safety
            /// `address` must give null, or OpenAL's function of that name in a library that stays loaded.
            pub unsafe fn find(address: impl Fn(&std::ffi::CStr) -> *mut std::ffi::c_void) -> Option<Self> {
                Some(Self {$($name: {
                    type Function = unsafe extern "C" fn($($argument),*) $(-> $result)?;
                    let name = std::ffi::CStr::from_bytes_with_nul(concat!(stringify!($name), "\0").as_bytes()).ok()?;
                    // SAFETY: the signature is that of OpenAL's header, and null becomes `None`.
                    unsafe { std::mem::transmute::<*mut std::ffi::c_void, Option<Function>>(address(name)) }?
                },)*})
            }
        }
    };
}
#[cfg(test)]
pub(super) use functions;

functions!(Core {
    alcOpenDevice(*const c_char) -> Handle;
    alcCloseDevice(Handle) -> c_char;
    alcCreateContext(Handle, *const i32) -> Handle;
    alcDestroyContext(Handle);
    alcMakeContextCurrent(Handle) -> c_char;
    alcIsExtensionPresent(Handle, *const c_char) -> c_char;
    alcGetString(Handle, i32) -> *const c_char;
    alcGetIntegerv(Handle, i32, i32, *mut i32);
    alIsExtensionPresent(*const c_char) -> c_char;
    alGetProcAddress(*const c_char) -> *mut c_void;
    alGetError() -> i32;
    alGetInteger(i32) -> i32;
    alDistanceModel(i32);
    alGenBuffers(i32, *mut u32);
    alDeleteBuffers(i32, *const u32);
    alBufferData(u32, i32, *const c_void, i32, i32);
    alGenSources(i32, *mut u32);
    alDeleteSources(i32, *const u32);
    alSourcei(u32, i32, i32);
    alSourcef(u32, i32, f32);
    alSource3f(u32, i32, f32, f32, f32);
    alSourcePlay(u32);
    alSourceStop(u32);
});

functions!(Filters {
    alGenFilters(i32, *mut u32);
    alDeleteFilters(i32, *const u32);
    alFilteri(u32, i32, i32);
    alFilterf(u32, i32, f32);
});

functions!(Resamplers {
    alGetStringiSOFT(i32, i32) -> *const c_char;
});

pub struct OpenAl {
    pub core: Core,
    #[cfg_attr(not(test), allow(dead_code, reason = "it keeps the functions loaded"))]
    library: Library,
}

impl OpenAl {
    /// It is never unloaded, as its threads may outlive any device.
    pub fn shared() -> Result<&'static Self, String> {
        static SHARED: LazyLock<Result<OpenAl, String>> = LazyLock::new(|| OpenAl::load(WHERE.0));
        SHARED.as_ref().map_err(String::clone)
    }

    fn load(names: &[&str]) -> Result<Self, String> {
        let loaded = names.iter().find_map(|&name| {
            // SAFETY: loading runs OpenAL's initialisers, which ask nothing of their caller.
            let library = unsafe { Library::new(name) }.ok()?;
            // SAFETY: the addresses are the library's own, and it is kept beside them.
            let core = unsafe { Core::find(|name| address_in(&library, name)) }?;
            Some(Self { core, library })
        });
        loaded.ok_or_else(|| format!("the OpenAL library was not found; {}.", WHERE.1))
    }

    #[cfg(test)]
    pub fn address(&self, name: &CStr) -> *mut c_void {
        address_in(&self.library, name)
    }
}

fn address_in(library: &Library, name: &CStr) -> *mut c_void {
    // SAFETY: the symbol is only read as an address.
    unsafe { library.get::<*mut c_void>(name) }.map_or(std::ptr::null_mut(), |symbol| *symbol)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn without_the_library_one_line_says_what_to_install() {
        let line = OpenAl::load(&["libopenal-that-is-not-there.so"]).err().unwrap();
        assert!(line.contains(WHERE.1) && !line.contains('\n'), "{line}");
    }
}
