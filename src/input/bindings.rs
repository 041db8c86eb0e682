//! Which buttons work which controls.

use super::Button;
use crate::assets::controls::Control;

/// The buttons of each of [`Control::ALL`]. The first button is the one that texts name.
#[derive(Clone, Debug, PartialEq)]
pub struct Bindings(Vec<Vec<Button>>);

/// Each has a key that a laptop has, and the original game's key where that had the control.
fn usual(control: Control) -> &'static str {
    use Control::*;
    match control {
        Shoot => "space,mouse left,pad r2,joystick trigger",
        AltWeapon => "r,mouse right,right ctrl,joystick thumb",
        DropBomb => "enter,mouse middle,pad l2",
        NextTarget => "t,pad y",
        Orders => "y",
        Chat => "\\,',keypad enter",
        NoseUp => "s,keypad 2",
        NoseDown => "w,keypad 8",
        RollLeft => "a,keypad 4",
        RollRight => "d,keypad 6",
        RudderLeft => "q,pad l1",
        RudderRight => "e,pad r1",
        CentreStick => "0,keypad 5",
        ThrottleMore => "left shift,=,keypad +,pad a",
        ThrottleLess => "z,-,keypad -,pad x",
        Gear => "g,pad down",
        Flaps => "f,pad left",
        Brakes => "b,pad right",
        Autopilot => "p",
        FlySortie => "o,pad up",
        GoHome => "n,pad l3",
        FastTime => "x,pad r3",
        Skip => ";",
        Buy => "f10,u",
        SelfDestruct => "f12,backspace",
        SwapView => "v,pad b",
        ViewInside => "f4,1",
        ViewOutside => "f5,2",
        ViewStill => "f6,3",
        ViewSelf => "f1,/",
        ViewNext => "f2,.",
        ViewPrevious => "f3,comma",
        ZoomIn => "f8,],wheel up",
        ZoomOut => "f7,[,wheel down",
        Map => "letter m,f9,pad select",
        Flag => "c",
        LookRaise => "up,hat up",
        LookLower => "down,hat down",
        LookLeft => "left,hat left",
        LookRight => "right,hat right",
        LookAhead => "8,home",
        LookBack => "k,end",
        LookUp => "i,page up",
        LookAtLeft => "j,delete",
        LookAtRight => "l,page down",
        LookPanel => "9,insert",
        Scores => "tab",
        Help => "h",
        Pause => "pause,`",
        Menu => "escape,pad start",
        Yes => "letter y",
        No => "letter n",
        Save => "5",
        Screenshot => "7,print screen",
        FullScreen => "f11,6",
        FrameTimes => "4",
        CheatUp => "h",
        CheatGunMe => "j",
    }
}

/// Controls of different kinds never work at the same time, so they may share a button.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Usual,
    Answer,
    Cheat,
}

impl Control {
    pub fn kind(self) -> Kind {
        match self {
            Self::Yes | Self::No => Kind::Answer,
            Self::CheatUp | Self::CheatGunMe => Kind::Cheat,
            _ => Kind::Usual,
        }
    }
}

impl Default for Bindings {
    fn default() -> Self {
        Self(
            Control::ALL
                .iter()
                .map(|&it| usual(it).split(',').filter_map(|name| Button::parse(name).ok()).collect())
                .collect(),
        )
    }
}

impl Bindings {
    pub fn of(&self, control: Control) -> &[Button] {
        &self.0[control as usize]
    }

    /// What a press works. The first of its `names` that is bound to anything counts, and the others do not.
    pub fn controls(&self, names: &[&Button], kind: Kind) -> Vec<Control> {
        let bound = |name: &&Button| -> Vec<Control> {
            Control::ALL.iter().copied().filter(|&it| it.kind() == kind && self.of(it).contains(name)).collect()
        };
        names.iter().map(bound).find(|it| !it.is_empty()).unwrap_or_default()
    }

    /// Frees a button, and returns the control that had it.
    pub fn take(&mut self, kind: Kind, button: &Button) -> Option<Control> {
        let holder = *self.controls(&[button], kind).first()?;
        self.0[holder as usize].retain(|other| other != button);
        Some(holder)
    }

    /// Puts the button first, and returns the other control that it was taken from.
    pub fn bind(&mut self, control: Control, button: Button) -> Option<Control> {
        let holder = self.take(control.kind(), &button);
        self.0[control as usize].insert(0, button);
        holder.filter(|&it| it != control)
    }

    pub fn unbind_first(&mut self, control: Control) {
        let buttons = &mut self.0[control as usize];
        buttons.drain(..buttons.len().min(1));
    }

    pub fn clear(&mut self, control: Control) {
        self.0[control as usize].clear();
    }
}
