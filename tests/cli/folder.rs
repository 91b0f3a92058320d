//! A scratch folder in which to run the command.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use repaint::{Color, Frame, Picture, Scene};
use serde_json::Value;

/// The scene of the manual. [`Folder::new`] saves it as `scene.json`.
pub const SCENE: &str = r##"{
  // A comment.
  "size": [320, 240],
  "background": "#101820",
  "children": [
    {"id": "panel", "type": "compound", "position": [8, 8], "size": [200, 100], "children": [
      {"type": "color", "size": [200, 100], "color": "#ffffff20"},
      {"id": "hero", "type": "image", "source": "sheet.png", "region": [32, 0, 32, 32]},
      {"id": "score", "type": "text", "position": [40, 4], "text": "0 é", "color": "White"},
    ]}
  ]
}"##;

/// Saved as `updates.jsonl`.
pub const UPDATES: &str = r#"{"set": "score", "text": "10 é", "color": "gold"}
[{"set": "hero", "position": [4, 0]}, {"set": "root", "background": "navy"}]

{"add": {"id": "dot", "type": "color", "size": [4, 4], "color": "red"}, "to": "panel"}
[]
{"move": "dot", "to": "root"}
"#;

pub struct Folder(tempfile::TempDir);

pub struct Outcome {
    pub status: i32,
    pub out: String,
    pub errors: String,
}

impl Folder {
    /// With the scene, its updates, and `sheet.png`: a red square beside a green one.
    pub fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("scene.json", SCENE);
        folder.write("updates.jsonl", UPDATES);
        let sheet = Picture::from_fn([64, 32], |x, _| [Color::RED, Color::GREEN][x as usize / 32]);
        folder.write("sheet.png", sheet.to_png());
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn picture(&self, name: &str) -> Picture {
        Picture::load(self.path(name)).unwrap()
    }

    /// The command with these space-separated arguments, and no desktop.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_repaint"));
        command.args(arguments.split_whitespace());
        command.current_dir(self.0.path());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command.env_remove("XDG_RUNTIME_DIR");
        command
    }

    pub fn run(&self, arguments: &str) -> Outcome {
        let output = self.command(arguments).output().unwrap();
        Outcome {
            status: output.status.code().expect("it was not killed"),
            out: String::from_utf8(output.stdout).unwrap(),
            errors: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// Runs it, and gives its output. It must succeed without a warning.
    #[track_caller]
    pub fn succeed(&self, arguments: &str) -> String {
        let outcome = self.run(arguments);
        assert_eq!((outcome.status, &*outcome.errors), (0, ""), "{arguments}");
        outcome.out
    }
}

pub fn json_lines(text: &str) -> Vec<Value> {
    let parse = |line| serde_json::from_str(line).unwrap();
    text.lines().map(parse).collect()
}

/// The bytes of the next frame.
pub fn pixels(frame: &mut Frame) -> Vec<u8> {
    frame.render().unwrap();
    frame.viewport().to_vec()
}

pub fn pixels_of(scene: Scene) -> Vec<u8> {
    pixels(&mut Frame::new(scene))
}
