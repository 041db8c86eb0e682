//! The desktop's clipboard, for invitations.

use crate::app::{App, Errand};
use crate::input::Input;

/// On X11, what has been copied lasts only as long as this does.
#[derive(Default)]
pub struct Clipboard(Option<arboard::Clipboard>);

impl Clipboard {
    /// Does what the app has asked for, if anything.
    pub fn serve(&mut self, app: &mut App) {
        for errand in std::mem::take(&mut app.errands) {
            if let Err(error) = self.carry_out(errand, app) {
                app.tell_of_clipboard(&error.to_string());
            }
        }
    }

    fn carry_out(&mut self, errand: Errand, app: &mut App) -> Result<(), arboard::Error> {
        let clipboard = self.0.take().map_or_else(arboard::Clipboard::new, Ok)?;
        let clipboard = self.0.insert(clipboard);
        match errand {
            Errand::Copy(text) => clipboard.set_text(text)?,
            Errand::Paste => app.input(Input::Pasted(clipboard.get_text()?)),
            _ => {}
        }
        Ok(())
    }
}
