mod fuzz;
mod lines;
mod seats;
mod strangers;

use super::testing::*;
use super::*;
use crate::assets::Content;
use crate::battle::{Mode, Role, Setup};
use crate::pilot::Skill;
use crate::session::{Action, Wish};
use crate::sim::{Camp, Situation, World};

impl Sky {
    fn world(&self) -> &World {
        &self.server.session().battle().world
    }

    fn world_mut(&mut self) -> &mut World {
        &mut self.server.session_mut().parts_mut().0.world
    }
}

fn for_camp(camp: Camp) -> Wish {
    Wish { camp: Some(camp), kind: None }
}
