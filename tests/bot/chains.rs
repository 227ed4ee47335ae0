//! `pack.bot.clears`, and the bot that builds chains by it.

use serde_json::{Value, json};

use crate::common::{Folder, assert_mentions, project, variant};

/// A folder with a changed copy of `blobs` in `mine.lua`.
fn with_blobs(changes: &[(&str, &str)]) -> Folder {
    let mut source = std::fs::read_to_string(project().join("scripts/packs/blobs.lua")).unwrap();
    for (old, new) in changes {
        assert!(source.contains(old), "{old}");
        source = source.replace(old, new);
    }
    let folder = Folder::new();
    folder.write("mine.lua", source);
    folder
}

fn run(folder: &Folder, line: &str) -> Value {
    folder.json(&Vec::from_iter(line.split(' ')))
}

fn median_chain(folder: &Folder) -> f64 {
    let result = run(folder, "sim mine.lua --goal score --games 3 --max-pieces 50 --nodes 5000");
    result["chain"]["median"].as_f64().unwrap()
}

#[test]
fn it_builds_long_chains_at_other_widths_colours_and_group_sizes() {
    for (changes, least) in [
        (&[][..], 8.0),
        (&[("width = 6", "width = 8")], 8.0),
        (&[("default = 4", "default = 5")], 7.0),
        (&[("GROUP = 4", "GROUP = 3")], 10.0),
        (&[("GROUP = 4", "GROUP = 5")], 5.0),
    ] {
        let chain = median_chain(&with_blobs(changes));
        assert!(chain >= least, "{changes:?}: {chain}");
    }
}

#[test]
fn a_wrong_description_is_warned_of_with_a_well_that_shows_it() {
    let folder = with_blobs(&[("group = GROUP", "line = 4")]);
    let warnings = run(&folder, "check mine.lua")["warnings"].take();
    assert_eq!(warnings[0]["name"], "wrong_clears", "{warnings}");
    let said = String::from_utf8(folder.run(&["check", "mine.lua"]).stderr).unwrap();
    assert_mentions(&said, &["bot.clears", "in this well"]);

    let result = run(&folder, "sim mine.lua --goal score --games 1 --max-pieces 40 --nodes 1");
    assert_eq!(result["capped"], 1, "{result}");
}

#[test]
fn a_description_that_was_only_inherited_is_not_warned_of() {
    let folder = Folder::new();
    let source = "local pack = require('luamino').extend 'blobs'
                  function pack.find_clear(game)
                    if game:get(1, 3) then return { cells = { { 1, 3 } } } end
                  end
                  return pack";
    folder.write("mine.lua", source);
    assert_eq!(run(&folder, "check mine.lua")["warnings"], json!([]));
}

#[test]
fn a_description_that_cannot_be_meant_is_refused() {
    for (clears, words) in [
        ("{}", "either `group` or `line`"),
        ("{ group = 4, line = 3 }", "either `group` or `line`"),
        ("{ group = 4, directions = { 'up' } }", "only a `line` has directions"),
        ("{ group = 1 }", "bot.clears.group"),
    ] {
        let error = variant(&format!("pack.bot = {{ clears = {clears} }}")).error("");
        assert_mentions(&error, &[words]);
    }
}
