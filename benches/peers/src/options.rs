//! The command line.

use std::path::PathBuf;

use crate::Result;

pub const USAGE: &str = "\
Usage: repaint-peers [OPTIONS] [FILTER]...

Runs each contest whose name contains a FILTER, or all of them.

  --json          Print JSON instead of Markdown
  --pictures DIR  Save what each contestant draws, as PNG
  --photo FILE    The JPEG for the palette kernels
                  [default: $REPAINT_SAMPLES/photos/branches.jpg]
  -h, --help      Print this text";

#[derive(Debug, Default)]
pub struct Options {
    pub help: bool,
    pub json: bool,
    pub pictures: Option<PathBuf>,
    pub photo: Option<PathBuf>,
    filters: Vec<String>,
}

impl Options {
    pub fn parse(mut arguments: impl Iterator<Item = String>) -> Result<Self> {
        let samples = std::env::var_os("REPAINT_SAMPLES").map(PathBuf::from);
        let mut options = Self {
            photo: samples.map(|folder| folder.join("photos/branches.jpg")),
            ..Self::default()
        };
        while let Some(argument) = arguments.next() {
            let mut path = || {
                let path = arguments.next().map(PathBuf::from);
                path.ok_or_else(|| format!("{argument} needs a path"))
            };
            match argument.as_str() {
                "-h" | "--help" => options.help = true,
                "--json" => options.json = true,
                "--pictures" => options.pictures = Some(path()?),
                "--photo" => options.photo = Some(path()?),
                unknown if unknown.starts_with('-') => {
                    return Err(format!("unknown option {unknown}\n\n{USAGE}").into());
                }
                _ => options.filters.push(argument),
            }
        }
        Ok(options)
    }

    pub fn selects(&self, contest: &str) -> bool {
        self.filters.is_empty() || self.filters.iter().any(|filter| contest.contains(filter))
    }
}
