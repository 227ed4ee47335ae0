//! Checks that the host, the type annotations and the reference list the same names.

use std::collections::BTreeSet;

use super::compile::{self, color, frame, of_match, piece, plain};
use super::{Catalog, Choice, Pack, bundled_files, game_object, options, referee, testing};
use crate::game::{Controls, Feature, GameEvent, Opening, Sound};
use crate::lint::Lint;
use crate::table::{Driver, Table};

type Names = BTreeSet<String>;

fn names<'a>(names: impl IntoIterator<Item = &'a str>) -> Names {
    names.into_iter().map(str::to_owned).collect()
}

fn lua_source(folder: &str) -> String {
    bundled_files(folder).into_iter().map(|(_, text)| String::from_utf8_lossy(text)).collect()
}

/// Returns the word after `prefix` on each annotation in the block that declares `name`.
fn annotated(name: &str, prefix: &str) -> Names {
    let types = lua_source("types");
    let declares = |line: &str| {
        (line.starts_with("---@class") || line.starts_with("---@alias"))
            && line.split([' ', ':']).skip(1).take(2).any(|word| word == name)
    };
    let block = types
        .lines()
        .skip_while(|line| !declares(line))
        .skip(1)
        .take_while(|line| line.starts_with("---"));
    names(block.filter_map(|line| line.strip_prefix(prefix)?.split(['?', ' ', '"']).next()))
}

/// Returns the names in the first column of the tables under a heading of the reference.
fn documented(page: &str, heading: &str) -> Names {
    let text =
        std::fs::read_to_string(format!("{}/docs/reference/{page}.md", env!("CARGO_MANIFEST_DIR")))
            .unwrap();
    let section =
        text.split("\n## ").find(|section| section.lines().next() == Some(heading)).expect(heading);
    let first_cells =
        section.lines().filter_map(|line| line.strip_prefix("| ")?.split(" |").next());
    names(
        first_cells
            .flat_map(|cell| cell.split('`').skip(1).step_by(2))
            .filter_map(|code| code.split(['(', ' ']).next()),
    )
}

/// Returns the keys of a table that Lua receives during a game.
fn keys_of(event: &str, table: &str) -> Names {
    let listener =
        format!("function(game, detail) for key in pairs({table}) do game:show(key, true) end end");
    let mut catalog = Catalog::default();
    catalog.add_file(
        "mods/keys.lua",
        format!(
            "return function(pack)
               pack.hold, pack.keys = true, {{ {{ name = 'zap', repeats = true }} }}
               pack:on('{event}', {listener})
             end"
        ),
    );
    let choice = Choice { mods: vec!["keys".to_owned()], ..Choice::default() };
    let opening = Opening {
        board: "@@@.......\n.@........".to_owned(),
        queue: vec!["T".to_owned()],
        ..Opening::default()
    };
    let mut game = catalog.load(&choice).unwrap().start(&opening).unwrap();
    game.play("receive:1 left right cw +drop -drop hold tap:well:1:1 +zap tick*11").unwrap();
    game.report().shown.into_keys().collect()
}

