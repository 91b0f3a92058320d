//! The command line: a thin shell over the library's public API.

mod bench;
mod check;
mod demo;
mod frames;
mod outlet;
mod play;
mod render;
mod script;
mod stats;
mod terminal;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// An error's message is all that the user needs. Unless it is a usage error, it stands for bad input
/// or a failed device.
type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Renders 2D scenes, repainting only what changed. With no command, it plays a demo.
#[derive(Debug, Parser)]
#[command(name = "repaint", version, args_conflicts_with_subcommands = true)]
struct Args {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Render a scene file and its updates, without a display
    Render(render::Args),
    /// Show a scene file, take updates, and print taps and other events
    Play(Box<play::Args>),
    /// Report what is wrong with a scene file
    Check(check::Args),
    /// Time incremental against full redraws, on the built-in scenes or your own
    Bench(bench::Args),
    /// Print the JSON Schema of scene files, for editors
    Schema,
}

/// Runs the command. Bad usage ends the process at once, with status 2.
pub fn run() -> ExitCode {
    let args = Args::parse();
    terminal::show_warnings();
    let result = match args.command {
        None => demo::run(),
        Some(Command::Render(args)) => render::run(args),
        Some(Command::Play(args)) => play::run(*args),
        Some(Command::Check(args)) => check::run(args),
        Some(Command::Bench(args)) => bench::run(args),
        Some(Command::Schema) => terminal::print(repaint::ui::file::schema().trim_end()),
    };
    let status = terminal::exit_status(result);
    terminal::flush_errors();
    status
}
