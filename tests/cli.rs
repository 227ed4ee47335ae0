//! The command line's own part: its output, its files and its exit status.

use serde_json::json;

use crate::common::{Folder, assert_mentions};

#[test]
fn run_prints_the_game_as_json() {
    let folder = Folder::new();
    folder.write("board.txt", "\u{feff}\r\nT?..\r\n").write("moves.txt", "right\r\nTICK*2, cw*0");
    let arguments = [
        "run",
        "modern",
        "--size",
        "4x4",
        "--level",
        "20",
        "--board",
        "board.txt",
        "--queue",
        "O,I I I I I",
        "--moves-file",
        "moves.txt",
    ];
    let mut result = folder.json(&arguments);
    let board = result["board"].take();
    assert_eq!((board.as_array().unwrap().len(), &board[23]), (24, &json!("T#..")));
    assert_eq!(
        result,
        json!({
            "board": null,
            "piece": { "name": "O", "facing": "0", "cells": [[3, 2], [4, 2], [3, 1], [4, 1]] },
            "queue": ["I", "I", "I", "I", "I"], "hold": null,
            "score": 0, "lines": 0, "level": 20, "ticks": 2, "speed": "instant",
            "shown": {}, "outcome": null,
        })
    );
}

#[test]
fn run_prints_the_game_for_people_and_leaves_no_file() {
    let folder = Folder::new();
    let text = folder.stdout(&[
        "run",
        "classic",
        "--size",
        "4x4",
        "--queue",
        "O T",
        "--moves",
        "-left down*2",
    ]);
    assert_eq!(
        text,
        "..@@\n..@@\nscore   0\nlines   0\nlevel   1\nticks   0\npiece   O, facing 0\nnext    T\n"
    );
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 0);
}

#[test]
fn run_saves_the_last_frame() {
    let folder = Folder::new();
    let frame = |moves| {
        folder.stdout(&["run", "classic", "--moves", moves, "--png", "frame.png"]);
        std::fs::read(folder.path("frame.png")).unwrap()
    };
    assert!(frame("").starts_with(b"\x89PNG") && frame("") != frame("drop"));
}

#[test]
fn a_fault_of_the_command_line_is_status_2() {
    for (flags, word) in [
        (["--size", "3x9"], "4 to 64"),
        (["--size", "ten"], "WIDTHxHEIGHT"),
        (["--level", "-1"], "from 0"),
        (["--set", "forbidden"], "OPTION=VALUE"),
        (["--set", "forbidden=maybe"], "true or false"),
        (["--moves", "drop rihgt"], "`right`"),
        (["--queue", "X"], "`X`"),
    ] {
        assert_mentions(
            &Folder::new().failure(2, &[&["run", "classic"], &flags[..]].concat()),
            &[word],
        );
    }
}

#[test]
fn a_fault_of_a_file_is_status_1() {
    let folder = Folder::new();
    folder.write("mine.lua", "").write("moves.txt", "dorp");
    assert_mentions(&folder.failure(1, &["run", "mien.lua"]), &["mien.lua", "`mine.lua`"]);
    assert_mentions(
        &folder.failure(1, &["run", "classic", "--board", "absent.txt"]),
        &["absent.txt"],
    );
    assert_mentions(
        &folder.failure(1, &["run", "classic", "--moves-file", "moves.txt"]),
        &["moves.txt", "`drop`"],
    );
    assert_mentions(
        &folder.failure(1, &["run", "classic", "--png", "no/folder.png"]),
        &["cannot write"],
    );
}

#[test]
fn print_goes_to_standard_error_tamed_and_bounded() {
    let folder = Folder::new();
    folder.write("noisy.lua", r"return function(pack) print('a\27[2J', 1) pack:on('tick', function() print(('x'):rep(5000)) end) end");
    let output =
        folder.run(&["run", "classic", "--mod", "noisy.lua", "--moves", "tick*1000", "--json"]);
    let printed = String::from_utf8(output.stderr).unwrap();
    assert!(
        output.stdout.starts_with(b"{")
            && printed.starts_with("a�[2J 1\n")
            && printed.len() < 300_000
    );
    assert_mentions(&printed, &["limit of 256 KiB"]);
}
