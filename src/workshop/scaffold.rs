//! The files of a new pack or mod. Its test is written by playing it, so it passes from the start.

use std::path::PathBuf;

use crate::Result;
use crate::game::{Controls, Opening, Report};
use crate::script::{Catalog, Choice, DEFAULT_PACK, Echo, Role, bundled_files};

/// Where the editor's copy of the library goes. No script is ever loaded from it.
const EDITOR_FOLDER: &str = ".luamino";

/// Each file's path within the new folder, and its contents.
pub(crate) type Files = Vec<(PathBuf, Vec<u8>)>;

/// A pack that extends `from`, or a mod that is tested on it.
pub(crate) fn scaffold(catalog: &Catalog, title: &str, role: Role, from: &str) -> Result<Files> {
    let base = catalog.load_watching(&Choice::new(from), Echo::Quiet).0?;
    let base_name = base.bundle.script_names().remove(0);
    // `extend` reaches only what is beside its file or bundled, so a user's pack is copied in.
    let mut files: Files = if role == Role::Pack { base.own_files() } else { Vec::new() };

    let template = match role {
        Role::Pack => include_str!("templates/pack.lua"),
        Role::Mod => include_str!("templates/mod.lua"),
    };
    let init =
        template.replace("\"BASE\"", &quoted(&base_name)).replace("\"TITLE\"", &quoted(title));
    files.push(("init.lua".into(), init.into()));

    let mut catalog = catalog.clone();
    for (path, contents) in &files {
        catalog.add_file(&format!("{}/new/{}", role.folder(), path.display()), contents);
    }
    let choice = match role {
        Role::Pack => Choice::new("new"),
        Role::Mod => Choice { mods: vec!["new".to_owned()], ..Choice::new(from) },
    };
    let on_pack = if role == Role::Mod && base_name != DEFAULT_PACK {
        format!("pack = {}, ", quoted(&base_name))
    } else {
        String::new()
    };
    files.push((
        PathBuf::from_iter(["tests", "rules.lua"]),
        test_file(&catalog, &choice, &on_pack)?.into(),
    ));

    files.push((".luarc.json".into(), include_bytes!("templates/luarc.json").into()));
    for folder in ["lib", "types"] {
        files.extend(
            bundled_files(folder)
                .into_iter()
                .map(|(path, contents)| (PathBuf::from(EDITOR_FOLDER).join(path), contents.into())),
        );
    }
    Ok(files)
}

fn test_file(catalog: &Catalog, choice: &Choice, on_pack: &str) -> Result<String> {
    const MOVES: &str = "left*3 drop cw right*3 drop ccw drop";
    let play = |board: &str, moves: &str| -> Result<Report> {
        let opening = Opening { board: board.to_owned(), ..Opening::default() };
        let mut game = catalog.load_watching(choice, Echo::Quiet).0?.start(&opening)?;
        game.play(moves)?;
        Ok(game.report())
    };

    // A row that is full but for where the first piece lands.
    let landed = play("", "drop")?.board.pop().unwrap_or_default();
    let row: String = landed.chars().map(|mark| if mark == '.' { '#' } else { '.' }).collect();
    let (cleared, stacked) = (play(&row, "drop")?, play("", MOVES)?);
    let stack: Vec<String> =
        stacked.stack().into_iter().map(|row| format!("      {row}")).collect();
    let speed = if stacked.speed.is_finite() {
        format!("{:.3}", stacked.speed)
    } else {
        "math.huge".to_owned()
    };

    Ok(format!(
        r#"-- Run these with `luamino test`. When you change a rule on purpose, change what they expect.

local test = require "luamino.test"

test.case("filling a row scores", function()
  local game = test.start {{ {on_pack}board = "{row}" }}
  game:play "drop"
  game:expect {{ lines = {lines}, score = {score} }}
end)

test.case("the first pieces turn and stack", function()
  local game = test.start {{ {on_pack}seed = 0 }}
  game:play "{MOVES}"
  game:expect {{
    speed = {speed},
    board = [=[
{stack}
    ]=],
  }}
end)
"#,
        lines = cleared.lines,
        score = cleared.score,
        stack = stack.join("\n"),
    ))
}

/// A Lua string literal.
fn quoted(text: &str) -> String {
    format!("\"{}\"", crate::text::printable(text).replace('\\', "\\\\").replace('"', "\\\""))
}
