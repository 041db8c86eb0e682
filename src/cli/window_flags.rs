//! The flags of a window on the desktop.

use clap::Args;

use crate::app::settings::Presenter;
use crate::flags::{PictureFlags, one_of};
use crate::platform::WindowOptions;

#[derive(Debug, Default, Args)]
pub struct WindowFlags {
    /// Fill the screen
    #[arg(long)]
    pub fullscreen: bool,
    /// How frames reach the screen: through the graphics card (pixels), without it (softbuffer), or whichever suits
    #[arg(long, ignore_case = true, value_parser = one_of(Presenter::ALL, Presenter::name))]
    pub presenter: Option<Presenter>,
}

pub fn window_options(picture: &PictureFlags, silent: bool) -> WindowOptions {
    WindowOptions { size: picture.has_a_size().then(|| picture.size((1280, 720))), silent }
}
