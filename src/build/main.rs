//! The build script: compiles Lua with the sandbox's hooks, and writes the fonts to embed and the
//! resources of the Windows program.

#[cfg(feature = "site")]
mod fonts;
mod lua;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets it"));
    let is_browser = env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm");

    // The bundled scripts are embedded, and Cargo would not otherwise notice a new one. So each
    // edit to a script runs this program, and `unless_fresh` skips the slow steps.
    println!("cargo::rerun-if-changed=scripts");
    if is_browser {
        _ = fs::remove_dir_all(out.join("scripts"));
        copy_scripts_for_browser(Path::new("scripts"), &out.join("scripts"))?;
        lua::build_for_browser(&out)?;
    } else {
        lua::build(&out)?;
    }

    #[cfg(feature = "site")]
    unless_fresh(&out.join("fonts.stamp"), (), || {
        fonts::write_trimmed(&out).expect("the fonts could not be trimmed");
    })?;
    #[cfg(all(feature = "app", not(feature = "site")))]
    {
        fs::write(out.join("inter.ttf"), damascene_fonts_inter::INTER_VARIABLE)?;
        fs::write(out.join("hack.ttf"), epaint_default_fonts::HACK_REGULAR)?;
    }

    #[cfg(feature = "window")]
    if env::var_os("CARGO_CFG_WINDOWS").is_some() {
        embedinator::ResourceBuilder::from_env()
            .add_string("ProductName", "Luamino")
            // The Task Manager shows this as the program's name.
            .add_string("FileDescription", "Luamino")
            .add_manifest(include_str!("windows.manifest"))
            .add_icon(1, embedinator::Icon::from_png_bytes(include_bytes!("icon.png").to_vec()))
            .finish();
    }
    Ok(())
}

/// Runs `step`, unless the file `stamp` shows that this same program has run it on these `inputs`.
fn unless_fresh(stamp: &Path, inputs: impl Hash, step: impl FnOnce()) -> io::Result<()> {
    let mut hasher = DefaultHasher::new();
    (env::current_exe()?.metadata()?.modified()?, inputs).hash(&mut hasher);
    let hash = hasher.finish().to_le_bytes();
    if fs::read(stamp).is_ok_and(|stamped| stamped == hash) {
        return Ok(());
    }
    // A step that fails may leave half of its output.
    _ = fs::remove_file(stamp);
    step();
    fs::write(stamp, hash)
}

/// Leaves out the tests and the annotations, which the studio fetches when it needs them.
fn copy_scripts_for_browser(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir(to)?;
    for entry in from.read_dir()? {
        let name = entry?.file_name();
        if from.join(&name).is_file() {
            fs::copy(from.join(&name), to.join(&name))?;
        } else if name != "tests" && name != "types" {
            copy_scripts_for_browser(&from.join(&name), &to.join(&name))?;
        }
    }
    Ok(())
}
