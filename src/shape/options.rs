//! Each option of a shape is both a builder method and a setter; this writes the pair.

/// `name, setter(arguments) => value;` sets the field `name`. The setter does nothing if the value
/// is already there, and otherwise has all of the node repainted.
macro_rules! options {
    ($shape:ident: $(
        $(#[$doc:meta])* $name:ident, $setter:ident($($argument:ident: $kind:ty),*) => $value:expr;
    )*) => {
        impl $shape {$(
            $(#[$doc])*
            #[must_use]
            pub fn $name(mut self, $($argument: $kind),*) -> Self {
                self.$name = $value;
                self
            }
        )*}

        impl $crate::scene::Edit<'_, $shape> {$(
            #[doc = concat!("See [`", stringify!($shape), "::", stringify!($name), "`].")]
            pub fn $setter(&mut self, $($argument: $kind),*) {
                let value = $value;
                if self.component().is_some_and(|shape| shape.$name != value) {
                    self.update(|shape| shape.$name = value);
                }
            }
        )*}
    };
}

pub(super) use options;

/// Access to the `points` field, whose changes the shape's `prepare` marks.
macro_rules! point_setters {
    ($shape:ident) => {
        impl $shape {
            /// Its points.
            pub fn points(&self) -> &[glam::Vec2] {
                self.points.get()
            }
        }

        impl $crate::scene::Edit<'_, $shape> {
            /// Replaces the points.
            pub fn set_points(&mut self, points: &[impl Pair + Copy]) {
                if self
                    .component()
                    .is_some_and(|shape| !shape.points.are(points))
                {
                    self.update_part(Rect::EMPTY, |shape| {
                        shape.points.set(points.iter().copied())
                    });
                }
            }

            /// Adds a point after the last, at a cost that does not grow with their number.
            pub fn push_point(&mut self, point: impl Pair) {
                self.update_part(Rect::EMPTY, |shape| shape.points.push(point));
            }
        }
    };
}

pub(super) use point_setters;
