//! A robot is in a job, which Windows ends.

use std::io;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::ptr::null;
use std::time::Duration;

use windows_sys::Win32::Foundation::HANDLE;
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectExtendedLimitInformation, SetInformationJobObject,
    TerminateJobObject,
};
use windows_sys::Win32::System::Threading::{CREATE_NO_WINDOW, CREATE_SUSPENDED};

// The standard library keeps a child's thread to itself, so it is resumed by its process.
#[link(name = "ntdll")]
unsafe extern "system" {
    fn NtResumeProcess(process: HANDLE) -> i32;
}

/// Windows kills every process of this job when its handle is closed.
pub struct Keeper(OwnedHandle);

pub fn shell(line: &str) -> Command {
    let mut command = Command::new("cmd");
    // With /D, no AutoRun of the user's prints into the robot's answers.
    // With /S, cmd takes off the outermost pair of quotes and leaves the line's own alone.
    command.args(["/D", "/S", "/C"]).raw_arg(format!("\"{line}\""));
    command
}

fn checked(has_worked: bool) -> io::Result<()> {
    if has_worked { Ok(()) } else { Err(io::Error::last_os_error()) }
}

impl Keeper {
    fn new() -> io::Result<Self> {
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
        // SAFETY: a job needs no attributes or name, its handle is new, and `limits` is of the class and size given.
        unsafe {
            let job = CreateJobObjectW(null(), null());
            checked(!job.is_null())?;
            let (keeper, size) = (Self(OwnedHandle::from_raw_handle(job)), size_of_val(&limits) as u32);
            checked(
                SetInformationJobObject(job, JobObjectExtendedLimitInformation, (&raw const limits).cast(), size) != 0,
            )?;
            Ok(keeper)
        }
    }

    /// The robot is held until it is in the job, so that no child of its own gets out first.
    pub fn spawn(robot: &mut Command) -> io::Result<(Self, Child)> {
        let keeper = Self::new()?;
        let mut robot = robot.creation_flags(CREATE_NO_WINDOW | CREATE_SUSPENDED).spawn()?;
        let (job, process) = (keeper.0.as_raw_handle(), robot.as_raw_handle());
        // SAFETY: both handles are open.
        let started = checked(unsafe { AssignProcessToJobObject(job, process) != 0 && NtResumeProcess(process) >= 0 });
        started.inspect_err(|_| _ = robot.kill())?;
        Ok((keeper, robot))
    }

    pub fn end_all(&mut self, _: Duration) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.0.as_raw_handle(), 1) };
    }
}
