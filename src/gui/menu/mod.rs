//! The two kinds of menu: a ring of discs, and a list.

mod discs;
mod list;
mod ring;

pub use list::{Cursor, Item, Sheet, Side, Touch, Value};
pub use ring::{Ring, Spot};
