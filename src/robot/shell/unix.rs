//! A robot has a session of its own, which a second process ends.

use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use wait_timeout::ChildExt;

/// It kills the robot's process group when its own input ends.
pub struct Keeper(Child);

pub fn shell(line: &str) -> Command {
    let mut command = Command::new("/bin/sh");
    command.args(["-c", line]);
    command
}

impl Keeper {
    /// The robot gets a session of its own. In the game's, touching the terminal would stop it without a word; with no
    /// terminal, a prompt fails at once and says why.
    pub fn spawn(robot: &mut Command) -> io::Result<(Self, Child)> {
        let mut keeper = shell("read robot; read never; kill -KILL -$robot");
        let mut keeper =
            keeper.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).process_group(0).spawn()?;
        // SAFETY: setsid may be called between fork and exec, and nothing here allocates or takes a lock.
        unsafe { robot.pre_exec(|| if libc::setsid() < 0 { Err(io::Error::last_os_error()) } else { Ok(()) }) };
        let robot = robot.spawn()?;
        keeper.stdin.iter_mut().try_for_each(|it| writeln!(it, "{}", robot.id()))?;
        Ok((Self(keeper), robot))
    }

    pub fn end_all(&mut self, wait: Duration) {
        self.0.stdin = None;
        let _ = self.0.wait_timeout(wait);
    }
}
