//! SVG pictures, drawn by resvg.

mod file;
mod icon;

pub use self::file::{Svg, SvgError};
pub use self::icon::Icon;
