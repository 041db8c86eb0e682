//! Fachoda.
pub mod assets;
pub mod cli;
pub mod game;
pub mod math;
pub mod pilot;
pub mod platform;
pub mod raster;
pub mod scene;
pub mod sim;
pub mod terrain;
pub mod ui;
