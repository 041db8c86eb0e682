//! What a client says.

use anyhow::Result;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{VERSION, figures_of};
use crate::assets::{self, Content};
use crate::battle::war;
use crate::formats::schema::player::{Autopilot, WingOrder};
use crate::formats::schema::units::{Camp, Load, Radio};
use crate::formats::schema::{Line, Schema, Scope, stored_enum};
use crate::net::credentials::{Identity, Passport, Proof};
use crate::net::invitation::Fingerprint;
use crate::pilot::PlayerInput;
use crate::session::Action;
use crate::sim::Rewind;

/// Every version's hello begins with this, so that any two can tell each other what differs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Release {
    pub protocol: u32,
    pub version: String,
}

/// A client's first message.
#[derive(Clone, Serialize, Deserialize)]
pub struct Hello {
    pub release: Release,
    pub figures: Vec<(String, u64)>,
    pub passport: Passport,
    pub proof: Option<Proof>,
    pub name: String,
    /// Whether a bot or a robot flies, and whether it is a robot.
    pub is_program: bool,
    pub is_robot: bool,
}

/// What a client's user has to say for themselves.
#[derive(Clone)]
pub struct Introduction {
    pub identity: Identity,
    pub name: String,
    pub password: String,
    pub is_program: bool,
    pub is_robot: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Request {
    Fly {
        camp: Option<Camp>,
        kind: Option<String>,
    },
    Watch,
    /// It is for the battle with that number.
    Act(u32, Deed),
    Say {
        text: Line,
        is_for_the_camp: bool,
    },
    /// Only the host's two count.
    Kick(Line),
    NextBattle,
}

/// The actions that travel on the stream. Levers go with the inputs, and cheats nowhere.
#[derive(Clone, Serialize, Deserialize)]
pub enum Deed {
    SwitchWeapon,
    NextTarget,
    SetAutopilot(Option<Autopilot>),
    ToggleFlag([f32; 2], f32),
    Buy(usize),
    SelfDestruct,
    Order(WingOrder),
    Choose(Choice),
}

stored_enum! {
    Choice for war::Choice {
        Fly { offer: Option<usize>, wingmen: usize }, Load(load: Load), Buy(purchase: Purchase), ChangeSides, Leave,
        ReadReport,
    }
}
stored_enum! {
    Purchase for war::Purchase { Aircraft(kind: String), Upgrade(it: Upgrade), Downgrade(it: Upgrade), Spare, Wingman }
}
stored_enum! { Upgrade for assets::Upgrade { Engine, Armour, Guns, Wings } }

/// A client's datagram. Each repeats the last few inputs, so that a lost one is seldom missed.
#[derive(Clone, Serialize, Deserialize)]
pub struct Inputs {
    pub battle: u32,
    /// This is the tick of the newest snapshot, with a bit for each of those before it that has come.
    pub receipts: (u64, u32),
    /// The camera is on this aircraft.
    pub focus: Option<u32>,
    /// Whether the player is in a menu. That pauses the battle if they are alone, and else the autopilot minds the aircraft.
    pub is_away: bool,
    pub radio: Radio,
    pub warning: Option<u32>,
    /// The last is for this tick.
    pub tick: u64,
    pub inputs: Vec<Input>,
}

/// One tick of the controls. The client's assists have turned any aim into the stick already.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Input {
    stick: [i8; 3],
    throttle: i8,
    lever: Option<u8>,
    /// They are the gear, the flaps and the brakes.
    switches: [Option<bool>; 3],
    trigger: bool,
    bomb: bool,
    overrides: bool,
    rewind: Rewind,
}

impl Release {
    pub fn present() -> Self {
        Self { protocol: VERSION, version: env!("CARGO_PKG_VERSION").to_owned() }
    }
}

impl Hello {
    pub fn new(introduction: &Introduction, server: &Fingerprint, content: &Content) -> Self {
        Self {
            release: Release::present(),
            figures: figures_of(content),
            passport: introduction.identity.passport(server),
            proof: Proof::of(&introduction.password, server),
            name: introduction.name.clone(),
            is_program: introduction.is_program,
            is_robot: introduction.is_robot,
        }
    }
}

impl Deed {
    pub fn of(action: Action, content: &Content) -> Option<Self> {
        Some(match action {
            Action::SwitchWeapon => Self::SwitchWeapon,
            Action::NextTarget => Self::NextTarget,
            Action::SetAutopilot(mode) => Self::SetAutopilot(Schema::store(&mode, content)),
            Action::ToggleFlag { place, reach_m } => Self::ToggleFlag(place.into(), reach_m),
            Action::Buy(lot) => Self::Buy(lot),
            Action::SelfDestruct => Self::SelfDestruct,
            Action::Order(order) => Self::Order(Schema::store(&order, content)),
            Action::Choose(choice) => Self::Choose(Schema::store(&choice, content)),
            Action::Fly(_) | Action::ToggleGear | Action::ToggleFlaps | Action::ToggleBrakes => return None,
            Action::CheatClimb | Action::CheatProvoke(_) => return None,
        })
    }

    pub fn load(self, scope: &Scope) -> Result<Action> {
        Ok(match self {
            Self::SwitchWeapon => Action::SwitchWeapon,
            Self::NextTarget => Action::NextTarget,
            Self::SetAutopilot(mode) => Action::SetAutopilot(mode.load(scope)?),
            Self::ToggleFlag(place, reach_m) => {
                Action::ToggleFlag { place: place.load(scope)?, reach_m: reach_m.load(scope)? }
            }
            Self::Buy(lot) => Action::Buy(lot),
            Self::SelfDestruct => Action::SelfDestruct,
            Self::Order(order) => Action::Order(order.load(scope)?),
            Self::Choose(choice) => Action::Choose(choice.load(scope)?),
        })
    }
}

impl Input {
    pub fn of(input: &PlayerInput) -> Self {
        let signed = |value: f32| (127.0 * value).round() as i8;
        Self {
            stick: input.stick.to_array().map(signed),
            throttle: signed(input.throttle),
            lever: input.lever.map(|it| (255.0 * it).round() as u8),
            switches: [input.gear, input.flaps, input.brakes],
            trigger: input.trigger,
            bomb: input.bomb,
            overrides: input.overrides,
            rewind: input.rewind,
        }
    }

    pub fn unpacked(self) -> PlayerInput {
        let (Self { trigger, bomb, overrides, rewind, .. }, [gear, flaps, brakes]) = (self, self.switches);
        let input = PlayerInput {
            stick: Vec3::from(self.stick.map(f32::from)) / 127.0,
            throttle: f32::from(self.throttle) / 127.0,
            lever: self.lever.map(|it| f32::from(it) / 255.0),
            trigger,
            bomb,
            overrides,
            gear,
            flaps,
            brakes,
            rewind,
            ..PlayerInput::default()
        };
        input.within_limits()
    }

    /// Takes in one that came too late for its own tick, so that no press of a button is lost.
    pub fn after(self, missed: Self) -> Self {
        Self {
            lever: self.lever.or(missed.lever),
            switches: [0, 1, 2].map(|it| self.switches[it].or(missed.switches[it])),
            trigger: self.trigger || missed.trigger,
            bomb: self.bomb || missed.bomb,
            overrides: self.overrides || missed.overrides,
            ..self
        }
    }
}
