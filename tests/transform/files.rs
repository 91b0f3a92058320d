//! Palette files, clean and otherwise.

use repaint::transform::from_names;
use repaint::{Color, Palette, Picture, Transformer};

const COLORS: [Color; 3] = [
    Color::hex(0x000a14),
    Color::hex(0xff8000),
    Color::hex(0x0100fe),
];
const GPL: &str = "GIMP Palette\nName: Café: 1\nColumns: 3\n#\n  0  10  20\tNight: 2\n255 128   0\n1 0 254 #0100fe\n";
const HEX: &str = "000a14\nff8000\n0100fe\n";

fn load(bytes: &[u8]) -> Result<Palette, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my:colours");
    std::fs::write(&path, bytes).unwrap();
    match from_names(&[format!("palette:{}", path.display())], None) {
        Ok(chain) => Ok(chain.palette().unwrap().clone()),
        Err(error) => {
            assert!(!error.is_usage() && error.to_string().contains("my:colours: "));
            Err(error.to_string())
        }
    }
}

fn swatches() -> Vec<u8> {
    Picture::from_fn([12, 3], |x, _| COLORS[x as usize / 4]).to_png()
}

#[test]
fn text_reads_the_same_however_it_was_saved() {
    for text in [GPL, HEX] {
        let utf16 = || "\u{feff}".encode_utf16().chain(text.encode_utf16());
        for bytes in [
            text.into(),
            format!("\u{feff}{text}").into(),
            format!("\n\n{}", text.replace('\n', " \r\n\r\n")).into(),
            text.replace('\n', "\r").into(),
            text.trim_end().to_uppercase().into(),
            text.chars().map(|latin1| latin1 as u8).collect(),
            utf16().flat_map(u16::to_le_bytes).collect(),
            utf16().flat_map(u16::to_be_bytes).collect::<Vec<u8>>(),
        ] {
            assert_eq!(load(&bytes).unwrap().colors(), COLORS);
        }
    }
}

#[test]
fn lists_take_prefixes_commas_and_comments() {
    let text = "; made by hand\n# three of them\n#000a14, 0xFF8000 // amber\n\"#0100feff\"";
    assert_eq!(Palette::parse(text).unwrap().colors(), COLORS);
}

#[test]
fn indices_follow_the_file_through_clear_and_repeated_colours() {
    let text = "GIMP Palette\nChannels: RGBA\n9 9 9 0 Clear\n255 0 0 255\n255 0 0 255\n0 0 0 255";
    let expected = [Color::TRANSPARENT, Color::RED, Color::RED, Color::BLACK];
    assert_eq!(Palette::parse(text).unwrap().colors(), expected);
}

#[test]
fn a_picture_gives_each_colour_once_in_order() {
    assert_eq!(load(&swatches()).unwrap().colors(), COLORS);
}

#[test]
fn a_bad_file_is_refused_with_its_place_and_cause() {
    let photograph = crate::rendering::gradient([40, 40]).to_png();
    for (bytes, cause) in [
        (
            &b"GIMP Palette\r\n\r\n1 2 256 x"[..],
            "line 3: \"1 2 256 x\"",
        ),
        (b"GIMP Palette\n1 2", "line 2"),
        (b"ff0000\n#12345", "line 2: \"#12345\""),
        (b"ff102030", "line 1"),
        (b"1 2 3", "GIMP Palette"),
        (b"", "at least one opaque colour"),
        (HEX.repeat(86).as_bytes(), "at most 256"),
        (&photograph, "at most 256"),
        (&swatches()[..50], "not a readable"),
        (&vec![b'\n'; 2 << 20], "1 MiB"),
    ] {
        let message = load(bytes).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
    let missing = from_names(&["palette:missing.gpl"], None).unwrap_err();
    assert!(!missing.is_usage() && missing.to_string().starts_with("missing.gpl: "));
}

#[test]
fn mutated_files_give_a_palette_or_an_error() {
    let mut random = fastrand::Rng::with_seed(8);
    for sample in [GPL.into(), HEX.into(), swatches()] {
        let mut outcomes = [0; 2];
        for _ in 0..1000 {
            let mut bytes: Vec<u8> = sample.clone();
            for _ in 0..random.usize(1..4) {
                let [at, from] = [(); 2].map(|()| random.usize(..bytes.len()));
                match random.u8(..4) {
                    0 => bytes[at] = random.u8(..),
                    1 => bytes[at] = bytes[from],
                    2 => bytes.insert(at, bytes[from]),
                    _ => bytes.truncate(at + 1),
                }
            }
            outcomes[usize::from(load(&bytes).is_ok())] += 1;
        }
        assert!(outcomes.iter().all(|&count| count > 0), "{outcomes:?}");
    }
}
