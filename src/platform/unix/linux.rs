//! Process descriptors, the process tree and network namespaces.

use std::collections::HashMap;
use std::ffi::CStr;
use std::io;
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::process::Command;

use rustix::fs::{Mode, OFlags};
use rustix::process::{Pid, PidfdFlags};

pub fn exit_notice(pid: Pid) -> Option<OwnedFd> {
    rustix::process::pidfd_open(pid, PidfdFlags::empty()).ok()
}

/// Finds children that started a session of their own, which a signal to the group misses.
pub fn descendants(root: Pid) -> Vec<Pid> {
    let mut children: HashMap<i32, Vec<i32>> = HashMap::new();
    let mut found = vec![root.as_raw_pid()];
    for entry in std::fs::read_dir("/proc").into_iter().flatten().flatten() {
        let family = || {
            let pid: i32 = entry.file_name().to_str()?.parse().ok()?;
            let stat = std::fs::read(entry.path().join("stat")).ok()?;
            let stat = String::from_utf8_lossy(&stat);
            let mut fields = stat.rsplit_once(") ")?.1.split(' ').skip(1).map(str::parse::<i32>);
            Some((pid, fields.next()?.ok()?, fields.next()?.ok()?))
        };
        match family() {
            Some((pid, ..)) if pid == root.as_raw_pid() => {}
            // A member of the group may have lost its parent, and have children of its own.
            Some((pid, _, group)) if group == root.as_raw_pid() => found.push(pid),
            Some((pid, parent, _)) => children.entry(parent).or_default().push(pid),
            None => {}
        }
    }
    let (in_group, mut next) = (found.len(), 0);
    while let Some(&pid) = found.get(next) {
        found.extend(children.remove(&pid).unwrap_or_default());
        next += 1;
    }
    found.drain(in_group..).filter_map(Pid::from_raw).collect()
}

/// Starts the command in an empty network namespace, with a loopback interface of its own.
pub fn cut_network(command: &mut Command) -> io::Result<()> {
    let (user, group) = (rustix::process::geteuid().as_raw(), rustix::process::getegid().as_raw());
    let maps = [
        (c"/proc/self/setgroups", "deny".to_owned()),
        (c"/proc/self/uid_map", format!("{user} {user} 1")),
        (c"/proc/self/gid_map", format!("{group} {group} 1")),
    ];
    let isolate = move || {
        // Without the privilege for a network namespace, a user namespace grants it.
        if unshare(libc::CLONE_NEWNET).is_err() {
            unshare(libc::CLONE_NEWUSER | libc::CLONE_NEWNET)?;
            maps.iter().try_for_each(|(path, content)| write(path, content))?;
        }
        raise_loopback();
        Ok(())
    };
    // SAFETY: the closure only makes system calls, and allocates nothing.
    unsafe { command.pre_exec(isolate) };
    Ok(())
}

fn unshare(namespaces: libc::c_int) -> io::Result<()> {
    // SAFETY: takes no pointer, and runs in a child that is about to `exec`.
    if unsafe { libc::unshare(namespaces) } == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}

fn write(path: &CStr, content: &str) -> io::Result<()> {
    let file = rustix::fs::open(path, OFlags::WRONLY | OFlags::CLOEXEC, Mode::empty())?;
    Ok(rustix::io::write(file, content.as_bytes()).map(drop)?)
}

/// So that a hook's tests can talk to a server that they start. A failure only leaves less network.
fn raise_loopback() {
    // SAFETY: the descriptor is new and owned here, and all zeroes is a valid `ifreq`.
    unsafe {
        let socket = libc::socket(libc::AF_INET, libc::SOCK_DGRAM | libc::SOCK_CLOEXEC, 0);
        if socket >= 0 {
            let socket = OwnedFd::from_raw_fd(socket);
            let mut request: libc::ifreq = std::mem::zeroed();
            request.ifr_name[..2].copy_from_slice(&[b'l' as _, b'o' as _]);
            request.ifr_ifru.ifru_flags = libc::IFF_UP as _;
            libc::ioctl(socket.as_raw_fd(), libc::SIOCSIFFLAGS as _, &request);
        }
    }
}
