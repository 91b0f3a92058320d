use repaint::display::{self, Kind};

#[test]
fn kinds_are_named_in_any_case_and_a_wrong_name_lists_them() {
    assert_eq!("DRM".parse(), Ok(Kind::Drm));
    let error = "x11".parse::<Kind>().unwrap_err().to_string();
    assert!(error.ends_with("auto, window, drm, fbdev, none"), "{error}");
}

#[test]
fn none_has_the_size_asked_for_and_no_backlight() {
    let mut display = display::open(Kind::None, "", [30, 20]).unwrap();
    assert_eq!(display.size(), [30, 20]);
    assert!(display.set_brightness(0.5).is_err());
}

#[cfg(all(feature = "linux-displays", target_os = "linux"))]
#[test]
fn a_path_that_is_no_screen_is_named_and_left_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("fb9");
    let mut options = display::Options::default();
    options.device = Some(path.clone());
    let message = || {
        options
            .open(Kind::Auto, "", [1, 1])
            .err()
            .unwrap()
            .to_string()
    };
    assert!(
        message().contains("fb9 does not exist; check"),
        "{}",
        message()
    );

    std::fs::write(&path, "precious").unwrap();
    for part in [
        "fb9: it is not a DRM device",
        "fb9: it is not a framebuffer device",
    ] {
        assert!(message().contains(part), "{}", message());
    }
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "precious");
}
