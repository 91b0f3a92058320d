//! `Math`, with the same bits on every platform. QuickJS's own calls the C library.

use rquickjs::{Coerced, Object, Result};

use super::bridge::Bridge;
use super::ffi::{Invocation, Reply, native};

macro_rules! named {
    ($($name:ident)*) => {
        [$((stringify!($name), libm::$name as fn(f64) -> f64)),*]
    };
}

pub fn install(bridge: &Bridge<'_>) -> Result<()> {
    let math: Object<'_> = bridge.ctx().globals().get("Math")?;
    let unary = named![
        sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh
        exp expm1 log log1p log2 log10 cbrt
    ];
    for (name, function) in unary {
        let made = native(bridge, name, move |call| {
            Ok(Reply::Number(function(number(call, 0)?)))
        });
        math.set(name, made?)?;
    }
    for (name, function) in [("atan2", libm::atan2 as fn(f64, f64) -> f64), ("pow", pow)] {
        let made = native(bridge, name, move |call| {
            Ok(Reply::Number(function(number(call, 0)?, number(call, 1)?)))
        });
        math.set(name, made?)?;
    }
    let hypot = native(bridge, "hypot", |call| {
        let add = |sum, place| number(call, place).map(|side| libm::hypot(sum, side));
        (0..call.count()).try_fold(0.0, add).map(Reply::Number)
    });
    math.set("hypot", hypot?)
}

fn number(call: &Invocation<'_, '_>, place: usize) -> Result<f64> {
    match call.number(place) {
        Some(number) => Ok(number),
        None => Ok(call.argument(place).get::<Coerced<f64>>()?.0),
    }
}

fn pow(base: f64, exponent: f64) -> f64 {
    // JavaScript differs from C here.
    if base.abs() == 1.0 && !exponent.is_finite() {
        return f64::NAN;
    }
    libm::pow(base, exponent)
}
