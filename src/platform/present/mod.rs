//! Getting a frame onto the screen: through pixels on a real graphics card, and through shared memory otherwise.

mod gpu;
#[cfg(target_os = "linux")]
mod x11;

use std::num::NonZeroU32;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use winit::dpi::PhysicalSize;
use winit::window::Window;

use super::shutdown::catch_panic;
use super::warn;
use crate::app::settings::Presenter;
use crate::raster::Frame;
use gpu::Gpu;

enum Output {
    Gpu(Box<Gpu>),
    Softbuffer(softbuffer::Surface<Arc<Window>, Arc<Window>>),
    #[cfg(target_os = "linux")]
    X11(Box<x11::Strips>),
}

pub struct Screen {
    /// It is dropped before its window. There is none only after a failure.
    output: Option<Output>,
    presenter: Presenter,
    pub window: Arc<Window>,
}

impl Screen {
    pub fn new(window: Arc<Window>, presenter: Presenter) -> Result<Self> {
        let gpu = |even_emulated| Gpu::new(&window, even_emulated).map(|it| Output::Gpu(Box::new(it)));
        let output = match presenter {
            Presenter::Pixels => {
                gpu(true).context("--presenter pixels cannot start on this screen; try --presenter softbuffer")
            }
            Presenter::Softbuffer => without_gpu(&window),
            // An emulated card takes longer to copy a frame than the game takes to paint it.
            Presenter::Auto => gpu(false).or_else(|_| without_gpu(&window)),
        };
        Ok(Self { output: Some(output?), presenter, window })
    }

    /// Whether [`Self::show`] waits for the screen's refresh.
    pub fn keeps_time(&self) -> bool {
        matches!(self.output, Some(Output::Gpu(_)))
    }

    pub fn show(&mut self, frame: &Frame, size: PhysicalSize<u32>) -> Result<()> {
        self.window.pre_present_notify();
        let shown = catch_panic(|| match &mut self.output {
            Some(Output::Gpu(gpu)) => gpu.show(frame, size),
            Some(Output::Softbuffer(surface)) => copy_to(surface, frame).map_err(|error| anyhow!("{error}")),
            #[cfg(target_os = "linux")]
            Some(Output::X11(strips)) => strips.show(frame),
            None => Ok(()),
        });
        match shown {
            Err(error) if self.keeps_time() && self.presenter == Presenter::Auto => {
                warn(&format!("going on without the graphics card: {error:#}"));
                // A window takes one presenter at a time.
                self.output = None;
                self.output = Some(without_gpu(&self.window)?);
                self.show(frame, size)
            }
            shown => shown.context("cannot draw in the window"),
        }
    }
}

fn without_gpu(window: &Arc<Window>) -> Result<Output> {
    #[cfg(target_os = "linux")]
    if let Some(strips) = x11::Strips::where_needed(window)? {
        return Ok(Output::X11(Box::new(strips)));
    }
    let surface = softbuffer::Context::new(Arc::clone(window))
        .and_then(|context| softbuffer::Surface::new(&context, Arc::clone(window)));
    Ok(Output::Softbuffer(surface.map_err(|error| anyhow!("cannot draw in the window: {error}"))?))
}

fn copy_to(
    surface: &mut softbuffer::Surface<Arc<Window>, Arc<Window>>,
    frame: &Frame,
) -> Result<(), softbuffer::SoftBufferError> {
    let [width, height] = [frame.width(), frame.height()].map(|side| NonZeroU32::new(side).unwrap_or(NonZeroU32::MIN));
    surface.resize(width, height)?;
    let mut buffer = surface.buffer_mut()?;
    frame.copy_to(&mut buffer);
    buffer.present()
}
