//! Plain `repaint`: a live departure board.

mod board;
mod row;
mod theme;
mod timetable;

use std::time::Duration;

use repaint::prelude::*;
use repaint::ui::file::write_frame;
use repaint::{Display, DisplayError};

use self::board::Board;
use super::{Result, terminal};

const PICTURE: &str = "repaint-demo.png";
/// How much of the board's time passes when there is no window.
const SPELL: Duration = Duration::from_secs(8);

pub fn run() -> Result {
    let (board, scene) = Board::new();
    let frame = Frame::new(scene);
    match open_window() {
        Ok(window) => play(board, Player::new(frame, window)?),
        Err(error) => {
            terminal::print(format!("Running without a display: {error}"))?;
            rehearse(board, frame)
        }
    }
}

fn open_window() -> std::result::Result<Box<dyn Display>, DisplayError> {
    #[cfg(feature = "window")]
    return Ok(Box::new(Window::open("repaint", theme::SIZE)?));
    #[cfg(not(feature = "window"))]
    Err(DisplayError::Unavailable("this build has no window".into()))
}

fn play(mut board: Board, mut player: Player<Box<dyn Display>>) -> Result {
    let (mut events, mut painted, mut due) = (Vec::new(), None, Duration::ZERO);
    let mut fitted = theme::SIZE;
    loop {
        let (now, screen) = (player.now(), player.display.size());
        if std::mem::replace(&mut fitted, screen) != screen {
            player.frame.scene_mut().fit(theme::SIZE, screen)?;
        }
        let tick = player.frame.tick(now, |scene, _| {
            // Only along with a change, or each report would call for another.
            if let Some(painted) = painted.filter(|_| now >= due) {
                board.report(scene, painted);
            }
            let flow = board.update(scene, now);
            if let Flow::RestUntil(time) = flow {
                due = time;
            }
            flow
        });
        if tick.rendered {
            painted = Some(player.frame.stats().painted);
        }
        player.present()?;
        player.wait(player.frame.next_deadline(), &mut events)?;
        for event in events.drain(..) {
            if event == Event::Quit || event.is_press(Key::Escape) {
                return Ok(());
            }
            if event.is_press(Key::Char('o')) {
                let renderer = player.frame.renderer_mut();
                renderer.set_overlay(!renderer.has_overlay());
            }
        }
    }
}

/// Runs the board from one deadline to the next without waiting, and says what each second cost.
fn rehearse(mut board: Board, mut frame: Frame) -> Result {
    let screen = frame.scene().bounds().area();
    let mut now = Duration::ZERO;
    terminal::print("second  frames  sections  pixels redrawn  of the screen, per frame")?;
    for second in 0..=SPELL.as_secs() {
        let (mut frames, mut sections, mut pixels) = (0, 0, 0);
        while now.as_secs() == second {
            if second > 0 {
                let painted = frame.stats().painted;
                board.report(frame.scene_mut(), painted);
            }
            let tick = frame.force_tick(now, |scene, _| board.update(scene, now));
            if tick.rendered {
                frames += 1;
                sections += frame.stats().sections;
                pixels += frame.stats().painted;
            }
            now = frame.next_deadline().unwrap_or(Duration::MAX);
        }
        let percent = 100.0 * pixels as f64 / (screen * frames.max(1)) as f64;
        let line =
            format!("{second:>6}  {frames:>6}  {sections:>8}  {pixels:>14}  {percent:>12.2}%");
        terminal::print(line)?;
    }
    write_frame(frame.viewport(), PICTURE)?;
    terminal::print(format!("Wrote {PICTURE}. See `repaint --help` for more."))
}
