//! Embedding in an application that owns its window: winit and softbuffer.
//!
//! `cargo run --example winit_host`
//!
//! The renderer draws straight into softbuffer's memory, and only the sections that changed are
//! presented. Click to move the box; each frame's size is printed.

use std::error::Error;
use std::num::NonZeroU32;
use std::rc::Rc;

use repaint::prelude::*;
use softbuffer::{Context, Surface};
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::{ElementState, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};

type Outcome = Result<(), Box<dyn Error>>;

struct App {
    scene: Scene,
    renderer: Renderer,
    square: Id<Color>,
    label: Id<Text>,
    pointer: Vec2,
    surface: Option<Surface<Rc<Window>, Rc<Window>>>,
    outcome: Outcome,
}

impl App {
    fn new() -> Self {
        let mut scene = Scene::new([480, 320], Color::hex(0x101820));
        let root = scene.root();
        Self {
            square: scene.add(root, Color::hex(0xff9f43).at([220, 140]).size([40, 40])),
            label: scene.add(root, Text::new("Click anywhere").at([16, 12])),
            scene,
            renderer: Renderer::new(),
            pointer: Vec2::ZERO,
            surface: None,
            outcome: Ok(()),
        }
    }

    fn open(&mut self, event_loop: &ActiveEventLoop) -> Outcome {
        let attributes = Window::default_attributes()
            .with_title("repaint in winit")
            .with_inner_size(PhysicalSize::<u32>::from(self.scene.size()));
        let window = Rc::new(event_loop.create_window(attributes)?);
        self.surface = Some(Surface::new(&Context::new(window.clone())?, window)?);
        Ok(())
    }

    fn click(&mut self) -> Outcome {
        let Vec2 { x, y } = self.pointer;
        self.scene
            .edit(self.square)
            .set_position(self.pointer - 20.0);
        self.scene
            .edit(self.label)
            .set_text(format!("Clicked at {x:.0}, {y:.0}"));
        self.draw(false)
    }

    /// A window that was `exposed` needs all of the buffer, though none of that is painted again.
    fn draw(&mut self, exposed: bool) -> Outcome {
        let Some(surface) = &mut self.surface else {
            return Ok(());
        };
        let size: [u32; 2] = surface.window().inner_size().into();
        let [Some(width), Some(height)] = size.map(NonZeroU32::new) else {
            return Ok(()); // It is minimised.
        };
        surface.resize(width, height)?;
        self.scene.resize(size)?;

        let mut buffer = surface.buffer_mut()?;
        // The age says how many frames this buffer has missed, and those are repainted too.
        let age = BufferAge(buffer.age().into());
        let target = Target::from_pixels(&mut buffer, size)?;
        let changed = self.renderer.render_into(&mut self.scene, target, age)?;
        let whole = [Rect::from_size(size)];
        let sections = if exposed { &whole } else { changed };

        // Even with no damage: each render must be one present, or the ages would drift apart.
        let damage: Vec<_> = sections.iter().filter_map(to_softbuffer).collect();
        buffer.present_with_damage(&damage)?;
        let pixels: u64 = sections.iter().map(|section| section.area()).sum();
        println!("presented {pixels} of {} pixels", whole[0].area());
        Ok(())
    }

    fn end_on_error(&mut self, event_loop: &ActiveEventLoop, outcome: Outcome) {
        if outcome.is_err() {
            self.outcome = outcome;
            event_loop.exit();
        }
    }
}

fn to_softbuffer(section: &Rect) -> Option<softbuffer::Rect> {
    let [width, height] = section.size().map(NonZeroU32::new);
    Some(softbuffer::Rect {
        x: section.left as u32,
        y: section.top as u32,
        width: width?,
        height: height?,
    })
}

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let outcome = self.open(event_loop);
        self.end_on_error(event_loop, outcome);
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let mut outcome = Ok(());
        match event {
            WindowEvent::RedrawRequested => outcome = self.draw(true),
            WindowEvent::MouseInput {
                state: ElementState::Pressed,
                ..
            } => outcome = self.click(),
            WindowEvent::CursorMoved { position, .. } => {
                self.pointer = Vec2::from_array(position.into())
            }
            WindowEvent::CloseRequested => event_loop.exit(),
            _ => {}
        }
        self.end_on_error(event_loop, outcome);
    }
}

fn main() -> Outcome {
    let mut app = App::new();
    EventLoop::new()?.run_app(&mut app)?;
    app.outcome
}
