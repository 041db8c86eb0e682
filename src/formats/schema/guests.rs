//! The stored guests of a server, and what they said.

use super::units::Camp;
use super::war::Career;
use super::{Line, Whole};
use crate::{session, view};

stored_struct! {
    Guest for session::Guest { key: Vec<u8>, asked: Line, name: Line, pilot: Option<u32>, past: Option<Past> }
}

stored_struct! {
    Past for session::Past {
        camp: Camp, money: Whole, worth: u32, is_spent: bool, career: Option<Career>, crew: Vec<u32>,
    }
}

stored_enum! {
    Talk for view::Talk {
        Said { name: Line, camp: Option<Camp>, text: Line, is_for_the_camp: bool },
        Joined(name: Line), Left(name: Line), Kicked(name: Line),
    }
}
