//! The files of a map, in memory.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use repaint::prelude::*;
use repaint::tiled::{Map, MapError};

/// Eight tiles of 4x4 on `sheet.png`.
pub const TILESET: &str = r#"<tileset firstgid="1" name="sheet" tilewidth="4" tileheight="4" tilecount="8" columns="4">
<image source="sheet.png" width="16" height="8"/></tileset>"#;

/// The colour of each pixel of the test pictures, which tells where it came from.
pub fn texel(x: u32, y: u32) -> Color {
    Color::rgb(x as u8 * 10 + 5, y as u8 * 10 + 5, 200)
}

pub struct Folder(BTreeMap<PathBuf, Vec<u8>>);

impl Folder {
    /// A map of 3x2 cells of 4x4 pixels, with `body` from its second line on.
    pub fn new(attributes: &str, body: &str) -> Self {
        let map = format!(
            r#"<map version="1.8" orientation="orthogonal" width="3" height="2" tilewidth="4" tileheight="4" {attributes}>
{body}
</map>"#
        );
        Self(BTreeMap::new())
            .with("map.tmx", map)
            .with("sheet.png", Picture::from_fn([16, 8], texel).to_png())
            .with("large.png", Picture::from_fn([24, 20], texel).to_png())
    }

    pub fn with(mut self, path: &str, bytes: impl Into<Vec<u8>>) -> Self {
        self.0.insert(path.into(), bytes.into());
        self
    }

    pub fn text(&self) -> String {
        String::from_utf8(self.0[Path::new("map.tmx")].clone()).unwrap()
    }

    pub fn replacing(self, old: &str, new: &str) -> Self {
        let text = self.text();
        assert!(text.contains(old), "{old}");
        self.with("map.tmx", text.replace(old, new))
    }

    pub fn try_load(&self) -> Result<Map, MapError> {
        Map::load_with("map.tmx", |path| {
            self.0
                .get(path)
                .cloned()
                .ok_or(io::ErrorKind::NotFound.into())
        })
    }

    #[track_caller]
    pub fn load(&self) -> Map {
        self.try_load().unwrap()
    }

    pub fn write_to(&self, folder: &Path) {
        for (path, bytes) in &self.0 {
            let path = folder.join(path);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, bytes).unwrap();
        }
    }
}

pub fn layer(attributes: &str, csv: &str) -> String {
    format!(r#"<layer width="3" height="2" {attributes}><data encoding="csv">{csv}</data></layer>"#)
}

/// The map's pixels within `area`, with no parallax.
pub fn draw(map: &Map, area: Rect) -> Picture {
    let mut scene = Scene::new(area.size(), Color::TRANSPARENT);
    let holder = scene.add(scene.root(), Compound::new().scroll(area.origin()));
    map.add_to(&mut scene, holder);
    Renderer::new().render_picture(&mut scene).unwrap()
}

/// A map that uses most of the format.
pub fn showcase() -> Folder {
    let flipped: Vec<String> = (1..7u32).map(|n| ((n << 29) + n).to_string()).collect();
    let body = format!(
        r##"{TILESET}
<tileset firstgid="9" source="sets/tall.tsx"/>
<tileset firstgid="40" name="loose" tilewidth="24" tileheight="20" tilecount="1" columns="0">
<tile id="3"><image source="sheet.png" width="16" height="8"/></tile></tileset>
<imagelayer name="sky" offsetx="1" offsety="2"><image source="sheet.png" trans="0505c8" width="16" height="8"/></imagelayer>
{}
<group name="group" offsetx="2" offsety="1" opacity="0.5" tintcolor="#ff8040">{}</group>
{}
{}
<objectgroup name="things"><object id="1" gid="2147483650" x="6" y="7" width="4" height="4"/>
<object id="2" gid="3" x="1" y="1" width="8" height="4" rotation="90"/></objectgroup>"##,
        layer(r#"name="flipped""#, &flipped.join(",")),
        layer(r#"name="faded" offsetx="1""#, "0,0,0,0,43,0"),
        layer(r#"name="tall""#, "0,0,536870922,9,12,0"),
        layer(r#"name="hidden" visible="0""#, "1,1,1,1,1,1"),
    );
    Folder::new("", &body).with(
        "sets/tall.tsx",
        r#"<tileset name="tall" tilewidth="5" tileheight="7" margin="1" spacing="2" tilecount="6" columns="3">
<tileoffset x="1" y="-1"/><image source="../large.png" width="24" height="20"/></tileset>"#,
    )
}
