//! The loop: input, ticks, a frame, sleep.

use std::time::Instant;

use super::pace::Pace;
use super::screen::Screen;
use super::seat::Seat;
use super::session::{Feed, Session};
use super::signals::Interruption;
use super::{Result, Runner, usage};
use crate::input::Event;
use crate::options::terminal;

pub(super) struct Show<'a> {
    pub runner: &'a Runner,
    pub session: Box<dyn Session>,
    pub screen: Screen<'a>,
    pub pace: Pace,
    feeds: Vec<Box<dyn Feed>>,
    seat: Seat,
    interruption: Interruption,
    /// Where `--ticks` ends it.
    last_tick: Option<u64>,
    /// Whether the screen may be out of date.
    stale: bool,
    closed: bool,
}

impl<'a> Show<'a> {
    pub fn new(
        runner: &'a Runner,
        mut session: Box<dyn Session>,
        feeds: Vec<Box<dyn Feed>>,
    ) -> Result<Self> {
        let threads = runner.rendering.threads()?;
        session.set_threads(threads.clone());
        let game = session.sim().game();
        if runner.autoplay && game.pilot().is_none() {
            return Err(usage(format!(
                "--autoplay: {} cannot play itself",
                game.name()
            )));
        }
        let screen = Screen::open(runner, game, threads)?;
        Ok(Self {
            runner,
            interruption: Interruption::catch(screen.player.display.waker())?,
            last_tick: runner
                .ticks
                .map(|ticks| session.ticks().saturating_add(ticks)),
            session,
            screen,
            pace: Pace::new(runner.rendering.fps),
            feeds,
            seat: Seat::new(runner.autoplay),
            stale: true,
            closed: false,
        })
    }

    pub fn run(mut self) -> Result {
        if self.runner.headless && !self.session.is_real_time() {
            self.race()?;
        } else {
            self.keep_time()?;
        }
        self.finish()
    }

    /// Runs as fast as it can.
    fn race(&mut self) -> Result {
        self.draw()?;
        while !self.is_over() {
            self.tick()?;
            self.draw()?;
        }
        Ok(())
    }

    fn keep_time(&mut self) -> Result {
        loop {
            let now = self.screen.player.now();
            for _ in 0..self.pace.ticks_due(self.session.sim().tick_rate(), now) {
                if !self.is_over() {
                    self.tick()?;
                }
            }
            if self.is_over() {
                return Ok(());
            }
            self.stale |= self.screen.notice.deadline().is_some_and(|end| end <= now);
            if self.stale && now >= self.pace.next_frame() {
                self.draw()?;
                self.pace.count_frame(now);
            }
            let next_frame = match self.stale {
                true => Some(self.pace.next_frame()),
                false => self.screen.notice.deadline(),
            };
            let deadline = next_frame
                .into_iter()
                .chain(self.pace.clock.next_deadline())
                .min();
            for event in self.screen.wait(deadline)? {
                self.receive(event)?;
            }
        }
    }

    fn is_over(&self) -> bool {
        let runner = self.runner;
        let minds_outcome =
            runner.headless && (runner.stops_when_decided || runner.ticks.is_none());
        self.closed
            || self.interruption.is_asked()
            || self.session.is_over()
            || self
                .last_tick
                .is_some_and(|last| self.session.ticks() >= last)
            || minds_outcome && self.session.is_decided()
    }

    fn receive(&mut self, event: Event) -> Result {
        match event {
            Event::Quit => self.closed = true,
            Event::Resized(_) => self.stale = true,
            Event::Key { key, pressed: true }
                if !self.runner.screen.no_shortcuts && self.press(key)? => {}
            _ => self.seat.push(event),
        }
        Ok(())
    }

    pub fn tick(&mut self) -> Result {
        let sim = self.session.sim();
        let mut input = self.seat.take(sim, self.session.viewer());
        input.screen = self.screen.room();
        let mut events = Vec::new();
        self.feeds
            .iter_mut()
            .for_each(|feed| feed.poll(sim, &mut events));
        let start = Instant::now();
        self.session.advance(input, events)?;
        self.screen.tally.ticks.add(start.elapsed());
        self.stale = true;
        let from_feeds = || self.feeds.iter_mut().find_map(|feed| feed.take_notice());
        if let Some(notice) = self.session.take_notice().or_else(from_feeds) {
            self.say(notice);
        }
        Ok(())
    }

    /// Tells the player something, in place of what they were told before.
    pub fn say(&mut self, notice: String) {
        if !self.runner.headless {
            self.screen.notice.say(notice, self.screen.player.now());
            self.stale = true;
        }
    }

    fn draw(&mut self) -> Result {
        let clock = &self.pace.clock;
        let glides = self.runner.interpolate && !self.runner.headless && !clock.is_paused();
        self.stale = glides;
        if self.runner.headless && !self.runner.stats && !self.runner.rendering.overlay {
            return Ok(());
        }
        let fraction = if glides { clock.fraction() } else { 1.0 };
        let status = if clock.is_paused() { "Paused" } else { "" };
        self.screen.view.set_viewer(self.session.viewer());
        self.screen.draw(self.session.sim(), fraction, status)
    }

    fn finish(mut self) -> Result {
        let more = self.session.finish()?;
        let sim = self.session.sim();
        self.feeds
            .iter_mut()
            .try_for_each(|feed| feed.finish(sim))?;
        if let Some(path) = &self.runner.screenshot {
            self.screen.view.set_viewer(self.session.viewer());
            self.screen.capture(sim, path)?;
        }
        if self.runner.stats {
            terminal::print(self.screen.tally.line())?;
        }
        let more = more
            .iter()
            .map(|(name, value)| format!(", \"{name}\": {value}"));
        terminal::print(format_args!(
            "{{\"ticks\": {}, \"state_hash\": \"{:016x}\", \"outcome\": {}{}}}",
            self.session.ticks(),
            sim.hash(),
            serde_json::to_value(sim.outcome())?,
            more.collect::<String>(),
        ))
    }
}
