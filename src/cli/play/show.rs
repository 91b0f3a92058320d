//! The player's loop.
//!
//! Lines are applied as they come, and frames are made at most `--fps` times a second, so a fast
//! feeder's lines share frames. Between frames the loop sleeps in the display, with no timeout
//! unless something is due.

use std::path::Path;
use std::time::{Duration, Instant};

use repaint::display::Kind;
use repaint::ui::file::{FileError, Line};
use repaint::{Display, Event, Headless, Player, Vec2};

use super::Args;
use super::inbox::{Client, Inbox, Message};
use super::report::{self, Audience};
use super::request::{self, Request};
use super::screen::Fitter;
use super::source::{Reload, Source};
use crate::cli::{Result, stats};

pub struct Show<'a> {
    args: &'a Args,
    inbox: &'a Inbox,
    source: Source,
    player: Player<Box<dyn Display>>,
    pub audience: Audience,
    fitter: Fitter,
    /// Whether the input that `--exit-on-eof` waits for is standard input, or else the socket.
    ends_with_stdin: bool,
    /// What has come since the last frame.
    input: Vec<Event>,
    changed: bool,
    /// The time spent on applying lines since the last frame.
    spent: Duration,
    frames: u64,
    /// The earliest time for the next frame.
    next_frame: Duration,
    over: bool,
}

impl<'a> Show<'a> {
    pub fn new(
        args: &'a Args,
        inbox: &'a Inbox,
        source: Source,
        player: Player<Box<dyn Display>>,
        ends_with_stdin: bool,
    ) -> Result<Self> {
        inbox.set_waker(player.display.waker());
        Ok(Self {
            args,
            inbox,
            source,
            fitter: Fitter::new(args.screen.fit, player.frame.scene()),
            player,
            audience: Audience::new()?,
            ends_with_stdin,
            input: Vec::new(),
            changed: true,
            spent: Duration::ZERO,
            frames: 0,
            next_frame: Duration::ZERO,
            over: false,
        })
    }

    /// Runs until it is told to stop, and leaves a frame that holds every line taken.
    pub fn run(&mut self) -> Result {
        self.make_frame()?;
        loop {
            for message in self.inbox.take() {
                self.receive(message)?;
            }
            self.reload();
            if self.over || self.input.contains(&Event::Quit) {
                return self.make_frame();
            }
            if self.frame_due().is_some_and(|due| due <= self.player.now()) {
                self.make_frame()?;
            }
            // The display may have been busy, or have lost its picture.
            self.player.present()?;
            let saved = self
                .source
                .watch
                .as_ref()
                .and_then(|watch| watch.deadline());
            let deadline = [self.frame_due(), saved].into_iter().flatten().min();
            self.player.wait(deadline, &mut self.input)?;
        }
    }

    fn frame_due(&self) -> Option<Duration> {
        if self.changed || !self.input.is_empty() {
            return Some(self.next_frame);
        }
        let deadline = self.source.document.next_deadline();
        deadline.map(|deadline| deadline.max(self.next_frame))
    }

    fn make_frame(&mut self) -> Result {
        let (now, start) = (self.player.now(), Instant::now());
        self.follow_scene()?;
        let frame = &mut self.player.frame;
        let room = self.args.options.room(self.player.display.size());
        self.fitter.fit(frame.scene_mut(), room)?;
        let events = (self.source.document).tick(frame.scene_mut(), now, &self.input);
        self.args.options.render(frame)?;
        let spent = std::mem::take(&mut self.spent) + start.elapsed();
        let sections = frame.renderer().sections();
        if self.args.stats && !sections.is_empty() {
            let line = stats::line(self.frames, sections, frame.stats(), spent);
            self.audience.tell(Client::Stdin, &line);
            self.frames += 1;
        }
        self.player.present()?;
        for event in events {
            let event = event.map_position(|point| self.fitter.to_design(point));
            self.audience.tell_all(&event.to_string());
        }
        self.source.follow_files();
        self.over |= self.input.drain(..).any(|event| event == Event::Quit);
        self.changed = false;
        // Counted from when it was due, so that a steady animation keeps its rate.
        let interval = Duration::from_secs(1) / self.args.options.fps;
        let is_steady = now < self.next_frame + interval;
        self.next_frame = interval
            + if is_steady {
                self.next_frame.min(now)
            } else {
                now
            };
        Ok(())
    }

