//! Getting a frame onto the screen: through pixels on a real graphics card, and softbuffer otherwise.

use std::num::NonZeroU32;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use pixels::{Pixels, PixelsBuilder, ScalingMode, SurfaceTexture, wgpu};
use winit::dpi::PhysicalSize;
use winit::window::Window;

use crate::raster::Frame;
use crate::ui::settings::Presenter;

pub enum Screen {
    /// With the sizes of its surface and its buffer.
    Pixels(Box<Pixels<'static>>, [PhysicalSize<u32>; 2]),
    Softbuffer(softbuffer::Surface<Arc<Window>, Arc<Window>>),
}

impl Screen {
    pub fn new(window: &Arc<Window>, presenter: Presenter) -> Result<Self> {
        match presenter {
            Presenter::Pixels => Self::pixels(window, true).context("--presenter pixels cannot start"),
            Presenter::Softbuffer => Self::softbuffer(window),
            // An emulated card takes longer to copy a frame than the game takes to paint it.
            Presenter::Auto => Self::pixels(window, false).or_else(|_| Self::softbuffer(window)),
        }
    }

    fn pixels(window: &Arc<Window>, even_emulated: bool) -> Result<Self> {
        let size = PhysicalSize::new(1, 1);
        let builder = PixelsBuilder::new(
            size.width,
            size.height,
            SurfaceTexture::new(size.width, size.height, Arc::clone(window)),
        );
        let mut pixels = builder.build()?;
        ensure!(even_emulated || pixels.adapter().get_info().device_type != wgpu::DeviceType::Cpu, "no graphics card");
        pixels.set_scaling_mode(ScalingMode::Fill);
        Ok(Self::Pixels(Box::new(pixels), [size; 2]))
    }

    fn softbuffer(window: &Arc<Window>) -> Result<Self> {
        let surface = softbuffer::Context::new(Arc::clone(window))
            .and_then(|context| softbuffer::Surface::new(&context, Arc::clone(window)));
        Ok(Self::Softbuffer(surface.map_err(|error| anyhow!("cannot draw in the window: {error}"))?))
    }

    /// Whether [`Self::show`] waits for the screen's refresh.
    pub fn keeps_time(&self) -> bool {
        matches!(self, Self::Pixels(..))
    }

    pub fn show(&mut self, frame: &Frame, window: PhysicalSize<u32>) -> Result<()> {
        let size = PhysicalSize::new(frame.width(), frame.height());
        match self {
            Self::Pixels(pixels, sizes) => {
                if std::mem::replace(sizes, [window, size]) != [window, size] {
                    pixels.resize_surface(window.width, window.height)?;
                    pixels.resize_buffer(size.width, size.height)?;
                }
                for (bytes, pixel) in pixels.frame_mut().as_chunks_mut().0.iter_mut().zip(frame.pixels()) {
                    *bytes = (pixel << 8 | 0xff).to_be_bytes();
                }
                match pixels.render() {
                    // The window changed while the frame was painted. The next frame will fit it.
                    Err(pixels::Error::Surface(wgpu::SurfaceError::Outdated | wgpu::SurfaceError::Timeout)) => Ok(()),
                    shown => Ok(shown?),
                }
            }
            Self::Softbuffer(surface) => {
                let [width, height] =
                    [size.width, size.height].map(|side| NonZeroU32::new(side).unwrap_or(NonZeroU32::MIN));
                let shown = surface.resize(width, height).and_then(|()| surface.buffer_mut()).and_then(|mut buffer| {
                    buffer.copy_from_slice(frame.pixels());
                    buffer.present()
                });
                shown.map_err(|error| anyhow!("cannot draw in the window: {error}"))
            }
        }
    }
}
