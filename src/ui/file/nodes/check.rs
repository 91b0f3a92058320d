//! Whether settings suit a node.

use super::control::Way;
use super::shape::Paint;
use crate::Scene;
use crate::json::{Fault, unknown};
use crate::limits::check_size;
use crate::ui::file::keys::{Setting, Value, find};
use crate::ui::file::kind::Kind;
use crate::ui::file::values::{Array, Length};

/// Finds whatever would keep `settings` from being given to a node of `kind`, or to the root.
pub(in crate::ui::file) fn check(
    scene: &Scene,
    kind: Option<Kind>,
    settings: &[Setting],
) -> Result<(), Fault> {
    settings.iter().try_for_each(|Setting { offset, value }| {
        check_value(scene, kind, value, settings).map_err(|cause| Fault::new(*offset, cause))
    })
}

fn check_value(
    scene: &Scene,
    kind: Option<Kind>,
    value: &Value,
    others: &[Setting],
) -> Result<(), String> {
    let key = value.key();
    let own = || kind.map_or("the scene".into(), |kind| format!("type {}", kind.name()));
    if !key.kinds().contains(kind) {
        let suited: Vec<_> = key.kinds().names().collect();
        let (key, own, suited) = (key.name(), own(), suited.join(", "));
        return Err(format!("{key:?} is not a key of {own}, but of: {suited}"));
    }
    match (value, kind) {
        (Value::Size(size), None) => scene_size(*size).map(drop),
        (
            Value::Color(Paint(crate::shape::Paint::Gradient(_))),
            Some(Kind::Color | Kind::Text | Kind::Svg),
        ) => Err(format!(
            "{} takes one colour; a rect takes a gradient",
            own()
        )),
        (Value::Source(source), _) => match (source.picture(), kind == Some(Kind::Svg)) {
            (Some(_), true) => Err("type svg takes an .svg file; this one needs type image".into()),
            (None, false) => Err("an .svg file needs type svg".into()),
            _ => Ok(()),
        },
        (Value::Direction(Way::Both), Some(Kind::Marquee)) => {
            Err("a marquee moves one way: horizontal or vertical".into())
        }
        (Value::FontFamily(family), _) => {
            let families = scene.fonts().families();
            if (families.iter()).any(|known| known.eq_ignore_ascii_case(&family.0)) {
                return Ok(());
            }
            Err(unknown("font family", &family.0, families))
        }
        (Value::Sprite(Some(sprite)), _) => {
            let sheet = find!(others, Source).and_then(|source| source.picture());
            sheet.map_or(Ok(()), |sheet| sprite.cut(sheet).map(drop))
        }
        (Value::Tween(Some(tweens)), _) => {
            let mut keys = tweens.0.iter().flat_map(|tween| tween.keys());
            match keys.find(|key| !key.kinds().contains(kind)) {
                Some(key) => Err(format!("{} has no {:?} to tween", own(), key.name())),
                None => Ok(()),
            }
        }
        _ => Ok(()),
    }
}

pub(super) fn scene_size(size: Option<Array<Length, 2>>) -> Result<[u32; 2], String> {
    let whole = size.filter(|size| size.0.iter().all(|side| side.0.fract() == 0.0));
    let size = whole.ok_or("the scene's size must be two whole numbers")?;
    let size = size.0.map(|side| side.0 as u32);
    check_size(size).map_err(|error| error.to_string())?;
    Ok(size)
}
