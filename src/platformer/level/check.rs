//! What makes a well-formed level unusable.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use glam::{UVec2, Vec2};

use super::{Element, Kind, Level, MAX_ELEMENTS, MAX_LEVEL_TILES, Sides, flaw};
use crate::json::{FileError, unknown};

const SECONDS: RangeInclusive<f32> = 0.0..=3600.0;
const INTERVAL: RangeInclusive<f32> = 0.05..=3600.0;
/// In tiles a second. Faster platforms would pass through heroes between ticks.
const SPEED: RangeInclusive<f32> = 0.01..=30.0;
const MOST_TEXT_BYTES: usize = 400;
const MOST_NAMES: usize = 64;

pub(super) fn too_many() -> String {
    format!("a level can have at most {MAX_ELEMENTS} elements, counting those of its terrain")
}

impl Level {
    /// Looks for what would make it unplayable. Reading a level does this already.
    ///
    /// # Errors
    /// If a value is out of range, or an activation id is signalled and nothing answers it.
    pub fn check(&self) -> Result<(), FileError> {
        let size = UVec2::from(self.terrain.size()).as_vec2();
        inside("start", self.start, Vec2::ONE, size)?;
        if self.terrain.is_solid((self.start + 0.5).as_ivec2().into()) {
            return Err(flaw("start", "this is inside solid terrain"));
        }
        text("title", &self.title)?;
        text("theme", &self.theme)?;
        let room = MAX_ELEMENTS.checked_sub(
            self.elements
                .iter()
                .map(Element::pieces)
                .fold(0, usize::saturating_add),
        );
        if room.is_none_or(|room| self.terrain.elements().nth(room).is_some()) {
            return Err(flaw("terrain", too_many()));
        }
        let answered = self
            .elements
            .iter()
            .flat_map(|element| element.kind.answers());
        let answered: BTreeSet<_> = answered.map(String::as_str).collect();
        let mut tiles = 0.0;
        for (index, element) in self.elements.iter().enumerate() {
            let checked = element.check(size, &answered).and_then(|()| {
                tiles += element.drawn_tiles();
                let cause = format_args!(
                    "the platforms and spikes cover more than {MAX_LEVEL_TILES} tiles"
                );
                require(tiles <= MAX_LEVEL_TILES as f32, "size", cause)
            });
            checked.map_err(|error| self.blame(index, &error.key_path, error.cause))?;
        }
        Ok(())
    }
}

impl Element {
    /// How many elements it counts as. Attached spikes are built one by one.
    fn pieces(&self) -> usize {
        match self.kind {
            Kind::Spikes { .. } if self.attached => self.size.element_product() as usize,
            _ => 1,
        }
    }

    /// How many tiles it is drawn with, if it is drawn with tiles.
    fn drawn_tiles(&self) -> f32 {
        let is_tiled = self.kind.is_platform() || matches!(self.kind, Kind::Spikes { .. });
        self.size.element_product() * f32::from(is_tiled)
    }

    fn check(&self, level: Vec2, answered: &BTreeSet<&str>) -> Result<(), FileError> {
        require(
            self.size.cmpgt(Vec2::ZERO).all(),
            "size",
            "this must be more than 0 both ways",
        )?;
        let is_whole = self.drawn_tiles() == 0.0 || self.size == self.size.floor();
        require(
            is_whole,
            "size",
            "platforms and spikes are a whole number of tiles",
        )?;
        inside("at", self.at, self.size, level)?;
        let is_held = self.grapple_sides != Sides::NONE;
        require(
            !is_held || self.kind.is_platform(),
            "grapple_sides",
            "only a platform can hold a grapple",
        )?;
        let is_loose = self.kind.is_platform()
            || matches!(
                self.kind,
                Kind::Water { .. } | Kind::Checkpoint { .. } | Kind::Crawler {} | Kind::Bat {}
            );
        require(
            !(self.attached && is_loose),
            "attached",
            "platforms, water, checkpoints and enemies cannot be attached",
        )?;
        for (key, value) in [("name", &self.name), ("look", &self.look)] {
            value.iter().try_for_each(|value| word(key, value))?;
        }
        words("ids", self.kind.answers())?;
        if let Kind::Button { ids, .. } | Kind::Trigger { ids, .. } = &self.kind {
            words("ids", ids)?;
            require(
                !ids.is_empty(),
                "ids",
                "this needs at least one id to signal",
            )?;
            if let Some(index) = ids.iter().position(|id| !answered.contains(id.as_str())) {
                let cause = unknown("id", &ids[index], answered.iter().copied());
                let cause = cause.replacen("unknown id", "nothing answers the id", 1);
                return Err(flaw(format!("ids[{index}]"), cause));
            }
        }
        self.check_kind(level)
    }

