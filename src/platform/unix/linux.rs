//! Process descriptors, the process tree and network namespaces.

use std::collections::HashMap;
use std::ffi::CStr;
use std::io;
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;

use rustix::fs::{Mode, OFlags};
use rustix::process::{Pid, PidfdFlags};

pub fn exit_notice(pid: Pid) -> Option<OwnedFd> {
    rustix::process::pidfd_open(pid, PidfdFlags::empty()).ok()
}

/// Finds what a signal to the group misses: children in a group or a session of their own, and
/// orphans whose output still goes to one of the `pipes`, which are inode numbers.
pub fn descendants(root: Pid, pipes: &[u64]) -> Vec<Pid> {
    let (root, mut children) = (root.as_raw_pid(), HashMap::<i32, Vec<i32>>::new());
    let (mut in_group, mut strays) = (Vec::new(), Vec::new());
    let pipes: Vec<_> = pipes.iter().map(|inode| PathBuf::from(format!("pipe:[{inode}]"))).collect();
    for entry in std::fs::read_dir("/proc").into_iter().flatten().flatten() {
        let family = || {
            let pid: i32 = entry.file_name().to_str()?.parse().ok()?;
            let stat = std::fs::read(entry.path().join("stat")).ok()?;
            let stat = String::from_utf8_lossy(&stat);
            let mut fields = stat.rsplit_once(") ")?.1.split(' ').skip(1).map(|field| field.parse::<i32>().ok());
            Some((pid, fields.next()??, fields.next()??, fields.next()??))
        };
        let prints_to_us = |fd| std::fs::read_link(entry.path().join(fd)).is_ok_and(|file| pipes.contains(&file));
        match family() {
            Some((pid, _, group, _)) if group == root => in_group.push(pid),
            Some((pid, .., session))
                if session == root || !pipes.is_empty() && ["fd/1", "fd/2"].into_iter().any(prints_to_us) =>
            {
                strays.push(pid)
            }
            Some((pid, parent, ..)) => children.entry(parent).or_default().push(pid),
            None => {}
        }
    }
    let mut parents = [in_group, strays.clone()].concat();
    while let Some(parent) = parents.pop() {
        let found = children.remove(&parent).unwrap_or_default();
        parents.extend(&found);
        strays.extend(found);
    }
    strays.into_iter().filter_map(Pid::from_raw).collect()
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
