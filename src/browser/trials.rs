//! `soak` and `bench` for a page, so that a browser can be held against the desktop. Each takes an address's flags, and
//! gives the JSON of the command.

use std::sync::Arc;

use super::address::Flags;
use crate::app::{self, Clock, Gameplay, Library};
use crate::battle::Battle;
use crate::lab;
use crate::raster::Frame;
use crate::scene::camera::View;
use crate::session::Session;

/// Flies the bots' battle for that many simulated seconds.
pub fn soak(flags: &[(String, String)], seconds: f64) -> anyhow::Result<String> {
    let library = Library::built_in();
    let setup = Flags::read(flags, &library).map_err(anyhow::Error::msg)?.battle.setup(&library)?;
    Ok(serde_json::to_string(&lab::soak::soak(&mut Session::new(Battle::new(&setup)), seconds, |_| ()))?)
}

/// The `clock` has just been started.
pub fn bench(
    flags: &[(String, String)],
    [width, height]: [u32; 2],
    frames: u32,
    clock: Arc<dyn Clock>,
) -> anyhow::Result<String> {
    let library = Library::built_in();
    let Flags { view, battle, picture, .. } = Flags::read(flags, &library).map_err(anyhow::Error::msg)?;
    let mut gameplay = Gameplay::new(&battle.options_for_play(&picture, view.or(Some(View::Cockpit)), &library, 1)?);
    gameplay.renderer.scene.quality = picture.quality.unwrap_or_default();
    Ok(serde_json::to_string(&app::bench::bench(
        &mut gameplay,
        Frame::new(width, height),
        frames.max(1),
        clock,
        || (),
    ))?)
}
