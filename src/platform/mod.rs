//! All that belongs to the system: the window, input devices, the network, the clock, the disk and the user's folders.
//!
//! Everything below this folder is given these as values and traits, so a binding can replace this folder whole.

#[cfg(feature = "window")]
mod clipboard;
mod clock;
#[cfg(feature = "window")]
mod desktop;
#[cfg(feature = "window")]
mod devices;
mod disk;
#[cfg(feature = "window")]
mod keys;
#[cfg(feature = "net")]
pub mod network;
#[cfg(feature = "window")]
mod pacing;
#[cfg(feature = "window")]
mod pointer;
#[cfg(feature = "window")]
mod present;
#[cfg(feature = "window")]
mod shutdown;

#[cfg(feature = "window")]
mod window;
#[cfg(windows)]
#[allow(unsafe_code, reason = "the binding to Windows")]
pub mod windows;

use std::sync::Arc;

use anyhow::{Context, Result};
use directories::BaseDirs;

use crate::app::Network;
use crate::formats::Folders;
pub use clock::clock;
pub use disk::disk;

#[cfg(feature = "window")]
pub use window::play;

/// A PNG of red, green, blue and alpha, drawn from the SVG beside it.
pub const ICON: &[u8] = include_bytes!("../../packaging/fachoda.png");
const HEADLESS_HINT: &str = "`fachoda soak` flies a battle and `fachoda shot` draws one without a display";

#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "window"), expect(dead_code))]
pub struct WindowOptions {
    /// The size is in physical pixels. With none, the window takes a size that suits the screen.
    pub size: Option<(u32, u32)>,
    pub silent: bool,
}

#[cfg(feature = "window")]
fn warn(line: &str) {
    use std::io::Write;
    // With standard error closed there is nobody to tell.
    let _ = writeln!(std::io::stderr(), "fachoda: {line}");
}

/// A build without the feature has none.
pub fn network() -> Option<Arc<dyn Network>> {
    #[cfg(feature = "net")]
    return Some(Arc::new(network::WebTransport));
    #[cfg(not(feature = "net"))]
    None
}

pub fn folders() -> Result<Folders> {
    let base = BaseDirs::new().context("there is no home folder to keep settings and saves in: set HOME")?;
    Ok(Folders {
        storage: disk(),
        config: base.config_dir().join("fachoda"),
        data: base.data_dir().join("fachoda"),
        home: base.home_dir().to_owned(),
    })
}

#[cfg(not(feature = "window"))]
pub fn play(_: crate::app::Launch, _: WindowOptions) -> Result<()> {
    anyhow::bail!("this build has no `window` feature; {HEADLESS_HINT}")
}
