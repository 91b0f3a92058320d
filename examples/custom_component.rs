//! A component of your own: a bar chart that repaints one bar at a time.
//!
//! It prints each frame's sections, and writes the last frame to the file that you name.

use repaint::prelude::*;

const BAR_WIDTH: i32 = 20;
const HEIGHT: i32 = 100;

struct Bars {
    heights: [i32; 12],
}

impl Bars {
    /// All that one bar can cover.
    fn column(index: usize) -> Rect {
        Rect::new(index as i32 * BAR_WIDTH, 0, BAR_WIDTH - 4, HEIGHT)
    }
}

impl Component for Bars {
    fn paint(&self, canvas: &mut Canvas<'_>) {
        for (index, height) in self.heights.into_iter().enumerate() {
            let column = Self::column(index);
            canvas.fill(column, Color::WHITE.with_alpha(24));
            canvas.fill(
                Rect {
                    top: HEIGHT - height,
                    ..column
                },
                Color::hex(0x40c0a0),
            );
        }
    }

    fn resolve_size(&self, _given: Option<[u32; 2]>) -> [u32; 2] {
        [self.heights.len() as u32 * BAR_WIDTH as u32, HEIGHT as u32]
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut scene = Scene::new([276, 140], Color::hex(0x101820));
    let bars = scene.add(scene.root(), Bars { heights: [0; 12] }.at([20, 20]));
    let mut frame = Frame::new(scene);
    frame.render()?;
    frame.clear_updated_sections();

    for index in 0..12 {
        let height = 20 + index as i32 * 37 % 80;
        let mut edit = frame.scene_mut().edit(bars);
        edit.update_part(Bars::column(index), |bars| bars.heights[index] = height);
        frame.render()?;
        println!("bar {index}: {:?}", &*frame.pull_updated_sections());
    }
    if let Some(path) = std::env::args_os().nth(1) {
        frame.viewport().to_picture().save_png(path)?;
    }
    Ok(())
}
