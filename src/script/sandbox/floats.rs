//! The `math` functions and `^`, computed the same way on every platform. `hooks.h` puts them in
//! the place of the C library's.

macro_rules! export {
    ($($symbol:ident = $function:ident($($argument:ident),+);)+) => {$(
        // SAFETY: no other symbol has this name, and `hooks.h` declares the same signature.
        #[unsafe(no_mangle)]
        extern "C" fn $symbol($($argument: f64),+) -> f64 {
            libm::$function($($argument),+)
        }
    )+};
}

export! {
    luamino_acos = acos(x);
    luamino_asin = asin(x);
    luamino_atan2 = atan2(y, x);
    luamino_cos = cos(x);
    luamino_sin = sin(x);
    luamino_tan = tan(x);
    luamino_exp = exp(x);
    luamino_pow = pow(x, y);
    luamino_log = log(x);
    luamino_log2 = log2(x);
    luamino_log10 = log10(x);
}
