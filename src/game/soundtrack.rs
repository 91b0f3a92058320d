//! Sounds as assets.

use std::error::Error;

use super::Asset;
use crate::audio::Sound;

impl Asset for Sound {
    fn decode(bytes: &[u8]) -> Result<Self, Box<dyn Error>> {
        Ok(Self::decode(bytes)?)
    }
}
