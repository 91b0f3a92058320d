//! A battery-powered dashboard on a 400x300 black, white and red e-paper panel.
//!
//! `cargo run --example epaper_dashboard -- [PICTURE.png]`
//!
//! Readings come every five seconds, but the panel refreshes at most once a minute, and fully after
//! five partial refreshes. The panel and a quarter of an hour are simulated. For a real panel,
//! implement `EPaperDriver` over its driver and run `Player::new(frame, EPaper::new(driver, policy))`.

use std::error::Error;
use std::time::Duration;

use repaint::display::{EPaperDriver, Refresh, RefreshPolicy};
use repaint::prelude::*;
use repaint::transform::{Diffused, Ink};
use repaint::{DisplayError, Framebuffer, Viewport};

const SIZE: [u32; 2] = [400, 300];
const FORMAT: Format = Format::Tricolor {
    inverted: [false; 2],
};

/// Keeps what it is sent, as the glass does.
struct SimulatedPanel(Framebuffer);

impl EPaperDriver for SimulatedPanel {
    fn size(&self) -> [u32; 2] {
        SIZE
    }

    fn format(&self) -> Format {
        FORMAT
    }

    fn refresh(
        &mut self,
        refresh: Refresh,
        viewport: Viewport<'_>,
        sections: &[Rect],
    ) -> Result<(), DisplayError> {
        for &section in sections {
            // A real driver sets its window, then writes `plane_lines(0)` and `plane_lines(1)`.
            let bytes: usize = viewport.view(section).lines().map(<[u8]>::len).sum();
            println!(
                "{refresh:?} refresh of {:?}, {bytes} bytes",
                section.to_array()
            );
            self.0.target().copy_from(&viewport, section);
        }
        Ok(())
    }
}

struct Dashboard {
    clock: Id<Text>,
    carbon: Id<Text>,
    warning: Id<Text>,
}

impl Dashboard {
    fn build(scene: &mut Scene, inks: &Palette) -> Self {
        let root = scene.root();
        let text = |words, size| {
            Text::new(words)
                .font_size(size)
                .color(Color::BLACK)
                .antialias(false)
        };
        scene.add(root, Color::BLACK.size([400, 44]));
        scene.add(
            root,
            text("Meeting room", 22.0)
                .bold()
                .color(Color::WHITE)
                .at([12, 9]),
        );
        scene.add(
            root,
            Diffused::new(Image::new(&sunset()), inks.clone()).at([228, 56]),
        );
        scene.add(root, text("CO₂, ppm", 16.0).at([12, 150]));
        let warning = text("Open a window", 22.0).bold().color(Color::RED);
        Self {
            clock: scene.add(root, text("", 60.0).bold().tabular_digits().at([12, 60])),
            carbon: scene.add(root, text("", 44.0).tabular_digits().at([12, 172])),
            warning: scene.add(root, warning.at([12, 250])),
        }
    }

    fn show(&self, scene: &mut Scene, seconds: u64) {
        let carbon = 820 + seconds / 4;
        scene
            .edit(self.clock)
            .set_text(format!("09:{:02}", seconds / 60));
        scene.edit(self.carbon).set_text(carbon.to_string());
        scene.edit(self.warning).set_visible(carbon >= 1000);
    }
}

fn sunset() -> Picture {
    Picture::from_fn([160, 232], |x, y| {
        let in_sun = Vec2::new(x as f32, y as f32).distance(Vec2::new(80.0, 140.0)) < 44.0;
        match y as u8 {
            depth @ 160.. => Color::rgb(255 - depth, 232 - depth, 232 - depth),
            _ if in_sun => Color::WHITE,
            height => Color::rgb(240, 230 - height, 230 - height),
        }
    })
}

fn main() -> Result<(), Box<dyn Error>> {
    let inks = Palette::from_inks(Ink::RED)?;
    let mut scene = Scene::new(SIZE, Color::WHITE);
    let dashboard = Dashboard::build(&mut scene, &inks);

    let mut panel = SimulatedPanel(Framebuffer::new(SIZE, FORMAT)?);
    let mut frame = Frame::new(scene).transformer(inks).format(FORMAT)?;
    let consumer = frame.add_consumer(panel.transport());
    let mut policy = RefreshPolicy::new(Duration::from_secs(60), 5);

    for seconds in (0..=900).step_by(5) {
        dashboard.show(frame.scene_mut(), seconds);
        frame.render()?;
        policy.send(
            Duration::from_secs(seconds),
            &mut frame,
            consumer,
            &mut panel,
        )?;
    }

    if let Some(path) = std::env::args_os().nth(1) {
        panel.0.viewport().to_picture().save_png(path)?;
    }
    Ok(())
}
