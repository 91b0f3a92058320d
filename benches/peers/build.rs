//! Compiles LVGL and, behind its feature, the Slint scene.
//!
//! `lightvgl-sys` takes a configuration and compiler flags only from environment variables, which
//! a manifest cannot set. So that a plain `cargo run` times LVGL at its best, this script compiles
//! the sources in that crate itself, and generates bindings that match the configuration.

use std::env;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const LVGL_FLAGS: [&str; 2] = ["-DLV_CONF_INCLUDE_SIMPLE", "-Isrc/lvgl"];

fn main() -> Result<()> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let lvgl = find_lvgl()?;
    println!("cargo::rerun-if-changed=src/lvgl/lv_conf.h");
    compile_lvgl(&lvgl)?;
    bind_lvgl(&lvgl, &out)?;
    #[cfg(feature = "slint")]
    compile_slint(&out)?;
    Ok(())
}

/// Asks Cargo where it unpacked `lightvgl-sys`.
fn find_lvgl() -> Result<PathBuf> {
    let output = Command::new(env::var("CARGO")?)
        .args(["metadata", "--format-version=1", "--locked"])
        .args(["--filter-platform", &env::var("TARGET")?])
        .output()?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    let metadata: serde_json::Value = serde_json::from_slice(&output.stdout)?;
    let mut packages = metadata["packages"].as_array().into_iter().flatten();
    let manifest = packages
        .find(|package| package["name"] == "lightvgl-sys")
        .and_then(|package| package["manifest_path"].as_str())
        .ok_or("cargo metadata does not list lightvgl-sys")?;
    Ok(Path::new(manifest).with_file_name("vendor/lvgl"))
}

fn compile_lvgl(lvgl: &Path) -> Result<()> {
    let mut build = cc::Build::new();
    build.opt_level(3).warnings(false).flags(LVGL_FLAGS);
    if env::var("CARGO_CFG_TARGET_ARCH")? == "x86_64" {
        build.flag("-march=x86-64-v3");
    }
    let mut folders = vec![lvgl.join("src")];
    while let Some(folder) = folders.pop() {
        for entry in folder.read_dir()? {
            let path = entry?.path();
            if path.is_dir() {
                folders.push(path);
            } else if path.extension().is_some_and(|extension| extension == "c") {
                build.file(path);
            }
        }
    }
    Ok(build.try_compile("lvgl")?)
}

fn bind_lvgl(lvgl: &Path, out: &Path) -> Result<()> {
    let bindings = bindgen::builder()
        .header(lvgl.join("lvgl.h").to_string_lossy())
        .clang_args(LVGL_FLAGS)
        .clang_arg("-DLV_USE_PRIVATE_API=1")
        .allowlist_item("(lv|LV)_.*")
        .prepend_enum_name(false)
        .derive_default(true)
        .generate_comments(false)
        .layout_tests(false)
        .wrap_unsafe_ops(true)
        .generate()?;
    Ok(bindings.write_to_file(out.join("lvgl.rs"))?)
}

/// Glyphs are rendered now and embedded, which is the quickest text that Slint has.
#[cfg(feature = "slint")]
fn compile_slint(out: &Path) -> Result<()> {
    // Slint watches the font, so writing it anew would make every build stale.
    let font = out.join("DejaVuSans.ttf");
    if !font.exists() {
        std::fs::write(&font, dejavu::sans::regular())?;
        let file = std::fs::File::options().write(true).open(&font)?;
        file.set_modified(std::time::UNIX_EPOCH)?;
    }
    let configuration = slint_build::CompilerConfiguration::new()
        .with_include_paths(vec![out.to_owned()])
        .embed_resources(slint_build::EmbedResourcesKind::EmbedForSoftwareRenderer);
    slint_build::compile_with_config("src/slint/stage.slint", configuration)?;
    Ok(())
}
