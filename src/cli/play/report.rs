//! The lines that the player sends of its own, and who gets them.

use std::collections::HashMap;
use std::path::Path;

use serde_json::json;

use super::inbox::Client;
use crate::cli::outlet::Outlet;

/// Standard output, and every client of the socket.
pub struct Audience(HashMap<Client, Outlet>);

impl Audience {
    pub fn new() -> std::io::Result<Self> {
        let stdout = Outlet::new(std::io::stdout(), dropped)?;
        Ok(Self([(Client::Stdin, stdout)].into()))
    }

    pub fn join(&mut self, client: Client, outlet: Outlet) {
        self.0.insert(client, outlet);
    }

    /// Standard output outlives standard input.
    pub fn leave(&mut self, client: Client) {
        if client != Client::Stdin {
            self.0.remove(&client);
        }
    }

    pub fn has_clients(&self) -> bool {
        self.0.len() > 1
    }

    pub fn tell(&self, client: Client, line: &str) {
        if let Some(outlet) = self.0.get(&client) {
            outlet.send(line);
        }
    }

    pub fn tell_all(&self, line: &str) {
        self.0.values().for_each(|outlet| outlet.send(line));
    }

    pub fn flush(&self) {
        let deadline = Outlet::patience();
        self.0.values().for_each(|outlet| outlet.flush(deadline));
    }
}

pub fn error(message: &str, line: Option<usize>) -> String {
    let line = line.map_or(String::new(), |line| format!(r#","line":{line}"#));
    format!(r#"{{"event":"error","error":{}{line}}}"#, json!(message))
}

/// An event about a file.
pub fn file(event: &str, path: &Path) -> String {
    let path = json!(path.to_string_lossy());
    format!(r#"{{"event":"{event}","file":{path}}}"#)
}

pub fn dropped(count: u64) -> String {
    format!(r#"{{"event":"dropped","count":{count}}}"#)
}
