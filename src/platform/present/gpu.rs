//! Presenting through the graphics card, with pixels and wgpu.

use std::panic;
use std::sync::{Arc, OnceLock};

use anyhow::{Result, bail, ensure};
use pixels::{Pixels, PixelsBuilder, ScalingMode, SurfaceTexture, wgpu};
use rayon::prelude::*;
use winit::dpi::PhysicalSize;
use winit::window::Window;

use crate::platform::shutdown::catch_panic;
use crate::raster::Frame;

pub struct Gpu {
    pixels: Pixels<'static>,
    /// The sizes of its surface and of its buffer.
    sizes: [PhysicalSize<u32>; 2],
    /// The first that wgpu reported. With nowhere to report one, it panics.
    failure: Arc<OnceLock<String>>,
}

/// pixels works out its buffer's length in `f32`, which above 2^24 pixels may round to too few. A few columns are then
/// left off, as many from each side.
fn buffer_width(width: u32, height: u32) -> u32 {
    let fits = |width: &u32| (width * height) as f32 as u32 >= width * height;
    (1..=width).rev().step_by(2).find(fits).unwrap_or(width)
}

impl Gpu {
    pub fn new(window: &Arc<Window>, even_emulated: bool) -> Result<Self> {
        let size = PhysicalSize::new(1, 1);
        let builder = PixelsBuilder::new(1, 1, SurfaceTexture::new(1, 1, Arc::clone(window)));
        // pixels sets the surface up before wgpu can be given a handler, so a screen that lacks its format shows only
        // as a panic. That one is expected, and is not printed.
        let hook = panic::take_hook();
        panic::set_hook(Box::new(|_| ()));
        let built = catch_panic(|| Ok(builder.build()?));
        panic::set_hook(hook);
        let mut pixels = built?;
        ensure!(even_emulated || pixels.adapter().get_info().device_type != wgpu::DeviceType::Cpu, "no graphics card");
        pixels.set_scaling_mode(ScalingMode::Fill);

        let failure = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (Arc::clone(&failure), Arc::clone(&failure));
        pixels.device().on_uncaptured_error(Arc::new(move |error: wgpu::Error| _ = on_error.set(error.to_string())));
        pixels.device().set_device_lost_callback(move |_, reason| _ = on_loss.set(format!("it was lost: {reason}")));
        Ok(Self { pixels, sizes: [size; 2], failure })
    }

    pub fn show(&mut self, frame: &Frame, window: PhysicalSize<u32>) -> Result<()> {
        let size = PhysicalSize::new(buffer_width(frame.width(), frame.height()), frame.height());
        if std::mem::replace(&mut self.sizes, [window, size]) != [window, size] {
            self.pixels.resize_surface(window.width, window.height)?;
            self.pixels.resize_buffer(size.width, size.height)?;
        }
        self.check()?;
        let margin = (frame.width() - size.width) as usize / 2;
        let rows = self.pixels.frame_mut().as_chunks_mut().0.par_chunks_exact_mut(size.width as usize);
        rows.zip(frame.pixels().par_chunks_exact(frame.width() as usize)).with_min_len(64).for_each(
            |(row, painted)| {
                for (bytes, pixel) in row.iter_mut().zip(&painted[margin..]) {
                    *bytes = (pixel << 8 | 0xff).to_be_bytes();
                }
            },
        );
        let shown = self.pixels.render();
        self.check()?;
        match shown {
            // The window changed while the frame was painted. The next frame will fit it.
            Err(pixels::Error::Surface(wgpu::SurfaceError::Outdated | wgpu::SurfaceError::Timeout)) => Ok(()),
            shown => Ok(shown?),
        }
    }

    fn check(&self) -> Result<()> {
        if let Some(failure) = self.failure.get() {
            bail!("the graphics card failed: {}", failure.split_whitespace().collect::<Vec<_>>().join(" "));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_buffer_is_long_enough_at_any_size_and_nearly_as_wide_as_the_window() {
        assert_eq!([buffer_width(1, 1), buffer_width(3841, 2161), buffer_width(7680, 4320)], [1, 3841, 7680]);
        for (width, height) in (6000..=Frame::MAX_SIDE).flat_map(|it| [(it, 3383), (it, 8191)]) {
            let narrowed = buffer_width(width, height);
            let as_pixels_counts = ((narrowed * height) as f32 * 4.0) as usize;
            assert!(as_pixels_counts >= 4 * (narrowed * height) as usize && width - narrowed <= 8, "{width}x{height}");
        }
    }
}
