//! Picture files load rightly, or give an error that names them.

use std::fs;
use std::path::PathBuf;

use repaint::prelude::*;

use crate::file;

const STILLS: [&str; 5] = [
    "still.png",
    "still.jpg",
    "still.gif",
    "still.webp",
    "still.bmp",
];

fn samples(folder: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("REPAINT_SAMPLES").expect("REPAINT_SAMPLES is set")).join(folder)
}

fn distance(a: &Picture, b: &Picture) -> u8 {
    assert_eq!(a.size(), b.size());
    let channels = |picture: &Picture| {
        picture
            .pixels()
            .iter()
            .flat_map(|pixel| pixel.to_le_bytes())
            .collect::<Vec<_>>()
    };
    let pairs = channels(a).into_iter().zip(channels(b));
    pairs.map(|(a, b)| a.abs_diff(b)).max().unwrap()
}

#[test]
fn each_format_loads_whatever_its_name_ends_in() {
    let quarters = [[Color::RED, Color::GREEN], [Color::BLUE, Color::WHITE]];
    let expected = Picture::from_fn([32, 16], |x, y| quarters[y as usize / 8][x as usize / 16]);
    let folder = tempfile::tempdir().unwrap();
    for name in STILLS {
        let path = folder.path().join("picture.TGA");
        fs::copy(file(name), &path).unwrap();
        let loss = if name.ends_with("jpg") { 3 } else { 0 };
        assert!(
            distance(&Picture::load(path).unwrap(), &expected) <= loss,
            "{name}"
        );
    }
}

#[test]
fn a_file_that_is_cut_short_is_refused_unless_every_pixel_is_there() {
    for name in STILLS {
        let bytes = fs::read(file(name)).unwrap();
        let whole = Picture::decode(&bytes).unwrap();
        for length in 0..bytes.len() {
            if let Ok(picture) = Picture::decode(&bytes[..length]) {
                assert_eq!(
                    distance(&picture, &whole),
                    0,
                    "{length} of {} bytes of {name}",
                    bytes.len()
                );
            }
        }
    }
}

#[test]
fn errors_name_the_file_and_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    let mut huge = fs::read(file("still.bmp")).unwrap();
    huge[18..22].copy_from_slice(&20_000u32.to_le_bytes());
    for (bytes, cause) in [
        (&b""[..], "not a readable"),
        (b"<html>", "not a readable"),
        (&huge, "20000x16"),
    ] {
        let path = folder.path().join("logo.png");
        fs::write(&path, bytes).unwrap();
        let error = Picture::load(path).unwrap_err().to_string();
        assert!(
            error.contains("logo.png") && error.contains(cause),
            "{error}"
        );
    }
    for path in [folder.path().join("absent.png"), folder.path().into()] {
        let error = Picture::load(&path).unwrap_err().to_string();
        assert!(error.starts_with(path.to_str().unwrap()), "{error}");
    }
}

#[test]
#[ignore = "needs REPAINT_SAMPLES"]
fn pngsuite_gives_its_expected_pixels() {
    let paths = fs::read_dir(samples("pngsuite"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let paths: Vec<_> = paths
        .filter(|path| path.extension().is_some_and(|end| end == "png"))
        .collect();
    assert_eq!(paths.len(), 157);
    for path in paths {
        let picture = Picture::load(&path).unwrap();
        let expected = Picture::from_rgba(
            picture.size(),
            &fs::read(path.with_extension("rgba")).unwrap(),
        );
        // Sixteen bits may be rounded to eight, or cut.
        let loss = u8::from(path.to_str().unwrap().ends_with("16.png"));
        assert!(distance(&picture, &expected.unwrap()) <= loss, "{path:?}");
    }
}

#[test]
#[ignore = "needs REPAINT_SAMPLES"]
fn every_exif_orientation_shows_upright() {
    let load = |index: u8| {
        Picture::load(samples("exif").join(format!("orientation_{index}.jpg"))).unwrap()
    };
    for index in 1..=8 {
        // Each was compressed on its own.
        let distance = distance(&load(index), &load(0));
        assert!(distance < 64, "orientation {index} is {distance} away");
    }
}

#[test]
fn a_file_past_the_limit_is_refused_unread() {
    let huge = tempfile::NamedTempFile::new().unwrap();
    fs::copy(file("still.png"), huge.path()).unwrap();
    huge.as_file().set_len((1 << 31) + 1).unwrap();
    let error = Picture::load(huge.path()).unwrap_err().to_string();
    assert!(error.contains("larger than 2 GiB"), "{error}");
}
