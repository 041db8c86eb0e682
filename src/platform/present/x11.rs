//! Presenting to the X servers that softbuffer cannot serve.
//!
//! softbuffer refuses screens of 16 or 30 bits, and with no shared memory it sends a frame as one request, which the
//! server refuses above 16 MB. This converts the pixels, and sends them in strips.

use anyhow::{Context, Result, ensure};
use winit::window::Window;
use x11rb::connection::{Connection, RequestConnection};
use x11rb::protocol::xproto::{ConnectionExt, CreateGCAux, ImageFormat, ImageOrder, VisualClass};
use x11rb::rust_connection::RustConnection;

use crate::platform::desktop::x11::window_id;
use crate::raster::Frame;

/// Every server takes requests of 256 KB.
const STRIP_BYTES: usize = 250_000;
const USUAL_MASKS: [u32; 3] = [0xff_0000, 0xff00, 0xff];

pub struct Strips {
    connection: RustConnection,
    window: u32,
    context: u32,
    depth: u8,
    pixel_bytes: usize,
    row_alignment: usize,
    /// The screen's bits for each level of red, green and blue, with the bytes in the order that they are sent.
    levels: [[u32; 256]; 3],
}

impl Strips {
    /// Gives nothing where softbuffer will do.
    pub fn where_needed(window: &Window) -> Result<Option<Self>> {
        let Some(window) = window_id(window) else { return Ok(None) };
        let Ok((connection, _)) = x11rb::connect(None) else { return Ok(None) };
        let (setup, wanted) = (connection.setup(), connection.get_window_attributes(window)?.reply()?.visual);
        let depths = setup.roots.iter().flat_map(|screen| &screen.allowed_depths);
        let mut visuals = depths.flat_map(|it| it.visuals.iter().map(|visual| (it.depth, visual)));
        let (depth, visual) = visuals.find(|it| it.1.visual_id == wanted).context("the window has no visual")?;
        let format = setup.pixmap_formats.iter().find(|it| it.depth == depth).context("the screen has no format")?;
        let masks = [visual.red_mask, visual.green_mask, visual.blue_mask];

        // A server on another machine offers shared memory too, and then cannot use it.
        let is_local = std::env::var("DISPLAY").is_ok_and(|it| it.starts_with([':', '/']) || it.starts_with("unix"));
        let shares_memory = is_local && connection.extension_information("MIT-SHM")?.is_some();
        if shares_memory && masks == USUAL_MASKS && format.bits_per_pixel == 32 {
            return Ok(None);
        }
        let is_true_colour = [VisualClass::TRUE_COLOR, VisualClass::DIRECT_COLOR].contains(&visual.class);
        ensure!(is_true_colour && depth >= 15, "the screen has {depth}-bit colour, and the game needs 15 bits or more");

        let (pixel_bytes, row_alignment) =
            (usize::from(format.bits_per_pixel / 8), usize::from(format.scanline_pad / 8));
        let big_endian = setup.image_byte_order == ImageOrder::MSB_FIRST;
        let levels = masks.map(|mask| {
            std::array::from_fn(|level| {
                let shift = mask.trailing_zeros();
                let bits = ((level as u32 * (mask >> shift) + 127) / 255) << shift;
                if big_endian { bits.swap_bytes() >> (32 - 8 * pixel_bytes) } else { bits }
            })
        });
        let context = connection.generate_id()?;
        connection.create_gc(context, window, &CreateGCAux::new().graphics_exposures(0))?.check()?;
        Ok(Some(Self { connection, window, context, depth, pixel_bytes, row_alignment, levels }))
    }

    pub fn show(&self, frame: &Frame) -> Result<()> {
        let width = frame.width() as usize;
        let row_bytes = (width * self.pixel_bytes).next_multiple_of(self.row_alignment);
        let rows = STRIP_BYTES / row_bytes;
        // Each pixel is written as four bytes, and the next overwrites any that were too many.
        let mut bytes = vec![0; rows * row_bytes + 4];
        for (number, strip) in frame.pixels().chunks(rows * width).enumerate() {
            for (row, pixels) in strip.chunks(width).enumerate() {
                for (column, pixel) in pixels.iter().enumerate() {
                    let [_, red, green, blue] = pixel.to_be_bytes().map(usize::from);
                    let bits = self.levels[0][red] | self.levels[1][green] | self.levels[2][blue];
                    bytes[row * row_bytes + column * self.pixel_bytes..][..4].copy_from_slice(&bits.to_le_bytes());
                }
            }
            let (top, height) = (number * rows, strip.len() / width);
            let sent = self.connection.put_image(
                ImageFormat::Z_PIXMAP,
                self.window,
                self.context,
                width as u16,
                height as u16,
                0,
                top as i16,
                0,
                self.depth,
                &bytes[..height * row_bytes],
            )?;
            sent.ignore_error();
        }
        // Waiting for any reply keeps frames from queueing up on a slow link.
        self.connection.get_input_focus()?.reply()?;
        Ok(())
    }
}
