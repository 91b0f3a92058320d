//! The keys of images, and of nine-slice, diffused and SVG pictures.

use std::sync::Arc;

use schemars::json_schema;
use serde::de::{self, Deserialize, Deserializer};

use super::Target;
use crate::shape::NineSlice;
use crate::transform::{Diffused, Quantizer, Transformer, from_names};
use crate::ui::file::assets::{Asset, Assets, Content};
use crate::ui::file::choice::Choice;
use crate::ui::file::keys::{Setting, Value, find};
use crate::ui::file::values::{Color, Str, either, schema, words};
use crate::{Animation, Image, Palette, Picture, Rect};

words! {
    pub(in crate::ui::file) enum Fit("fit") for crate::Fit {
        Crop = "crop",
        Fill = "fill",
        Contain = "contain",
        Cover = "cover",
    }
}

words! {
    pub(in crate::ui::file) enum Filter("filter") for crate::Filter {
        Nearest = "nearest",
        Bilinear = "bilinear",
    }
}

/// A picture file. The reader loads it as soon as it has the name.
#[derive(Clone, Debug)]
pub(in crate::ui::file) enum Source {
    Named(Str),
    Loaded(Arc<Asset>),
}

impl Source {
    fn content(&self) -> Option<&Content> {
        match self {
            Self::Named(_) => None,
            Self::Loaded(asset) => Some(&asset.content),
        }
    }

    /// `None` for an SVG file.
    pub fn animation(&self) -> Option<&Animation> {
        match self.content()? {
            Content::Pixels(animation) => Some(animation),
            #[cfg(feature = "svg")]
            Content::Svg(_) => None,
        }
    }

    /// The first frame.
    pub fn picture(&self) -> Option<&Picture> {
        Some(&self.animation()?.frames()[0].picture)
    }
}

impl<'de> Deserialize<'de> for Source {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Str::deserialize(input).map(Self::Named)
    }
}
schema!([] Source, |generator| generator.subschema_for::<Str>());

/// The colours that a picture is diffused to. A palette file waits for the reader to load it.
#[derive(Clone, Debug)]
pub(in crate::ui::file) enum Inks {
    File(Arc<str>),
    Ready(Box<Quantizer>),
}

impl<'de> Deserialize<'de> for Inks {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let quantizer = match Choice::<Str, Vec<Color>>::deserialize(input)? {
            Choice::Rich(colors) => {
                let palette = Palette::new(colors.iter().map(|color| color.0));
                palette.map_err(de::Error::custom)?.into()
            }
            Choice::Plain(Str(name)) => match name.trim().to_ascii_lowercase().as_str() {
                "mono" => Quantizer::mono(),
                "gray2" => Quantizer::gray2(),
                "gray4" => Quantizer::gray4(),
                "rgb565" => Quantizer::rgb565(),
                preset if preset.starts_with("minecraft") || preset.starts_with("epaper") => {
                    let chain = from_names(&[preset], None).map_err(de::Error::custom)?;
                    let palette = chain.palette().cloned();
                    palette.expect("these presets are palettes").into()
                }
                _ => {
                    let file = name.strip_prefix("palette:");
                    return (file.map(|file| Self::File(file.into()))).ok_or_else(|| {
                        de::Error::custom(
                            "use a list of colours, palette:FILE, mono, gray2, gray4, rgb565, \
                             minecraft or an epaper- preset",
                        )
                    });
                }
            },
        };
        Ok(Self::Ready(Box::new(quantizer)))
    }
}
schema!([] Inks, |generator| either::<Vec<Color>>(generator, json_schema!({"type": "string"})));

/// Reads the file that a value names, if it names one.
pub(in crate::ui::file) fn load(value: Value, assets: &mut Assets) -> Result<Value, String> {
    Ok(match value {
        Value::Source(Source::Named(name)) => {
            Value::Source(Source::Loaded(assets.picture(&name.0)?))
        }
        Value::Colors(Inks::File(name)) => {
            let palette = Palette::load(assets.find(&name)?).map_err(|error| error.to_string())?;
            Value::Colors(Inks::Ready(Box::new(palette.into())))
        }
        value => value,
    })
}

/// What a node shows until it has been given its source.
pub(super) fn blank() -> Picture {
    Picture::from_fn([1, 1], |_, _| crate::Color::TRANSPARENT)
}

