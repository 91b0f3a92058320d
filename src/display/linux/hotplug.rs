//! Hearing from the kernel that devices have come or gone.

use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::time::Duration;

use rustix::io::Errno;
use rustix::net::netlink::{KOBJECT_UEVENT, SocketAddrNetlink};
use rustix::net::{AddressFamily, SocketFlags, SocketType};

const KERNEL_GROUP: u32 = 1;

/// The kernel's announcements. They are only a cue to look at the devices again.
pub struct Hotplug(OwnedFd);

#[derive(Clone, Copy, Default)]
pub struct Changes {
    pub screens: bool,
    pub inputs: bool,
}

impl Changes {
    pub const ALL: Self = Self {
        screens: true,
        inputs: true,
    };
}

impl Hotplug {
    pub fn listen() -> io::Result<Self> {
        let flags = SocketFlags::CLOEXEC | SocketFlags::NONBLOCK;
        let socket = rustix::net::socket_with(
            AddressFamily::NETLINK,
            SocketType::DGRAM,
            flags,
            Some(KOBJECT_UEVENT),
        )?;
        rustix::net::bind(&socket, &SocketAddrNetlink::new(0, KERNEL_GROUP))?;
        Ok(Self(socket))
    }

    pub fn read(&self) -> Changes {
        let (mut changes, mut message) = (Changes::default(), [0; 4096]);
        loop {
            match rustix::io::read(&self.0, &mut message) {
                Ok(length) => {
                    for field in message[..length].split(|&byte| byte == 0) {
                        changes.screens |=
                            matches!(field, b"SUBSYSTEM=drm" | b"SUBSYSTEM=graphics");
                        changes.inputs |= field == b"SUBSYSTEM=input";
                    }
                }
                // Some were lost, and could have been about anything.
                Err(Errno::NOBUFS) => changes = Changes::ALL,
                Err(_) => return changes,
            }
        }
    }
}

impl AsFd for Hotplug {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}

/// A few more tries at a device that did not open. A new one gets its permissions a moment after
/// it is announced, and a desktop lets go of the screen a moment after a console switch.
#[derive(Default)]
pub struct Retry {
    /// When to try next.
    pub due: Option<Duration>,
    tries: u32,
}

impl Retry {
    /// Plans the next try, if the last one failed and there have not been too many.
    pub fn plan(&mut self, now: Duration, failed: bool) {
        self.tries = if failed { self.tries + 1 } else { 0 };
        self.due = (1..=8)
            .contains(&self.tries)
            .then(|| now + Duration::from_millis(25 << self.tries));
    }
}
