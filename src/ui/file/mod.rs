//! Scene files, and the updates that change them. `docs/scene-files.md` describes both.
//!
//! ```
//! use repaint::ui::file::Document;
//! use repaint::{Frame, Rect};
//!
//! let text = r#"{"size": [64, 64], "children": [
//!     {"id": "dot", "type": "color", "size": [4, 4], "color": "red"}
//! ]}"#;
//! let (mut document, scene) = Document::parse(text, ".")?;
//! let mut frame = Frame::new(scene);
//! frame.render()?;
//! frame.clear_updated_sections();
//!
//! document.update(frame.scene_mut(), r#"{"set": "dot", "color": "gold"}"#)?;
//! frame.render()?;
//! assert_eq!(*frame.pull_updated_sections(), [Rect::new(0, 0, 4, 4)]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Text becomes lists of settings (`read`), each one key of the table in `keys`. A `transaction`
// checks them and shapes the tree, and only then are they given to the `nodes`, which cannot fail.

mod assets;
mod choice;
mod document;
mod events;
mod keys;
mod kind;
mod lines;
mod nodes;
mod output;
mod read;
mod schema;
mod transaction;
mod values;

pub use self::document::{Document, MAX_FILE_BYTES, Update};
pub use self::events::NamedEvent;
pub use self::lines::{Line, Lines, MAX_LINE_BYTES};
pub use self::output::write_frame;
pub use self::schema::schema;
pub use crate::json::FileError;
