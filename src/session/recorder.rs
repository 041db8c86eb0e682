//! What watches a session tick by tick.

use super::Session;

pub struct RecordingFault {
    pub error: anyhow::Error,
    /// Whether the user asked for this recording, so that its loss is a failure of the run.
    pub was_asked_for: bool,
}

pub trait Recorder: Send {
    /// It is called after every tick, until it fails.
    fn observe(&mut self, session: &Session) -> Result<(), RecordingFault>;

    fn finish(self: Box<Self>, session: &Session) -> Result<(), RecordingFault>;
}
