//! `--host` and `--join`.

mod sessions;

use std::io::{self, ErrorKind, Write};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use self::sessions::{Hosting, Joining, Paired};
use super::session::Session;
use super::{Result, Runner, usage};
use crate::game::Game;
use crate::net::{Client, NetError, Peer, Secret, Server, Settings, resolve};

/// How often something that is waited for, outside the loop, is looked at.
const GLANCE: Duration = Duration::from_millis(16);

#[derive(Clone, Debug, clap::Args)]
#[command(group = clap::ArgGroup::new("network").args(["host", "join"]).conflicts_with_all(["replay", "export"]))]
pub(super) struct NetOptions {
    /// Let others join at PORT, on this machine only, or at ADDRESS:PORT (0.0.0.0 for anywhere)
    #[arg(long, value_name = "ADDR", num_args = 0..=1, default_missing_value = "127.0.0.1")]
    host: Option<String>,
    /// Join the game at PORT on this machine, or at HOST:PORT
    #[arg(long, value_name = "ADDR", num_args = 0..=1, default_missing_value = "127.0.0.1", conflicts_with = "load")]
    pub join: Option<String>,
    /// The host's key, which the host creates if it is missing [default: repaint/host.key among your settings]
    #[arg(long, value_name = "FILE", requires = "network")]
    key_file: Option<PathBuf>,
    /// With --host and --join: two equal peers with rollback, instead of a server and clients
    #[arg(long, requires = "network", conflicts_with_all = ["load", "record", "dedicated", "max_clients", "identity_file"])]
    peer: bool,
    /// Host without playing
    #[arg(long, requires = "host", conflicts_with = "join")]
    dedicated: bool,
    /// How many may join [default: 64]
    #[arg(long, value_name = "N", requires = "host", conflicts_with = "join", value_parser = clap::value_parser!(u16).range(1..=512))]
    max_clients: Option<u16>,
    /// Come back as the same player in a later run; it is created if it is missing
    #[arg(long, value_name = "FILE", requires = "join", conflicts_with = "host")]
    identity_file: Option<PathBuf>,
    /// How long the other end may be silent [default: 5]
    #[arg(long, value_name = "SECONDS", requires = "network", value_parser = clap::value_parser!(u32).range(1..))]
    timeout: Option<u32>,
    /// How long a peer waits for the other [default: 300]
    #[arg(long, value_name = "SECONDS", requires = "peer", value_parser = clap::value_parser!(u32).range(1..))]
    wait: Option<u32>,
}

impl NetOptions {
    /// The session that the flags ask for, if they ask for one.
    pub fn session(&self, runner: &Runner, game: &Game) -> Result<Option<Box<dyn Session>>> {
        let Some(address) = self.host.as_ref().or(self.join.as_ref()) else {
            return Ok(None);
        };
        let address = resolve(address)?;
        let (key_file, settings) = (self.key_file()?, self.settings()?);
        if self.join.is_some() {
            let key = await_key(&key_file, settings.timeout)?;
            return Ok(Some(match self.peer {
                true => Box::new(Paired::new(
                    Peer::join(address, &key, game, settings)?,
                    runner,
                )),
                false => Box::new(Joining::new(
                    Client::join(address, &key, game, settings)?,
                    runner,
                )),
            }));
        }
        let (sim, key) = (runner.start(game)?, Secret::read_or_create(&key_file)?);
        Ok(Some(if self.peer {
            let wait = settings.wait.as_secs();
            let peer = Peer::host(address, &key, sim, settings)?;
            announce(peer.address(), &key_file);
            _ = writeln!(
                io::stderr(),
                "waiting up to {wait} seconds for the other player"
            );
            Box::new(Paired::new(peer, runner))
        } else {
            let server = Server::bind(address, &key, &sim, settings)?;
            announce(server.address(), &key_file);
            Box::new(Hosting::new(server, sim, !self.dedicated))
        }))
    }

    fn settings(&self) -> Result<Settings> {
        let mut settings = Settings::default();
        settings.max_clients = self.max_clients.map_or(settings.max_clients, usize::from);
        if let Some(seconds) = self.timeout {
            settings.timeout = Duration::from_secs(seconds.into());
        }
        if let Some(seconds) = self.wait {
            settings.wait = Duration::from_secs(seconds.into());
        }
        if let Some(path) = &self.identity_file {
            settings.identity = Secret::read_or_create(path)?;
        }
        Ok(settings)
    }

    /// By default one user's games on one machine share a key, and nobody else has it.
    fn key_file(&self) -> Result<PathBuf> {
        let usual = || {
            let named = ["XDG_CONFIG_HOME", "APPDATA"]
                .into_iter()
                .filter_map(std::env::var_os)
                .map(PathBuf::from);
            let mut folders = named.chain(std::env::home_dir().map(|home| home.join(".config")));
            Some(
                folders
                    .find(|folder| folder.is_absolute())?
                    .join("repaint")
                    .join("host.key"),
            )
        };
        self.key_file
            .clone()
            .or_else(usual)
            .ok_or_else(|| usage("there is no home folder to keep a key in: give --key-file"))
    }
}

/// A host that was started at the same moment may have yet to create it.
fn await_key(path: &Path, patience: Duration) -> Result<Secret> {
    let start = Instant::now();
    loop {
        match Secret::read(path) {
            Err(NetError::KeyFile { cause, .. }) if cause.kind() == ErrorKind::NotFound => {
                if start.elapsed() > patience {
                    return Err(format!(
                        "{}: {cause}; joining needs a copy of the host's key file",
                        path.display()
                    )
                    .into());
                }
                std::thread::sleep(GLANCE);
            }
            key => return Ok(key?),
        }
    }
}

fn announce(address: SocketAddr, key_file: &Path) {
    _ = writeln!(
        io::stderr(),
        "hosting on {address} with the key in {}",
        key_file.display()
    );
}
