//! Generates the files of a new pack or mod. Its test is written by playing it, so it passes from
//! the start.

use std::path::PathBuf;

use crate::Result;
use crate::game::{Controls, Game, Opening, Report};
use crate::script::{Catalog, Choice, DEFAULT_PACK, Echo, Role, bundled_files};
use crate::text::{printable, words};

/// The editor's copy of the library and the bundled scripts. No script is loaded from here.
const EDITOR_FOLDER: &str = ".luamino";

/// Each file's path within the new folder, and its contents.
pub(crate) type NewFiles = Vec<(PathBuf, Vec<u8>)>;

/// Generates a pack that extends `from`, or a mod that is tested on it.
pub(crate) fn scaffold(catalog: &Catalog, title: &str, role: Role, from: &str) -> Result<NewFiles> {
    let base = catalog.load_watching(&Choice::new(from), Echo::Quiet).0?;
    let base_name = base.bundle.script_names().remove(0);
    // `extend` reaches only what is beside its file or bundled, so a user's pack is copied in.
    let mut files: NewFiles = if role == Role::Pack { base.own_files() } else { Vec::new() };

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

    Ok(files)
}

/// Returns the files that give an editor completion and help.
pub(crate) fn editor_files() -> NewFiles {
    let mut files = NewFiles::new();
    files.push((".luarc.json".into(), include_bytes!("templates/luarc.json").into()));
    for folder in ["lib", "types", "packs", "mods"] {
        files.extend(
            bundled_files(folder)
                .into_iter()
                .map(|(path, contents)| (PathBuf::from(EDITOR_FOLDER).join(path), contents.into())),
        );
    }
    files
}

const TEST_HEADER: &str = "\
-- These test the rules. When you change a rule on purpose, change what they expect.

local test = require \"luamino.test\"
";

pub(crate) fn test_file(catalog: &Catalog, choice: &Choice, on_pack: &str) -> Result<String> {
    const MOVES: [&str; 7] =
        ["left*3", "cw right*3", "ccw", "cw*2 left*2", "right*2", "ccw left*4", "cw right"];
    const MAX_LISTED: usize = 30;
    let load = || catalog.load_watching(choice, Echo::Quiet).0;
    let play = |opening: Opening, moves: &str| -> Result<Report> {
        let mut game = load()?.start(&opening)?;
        game.play(moves)?;
        Ok(game.report())
    };
    let mut game = load()?.start(&Opening::default())?;
    if !game.rules().falling || game.state().questions.is_pending() {
        return first_move_test(&mut game, on_pack);
    }

    // Build a row that is full except where the first piece lands.
    let landed = play(Opening::default(), "drop")?.board.pop().unwrap_or_default();
    let row: String = landed.chars().map(|mark| if mark == '.' { '#' } else { '.' }).collect();
    let Report { lines, score, .. } =
        play(Opening { board: row.clone(), ..Opening::default() }, "drop")?;

    let names: Vec<String> = load()?.rules.pieces.iter().map(|piece| piece.name.clone()).collect();
    let queue: Vec<String> = names
        .iter()
        .filter(|name| words(name).eq([name.as_str()]))
        .take(MOVES.len())
        .cloned()
        .collect();
    let moves: Vec<String> =
        MOVES.iter().take(queue.len()).map(|moves| format!("{moves} drop")).collect();
    let stacked = play(Opening { queue: queue.clone(), ..Opening::default() }, &moves.join(" "))?;

    let indented =
        |lines: &[&str]| lines.iter().map(|line| format!("    {line}\n")).collect::<String>();
    let pieces = if names.len() <= MAX_LISTED {
        format!("pieces = {}, ", quoted(&names.join(" ")))
    } else {
        String::new()
    };
    let full_row = if lines > 0 { "filling a row scores" } else { "a full row does not clear" };
    let speed = if stacked.speed.is_finite() {
        format!("{:.3}", stacked.speed)
    } else {
        "math.huge".to_owned()
    };
    Ok(format!(
        r#"{TEST_HEADER}
test.case("{full_row}", function()
  local game = test.start {{ {on_pack}board = "{row}" }}
  game:play "drop"
  game:expect {{ lines = {lines}, score = {score} }}
end)

test.case("the pieces turn and stack", function()
  local game = test.start {{ {on_pack}queue = {queue} }}
  game:play [[
{moves}  ]]
  game:expect {{ {pieces}speed = {speed} }}
  game:expect {{ board = [=[
{stack}  ]=] }}
end)
"#,
        queue = quoted(&queue.join(" ")),
        moves = indented(&moves.iter().map(String::as_str).collect::<Vec<_>>()),
        stack = indented(&stacked.stack()),
    ))
}

/// Returns a test for a pack that does not begin with a falling piece.
fn first_move_test(game: &mut Game, on_pack: &str) -> Result<String> {
    let card = game.state().questions.open().map(|it| format!("choose:{}", it.first_enabled() + 1));
    let listed = game.find_moves()?.into_iter().next().map(|(words, _)| words);
    let moves = card.or(listed).unwrap_or_else(|| "tick".to_owned());
    game.play(&moves)?;
    let Report { score, locked, .. } = game.report();
    Ok(format!(
        r#"{TEST_HEADER}
test.case("the first move", function()
  local game = test.start {{ {on_pack}seed = 0 }}
  game:play {moves}
  game:expect {{ score = {score}, locked = {locked} }}
end)
"#,
        moves = quoted(&moves),
    ))
}

/// Quotes `text` as a Lua string literal.
fn quoted(text: &str) -> String {
    format!("\"{}\"", printable(text).replace('\\', "\\\\").replace('"', "\\\""))
}
