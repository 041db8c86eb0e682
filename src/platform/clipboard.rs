//! The desktop's clipboard, for invitations.

use crate::app::{App, Clipping};
use crate::input::Input;

/// No field takes more.
const MOST_PASTED: usize = 1000;

/// On X11, what has been copied lasts only as long as this does.
#[derive(Default)]
pub struct Clipboard(Option<arboard::Clipboard>);

impl Clipboard {
    /// Does what the app has asked for, if anything.
    pub fn serve(&mut self, app: &mut App) {
        if let Some(clipping) = app.clipping.take()
            && let Err(error) = self.carry_out(clipping, app)
        {
            app.tell_of_clipboard(&error.to_string());
        }
    }

    fn carry_out(&mut self, clipping: Clipping, app: &mut App) -> Result<(), arboard::Error> {
        let clipboard = self.0.take().map_or_else(arboard::Clipboard::new, Ok)?;
        let clipboard = self.0.insert(clipboard);
        match clipping {
            Clipping::Copy(text) => clipboard.set_text(text),
            Clipping::Paste => {
                let text: String = clipboard.get_text()?.chars().take(MOST_PASTED).collect();
                app.input(Input::Pasted(text));
                Ok(())
            }
        }
    }
}
