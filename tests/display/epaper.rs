use std::time::Duration;

use repaint::display::Refresh::{Full, Partial};
use repaint::display::{EPaper, EPaperDriver, Refresh, RefreshPolicy};
use repaint::prelude::*;
use repaint::{ConsumerId, DisplayError, Framebuffer, Viewport};

const ALL: Rect = Rect::new(0, 0, 122, 250);

struct Glass {
    shown: Framebuffer,
    /// How many more times it says that it is busy.
    busy: u32,
    fails: bool,
    refreshes: Vec<(Refresh, Vec<Rect>)>,
}

impl EPaperDriver for Glass {
    fn size(&self) -> [u32; 2] {
        ALL.size()
    }

    fn format(&self) -> Format {
        Format::MONO1
    }

    fn refresh(
        &mut self,
        refresh: Refresh,
        viewport: Viewport<'_>,
        sections: &[Rect],
    ) -> Result<(), DisplayError> {
        if self.fails {
            return Err(DisplayError::Failed("no answer".into()));
        }
        for &section in sections {
            self.shown.target().copy_from(&viewport, section);
        }
        self.refreshes.push((refresh, sections.into()));
        Ok(())
    }

    fn is_busy(&mut self) -> bool {
        let left = self.busy.saturating_sub(1);
        std::mem::replace(&mut self.busy, left) > 0
    }
}

struct Sign {
    frame: Frame,
    dot: Id<Color>,
    consumer: ConsumerId,
    policy: RefreshPolicy,
    glass: Glass,
}

impl Sign {
    fn new(interval: Duration, max_partials: u32) -> Self {
        let shown = Framebuffer::new(ALL.size(), Format::MONO1).unwrap();
        let glass = Glass {
            shown,
            busy: 0,
            fails: false,
            refreshes: Vec::new(),
        };
        let mut scene = Scene::new(ALL.size(), Color::WHITE);
        let dot = scene.add(scene.root(), Color::BLACK.size([8, 8]));
        let mut frame = Frame::new(scene).format(Format::MONO1).unwrap();
        let consumer = frame.add_consumer(glass.transport());
        Self {
            frame,
            dot,
            consumer,
            policy: RefreshPolicy::new(interval, max_partials),
            glass,
        }
    }

    fn try_show(&mut self, second: u64, y: i32) -> Result<Option<Refresh>, DisplayError> {
        self.frame.scene_mut().edit(self.dot).set_position([0, y]);
        self.frame.render()?;
        let now = Duration::from_secs(second);
        self.policy
            .send(now, &mut self.frame, self.consumer, &mut self.glass)
    }

    fn show(&mut self, second: u64, y: i32) -> Option<Refresh> {
        let refresh = self.try_show(second, y).unwrap();
        if refresh.is_some() {
            assert!(self.glass.shown.bytes() == self.frame.viewport().to_vec());
        }
        refresh
    }
}

const TEN: Duration = Duration::from_secs(10);

#[test]
fn a_full_refresh_comes_first_and_after_the_allowed_partial_ones() {
    for (allowed, expected) in [(2, [Full, Partial, Partial, Full, Partial]), (0, [Full; 5])] {
        let mut sign = Sign::new(TEN, allowed);
        let refreshes = [0, 1, 2, 3, 4].map(|step| sign.show(step * 10, step as i32).unwrap());
        assert_eq!(refreshes, expected);
        for (refresh, sections) in sign.glass.refreshes {
            assert_eq!(sections == [ALL], refresh == Full);
        }
    }
}

#[test]
fn changes_within_the_interval_or_while_busy_go_as_one() {
    let mut sign = Sign::new(TEN, 5);
    sign.show(3, 0);
    assert_eq!(sign.policy.ready_at(), Duration::from_secs(13));
    assert_eq!([sign.show(4, 200), sign.show(12, 100)], [None; 2]);
    sign.glass.busy = 1;
    assert_eq!(sign.show(13, 50), None);
    assert_eq!(sign.show(14, 20), Some(Partial));
    // The places that it only passed through are not sent.
    assert_eq!(sign.glass.refreshes[1].1, [Rect::new(0, 0, 8, 28)]);
}

#[test]
fn a_change_that_is_undone_in_time_costs_no_refresh() {
    let mut sign = Sign::new(TEN, 1);
    let refreshes = [(0, 0), (5, 99), (10, 0), (11, 1)].map(|(second, y)| sign.show(second, y));
    assert_eq!(refreshes, [Some(Full), None, None, Some(Partial)]);
}

#[test]
fn a_requested_full_refresh_needs_no_change_but_keeps_the_interval() {
    let mut sign = Sign::new(TEN, 5);
    sign.show(0, 0);
    sign.policy.request_full();
    assert_eq!(
        [9, 10, 20].map(|second| sign.show(second, 0)),
        [None, Some(Full), None]
    );
}

#[test]
fn a_failure_is_followed_by_a_full_refresh() {
    let mut sign = Sign::new(TEN, 5);
    sign.show(0, 0);
    sign.glass.fails = true;
    assert!(sign.try_show(10, 30).is_err());
    sign.glass.fails = false;
    assert_eq!(
        [11, 20].map(|second| sign.show(second, 30)),
        [None, Some(Full)]
    );
}

#[test]
fn a_player_is_woken_when_the_panel_can_take_what_was_held_back() {
    let Sign {
        frame,
        dot,
        policy,
        glass,
        ..
    } = Sign::new(Duration::from_millis(30), 5);
    let mut player = Player::new(frame, EPaper::new(glass, policy)).unwrap();
    player.frame.render().unwrap();
    player.present().unwrap();

    player.display.driver.busy = 3;
    player.frame.scene_mut().edit(dot).move_by([0, 4]);
    player.frame.render().unwrap();
    player.present().unwrap();
    assert_eq!(player.display.driver.refreshes.len(), 1);

    let long = Duration::from_secs(60);
    player.wait(Some(long), &mut Vec::new()).unwrap();
    assert!(player.now() < long);
    player.present().unwrap();
    assert_eq!(
        player.display.driver.refreshes[1],
        (Partial, vec![Rect::new(0, 0, 8, 12)])
    );
}
