//! Linux, macOS and other Unix systems.

mod files;
#[cfg(target_os = "linux")]
mod linux;
mod process;

pub(crate) use files::*;
#[cfg(target_os = "linux")]
use linux as system;
pub(crate) use process::*;

/// The signals by which a user or a host ends this program.
#[cfg(feature = "cli")]
pub(crate) const STOP_SIGNALS: &[i32] = &[libc::SIGINT, libc::SIGTERM, libc::SIGHUP, libc::SIGQUIT];

/// The user's language where no locale variable names one. Here that means the C locale.
#[cfg(feature = "cli")]
pub(crate) fn system_locale() -> Option<String> {
    None
}

/// What only Linux can do.
#[cfg(not(target_os = "linux"))]
mod system {
    use std::io;
    use std::os::fd::OwnedFd;
    use std::process::Command;

    use rustix::process::Pid;

    pub fn exit_notice(_: Pid) -> Option<OwnedFd> {
        None
    }

    pub fn descendants(_: Pid, _: &[u64]) -> Vec<Pid> {
        Vec::new()
    }

    pub fn cut_network(_: &mut Command) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
