//! `repaint play`: showing a scene, with updates coming in and events going out.
//!
//! One thread owns the scene and the display (`show`). The others only read or write, each asleep
//! in its own system call, and reach it through the `inbox`.

mod inbox;
mod report;
mod request;
mod screen;
mod show;
#[cfg(unix)]
mod socket;
mod source;
mod watch;

use std::path::PathBuf;
use std::sync::Arc;
use std::{fs, io, thread};

use repaint::Player;
use repaint::options::{RenderOptions, ScreenOptions, frame_file};

use self::inbox::{Client, Inbox};
use self::show::Show;
use self::source::Source;
use super::{Result, terminal};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The scene file
    scene: PathBuf,
    /// Also take updates, and send events, on this Unix socket, which only its owner can use
    #[cfg(unix)]
    #[arg(long, value_name = "PATH")]
    socket: Option<PathBuf>,
    /// Take updates from this file, in place of standard input
    #[arg(long, value_name = "FILE")]
    updates: Option<PathBuf>,
    /// End when the input does
    #[arg(long)]
    exit_on_eof: bool,
    /// Write the last frame at exit: .png, or .raw for the bytes of --format
    #[arg(long, short, value_name = "FILE", value_parser = frame_file)]
    out: Option<PathBuf>,
    /// Put screenshots here, when a line or SIGUSR1 asks for one
    #[arg(long, value_name = "DIR")]
    screenshots: Option<PathBuf>,
    /// Let updates load files from this folder too; repeat it for more
    #[arg(long, value_name = "DIR")]
    allow_folder: Vec<PathBuf>,
    /// Do not reload the scene file or its pictures when they are saved
    #[arg(long)]
    no_reload: bool,
    /// Print a line of JSON for each frame: its sections, pixels painted and time
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    screen: ScreenOptions,
    #[command(flatten)]
    options: RenderOptions,
}

pub fn run(args: Args) -> Result {
    let inbox = Arc::new(Inbox::default());
    #[cfg(unix)]
    relay_signals(inbox.clone())?;
    terminal::stop_waiting_for_errors()?;
    let (mut source, scene) = Source::load(&args.scene, &args.allow_folder)?;
    if let Some(folder) = &args.screenshots {
        fs::create_dir_all(folder).map_err(|error| format!("{}: {error}", folder.display()))?;
    }
    if !args.no_reload {
        source.start_watching(inbox.clone());
    }
    let size = args.options.output_size(&scene);
    let frame = args.options.frame(scene)?;
    let display = args.screen.open(&args.scene.display().to_string(), size)?;
    let player = Player::new(frame, display)?;

    let mut reads_input = true;
    #[cfg(unix)]
    let _socket = match &args.socket {
        Some(path) => {
            reads_input = args.updates.is_some() || socket::has_piped_input();
            let socket = socket::Socket::listen(path, inbox.clone());
            Some(socket.map_err(|error| format!("{}: {error}", path.display()))?)
        }
        None => None,
    };
    if reads_input {
        let (_, reader) =
            super::script::open_updates(args.updates.as_deref().unwrap_or("-".as_ref()))?;
        let inbox = inbox.clone();
        thread::Builder::new().spawn(move || inbox.relay(Client::Stdin, reader))?;
    }

    let mut show = Show::new(&args, &inbox, source, player, reads_input)?;
    let shown = show.run();
    show.audience.flush();
    shown?;
    args.out.as_ref().map_or(Ok(()), |out| show.capture(out))
}

#[cfg(unix)]
fn relay_signals(inbox: Arc<Inbox>) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGUSR1};
    let mut signals = signal_hook::iterator::Signals::new([SIGTERM, SIGINT, SIGHUP, SIGUSR1])?;
    let relay = move || {
        for signal in &mut signals {
            inbox.send(match signal {
                SIGUSR1 => inbox::Message::Screenshot,
                _ => inbox::Message::Quit,
            });
        }
    };
    thread::Builder::new().spawn(relay).map(drop)
}