/// Returns the keys of an entry of `match.wells`, for a well that has been hit and has ended.
fn keys_of_a_well() -> Names {
    let rules = "return function(pack)
      pack:on('start', function(game) game:send { to = 1, amount = 1 } end)
      pack:on('receive', function(game) game:finish 'lost' end)
      function pack.match.out(well)
        local keys = {}
        for key in pairs(well) do keys[#keys + 1] = key end
        error(table.concat(keys, ' '), 0)
      end
    end";
    let mut catalog = Catalog::default();
    catalog.add_file("mods/keys.lua", rules);
    let pack = catalog.load(&Choice { mods: vec!["keys".to_owned()], ..Choice::default() });
    let by_keys = |pack: Pack, opening: &Opening| Ok(Driver::Keys(pack.start(opening)?.into()));
    let mut table: Table =
        Table::against_packs_bots(pack.unwrap(), &Opening::default(), by_keys).unwrap();
    table.exchange();
    names(table.fault().unwrap().problems()[0].message.split(' '))
}

#[test]
fn every_table_has_the_same_fields_in_the_host_the_types_and_the_reference() {
    let unwalked = names(["resting", "landing_y", "lock_timer"]);
    let tables: [(Names, &str, &str, &str); _] = [
        (names(compile::pack_fields()), "PackFields", "pack", "Fields"),
        (names(compile::pack_fields()), "Pack", "pack", "Fields"),
        (names(compile::WELL_FIELDS), "Well", "pack", "The well"),
        (names(compile::WELL_FIELDS), "WellFields", "pack", "The well"),
        (names(plain::SOFT_DROP_FIELDS), "SoftDrop", "pack", "Soft drop"),
        (names(plain::REPEAT_FIELDS), "Repeat", "pack", "Auto-repeat"),
        (names(plain::VERSUS_FIELDS), "Versus", "pack", "Attack and garbage"),
        (names(of_match::MATCH_FIELDS), "MatchRules", "match", "The match's own rules"),
        (names(of_match::PACK_BOT_FIELDS), "Opponent", "match", "A pack's own opponents"),
        (keys_of_a_well(), "MatchWell", "match", "The wells, as the match sees them"),
        (names(compile::bot::BOT_FIELDS), "Bot", "pack", "The bot"),
        (names(compile::bot::CLEARS_FIELDS), "BotClears", "pack", "Describing clears"),
        (names(Feature::NAMES.iter().copied()), "Weights", "pack", "Weights"),
        (names(referee::CLEAR_FIELDS), "Clear", "pack", "Clears"),
        (names(piece::PIECE_FIELDS), "Piece", "pieces", "A piece"),
        (names(piece::FACING_FIELDS), "Facing", "pieces", "Facings"),
        (names(piece::TURN_FIELDS), "Turn", "pieces", "Turns"),
        (names(piece::SPAWN_FIELDS), "Spawn", "pieces", "Entry"),
        (names(piece::BLOCK_FIELDS), "Block", "pieces", "Further blocks"),
        (names(game_object::FIELDS), "Game", "game", "Reading the game"),
        (&keys_of("spawn", "game.piece") | &unwalked, "Falling", "game", "The piece in play"),
        (keys_of("spawn", "game:placements()[1]"), "Placement", "game", "Placements"),
        (names(frame::KEY_FIELDS), "Key", "frame", "Keys"),
        (names(game_object::QUESTION_FIELDS), "Question", "frame", "Questions"),
        (names(game_object::CARD_FIELDS), "Card", "frame", "Cards"),
        (names(game_object::NEXT_FIELDS), "NextGame", "frame", "The game that follows"),
        (names(frame::AREA_FIELDS), "Area", "stage", "Areas"),
        (names(game_object::MARK_FIELDS), "Mark", "stage", "Marks"),
        (names(game_object::CHEER_FIELDS), "Cheer", "game", "Cheers"),
        (keys_of("lock", "detail"), "Lock", "game", "The lock"),
        (names(testing::SETUP_FIELDS), "TestSetup", "testing", "Starting a game"),
        (names(testing::EXPECTATION_FIELDS), "Expectation", "testing", "Expecting"),
    ];
    for (host, class, page, heading) in tables {
        assert_eq!(annotated(&format!("luamino.{class}"), "---@field "), host, "the class {class}");
        assert_eq!(documented(page, heading), host, "the section {heading}");
    }
    assert_eq!(documented("pack", "Options"), names(options::OPTION_FIELDS));
}

#[test]
fn so_do_the_events_the_methods_the_sounds_and_the_colours() {
    assert_eq!(
        [annotated("luamino.EventName", "---| \""), documented("game", "Events")],
        [0; 2].map(|_| names(GameEvent::NAMES))
    );
    let details: Names = ["spawn", "key", "move", "turn", "hold", "blocked", "receive", "pointer"]
        .into_iter()
        .flat_map(|event| keys_of(event, "detail"))
        .collect();
    assert_eq!(
        &annotated("luamino.Detail", "---@field ") - &names(["from", "to", "[string]"]),
        &details - &annotated("luamino.Lock", "---@field ")
    );

    let methods = names(game_object::methods().map(|method| method.name));
    let typed = names(
        lua_source("types")
            .lines()
            .filter_map(|line| line.strip_prefix("function Game:")?.split('(').next()),
    );
    assert_eq!([&typed, &documented("game", "Methods")], [&methods; 2]);
    for signature in game_object::methods().map(|method| method.signature) {
        assert!(lua_source("types").contains(&format!("function Game:{signature}")), "{signature}");
    }

    let warnings = names(Lint::NAMED.iter().map(|&(name, _)| name));
    assert_eq!(
        [&annotated("luamino.Warning", "---| \""), &documented("testing", "Warnings")],
        [&warnings; 2]
    );

    let (sounds, colors) =
        (names(Sound::NAMED.map(|(name, _)| name)), names(color::NAMED.map(|(name, _)| name)));
    assert_eq!(
        [&annotated("luamino.Sound", "---| \""), &documented("game", "Sounds")],
        [&sounds; 2]
    );
    assert_eq!(
        [&annotated("luamino.Color", "---| \""), &documented("pieces", "Colours")],
        [&colors; 2]
    );
}

#[test]
fn every_function_of_the_library_is_in_the_reference() {
    let public = bundled_files("lib")
        .into_iter()
        .filter(|(path, _)| !path.starts_with("lib/luamino/core") && !path.ends_with("test.lua"));
    let source: String = public.map(|(_, text)| String::from_utf8_lossy(text)).collect();
    let source = source.replace("function Queue:", "function queue:");
    let source = source.replace("function Cursor:", "function cursor:");
    let functions =
        names(source.lines().filter_map(|line| line.strip_prefix("function ")?.split('(').next()));
    let sections = [
        "The main module",
        "Rotation systems",
        "Dealing",
        "Shapes",
        "Groups and gravity",
        "Levels and grades",
        "Spins and garbage",
        "Naming clears",
        "Matching colours",
        "The stack",
        "A goal",
        "Figures",
        "Changing the theme",
        "A journey",
        "A cursor",
        "What a mod needs",
        "Parts of old games",
    ];
    assert_eq!(
        sections.into_iter().flat_map(|heading| documented("library", heading)).collect::<Names>(),
        functions
    );
}

#[test]
fn so_do_the_looks() {
    use crate::game::{Backdrop, BlockStyle};
    let fields = |class| &annotated(class, "---@field ") - &names(["[integer]"]);
    let choices = |alias| annotated(alias, "---| \"");
    for (host, typed, heading) in [
        (names(compile::look::THEME_FIELDS), fields("luamino.Theme"), "The theme"),
        (names(compile::tune::MUSIC_FIELDS), fields("luamino.Music"), "Music"),
        (names(BlockStyle::NAMED.map(|it| it.0)), choices("luamino.BlockStyle"), "Block styles"),
        (names(Backdrop::NAMED.map(|it| it.0)), choices("luamino.Backdrop"), "Backdrops"),
    ] {
        assert_eq!([&typed, &documented("looks", heading)], [&host; 2]);
    }
}
