//! A combat flight simulator, as a library: make a [`Battle`], step it, fly in it with a [`Pilot`] of
//! your own, and draw it with a [`Renderer`].
//!
//! ```
//! use fachoda::{AircraftType, Battle, Camp, Command, Frame, Mode, Observation, Pilot, Renderer, Setup, TimeOfDay, View};
//!
//! struct Looper;
//!
//! impl Pilot for Looper {
//!     fn fly(&mut self, _seen: &Observation) -> Command {
//!         let mut command = Command::default();
//!         (command.throttle, command.pitch) = (1.0, 0.6);
//!         command
//!     }
//! }
//!
//! let mut setup = Setup::new(Mode::KillEmAll, 7);
//! setup.player = Some((Camp::Almouchy, AircraftType::Spitflame));
//! let mut battle = Battle::new(&setup);
//! let me = battle.player().unwrap();
//! battle.set_pilot(me, Box::new(Looper));
//!
//! let mut renderer = Renderer::new(&battle, TimeOfDay::Dusk);
//! while battle.seconds() < 3.0 {
//!     battle.step();
//!     renderer.observe(&battle);
//! }
//! assert!(battle.aircraft()[me.index()].velocity.z > 30.0);
//!
//! let mut frame = Frame::new(640, 360);
//! renderer.render(&battle, me, View::Chase, &mut frame);
//! frame.write_png(std::io::sink())?;
//! # Ok::<(), std::io::Error>(())
//! ```
//!
//! Units are metres, seconds, kilograms and radians. The world has x east, y north and z up, from sea
//! level in the middle of the map. An aircraft has x forward, y left and z up.
//!
//! Some types implement `Serialize`, for the state hash. What they write is private, and may change with any release.
//! To have a battle again, make it from the same [`Setup`].

#![deny(unsafe_code)]
#![warn(missing_docs)]
// Without a window nothing presses keys, plays sounds or saves, and without the network nothing serves or joins.
#![cfg_attr(not(all(feature = "window", feature = "net")), allow(dead_code, unused_imports))]

mod app;
mod assets;
mod audio;
#[warn(clippy::disallowed_methods, clippy::disallowed_types)]
mod battle;

#[doc(hidden)]
#[cfg(not(target_family = "wasm"))]
pub mod binding;
#[doc(hidden)]
#[cfg(any(target_family = "wasm", test))]
pub mod browser;
#[cfg(not(target_family = "wasm"))]
mod cli;
mod flags;
mod formats;
mod gui;
mod hud;
mod input;
#[warn(clippy::disallowed_methods, clippy::disallowed_types)]
#[allow(missing_docs, reason = "only `binding` exports any of it")]
mod lab;
#[warn(clippy::disallowed_methods, clippy::disallowed_types)]
mod math;
mod net;
#[warn(clippy::disallowed_methods, clippy::disallowed_types)]
mod pilot;
#[cfg(not(target_family = "wasm"))]
mod platform;
mod raster;
#[cfg(not(target_family = "wasm"))]
mod robot;
mod scene;
#[warn(clippy::disallowed_methods, clippy::disallowed_types)]
mod session;
#[warn(clippy::disallowed_methods, clippy::disallowed_types)]
mod sim;
#[warn(clippy::disallowed_methods, clippy::disallowed_types)]
mod terrain;
#[warn(clippy::disallowed_methods, clippy::disallowed_types)]
mod view;

pub use glam::{Quat, Vec2, Vec3};

pub use crate::math::Pose;
pub use app::Renderer;
pub use assets::aircraft as spec;
pub use assets::{AircraftType, Airframe, TargetSpec, TimeOfDay};
pub use battle::{Battle, Losses, Mode, Outcome, Score, Setup};
pub use pilot::{Contact, Observation, Pilot, Skill};
pub use raster::Frame;
pub use scene::camera::View;
pub use sim::{
    Air, Aircraft, AircraftId, Arena, Authority, Bounty, Camp, Command, Damage, Event, LossCause, Payment, Quarry,
    Radio, Realism, Sensing, Strain, TICKS_PER_S, Target, TargetId, TargetKind, Trim,
};
pub use terrain::{Airfield, AirfieldId, Surface, Terrain};

#[doc(hidden)]
#[cfg(not(target_family = "wasm"))]
pub use cli::main as run_command_line;
