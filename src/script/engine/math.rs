//! `Math`, with the same bits on every platform. QuickJS's own calls the C library.

use rquickjs::function::Rest;
use rquickjs::{Coerced, Ctx, Function, Object, Result};

type Number = Coerced<f64>;

macro_rules! named {
    ($($name:ident)*) => {
        [$((stringify!($name), libm::$name as fn(f64) -> f64)),*]
    };
}

pub fn install(ctx: &Ctx<'_>) -> Result<()> {
    let math: Object<'_> = ctx.globals().get("Math")?;
    let unary = named![
        sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh
        exp expm1 log log1p log2 log10 cbrt
    ];
    for (name, function) in unary {
        math.set(
            name,
            Function::new(ctx.clone(), move |x: Number| function(x.0))?,
        )?;
    }
    let atan2 = |y: Number, x: Number| libm::atan2(y.0, x.0);
    let hypot = |sides: Rest<Number>| sides.iter().fold(0.0, |sum, side| libm::hypot(sum, side.0));
    math.set("atan2", Function::new(ctx.clone(), atan2)?)?;
    math.set("hypot", Function::new(ctx.clone(), hypot)?)?;
    math.set("pow", Function::new(ctx.clone(), pow)?)
}

fn pow(Coerced(base): Number, Coerced(exponent): Number) -> f64 {
    // JavaScript differs from C here.
    if base.abs() == 1.0 && !exponent.is_finite() {
        return f64::NAN;
    }
    libm::pow(base, exponent)
}
