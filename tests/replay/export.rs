//! Animated PNGs, read back by the `image` crate, which does its own compositing.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;
use std::time::Duration;

use image::AnimationDecoder;
use image::codecs::png::PngDecoder;
use repaint::game::prelude::*;
use repaint::replay::{Recorder, Recording, Replay};
use tempfile::tempdir;

use crate::arena::{game, picture_of, recorded};

/// Each frame, and when it ends.
pub fn frames_of(path: &Path) -> Vec<(Picture, Duration)> {
    let decoder = PngDecoder::new(BufReader::new(File::open(path).unwrap())).unwrap();
    let mut end = Duration::ZERO;
    let frames = decoder.apng().unwrap().into_frames().map(|frame| {
        let frame = frame.unwrap();
        end += Duration::from(frame.delay());
        let pixels = frame.buffer();
        (
            Picture::from_rgba(pixels.dimensions().into(), pixels).unwrap(),
            end,
        )
    });
    frames.collect()
}

/// Exports, and checks what shows at the time of each frame. Gives the frames and the file's size.
fn exported(game: &Game, recording: Recording, fps: u32) -> (usize, u64) {
    let folder = tempdir().unwrap();
    let path = folder.path().join("run.png");
    let mut replay = Replay::new(game, recording).unwrap();
    replay.export(&path, fps).unwrap();
    let (frames, rate) = (frames_of(&path), replay.sim().tick_rate());
    for position in (0..=replay.recording().ticks()).step_by((rate / fps) as usize) {
        replay.seek(position).unwrap();
        let time = Duration::from_secs(position) / rate + Duration::from_millis(2);
        let (shown, _) = frames.iter().find(|(_, end)| *end > time).unwrap();
        assert!(
            shown.pixels() == picture_of(replay.sim()).pixels(),
            "at {position}"
        );
    }
    (frames.len(), path.metadata().unwrap().len())
}

#[test]
fn each_frame_shows_the_game_at_its_time() {
    for fps in [60, 20] {
        assert_eq!(
            exported(&game(), recorded(&game(), 60).0, fps).0,
            fps as usize + 1
        );
    }
}

#[test]
fn a_translucent_background_leaves_no_trail() {
    let game =
        game().setup(|sim| sim.world_mut(WorldId::MAIN).background = Color::WHITE.with_alpha(0));
    exported(&game, recorded(&game, 20).0, 60);
}

#[test]
fn only_what_changes_is_stored_and_stillness_takes_no_frames() {
    let noise = Picture::from_fn([64, 64], |x, y| {
        Color::hex(Random::new((x * 64 + y).into()).below(1 << 24))
    });
    let game = Game::new("still", [64, 64])
        .tick_rate(1)
        .asset("noise", noise);
    let game = game
        .setup(|sim| _ = sim.spawn(Object::sprite("noise").at([32, 32])))
        .each_tick(|sim| {
            // In opposite corners, so that the box around them is nearly everything.
            for corner in [1, 63]
                .into_iter()
                .filter(|_| sim.tick() <= 20)
                .collect::<Vec<_>>()
            {
                let color = Color::hex(sim.tick() as u32 * 999);
                sim.spawn(Object::block([2, 2], color).at([corner; 2]));
            }
        });
    let mut sim = game.start(0).unwrap();
    let mut recorder = Recorder::new(&sim).unwrap();
    for _ in 0..150 {
        sim.step(&Inputs::default()).unwrap();
        recorder.record(&Inputs::default(), &sim).unwrap();
    }
    let (frames, bytes) = exported(&game, recorder.finish(&sim).unwrap(), 1);
    // The last lasts longer than one frame can.
    assert_eq!(frames, 21 + 1);
    assert!(bytes < 64 * 64 * 4 + 21 * 200, "{bytes} bytes");
}
