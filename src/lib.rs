//! Fachoda.
pub mod assets;
pub mod math;
pub mod sim;
pub mod terrain;
pub mod pilot; pub mod game;
pub mod cli;
pub mod raster;
pub mod scene;
pub mod ui; pub mod platform;
