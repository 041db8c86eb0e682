//! Keys and buttons, and their names in the settings.

use std::fmt;
use std::sync::Arc;

use crate::assets::document::suggestion;

/// Buttons are named by their place on a US keyboard, or on a standard gamepad.
const NAMES: &str = "a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p,q,r,s,t,u,v,w,x,y,z,0,1,2,3,4,5,6,7,8,9,`,-,=,[,],\\,;,',comma,.,/,<,\
    space,tab,enter,backspace,escape,caps lock,left shift,right shift,left ctrl,right ctrl,left alt,right alt,menu,\
    up,down,left,right,insert,delete,home,end,page up,page down,print screen,scroll lock,pause,num lock,\
    f1,f2,f3,f4,f5,f6,f7,f8,f9,f10,f11,f12,keypad 0,keypad 1,keypad 2,keypad 3,keypad 4,keypad 5,keypad 6,keypad 7,\
    keypad 8,keypad 9,keypad .,keypad /,keypad *,keypad -,keypad +,keypad enter,\
    mouse left,mouse right,mouse middle,mouse back,mouse forward,wheel up,wheel down,\
    pad a,pad b,pad x,pad y,pad l1,pad r1,pad l2,pad r2,pad l3,pad r3,pad select,pad start,\
    pad up,pad down,pad left,pad right,joystick trigger,joystick thumb,hat up,hat down,hat left,hat right";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Button {
    /// The name is one of [`NAMES`].
    Named(&'static str),
    /// Whichever key types this, wherever it is.
    Letter(char),
    /// One button of one device.
    Device(Arc<str>, u32),
}

impl Button {
    pub fn named(name: &str) -> Option<Self> {
        NAMES.split(',').find(|&it| it == name).map(Self::Named)
    }

    pub fn parse(text: &str) -> Result<Self, String> {
        let text = text.trim();
        let name = text.to_lowercase().replace('_', " ").split_whitespace().collect::<Vec<_>>().join(" ");
        let letter = || name.strip_prefix("letter ")?.parse().ok().map(Self::Letter);
        let of_device = || {
            let (number, device) = text.split_once(" of ")?;
            Some(Self::Device(device.trim().into(), number.to_lowercase().strip_prefix("button")?.trim().parse().ok()?))
        };
        let found = Self::named(if name == "," { "comma" } else { &name }).or_else(letter).or_else(of_device);
        found.ok_or_else(|| format!("there is no key named \"{text}\"{}", suggestion(text, NAMES.split(','))))
    }

    pub fn name(&self) -> Option<&'static str> {
        if let Self::Named(name) = self { Some(name) } else { None }
    }

    pub fn is_on_a_pad(&self) -> bool {
        self.name().is_some_and(|it| it.starts_with("pad "))
    }
}

impl fmt::Display for Button {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Named(name) => write!(out, "{name}"),
            Self::Letter(letter) => write!(out, "letter {letter}"),
            Self::Device(device, number) => write!(out, "button {number} of {device}"),
        }
    }
}
