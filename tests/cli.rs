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
    let own = result.as_object_mut().unwrap();
    let [wells, winners] = ["wells", "winners"].map(|key| own.remove(key).unwrap());
    assert_eq!((wells, winners), (json!([result]), json!(null)));
    let board = result["board"].take();
    assert_eq!((board.as_array().unwrap().len(), &board[23]), (24, &json!("T#..")));
    assert_eq!(
        result,
        json!({
            "board": null, "asking": null, "next": null,
            "piece": { "name": "O", "facing": "0", "cells": [[3, 2], [4, 2], [3, 1], [4, 1]] },
            "queue": ["I", "I", "I", "I", "I"], "hold": null,
            "score": 0, "lines": 0, "level": 20, "ticks": 2, "speed": "instant",
            "shown": {}, "outcome": null, "locked": 0, "marks": {}, "gauges": {}, "records": {},
            "saved": {}, "said": [], "sent": 0, "cancelled": 0, "reason": null, "fumen": null,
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

#[test]
fn a_file_that_cannot_be_written_is_found_before_the_work() {
    let folder = Folder::with_variant("pack:on('lock', function() error('too late') end)");
    folder.failure(1, &["run", "mine.lua", "--moves", "drop", "--record", "game"]);
    for line in ["run mine.lua --moves drop --record", "sim mine.lua --png", "replay game --gif"] {
        for path in ["no/folder", ".", "absent/"] {
            let arguments: Vec<&str> = line.split(' ').chain([path]).collect();
            let message = folder.failure(1, &arguments);
            assert!(message.starts_with(&format!("error: cannot write {path}")), "{message}");
        }
    }
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 2);
}

#[test]
fn a_game_that_no_replay_can_hold_leaves_the_old_file() {
    let folder = Folder::new();
    folder.write("old", "precious").write("mod.lua", "return function() end");
    let record = ["run", "classic", "--record", "old"];
    let mods = [&record[..], &["--mod", "mod.lua"].repeat(1100)].concat();
    assert_mentions(&folder.failure(1, &mods), &["limit", "mods"]);
    let moves = [&record[..], &["--moves", "-left*10000001 drop"]].concat();
    assert_mentions(&folder.failure(1, &moves), &["limit of 10000000 inputs"]);
    assert_eq!(std::fs::read(folder.path("old")).unwrap(), b"precious");
}

#[test]
fn show_names_the_mods() {
    let arguments = ["show", "modern", "--mod", "swept", "--mod", "ultra", "--piece", "O"];
    assert!(Folder::new().stdout(&arguments).starts_with("Modern + swept + ultra: a well"));
    assert_eq!(Folder::new().json(&arguments)["mods"], json!(["swept", "ultra"]));
}

#[test]
fn show_plots_points_by_cells_where_full_rows_stay() {
    let folder = Folder::new();
    let gems = ["show", "gems", "--piece", "rgb", "--set", "colors=3"];
    assert_mentions(&folder.stdout(&gems), &["cells that a piece clears", " 30\n", " 60\n"]);
    assert_eq!(folder.json(&gems)["cell_score"][1], json!({ "cells": 4, "points": 40 }));
    for name in ["swept", "cascade", "bombs"] {
        assert_eq!(folder.json(&["show", name, "--piece", "O"])["cell_score"], json!([]));
    }
}

#[cfg(unix)]
mod on_unix {
    use std::fs;
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::process::{Command, Output};

    use crate::common::{Folder, assert_mentions, program};

    /// Runs a line of shell in which `$0` is the program.
    fn shell(folder: &Folder, line: &str) -> Output {
        let mut command = Command::new("sh");
        command.args(["-c", line, &program()]).current_dir(folder.path(""));
        command.env("LUAMINO_HOME", folder.path("home")).output().unwrap()
    }

    #[test]
    fn a_write_that_runs_out_of_room_leaves_all_as_it_was() {
        let folder = Folder::new();
        folder.write("old", "precious").stdout(&["run", "classic", "--record", "game"]);
        fs::create_dir(folder.path("empty")).unwrap();
        for line in [
            "run classic --record old",
            "run classic --png old",
            "show classic --png old",
            "sim classic --games 1 --max-pieces 1 --png old",
            "replay game --gif old",
            "new deep/down",
            "new empty",
        ] {
            let output = shell(&folder, &format!("trap '' XFSZ; ulimit -f 4; \"$0\" {line}"));
            assert_mentions(&String::from_utf8_lossy(&output.stderr), &["cannot write"]);
            assert_eq!(output.status.code(), Some(1));
            assert_eq!(fs::read(folder.path("old")).unwrap(), b"precious");
            let entries = |name| fs::read_dir(folder.path(name)).unwrap().count();
            assert_eq!([entries(""), entries("empty")], [3, 0], "{line}");
        }
    }

    #[test]
    fn a_link_stays_a_link_and_a_file_keeps_its_permissions() {
        let folder = Folder::new();
        symlink("real", folder.path("link")).unwrap();
        let mode_after = |before| {
            shell(&folder, &format!("{before}; \"$0\" run classic --record link"));
            assert!(fs::read(folder.path("real")).unwrap().starts_with(b"LUAMINO"));
            folder.path("real").metadata().unwrap().permissions().mode() & 0o777
        };
        assert_eq!([mode_after("umask 022"), mode_after("chmod 640 real")], [0o644, 0o640]);
        assert!(folder.path("link").is_symlink());
    }

    #[test]
    fn a_picture_can_go_to_standard_output_or_a_pipe() {
        for line in [
            "\"$0\" show classic --piece O --png /dev/stdout",
            "touch a; ln a b; \"$0\" show classic --piece O --png /dev/stdout >a; cat b",
            "mkfifo pipe; \"$0\" show classic --piece O --png pipe & cat pipe",
        ] {
            assert!(shell(&Folder::new(), line).stdout.starts_with(b"\x89PNG"), "{line}");
        }
    }
}

#[test]
fn completions_know_the_commands_and_their_flags() {
    let folder = Folder::new();
    for shell in ["bash", "fish", "zsh", "powershell"] {
        assert_mentions(&folder.stdout(&["completions", shell]), &["replay", "moves-file"]);
    }
    assert_mentions(&folder.failure(2, &["completions", "dos"]), &["dos", "bash"]);
}

#[test]
fn the_manual_has_a_page_for_each_command() {
    let folder = Folder::new();
    folder.stdout(&["manual", "man/man1"]);
    let page = |name| std::fs::read_to_string(folder.path("man/man1").join(name)).unwrap();
    assert_mentions(&page("luamino.1"), &[".TH luamino 1", r"luamino\-replay(1)"]);
    assert_mentions(&page("luamino-replay.1"), &[r"\-\-verify"]);

    folder.write("file", "");
    assert_mentions(&folder.failure(1, &["manual", "file"]), &["file", "cannot write the manual"]);
}
