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