    /// With no display and no `--size`, the output has the scene's size, as in `render`.
    fn follow_scene(&mut self) -> Result {
        let size = self.args.options.output_size(self.player.frame.scene());
        let screen = &self.args.screen;
        if (screen.display, screen.size) == (Kind::None, None) && size != self.player.display.size()
        {
            self.player.frame.set_screen(Some(size))?;
            self.player.display = Box::new(Headless::new(size));
            self.inbox.set_waker(self.player.display.waker());
        }
        Ok(())
    }

    /// Writes the last frame to a file, in `--format` whatever the display's is.
    pub fn capture(&mut self, path: &Path) -> Result {
        Ok(self.args.options.capture(&mut self.player.frame, path)?)
    }

    fn receive(&mut self, message: Message) -> Result {
        match message {
            Message::Joined(client, outlet) => self.audience.join(client, outlet),
            Message::Line(client, Ok(line)) => self.obey(client, &line)?,
            Message::Line(client, Err(error)) => self.refuse(client, error),
            Message::Left(client) => {
                self.audience.leave(client);
                let has_ended = match client {
                    Client::Stdin => self.ends_with_stdin,
                    Client::Socket(_) => !self.ends_with_stdin && !self.audience.has_clients(),
                };
                self.over |= has_ended && self.args.exit_on_eof;
            }
            Message::Saved(path) => {
                if let Some(watch) = &mut self.source.watch {
                    watch.note(path, self.player.now());
                }
            }
            Message::Screenshot => self.screenshot(Client::Stdin, "screenshot.png", None)?,
            Message::Quit => self.over = true,
        }
        Ok(())
    }

    /// Fails only if the display does.
    fn obey(&mut self, client: Client, line: &Line) -> Result {
        match Request::parse(&line.text) {
            Some(Ok(Request::Screenshot(name))) => {
                self.screenshot(client, &name, Some(line.number))?;
            }
            Some(Ok(Request::Tap(point))) => {
                // In a frame of its own, so that it meets the scene as the lines before left it.
                self.make_frame()?;
                // The middle of the pixel, which survives being scaled there and back.
                let point = Vec2::from(point).floor() + 0.5;
                self.input.extend(request::tap(self.fitter.to_shown(point)));
                self.make_frame()?;
            }
            Some(Err(cause)) => self.complain(client, &cause, Some(line.number)),
            None => {
                if let Err(error) = self.update(&line.text) {
                    self.refuse(client, error.on_line(line.number));
                }
            }
        }
        Ok(())
    }

    fn update(&mut self, line: &str) -> std::result::Result<(), FileError> {
        let update = self.source.document.parse_update(line)?;
        let start = Instant::now();
        self.changed = true;
        (self.source.document).apply_lazily(self.player.frame.scene_mut(), &update)?;
        self.spent += start.elapsed();
        Ok(())
    }

    fn screenshot(&mut self, client: Client, name: &str, line: Option<usize>) -> Result {
        self.make_frame()?;
        let path = request::screenshot_path(self.args.screenshots.as_deref(), name);
        let written = path.and_then(|path| match self.capture(&path) {
            Ok(()) => Ok(path),
            Err(error) => Err(error.to_string()),
        });
        match written {
            Ok(path) => (self.audience).tell(client, &report::file("screenshot", &path)),
            Err(cause) => self.complain(client, &cause, line),
        }
        Ok(())
    }

    fn reload(&mut self) {
        let now = self.player.now();
        for reload in self.source.reload(self.player.frame.scene_mut(), now) {
            self.audience.tell_all(&match reload {
                Reload::Scene(scene, path) => {
                    self.fitter = Fitter::new(self.args.screen.fit, &scene);
                    self.player.frame.replace_scene(*scene);
                    report::file("reload", &path)
                }
                Reload::Picture(path) => report::file("picture", &path),
                Reload::Failed(error) => {
                    log::error!("{error}");
                    report::error(&error.to_string(), None)
                }
            });
            self.changed = true;
        }
    }

    fn refuse(&self, client: Client, error: FileError) {
        let error = error.in_file(match client {
            Client::Stdin => match &self.args.updates {
                Some(path) if path != "-" => path.display().to_string(),
                _ => "stdin".into(),
            },
            Client::Socket(number) => format!("client {number}"),
        });
        self.complain(client, &error.to_string(), error.line);
    }

    fn complain(&self, client: Client, message: &str, line: Option<usize>) {
        log::error!("{message}");
        self.audience.tell(client, &report::error(message, line));
    }
}