#[cfg(feature = "svg")]
pub(super) fn blank_svg() -> crate::shape::Icon {
    let text = r#"<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>"#;
    crate::shape::Icon::new(&crate::shape::Svg::decode(text).expect("this is a whole SVG file"))
}

/// The first frame of the source, and the part of it to show.
fn still(kept: &[Setting]) -> Option<(&Picture, Rect)> {
    let picture = find!(kept, Source)?.picture()?;
    let Some(Some(region)) = find!(kept, Region) else {
        return Some((picture, picture.bounds()));
    };
    let region = region.0.map(|edge| edge.0 as i32);
    if !picture.bounds().intersects(region.into()) {
        let [width, height] = picture.size();
        log::warn!("the region {region:?} holds none of a {width}x{height} picture");
    }
    Some((picture, region.into()))
}

impl Target<'_> {
    /// The keys that leave the picture, and its animation, as they are.
    pub(super) fn set_on_image(&mut self, value: &Value) -> Option<()> {
        let mut image = self.edit::<Image>(self.id)?;
        match value {
            Value::Fit(fit) => image.set_fit((*fit).into()),
            Value::Flip(flip) => image.set_flip(flip.0),
            Value::Tint(tint) => image.set_tint(tint.0),
            Value::Filter(filter) => image.set_filter((*filter).into()),
            _ => {}
        }
        Some(())
    }

    pub(super) fn rebuild_image(&mut self, kept: &[Setting], changed: &[Setting]) -> Option<()> {
        let id = self.scene.typed::<Image>(self.id)?;
        let (picture, region) = still(kept)?;
        let file = find!(kept, Source)?.animation()?;
        let animation = match find!(kept, Sprite) {
            Some(Some(sprite)) => (sprite.cut(picture))
                .inspect_err(|error| log::warn!("a sprite does not play: {error}"))
                .ok(),
            _ => Some(file.clone()).filter(|file| file.frames().len() > 1),
        };
        let playing = *find!(kept, Playing).unwrap_or(&true);
        // A running animation shows its own frames, and a paused one stays where it is.
        let is_paused = changed.len() == 1 && find!(changed, Playing).is_some();
        if animation.is_none() || !(playing || is_paused) {
            let first = animation.as_ref().map(|animation| &animation.frames()[0]);
            let mut image = self.scene.edit(id);
            image.set_picture(picture);
            image.set_region(first.map_or(region, |frame| frame.region));
        }
        (self.ui).set_animation(self.scene, id, animation.filter(|_| playing));
        Some(())
    }

    pub(super) fn rebuild_nine_slice(&mut self, kept: &[Setting]) -> Option<()> {
        let (picture, region) = still(kept)?;
        let sides = find!(kept, Insets)?.0;
        let insets = [sides.top, sides.right, sides.bottom, sides.left].map(|side| side as u32);
        let slices = (NineSlice::new(picture, insets).region(region))
            .tint(find!(kept, Tint).map_or(crate::Color::WHITE, |tint| tint.0))
            .filter((*find!(kept, Filter).unwrap_or(&Filter::Bilinear)).into());
        self.edit(self.id)?.replace(slices);
        Some(())
    }

    #[cfg(feature = "svg")]
    pub(super) fn rebuild_svg(&mut self, kept: &[Setting]) -> Option<()> {
        use crate::shape::{Icon, Paint};
        let Content::Svg(svg) = find!(kept, Source)?.content()? else {
            return None;
        };
        let mut icon = Icon::new(svg).antialias(*find!(kept, Antialias).unwrap_or(&true));
        if let Some(super::shape::Paint(Paint::Solid(color))) = find!(kept, Color) {
            icon = icon.color(*color);
        }
        self.edit(self.id)?.replace(icon);
        Some(())
    }

    pub(super) fn rebuild_diffused(&mut self, kept: &[Setting]) -> Option<()> {
        let (picture, region) = still(kept)?;
        let Inks::Ready(colors) = find!(kept, Colors)? else {
            return None;
        };
        let image = Image::new(picture).region(region);
        let image = kept.iter().fold(image, |image, kept| match &kept.value {
            Value::Fit(fit) => image.fit((*fit).into()),
            Value::Flip(flip) => image.flip(flip.0),
            Value::Tint(tint) => image.tint(tint.0),
            Value::Filter(filter) => image.filter((*filter).into()),
            _ => image,
        });
        let diffused = Diffused::new(image, (**colors).clone());
        self.edit(self.id)?.update(|own| *own = diffused);
        Some(())
    }
}
