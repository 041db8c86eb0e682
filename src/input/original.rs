//! The original game's `~/.fachodarc`: lines of `key_name = key`, with SDL 1.2's names for keys.

use super::{Bindings, Button};
use crate::assets::controls::Control;
use crate::assets::document::{Fault, plain, suggestion};

/// Adds the file's keys to the bindings. The faults are only warnings: every other line still counts.
pub fn apply(text: &str, bindings: &mut Bindings) -> Vec<Fault> {
    let (mut faults, mut lines) = (Vec::new(), Vec::<(usize, Control, Button)>::new());
    for (line, text) in (1..).zip(text.lines()) {
        match read_line(text) {
            Ok(Some((control, button))) => {
                lines.retain(|it| it.1 != control);
                lines.push((line, control, button));
            }
            Ok(None) => {}
            Err(message) => faults.push(Fault { line, message }),
        }
    }
    for (index, (line, control, button)) in lines.iter().enumerate() {
        bindings.bind(*control, button.clone());
        if let Some((_, other, _)) = lines[..index].iter().rfind(|it| it.2 == *button && it.1.kind() == control.kind())
        {
            let message = format!("key_{} takes the key of key_{}", control.name(), other.name());
            faults.push(Fault { line: *line, message });
        }
    }
    faults.sort();
    faults
}

fn read_line(line: &str) -> Result<Option<(Control, Button)>, String> {
    let line = line.split('#').next().unwrap_or_default().trim().to_lowercase();
    if line.is_empty() {
        return Ok(None);
    }
    let (name, key) = line.split_once(['=', ':']).ok_or("a line is like key_shoot = space")?;
    let (name, names) = (plain(name), Control::ALL.iter().map(|it| it.name()));
    let bare = name.strip_prefix("key_").unwrap_or(&name);
    let control = Control::ALL.iter().find(|it| it.name() == bare);
    let control = control
        .ok_or_else(|| format!("there is no control named {}{}", name.escape_debug(), suggestion(bare, names)))?;
    Ok(Some((*control, read_key(key.trim())?)))
}

/// SDL names a key by what it types, and not by where it is.
fn read_key(key: &str) -> Result<Button, String> {
    let keypad = key.strip_prefix('[').and_then(|it| it.strip_suffix(']')).filter(|it| !it.is_empty());
    match (key, keypad, key.parse::<char>()) {
        (_, _, Ok(letter)) => Ok(Button::Letter(letter)),
        (_, Some(key), _) => Button::parse(&format!("keypad {key}")),
        ("return", ..) => Button::parse("enter"),
        ("enter", ..) => Button::parse("keypad enter"),
        ("numlock", ..) => Button::parse("num lock"),
        ("alt gr", ..) => Button::parse("right alt"),
        _ => Button::parse(key),
    }
}
