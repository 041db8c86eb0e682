//! Turns ordered lists of shapes into pixels. It knows nothing of aircraft.
//!
//! A [`DrawList`] clips each shape and notes which bands of rows it touches. [`paint`] then fills
//! the bands in parallel, with the widest vectors that the processor has. Every edge
//! and every value is worked out from its pixel's absolute position, so the picture is the same
//! for any number of threads and any width of vector.

mod band;
mod blot;
mod crags;
mod crown;
mod deliver;
mod dissolve;
mod edges;
mod frame;
mod ground;
mod inlay;
mod lanes;
mod lens;
mod list;
mod noise;
mod occlusion;
pub mod phong;
mod plane;
pub mod plasma;
mod prefetch;
mod quality;
mod sampled;
mod seams;
mod shore;
mod sill;
mod sky;
mod sky_grid;
mod soil;
mod spans;
mod sprites;
mod stencil;
mod surfaces;
mod water;

pub use band::{Backdrop, paint};
pub use blot::Blot;
pub use crown::Crown;
pub use dissolve::Dissolve;
pub use frame::Frame;
pub use inlay::Inlay;
pub use lens::{Lens, Point, all_beyond_one_side};
pub use list::{DrawList, Facing, Paint};
pub use quality::{Detail, Quality};
pub use shore::Shore;
pub use sill::sill_of;
pub use sky::{Deck, Sky, SkyView};
pub use soil::Soil;
pub use sprites::{Glow, Outline, Puff, Sprite};
pub use stencil::{Mask, Stencil};

#[cfg(test)]
pub mod reference;

const BAND_ROWS: usize = 32;

#[cfg(test)]
mod tests;
