//! The lines that ask something of the player, instead of changing the scene.

use std::path::{Component, Path, PathBuf};

use repaint::options::frame_file;
use repaint::{Action, Button, Event, Vec2};
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    /// Write the frame to a file of this name.
    Screenshot(String),
    /// Act as if this point of the scene had been tapped.
    Tap([f32; 2]),
}

impl Request {
    /// `None` if the line is no request.
    pub fn parse(line: &str) -> Option<Result<Self, String>> {
        let first_key = line.trim_start().strip_prefix('{')?.trim_start();
        let example = match first_key.strip_prefix('"')?.split_once('"')?.0 {
            "screenshot" => r#"{"screenshot": "name.png"}"#,
            "tap" => r#"{"tap": [x, y]}"#,
            _ => return None,
        };
        Some(serde_json::from_str(line).map_err(|_| format!("write this request as {example}")))
    }
}

/// Where a screenshot goes. A feeder chooses only the name, within the folder that it was given.
pub fn screenshot_path(folder: Option<&Path>, name: &str) -> Result<PathBuf, String> {
    let folder = folder.ok_or("screenshots need a folder: start with --screenshots DIR")?;
    let name = frame_file(name)?;
    match name.components().collect::<Vec<_>>()[..] {
        [Component::Normal(name)] => Ok(folder.join(name)),
        _ => Err("a screenshot's name cannot hold a folder".into()),
    }
}

/// A finger that no device uses, going down and up.
pub fn tap(position: Vec2) -> [Event; 2] {
    [Action::Press, Action::Release]
        .map(|action| Event::pointer(u32::MAX, position, action(Button::Primary)))
}
