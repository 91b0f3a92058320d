//! Generated pixel art, for a game that has none of its own yet. It is the same on every platform.

mod character;
mod texture;

pub use self::character::{Character, Gait};
pub use self::texture::Texture;
