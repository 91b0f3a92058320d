//! Key files and addresses.

use std::fs;

use repaint::net::{Secret, resolve};

#[test]
fn a_key_file_is_created_once_for_its_owner_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new/host.key");
    assert!(
        Secret::read(&path)
            .unwrap_err()
            .to_string()
            .contains("host.key")
    );
    let keys = std::thread::scope(|scope| {
        let hosts = [(); 8].map(|()| scope.spawn(|| Secret::read_or_create(&path).unwrap()));
        hosts.map(|host| host.join().unwrap())
    });
    assert!(keys.iter().all(|key| *key == Secret::read(&path).unwrap()));
    assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 1);

    // As `mktemp` leaves it.
    fs::write(&path, "").unwrap();
    assert_ne!(Secret::read_or_create(&path).unwrap(), keys[0]);
    #[cfg(unix)]
    assert_eq!(
        std::os::unix::fs::MetadataExt::mode(&fs::metadata(&path).unwrap()) & 0o777,
        0o600
    );
    assert_eq!(format!("{:?}", keys[0]), "Secret(..)");
}

#[test]
fn a_key_file_is_read_as_people_save_it_and_anything_else_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (path, digits) = (folder.path().join("key"), "a7".repeat(32));
    let wide = format!("\u{feff}{digits}\r\n");
    for bytes in [
        digits.clone().into_bytes(),
        format!("\u{feff}\r\n  {}\r\n\r\n", digits.to_uppercase()).into_bytes(),
        format!("{}\n{}\n", &digits[..40], &digits[40..]).into_bytes(),
        wide.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        wide.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ] {
        fs::write(&path, bytes).unwrap();
        assert_eq!(
            Secret::read_or_create(&path).unwrap(),
            Secret::from([0xa7; 32])
        );
    }
    for text in [
        "my diary",
        &digits[1..],
        &digits.repeat(2),
        &(digits.clone() + &" ".repeat(9000) + "x"),
    ] {
        fs::write(&path, text).unwrap();
        let error = Secret::read_or_create(&path).unwrap_err().to_string();
        assert!(
            error.starts_with(path.to_str().unwrap()) && error.contains("64 hexadecimal digits"),
            "{error}"
        );
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn an_address_is_loopback_unless_it_says_otherwise() {
    for (text, address) in [
        ("4000", "127.0.0.1:4000"),
        (":4000", "127.0.0.1:4000"),
        (" 127.0.0.2 ", "127.0.0.2:7460"),
        ("0.0.0.0:1", "0.0.0.0:1"),
        ("[::1]", "[::1]:7460"),
        ("[::1]:9", "[::1]:9"),
    ] {
        assert_eq!(resolve(text).unwrap().to_string(), address);
    }
    for text in ["", "70000", "127.0.0.1:x", "127.0.0.1:"] {
        assert!(
            resolve(text).unwrap_err().to_string().contains("port"),
            "{text}"
        );
    }
}
