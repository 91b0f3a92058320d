//! Pillow's palette conversion, in a Python process that takes its turns with everyone else.

use std::io::{self, Read, Write};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use crate::Result;
use crate::contestant::KernelContestant;
use crate::picture::Picture;
use crate::workload::Rgb;

pub struct Pillow {
    python: Child,
    size: [u32; 2],
}

impl Pillow {
    pub fn new(palette: &[Rgb], source: &Picture) -> Result<Self> {
        let levels = palette.as_flattened().iter();
        let python = Command::new("python3")
            .args(["-c", include_str!("quantize.py")])
            .args(source.size.map(|extent| extent.to_string()))
            .arg(String::from_iter(
                levels.map(|level| format!("{level:02x}")),
            ))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .map_err(|error| format!("cannot start python3: {error}"))?;
        let size = source.size;
        let mut pillow = Self { python, size };
        pillow.ask(&source.rgb_bytes(), &mut [])?;
        Ok(pillow)
    }

    fn ask(&mut self, request: &[u8], answer: &mut [u8]) -> Result<()> {
        let input = self.python.stdin.as_mut().expect("it was piped");
        let output = self.python.stdout.as_mut().expect("it was piped");
        let stopped = |error: io::Error| format!("python3 stopped answering: {error}");
        input.write_all(request).map_err(stopped)?;
        Ok(output.read_exact(answer).map_err(stopped)?)
    }
}

impl KernelContestant for Pillow {
    fn run(&mut self) -> Result<()> {
        self.timed_run().map(drop)
    }

    fn timed_run(&mut self) -> Result<Duration> {
        let mut nanoseconds = [0; 8];
        self.ask(b"run\n", &mut nanoseconds)?;
        Ok(Duration::from_nanos(u64::from_le_bytes(nanoseconds)))
    }

    fn picture(&mut self) -> Result<Picture> {
        let mut colors = vec![[0; 3]; (self.size[0] * self.size[1]) as usize];
        self.ask(b"picture\n", colors.as_flattened_mut())?;
        Ok(Picture::from_colors(self.size, colors.into_iter()))
    }
}

impl Drop for Pillow {
    fn drop(&mut self) {
        // Waiting closes the script's input, which ends it. Its status no longer matters.
        let _ = self.python.wait();
    }
}
