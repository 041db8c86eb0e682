//! A robot's process and its three streams. Nothing here waits longer than it is told, or keeps more than
//! a few lines.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, SyncSender, channel, sync_channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use wait_timeout::ChildExt;

use super::shell::{Keeper, shell};
use crate::assets::text_file::decode;

const MAX_LINE_BYTES: usize = 1 << 20;
const KEPT_ERROR_BYTES: usize = 1500;
/// A robot has this long to end by itself, once its input has.
const GRACE: Duration = Duration::from_millis(500);

#[derive(Debug, PartialEq)]
pub enum Silence {
    /// These two may yet end, if it is given longer.
    NotReading,
    NotAnswering,
    Ended,
    EndlessLine,
}

pub struct Process {
    child: Child,
    keeper: Keeper,
    questions: Option<Sender<Vec<u8>>>,
    delivered: Receiver<()>,
    undelivered: bool,
    answers: Receiver<Vec<u8>>,
    errors: Arc<Mutex<Vec<u8>>>,
    /// Nothing is sent: it closes with standard error.
    errors_open: Receiver<()>,
}

/// Returns nothing if it is still running after [`GRACE`].
fn wait_briefly(child: &mut Child) -> Option<ExitStatus> {
    child.wait_timeout(GRACE).ok()?
}

fn pass_lines(stream: impl Read, to: &SyncSender<Vec<u8>>) {
    let mut stream = BufReader::new(stream);
    loop {
        let mut line = Vec::new();
        let read = stream.by_ref().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut line);
        if read.unwrap_or(0) == 0 || to.send(line).is_err() {
            return;
        }
    }
}

fn keep_the_end(mut stream: impl Read, kept: &Mutex<Vec<u8>>, echoes: bool) {
    let mut bytes = [0; 4096];
    while let Ok(count @ 1..) = stream.read(&mut bytes) {
        if echoes {
            // With standard error closed there is nobody to show it to.
            let _ = io::stderr().write_all(&bytes[..count]);
        }
        let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
        kept.extend(&bytes[..count]);
        let extra = kept.len().saturating_sub(KEPT_ERROR_BYTES);
        kept.drain(..extra);
    }
}

impl Process {
    /// With `echoes`, its standard error is passed on to the game's.
    pub fn start(line: &str, echoes: bool) -> io::Result<Self> {
        let mut command = shell(line);
        // A server's password is no business of a robot's.
        command.env_remove("FACHODA_PASSWORD");
        let (keeper, mut child) =
            Keeper::spawn(command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()))?;
        let (Some(mut input), Some(output), Some(complaints)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        let ((questions, to_write), (written, delivered)) = (channel::<Vec<u8>>(), channel());
        let ((to_read, answers), (open, errors_open)) = (sync_channel(1), channel::<()>());
        let errors = Arc::<Mutex<Vec<u8>>>::default();
        let kept = errors.clone();
        let process = Self {
            child,
            keeper,
            questions: Some(questions),
            delivered,
            undelivered: false,
            answers,
            errors,
            errors_open,
        };
        let spawn = |work: Box<dyn FnOnce() + Send>| thread::Builder::new().spawn(work);
        spawn(Box::new(move || {
            _ = to_write.iter().all(|line| input.write_all(&line).is_ok() && written.send(()).is_ok())
        }))?;
        spawn(Box::new(move || pass_lines(output, &to_read)))?;
        spawn(Box::new(move || {
            keep_the_end(complaints, &kept, echoes);
            drop(open);
        }))?;
        Ok(process)
    }

    /// Only the last line of all may be sent before the one before it is answered.
    pub fn ask(&mut self, mut line: Vec<u8>) {
        line.push(b'\n');
        // If the robot has gone, `answer` says so.
        if let Some(questions) = &self.questions {
            let _ = questions.send(line);
        }
        self.undelivered = true;
    }

    /// It waits this long for the question to be taken, and as long again for the answer.
    pub fn answer(&mut self, wait: Duration) -> Result<Vec<u8>, Silence> {
        let or_ended = |silence| move |error| if error == RecvTimeoutError::Timeout { silence } else { Silence::Ended };
        if self.undelivered {
            self.delivered.recv_timeout(wait).map_err(or_ended(Silence::NotReading))?;
            self.undelivered = false;
        }
        let line = self.answers.recv_timeout(wait).map_err(or_ended(Silence::NotAnswering))?;
        if line.len() > MAX_LINE_BYTES { Err(Silence::EndlessLine) } else { Ok(line) }
    }

    /// The end of what it wrote to standard error.
    pub fn last_errors(&self) -> String {
        decode(&self.errors.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Lets it see the end of its input, and end by itself if it will.
    pub fn shut_down(&mut self) -> Option<ExitStatus> {
        self.questions = None;
        let status = wait_briefly(&mut self.child)?;
        // Its last words may still be in the pipe.
        let _ = self.errors_open.recv_timeout(GRACE);
        Some(status)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.keeper.end_all(GRACE);
        // This fails for a process that has gone already, and for one that now runs as another user.
        let _ = self.child.kill();
        wait_briefly(&mut self.child);
    }
}
