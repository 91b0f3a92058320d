//! Animations: reading them, and telling which frame shows when.

use std::num::NonZeroU32;
use std::time::Duration;

use repaint::Animation;
use repaint::prelude::*;

use crate::file;

const fn ms(count: u64) -> Duration {
    Duration::from_millis(count)
}

#[test]
fn every_format_gives_whole_frames_with_their_delays_and_plays() {
    let files = [
        ("thrice.gif", 3),
        ("once.gif", 1),
        ("endless.gif", 0),
        ("thrice.png", 3),
        ("thrice.webp", 3),
    ];
    for (name, plays) in files {
        let animation = Animation::load(file(name)).unwrap();
        assert_eq!(animation.plays(), NonZeroU32::new(plays), "{name}");
        let delays: Vec<_> = animation.frames().iter().map(|frame| frame.delay).collect();
        assert_eq!(delays, [ms(50), ms(100), ms(200)], "{name}");
        for (index, color) in [Color::RED, Color::GREEN, Color::BLUE]
            .into_iter()
            .enumerate()
        {
            let mut expected = [Color::TRANSPARENT; 3];
            expected[index] = color;
            let frame = &animation.frames()[index];
            let squares = [1, 5, 9].map(|x| frame.picture.color_at([x, 2]).unwrap());
            assert_eq!(
                (squares, frame.region),
                (expected, Rect::new(0, 0, 12, 4)),
                "{name}"
            );
        }
        let first = Picture::load(file(name)).unwrap();
        assert_eq!(
            first.pixels(),
            animation.frames()[0].picture.pixels(),
            "{name}"
        );
    }
}

#[test]
fn it_stays_on_its_last_frame_once_its_plays_are_over() {
    let animation = Animation::load(file("thrice.gif")).unwrap();
    let at = |time| {
        (
            animation.index_at(ms(time)),
            animation.next_change(ms(time)),
        )
    };
    assert_eq!(at(0), (0, Some(ms(50))));
    assert_eq!(at(50), (1, Some(ms(150))));
    assert_eq!(at(349), (2, Some(ms(350))));
    assert_eq!(at(849), (1, Some(ms(850))));
    assert_eq!([at(850), at(1050), at(u64::MAX)], [(2, None); 3]);
    let (endless, years) = (animation.with_plays(None), 350 << 32);
    assert_eq!(endless.next_change(ms(years + 60)), Some(ms(years + 150)));
    assert_eq!(endless.next_change(Duration::MAX), None);
}

#[test]
fn a_still_picture_is_one_frame_that_never_changes() {
    for name in [
        "still.png",
        "still.jpg",
        "still.gif",
        "still.webp",
        "still.bmp",
    ] {
        let animation = Animation::load(file(name)).unwrap();
        assert_eq!(
            (animation.frames().len(), animation.size()),
            (1, [32, 16]),
            "{name}"
        );
        assert_eq!(animation.next_change(ms(0)), None);
    }
}

#[test]
fn a_sheet_is_cut_row_by_row_and_a_missing_cell_is_named() {
    let sheet = Picture::from_fn([35, 20], |_, _| Color::RED);
    let cut = |cell, cells: std::ops::Range<u32>| Animation::from_sheet(&sheet, cell, cells, ms(0));
    let walk = cut([10, 10], 2..4).unwrap();
    let regions = [0, 1].map(|time| walk.frame_at(ms(time)).region);
    assert_eq!(
        regions,
        [Rect::new(20, 0, 10, 10), Rect::new(0, 10, 10, 10)]
    );
    let error = cut([10, 10], 0..u32::MAX).unwrap_err().to_string();
    assert!(error.contains("no cell 6 in a sheet of 3 by 2"), "{error}");
    assert!(
        cut([0, 10], 0..1).is_err() && cut([40, 10], 0..1).is_err() && cut([5, 5], 0..0).is_err()
    );
    assert!(Animation::from_sheet(&sheet, [5, 5], std::iter::repeat(0), ms(9)).is_err());
}

#[test]
fn a_small_file_cannot_decode_to_more_than_the_limits() {
    let gif = |side: u16, frames: usize| {
        let header = [
            b"GIF89a",
            &side.to_le_bytes()[..],
            &side.to_le_bytes(),
            &[0x80, 0, 0],
            &[0; 6],
        ];
        let dot = [b',', 0, 0, 0, 0, 1, 0, 1, 0, 0, 2, 2, 0x44, 1, 0];
        Animation::decode(&[header.concat(), dot.repeat(frames), vec![b';']].concat())
    };
    assert_eq!(
        gif(2, Animation::MAX_FRAMES).unwrap().frames().len(),
        Animation::MAX_FRAMES
    );
    for (side, frames, cause) in [
        (2, 10_001, "10000 frames"),
        (9000, 2, "67108864 pixels"),
        (60_000, 1, "16384"),
    ] {
        let error = gif(side, frames).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
