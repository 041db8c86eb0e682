//! Pads as SDL's mappings describe them: `GUID,name,a:b0,leftx:a0,dpup:h0.1,...`.
//!
//! A mapping counts the buttons, axes and hats that the device has, and knows nothing of their codes.

use super::codes::*;
use super::description::{Description, Id};
use super::mapping::{Mapping, Part};
use crate::assets::document::Fault;
use crate::assets::text_file::printable;
use crate::input::Axis;

const BUTTONS: [(&str, &str); 16] = [
    ("a", "pad a"),
    ("b", "pad b"),
    ("x", "pad x"),
    ("y", "pad y"),
    ("back", "pad select"),
    ("start", "pad start"),
    ("leftshoulder", "pad l1"),
    ("rightshoulder", "pad r1"),
    ("lefttrigger", "pad l2"),
    ("righttrigger", "pad r2"),
    ("leftstick", "pad l3"),
    ("rightstick", "pad r3"),
    ("dpup", "pad up"),
    ("dpdown", "pad down"),
    ("dpleft", "pad left"),
    ("dpright", "pad right"),
];
const STICKS: [(&str, Axis); 4] =
    [("leftx", Axis::Roll), ("lefty", Axis::Pitch), ("rightx", Axis::LookAcross), ("righty", Axis::LookDown)];

#[derive(Clone, Copy, Debug)]
enum Element {
    Button(usize),
    /// An axis comes with the levels that it runs from and to.
    Axis(usize, i8, i8),
    /// A hat comes with one of its two axes, and one end of that.
    Hat(usize, u16, i8),
}

#[derive(Clone, Copy, Debug)]
enum Target {
    Button(&'static str),
    Stick(Axis),
    HalfStick(Axis, i8),
}

#[derive(Debug, Default)]
pub struct Database(Vec<(Id, Vec<(Element, Target)>)>);

/// The sign in front, or 0, and the rest.
fn signed(text: &str) -> (i8, &str) {
    match text.split_at_checked(1) {
        Some(("+", rest)) => (1, rest),
        Some(("-", rest)) => (-1, rest),
        _ => (0, text),
    }
}

fn element(text: &str) -> Option<Element> {
    let (half, text) = signed(text);
    match text.split_at_checked(1)? {
        ("b", number) => Some(Element::Button(number.parse().ok()?)),
        ("a", rest) => {
            let (from, to) = if half == 0 { (-1, 1) } else { (0, half) };
            Some(match rest.strip_suffix('~') {
                Some(number) => Element::Axis(number.parse().ok()?, to, from),
                None => Element::Axis(rest.parse().ok()?, from, to),
            })
        }
        ("h", rest) => {
            let (number, direction) = rest.split_once('.')?;
            let (axis, end) = match direction {
                "1" => (1, -1),
                "2" => (0, 1),
                "4" => (1, 1),
                "8" => (0, -1),
                _ => return None,
            };
            Some(Element::Hat(number.parse().ok()?, axis, end))
        }
        _ => None,
    }
}

/// Gives nothing for the fields that the game has no use for.
fn target(field: &str) -> Option<Target> {
    let (half, field) = signed(field);
    match STICKS.iter().find(|it| it.0 == field) {
        Some(&(_, axis)) if half == 0 => Some(Target::Stick(axis)),
        Some(&(_, axis)) => Some(Target::HalfStick(axis, half)),
        None => BUTTONS.iter().find(|it| it.0 == field).map(|it| Target::Button(it.1)),
    }
}

impl Database {
    /// Later lines win over earlier ones. A bad line is left out and returned.
    pub fn add(&mut self, text: &str) -> Vec<Fault> {
        let mut faults = Vec::new();
        for (index, line) in text.lines().map(str::trim).enumerate() {
            if !line.is_empty()
                && !line.starts_with('#')
                && let Err(message) = self.add_line(line)
            {
                faults.push(Fault { line: index + 1, message });
            }
        }
        faults
    }

    fn add_line(&mut self, line: &str) -> Result<(), String> {
        let mut parts = line.split(',').map(str::trim);
        let guid = parts.next().unwrap_or_default();
        let fields: Vec<(&str, &str)> = parts.skip(1).filter_map(|it| it.split_once(':')).collect();
        let is_elsewhere =
            fields.iter().any(|&(name, value)| name == "platform" && !value.eq_ignore_ascii_case("linux"));
        if is_elsewhere || ["xinput", "hidapi", "default"].contains(&guid) {
            return Ok(());
        }
        let number = u128::from_str_radix(guid, 16).ok().filter(|_| guid.len() == 32);
        let bytes = number.ok_or("a mapping starts with a GUID of 32 hexadecimal digits")?.to_be_bytes();
        let mut bindings = Vec::new();
        for (name, value) in fields.into_iter().filter(|it| !it.1.is_empty()) {
            if let Some(target) = target(name) {
                let wrong =
                    || format!("{name} is \"{}\", and should be like b0, a1, -a2 or h0.4", printable(value, 20));
                bindings.push((element(value).ok_or_else(wrong)?, target));
            }
        }
        if bindings.is_empty() {
            return Err("this mapping names no button or stick".into());
        }
        let [bus, _checksum, vendor, gap, product, _, version, driver] =
            std::array::from_fn(|it| u16::from_le_bytes([bytes[2 * it], bytes[2 * it + 1]]));
        // The others hold a name in place of the ids, or count as one of SDL's own drivers does.
        if gap == 0 && driver == 0 {
            self.0.push((Id { bus, vendor, product, version }, bindings));
        }
        Ok(())
    }

    /// One for another version of the same product will do, if there is none for this.
    pub fn mapping_for(&self, device: &Description) -> Option<Mapping> {
        let exact = self.0.iter().rfind(|it| it.0 == device.id);
        let (_, bindings) =
            exact.or(self.0.iter().rfind(|it| Id { version: device.id.version, ..it.0 } == device.id))?;

        // SDL counts buttons from the joystick's first, and then wraps round. A hat is a pair of axes with three values.
        let mut keys = device.keys.clone();
        keys.sort_by_key(|&it| (it < *JOYSTICK_BUTTONS.start(), it));
        let (hat_axes, axes): (Vec<_>, Vec<_>) =
            device.axes.iter().partition(|it| HATS.contains(&it.0) && it.1 == (-1..=1));
        let mut hats: Vec<u16> = hat_axes.iter().map(|it| it.0 & !1).collect();
        hats.dedup();

        let mut mapping = Mapping::default();
        for &(element, target) in bindings {
            let part = match element {
                Element::Button(index) => keys.get(index).map(|&key| Part::Key(key)),
                Element::Axis(index, from, to) => axes.get(index).map(|it| Part::Travel(it.0, from, to)),
                Element::Hat(index, axis, end) => hats.get(index).map(|first| Part::Travel(first + axis, 0, end)),
            };
            match (part, target) {
                (Some(part), Target::Button(name)) => mapping.buttons.push((part, name)),
                (Some(Part::Travel(code, from, to)), Target::Stick(axis)) => mapping.axes.push((code, axis, to < from)),
                (Some(part), Target::HalfStick(axis, sign)) => mapping.halves.push((part, axis, sign)),
                (None, _) | (Some(Part::Key(_)), Target::Stick(_)) => {}
            }
        }
        Some(mapping)
    }
}
