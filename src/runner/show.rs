//! The loop: input, ticks, a frame, sleep.

use std::error::Error;
use std::fmt::Display;
use std::time::Instant;

use super::pace::Pace;
use super::screen::Screen;
use super::seat::Seat;
use super::session::{Feed, Session};
use super::signals::Interruption;
use super::speakers::Speakers;
use super::{Result, Runner, usage};
use crate::game::Simulation;
use crate::input::Event;
use crate::options::terminal;
use crate::render::Threads;
use crate::replay::{Deck, Export, Recorder, Replay, Save};

const UNDECIDED: &str = "nobody is playing, and after a minute of its time the game is neither won \
                         nor lost: press Ctrl+C, and add --ticks N or --autoplay";

pub(super) struct Show<'a> {
    pub runner: &'a Runner,
    pub session: Box<dyn Session>,
    pub deck: Deck,
    pub screen: Screen<'a>,
    pub pace: Pace,
    pub threads: Threads,
    pub closed: bool,
    feeds: Vec<Box<dyn Feed>>,
    seat: Seat,
    speakers: Speakers,
    export: Option<Export>,
    interruption: Interruption,
    /// The session's count at the start.
    first_tick: u64,
    /// What counts toward `--ticks`.
    ticks_run: u64,
    /// Whether the screen may be out of date.
    stale: bool,
    /// What did not stop the game, but makes the run a failure.
    failure: Option<Box<dyn Error>>,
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
        if runner.files.record.is_some() && !session.can_record() {
            return Err(usage(
                "--record: only the host can record a game with others",
            ));
        }
        let screen = Screen::open(runner, game, threads.clone())?;
        let interruption = Interruption::catch(screen.player.display.waker())?;
        let mut speakers = Speakers::new(runner.mute || runner.headless);
        speakers.follow(session.sim(), session.cues(), session.viewer());
        let mut deck = Deck::default();
        if let Some(path) = &runner.files.record {
            deck.record(Recorder::create(session.sim(), path)?);
        }
        Ok(Self {
            runner,
            first_tick: session.ticks(),
            session,
            deck,
            screen,
            pace: Pace::new(runner.rendering.fps),
            threads,
            closed: false,
            feeds,
            seat: Seat::new(runner.autoplay, runner.headless),
            speakers,
            export: runner
                .files
                .export
                .as_ref()
                .map(|_| Export::new(runner.rendering.fps)),
            interruption,
            ticks_run: 0,
            stale: true,
            failure: None,
        })
    }

    pub fn run(mut self) -> Result {
        self.show_to_feeds()?;
        let ran = if self.is_racing() {
            self.race()
        } else {
            self.keep_time()
        };
        // A recording of a game that failed is the one most worth having.
        if let Err(error) = self.deck.stop_recording(self.session.sim()) {
            self.failure.get_or_insert(error.into());
        }
        ran?;
        self.finish()
    }

    /// The playback that is on, by key or by `--replay`.
    pub fn replay(&self) -> Option<&Replay> {
        self.deck.replay().or(self.session.replay())
    }

    pub fn shown(&self) -> &Simulation {
        self.deck.shown(self.session.sim())
    }

    fn is_racing(&self) -> bool {
        self.runner.headless && !self.session.is_real_time()
    }

    /// Runs as fast as it can.
    fn race(&mut self) -> Result {
        let runner = self.runner;
        let may_never_end = runner.ticks.is_none() && !runner.autoplay && self.replay().is_none();
        let minute = 60 * u64::from(self.shown().tick_rate());
        while !self.is_over() && self.failure.is_none() {
            if may_never_end && self.ticks_run == minute {
                log::warn!("{UNDECIDED}");
            }
            self.draw()?;
            self.tick()?;
        }
        // Otherwise the last tick is left for the screenshot to draw, and so for the overlay to tint.
        if self.runner.stats {
            self.draw()?;
        }
        Ok(())
    }

    fn keep_time(&mut self) -> Result {
        loop {
            let now = self.screen.player.now();
            for _ in 0..self.pace.ticks_due(self.shown().tick_rate(), now) {
                // A game that cannot keep up is still seen, and still answers to keys.
                if self.is_over() || self.screen.player.now() > now + Pace::LONGEST_STALL {
                    break;
                }
                self.tick()?;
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
        self.closed
            || self.interruption.is_asked()
            || self.session.is_over() && !self.pace.clock.is_paused()
            || runner.ticks.is_some_and(|ticks| self.ticks_run >= ticks)
            || runner.minds_outcome() && self.session.is_decided()
    }

    fn receive(&mut self, event: Event) -> Result {
        match event {
            Event::Quit => self.closed = true,
            Event::Resized(_) => self.stale = true,
            Event::Key { key, pressed: true }
                if !self.runner.screen.no_shortcuts && self.press(key)? => {}
            _ => self.seat.push(event),
        }
        if self.pace.clock.is_paused() || self.replay().is_some() {
            self.seat.let_pass();
        }
        self.speakers.set_paused(self.pace.clock.is_paused());
        Ok(())
    }

    pub fn tick(&mut self) -> Result {
        self.stale = true;
        if self.deck.replay().is_some() {
            self.tick_playback();
            return Ok(());
        }
        let (sim, viewer) = (self.session.sim(), self.session.viewer());
        if let Some(export) = &mut self.export {
            self.screen.view.set_viewer(viewer);
            export.add(sim, &mut self.screen.view, &mut self.screen.player.frame)?;
        }
        let mut input = self.seat.take(sim, viewer);
        input.screen = self.screen.room();
        let mut events = Vec::from_iter(self.deck.take_event());
        if self.session.replay().is_none() {
            self.feeds
                .iter_mut()
                .for_each(|feed| feed.poll(sim, &mut events));
        }

        let start = Instant::now();
        let advanced = self.session.advance(input, events);
        if let Some(inputs) = self.session.stepped()
            && let Err(error) = self.deck.note(inputs, self.session.sim())
        {
            self.say(format!("Recording has stopped: {error}"));
            self.failure = Some(error.into());
        }
        self.show_to_feeds()?;
        advanced?;
        self.screen.tally.ticks.add(start.elapsed());
        self.speakers.follow(
            self.session.sim(),
            self.session.cues(),
            self.session.viewer(),
        );
        self.ticks_run = match self.session.is_real_time() {
            true => self.session.ticks().saturating_sub(self.first_tick),
            // Its own count jumps when a saved game is loaded.
            false => self.ticks_run + 1,
        };
        let from_feeds = || self.feeds.iter_mut().find_map(|feed| feed.take_notice());
        if let Some(notice) = self.session.take_notice().or_else(from_feeds) {
            self.say(notice);
        }
        Ok(())
    }

    fn show_to_feeds(&mut self) -> Result {
        let sim = self.session.sim();
        self.feeds.iter_mut().try_for_each(|feed| feed.watch(sim))
    }

    fn tick_playback(&mut self) {
        let stepped = self.deck.step_playback();
        if let Some(replay) = self.deck.replay() {
            return self
                .speakers
                .follow(replay.sim(), replay.sim().cues(), self.session.viewer());
        }
        self.end_playback();
        match stepped {
            Ok(()) => self.say("End of playback".into()),
            Err(error) => self.warn(&error),
        }
    }

    /// The live game does not come back at the speed at which the playback was skimmed.
    pub fn end_playback(&mut self) {
        self.pace.reset_speed();
        self.break_off();
    }

    /// What is shown next does not follow from what was.
    pub fn break_off(&mut self) {
        self.seat.forget();
        self.speakers.stop();
        self.pace.clock.restart();
    }

    /// Tells the player something, in place of what they were told before.
    pub fn say(&mut self, notice: String) {
        if !self.runner.headless {
            self.screen.notice.say(notice, self.screen.player.now());
            self.stale = true;
        }
    }

    /// Tells of something that could not be done. The game goes on.
    pub fn warn(&mut self, error: &dyn Display) {
        log::warn!("{error}");
        self.say(error.to_string());
    }

    fn draw(&mut self) -> Result {
        let clock = &self.pace.clock;
        let glides = self.runner.interpolate && !self.runner.headless && !clock.is_paused();
        self.stale = glides;
        // The overlay shows what differs from the frame before, which an export has of its own.
        let tints = self.runner.rendering.overlay && self.export.is_none();
        if self.runner.headless && !self.runner.stats && !tints {
            return Ok(());
        }
        let fraction = if glides { clock.fraction() } else { 1.0 };
        let status = self.status();
        self.screen.view.set_viewer(self.session.viewer());
        self.screen
            .draw(self.deck.shown(self.session.sim()), fraction, &status)
    }

    fn finish(mut self) -> Result {
        let more = self.session.finish()?;
        let (sim, files, screen) = (self.session.sim(), &self.runner.files, &mut self.screen);
        self.feeds
            .iter_mut()
            .try_for_each(|feed| feed.finish(sim))?;
        screen.view.set_viewer(self.session.viewer());
        // The player's progress is kept even if their recording was not.
        if let Some(path) = &files.save {
            Save::of(sim)?.write(path)?;
        }
        self.failure.map_or(Ok(()), Err)?;
        if let Some((export, path)) = self.export.zip(files.export.as_ref()) {
            export.finish(sim, &mut screen.view, &mut screen.player.frame, path)?;
        }
        if let Some(path) = &self.runner.screenshot {
            screen.capture(sim, path)?;
        }
        if self.runner.stats {
            terminal::print(screen.tally.line())?;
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
        ))?;
        Ok(self.speakers.fault.map_or(Ok(()), Err)?)
    }
}
