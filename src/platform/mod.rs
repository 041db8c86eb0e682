//! The window, the way that frames reach it, and the keyboard and mouse.

#[cfg(feature = "window")]
mod keys;
#[cfg(feature = "window")]
mod present;
#[cfg(feature = "window")]
mod window;

use clap::ValueEnum;
#[cfg(feature = "window")]
pub use window::play;

const HEADLESS_HINT: &str = "`fachoda soak` flies a battle and `fachoda shot` draws one without a display";

/// How frames reach the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Presenter {
    /// Through the graphics card if there is one
    Auto,
    /// Through the graphics card, even an emulated one
    Pixels,
    /// Without the graphics card
    Softbuffer,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "window"), expect(dead_code))]
pub struct WindowOptions {
    /// In physical pixels. With none, the window takes a size that suits the screen.
    pub size: Option<(u32, u32)>,
    pub fullscreen: bool,
    pub presenter: Presenter,
}

#[cfg(not(feature = "window"))]
pub fn play(_: crate::ui::gameplay::Options, _: WindowOptions) -> anyhow::Result<()> {
    anyhow::bail!("this build has no `window` feature; {HEADLESS_HINT}")
}
