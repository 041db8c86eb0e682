//! A battle with its players.

pub mod player;
pub mod robot_name;