    fn check_kind(&self, level: Vec2) -> Result<(), FileError> {
        match self.kind {
            Kind::MovingPlatform {
                to,
                speed,
                wait,
                offset,
                ..
            } => {
                inside("to", to, self.size, level)?;
                require(
                    to != self.at,
                    "to",
                    "this is where it starts, so it would never move",
                )?;
                range("speed", speed, SPEED)?;
                range("offset", offset, SECONDS)?;
                range("wait", wait, SECONDS)
            }
            Kind::CrumblingPlatform {
                delay,
                crumble_time,
                respawn_time,
                ..
            } => {
                range("delay", delay, SECONDS)?;
                range("crumble_time", crumble_time, SECONDS)?;
                range("respawn_time", respawn_time, SECONDS)
            }
            Kind::SlipperyPlatform {
                slipperiness,
                max_grapple_time,
            } => {
                range("slipperiness", slipperiness, 0.0..=1.0)?;
                range("max_grapple_time", max_grapple_time, SECONDS)
            }
            Kind::Trap {
                interval,
                offset,
                speed,
                ..
            } => {
                range("interval", interval, INTERVAL)?;
                range("offset", offset, SECONDS)?;
                range("speed", speed, SPEED)
            }
            Kind::Spawner {
                ref spawn,
                interval,
                ref ids,
                ..
            } => {
                require(
                    !spawn.is_empty(),
                    "spawn",
                    "this needs at least one thing to make",
                )?;
                words("spawn", spawn)?;
                let cause = r#"with no "interval" and no "ids" it would never make anything"#;
                require(interval.is_some() || !ids.is_empty(), "", cause)?;
                interval.map_or(Ok(()), |interval| range("interval", interval, INTERVAL))
            }
            Kind::Water {
                speed,
                top,
                safe_distance,
                ..
            } => {
                range("speed", speed, 0.0..=*SPEED.end())?;
                range("top", top, 0.0..=self.at.y)?;
                range(
                    "safe_distance",
                    safe_distance,
                    0.0..=super::MAX_LEVEL_SIDE as f32,
                )
            }
            Kind::Item { ref item, quantity } => {
                word("item", item)?;
                require(
                    (1..=9999).contains(&quantity),
                    "quantity",
                    "this must be 1 to 9999",
                )
            }
            Kind::Sign { text: ref words } => text("text", words),
            Kind::Exit { ref next } => word("next", next),
            Kind::Scripted { ref script, .. } => word("script", script),
            _ => Ok(()),
        }
    }
}

fn require(holds: bool, key: &str, cause: impl std::fmt::Display) -> Result<(), FileError> {
    holds.then_some(()).ok_or_else(|| flaw(key, cause))
}

fn range(key: &str, value: f32, range: RangeInclusive<f32>) -> Result<(), FileError> {
    let (least, most) = (range.start(), range.end());
    require(
        range.contains(&value),
        key,
        format_args!("this must be {least} to {most}, not {value}"),
    )
}

fn inside(key: &str, at: Vec2, size: Vec2, level: Vec2) -> Result<(), FileError> {
    let fits = at.cmpge(Vec2::ZERO).all() && (at + size).cmple(level).all();
    let (width, height) = level.into();
    require(
        fits,
        key,
        format_args!("{size} tiles at {at} reach outside the level, which is {width}x{height}"),
    )
}

fn text(key: &str, text: &str) -> Result<(), FileError> {
    require(
        text.len() <= MOST_TEXT_BYTES,
        key,
        format_args!("this is longer than {MOST_TEXT_BYTES} bytes"),
    )
}

fn word(key: &str, word: &str) -> Result<(), FileError> {
    require(!word.is_empty(), key, "this is empty").and_then(|()| text(key, word))
}

fn words(key: &str, words: &[String]) -> Result<(), FileError> {
    require(
        words.len() <= MOST_NAMES,
        key,
        format_args!("this has more than {MOST_NAMES} entries"),
    )?;
    (words.iter().enumerate()).try_for_each(|(index, own)| word(&format!("{key}[{index}]"), own))
}
