//! Every component and transformer that the random tests draw from.

mod core;
#[cfg(feature = "shapes")]
mod shapes;
mod transformers;

use fastrand::Rng;
use repaint::prelude::*;
use repaint::{Edit, Placed, Showable};

pub use self::transformers::random_transformer;

/// A component that the random tests can make, change and copy.
pub trait Specimen: Showable {
    fn random(rng: &mut Rng, pictures: &[Picture]) -> Self;

    /// Uses one of its setters.
    fn change(edit: &mut Edit<'_, Self>, rng: &mut Rng, pictures: &[Picture]);

    /// The same component, sharing no cache with this one.
    fn cold_copy(&self) -> Self;
}

/// A [`Specimen`] with its type erased. `change` and `copy` pass over nodes of other types.
#[derive(Clone, Copy)]
pub struct Kind {
    pub add: fn(&mut Scene, Id<Compound>, &mut Rng, &[Picture]) -> NodeId,
    pub change: fn(&mut Scene, NodeId, &mut Rng, &[Picture]),
    pub copy: fn(&Scene, NodeId, &mut Scene, Id<Compound>) -> Option<NodeId>,
}

impl Kind {
    pub fn of<T: Specimen>() -> Self {
        Self {
            add: |scene, parent, rng, pictures| scene.add(parent, T::random(rng, pictures)).into(),
            change: |scene, id, rng, pictures| {
                if let Some(id) = scene.typed::<T>(id) {
                    T::change(&mut scene.edit(id), rng, pictures);
                }
            },
            copy: |scene, id, copy, parent| {
                let component = scene.get(scene.typed::<T>(id)?)?.cold_copy();
                let properties = *scene.properties(id)?;
                Some(
                    copy.add(
                        parent,
                        Placed {
                            component,
                            properties,
                        },
                    )
                    .into(),
                )
            },
        }
    }
}

/// The components that have no optional feature behind them, and never change how they look.
pub fn core_kinds() -> Vec<Kind> {
    core::kinds()
}

pub fn all_kinds() -> Vec<Kind> {
    let mut kinds = core_kinds();
    #[cfg(feature = "text")]
    kinds.extend([Kind::of::<Text>(); 2]);
    #[cfg(feature = "shapes")]
    kinds.extend(shapes::kinds());
    kinds.extend(transformers::kinds());
    kinds
}

/// Opaque half of the time.
pub fn color(rng: &mut Rng) -> Color {
    Color::hex(rng.u32(..)).with_alpha(if rng.bool() { 255 } else { rng.u8(..) })
}

pub fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.u32(..choices.len() as u32) as usize]
}

/// The same pixels, with none of the copies that a picture caches.
pub fn cold_picture(picture: &Picture) -> Picture {
    Picture::from_pixels(picture.size(), picture.pixels().to_vec()).unwrap()
}
