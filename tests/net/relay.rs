//! A bad network between callers and a host.

use std::net::{SocketAddr, UdpSocket};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use fastrand::Rng;

/// What happens to each datagram, each way.
#[derive(Clone, Copy)]
pub struct Weather {
    pub delay_millis: u64,
    pub jitter_millis: u64,
    pub loss: f32,
}

impl Weather {
    pub const CLEAR: Self = Self {
        delay_millis: 0,
        jitter_millis: 0,
        loss: 0.0,
    };
    pub const ROUGH: Self = Self {
        delay_millis: 100,
        jitter_millis: 30,
        loss: 0.05,
    };
    pub const CUT: Self = Self {
        loss: 1.0,
        ..Self::CLEAR
    };
}

pub fn any_port() -> SocketAddr {
    ([127, 0, 0, 1], 0).into()
}

pub fn socket() -> UdpSocket {
    let socket = UdpSocket::bind(any_port()).unwrap();
    socket.set_nonblocking(true).unwrap();
    socket
}

struct Datagram {
    due: Duration,
    caller: usize,
    is_for_host: bool,
    bytes: Vec<u8>,
}

pub struct Relay {
    pub weather: Weather,
    front: UdpSocket,
    host: SocketAddr,
    /// Each caller, and the socket that stands for it toward the host.
    callers: Vec<(SocketAddr, UdpSocket)>,
    flying: Vec<Datagram>,
    rng: Rng,
}

impl Relay {
    pub fn new(host: SocketAddr, weather: Weather, seed: u64) -> Self {
        Self {
            weather,
            front: socket(),
            host,
            callers: Vec::new(),
            flying: Vec::new(),
            rng: Rng::with_seed(seed),
        }
    }

    pub fn address(&self) -> SocketAddr {
        self.front.local_addr().unwrap()
    }

    /// Passes a datagram on as if the first caller, or the host, had sent it.
    pub fn slip_in(&mut self, is_for_host: bool, bytes: Vec<u8>) {
        self.flying.push(Datagram {
            due: Duration::ZERO,
            caller: 0,
            is_for_host,
            bytes,
        });
    }

    pub fn pump(&mut self, now: Duration) {
        let mut buffer = [0; 2048];
        while let Ok((length, from)) = self.front.recv_from(&mut buffer) {
            let known = self.callers.iter().position(|(own, _)| *own == from);
            let caller = known.unwrap_or_else(|| {
                self.callers.push((from, socket()));
                self.callers.len() - 1
            });
            self.launch(now, caller, true, &buffer[..length]);
        }
        for caller in 0..self.callers.len() {
            while let Ok(length) = self.callers[caller].1.recv(&mut buffer) {
                self.launch(now, caller, false, &buffer[..length]);
            }
        }
        for datagram in self.flying.extract_if(.., |datagram| datagram.due <= now) {
            let (caller, back) = &self.callers[datagram.caller];
            _ = match datagram.is_for_host {
                true => back.send_to(&datagram.bytes, self.host),
                false => self.front.send_to(&datagram.bytes, caller),
            };
        }
    }

    /// Has it run in real time.
    pub fn spawn(mut self) -> RunningRelay {
        let (address, stop) = (self.address(), Arc::new(AtomicBool::new(false)));
        let (stopped, start) = (stop.clone(), Instant::now());
        let thread = std::thread::spawn(move || {
            while !stopped.load(Ordering::Relaxed) {
                self.pump(start.elapsed());
                std::thread::sleep(Duration::from_millis(2));
            }
        });
        RunningRelay {
            address,
            stop,
            thread: Some(thread),
        }
    }

    fn launch(&mut self, now: Duration, caller: usize, is_for_host: bool, bytes: &[u8]) {
        if self.rng.f32() >= self.weather.loss {
            let millis = self.weather.delay_millis + self.rng.u64(..=self.weather.jitter_millis);
            let due = now + Duration::from_millis(millis);
            self.flying.push(Datagram {
                due,
                caller,
                is_for_host,
                bytes: bytes.to_vec(),
            });
        }
    }
}

pub struct RunningRelay {
    pub address: SocketAddr,
    stop: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl Drop for RunningRelay {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
        _ = self.thread.take().map(JoinHandle::join);
    }
}
