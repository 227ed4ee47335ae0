//! Compiles the Lua 5.4 that `lua-src` vendors, with the sandbox's hooks in it.
//!
//! mlua's own `vendored` feature compiles the same source, but takes no flags that an installed
//! build would see.

use std::env;
use std::path::PathBuf;

const HOOKS_FOLDER: &str = "src/script/sandbox";

fn main() {
    println!("cargo::rerun-if-changed={HOOKS_FOLDER}/hooks.h");

    add_c_flags(&format!("-I{HOOKS_FOLDER} -DLUA_USER_H=<hooks.h>"));
    let out_dir = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    lua_src::Build::new()
        .out_dir(out_dir)
        .opt_level("2")
        .debug(false)
        .build(lua_src::Lua54)
        .print_cargo_metadata();
}

/// `lua-src` takes flags only from the environment.
#[allow(unsafe_code)]
fn add_c_flags(flags: &str) {
    let flags = format!("{} {flags}", env::var("CFLAGS").unwrap_or_default());
    // SAFETY: the build script has started no other thread.
    unsafe { env::set_var("CFLAGS", flags) };
}
