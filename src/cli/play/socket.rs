//! The Unix socket on which feeders connect.

use std::fs::{self, Permissions};
use std::io::{self, ErrorKind, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::{FileTypeExt, MetadataExt, PermissionsExt};
use std::os::unix::net::{SocketAddr, UnixListener, UnixStream};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use super::inbox::{Client, Inbox, Message};
use super::report;
use crate::cli::outlet::Outlet;

const MAX_CLIENTS: usize = 64;

/// The socket's file, which is removed when this is dropped.
pub struct Socket {
    path: PathBuf,
    inode: u64,
}

impl Socket {
    pub fn listen(path: &Path, inbox: Arc<Inbox>) -> io::Result<Self> {
        SocketAddr::from_pathname(path)?;
        make_way(path)?;
        // It is made in a private folder and then moved, so that it is never open to others.
        let folder = path.parent().unwrap_or(Path::new(""));
        let private = (tempfile::Builder::new().prefix(".").rand_bytes(4))
            .permissions(Permissions::from_mode(0o700))
            .tempdir_in(folder.join("."))
            .map_err(|error| io::Error::from(error.kind()))?;
        // An address is short, so a relative one is kept relative.
        let name = private.path().file_name().unwrap_or_default();
        let staged = folder.join(name).join("s");
        let listener = UnixListener::bind(&staged)?;
        fs::set_permissions(&staged, Permissions::from_mode(0o600))?;
        fs::rename(&staged, path)?;
        thread::Builder::new().spawn(move || accept(&listener, &inbox))?;
        Ok(Self {
            path: path.into(),
            inode: fs::metadata(path)?.ino(),
        })
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        let is_own = fs::metadata(&self.path).is_ok_and(|file| file.ino() == self.inode);
        if is_own && let Err(error) = fs::remove_file(&self.path) {
            log::warn!("{}: {error}", self.path.display());
        }
    }
}

/// Refuses to replace anything but a socket that a crash has left behind.
fn make_way(path: &Path) -> io::Result<()> {
    let Ok(existing) = fs::symlink_metadata(path) else {
        return Ok(());
    };
    if !existing.file_type().is_socket() {
        return Err(io::Error::other("this exists, and is not a socket"));
    }
    match UnixStream::connect(path) {
        Ok(_) => Err(io::Error::other("another program is listening here")),
        Err(error) if error.kind() == ErrorKind::ConnectionRefused => Ok(()),
        Err(error) => Err(error),
    }
}

fn accept(listener: &UnixListener, inbox: &Arc<Inbox>) {
    // Each connection holds a clone for as long as either of its threads lives.
    let seats = Arc::new(());
    for (stream, number) in listener.incoming().zip(1..) {
        let result = stream.and_then(|mut stream| {
            if Arc::strong_count(&seats) > MAX_CLIENTS {
                let refusal = format!("there are {MAX_CLIENTS} clients already");
                return writeln!(stream, "{}", report::error(&refusal, None));
            }
            let connection = Connection(Arc::new((stream, seats.clone())));
            serve(connection, Client::Socket(number), inbox.clone())
        });
        if let Err(error) = result {
            log::warn!("a client could not connect: {error}");
            // The likely cause, a lack of descriptors or threads, takes time to pass.
            thread::sleep(Duration::from_millis(100));
        }
    }
}

fn serve(connection: Connection, client: Client, inbox: Arc<Inbox>) -> io::Result<()> {
    let outlet = Outlet::new(connection.clone(), report::dropped)?;
    let relay = move || {
        inbox.send(Message::Joined(client, outlet));
        inbox.relay(client, &connection.0.0);
    };
    thread::Builder::new().spawn(relay).map(drop)
}

#[derive(Clone)]
struct Connection(Arc<(UnixStream, Arc<()>)>);

impl Write for Connection {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        (&self.0.0).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Whether standard input is a pipe or a file, and not a terminal or `/dev/null`.
pub fn has_piped_input() -> bool {
    let input = io::stdin().as_fd().try_clone_to_owned().map(fs::File::from);
    (input.and_then(|input| input.metadata())).is_ok_and(|own| !own.file_type().is_char_device())
}
