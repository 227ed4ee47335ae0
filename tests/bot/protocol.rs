//! The bot protocol: `luamino bot`, and `--engine` with engines that are a few lines of `sh`.

use std::io::Write;
use std::process::{Output, Stdio};

use serde_json::{Value, json};

use crate::common::{Folder, assert_mentions};

/// A `start`, with the rows of a picture at the bottom of the board.
fn start(picture: &str, queue: &str) -> Value {
    let row = |row: &str| row.chars().map(|mark| (mark == '#').then_some("G")).collect();
    let mut board: Vec<Vec<_>> = picture.split_whitespace().rev().map(row).collect();
    board.resize(40, vec![None; 10]);
    let queue: Vec<char> = queue.chars().collect();
    json!({"type": "start", "board": board, "queue": queue, "hold": null, "combo": 0, "back_to_back": false})
}

fn placing(piece: &str, orientation: &str, x: i32, y: i32, spin: &str) -> Value {
    json!({"location": {"type": piece, "orientation": orientation, "x": x, "y": y}, "spin": spin})
}

fn told(messages: &[Value]) -> Output {
    let folder = Folder::new();
    let mut command = folder.command(&["bot", "--nodes", "3000"]);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut bot = command.spawn().unwrap();
    let lines: String = messages.iter().map(|message| format!("{message}\n")).collect();
    bot.stdin.take().unwrap().write_all(lines.as_bytes()).unwrap();
    bot.wait_with_output().unwrap()
}

fn json_lines(text: &[u8]) -> Vec<Value> {
    serde_json::Deserializer::from_slice(text).into_iter().map(Result::unwrap).collect()
}

#[test]
fn our_bot_follows_a_frontend_and_names_its_spins() {
    let suggest = json!({"type": "suggest"});
    let output = told(&[
        json!({"type": "rules", "randomizer": "uniform", "new": 1}),
        json!({"type": "from_the_future"}),
        start("####...... ###...##.. ####.###.. #########.", "O"),
        json!({"type": "play", "move": placing("O", "north", 8, 1, "none")}),
        json!({"type": "new_piece", "piece": "T"}),
        suggest.clone(),
        json!({"type": "stop"}),
        start(&"#########. ".repeat(30), "TI"),
        suggest.clone(),
        json!({"type": "quit"}),
        suggest,
    ]);
    let said = json_lines(&output.stdout);
    assert!(output.status.success());
    assert_eq!((&said[0]["type"], &said[1]), (&json!("info"), &json!({"type": "ready"})));
    assert_eq!(said[2]["moves"], json!([placing("T", "south", 4, 2, "full")]));
    assert_eq!(said[3..], [json!({"type": "suggestion", "moves": []})]);
}

#[test]
fn our_bot_says_what_a_frontend_got_wrong() {
    let refusal = |messages: &[Value]| {
        let output = told(messages);
        assert_eq!(output.status.code(), Some(1));
        String::from_utf8(output.stderr).unwrap()
    };
    let play = |piece, x| json!({"type": "play", "move": placing(piece, "north", x, 0, "none")});
    let mut short = start("", "T");
    short["board"].as_array_mut().unwrap().pop();
    assert_mentions(&refusal(&[json!("hello")]), &["hello", "no message of the protocol"]);
    assert_mentions(&refusal(&[json!({"type": "suggest"})]), &["no `start`"]);
    assert_mentions(&refusal(&[short]), &["40 rows, not 39"]);
    assert_mentions(&refusal(&[start("", "TQ")]), &["`Q`"]);
    assert_mentions(&refusal(&[start("", "T"), play("T", 9)]), &["no room"]);
    assert_mentions(&refusal(&[start("", "TIO"), play("O", 4)]), &["neither in play"]);
}

#[test]
fn a_pack_that_the_protocol_cannot_describe_is_refused() {
    let refusal = |pack: &[&str]| {
        let message = Folder::new().failure(1, &[&["bot"], pack].concat());
        assert_mentions(&message, &["does not fit"]);
        let engine = [&["sim", "--engine", "no-such-engine"], pack].concat();
        assert_mentions(&Folder::new().failure(1, &engine), &["does not fit"]);
        message
    };
    assert_mentions(&refusal(&["modern", "--size", "8x20"]), &["8 wide"]);
    assert_mentions(&refusal(&["modern", "--size", "10x30"]), &["50 rows"]);
    assert_mentions(&refusal(&["pento", "--size", "10x20"]), &["not the seven"]);
    assert_mentions(&refusal(&["classic"]), &["no hold"]);
}

#[cfg(unix)]
mod engines {
    use super::*;
    use crate::common::{program, wait_for};

    const SIM: [&str; 6] =
        ["sim", "modern", "--games=1", "--engine-think=0", "--engine", "sh 'my engine.sh'"];
    const GREETING: &str = r#"echo '{"type":"info"}'; read line; echo '{"type":"ready"}'"#;

    fn with_engine(script: &str) -> Folder {
        let folder = Folder::new();
        folder.write("my engine.sh", format!("echo $$ > pid\n{script}"));
        folder
    }

    /// An engine that suggests the same moves in every position.
    fn suggesting(moves: &[Value]) -> String {
        let suggestion = json!({"type": "suggestion", "moves": moves});
        format!(
            "{GREETING}
             while read -r line; do
               echo \"$line\" >> heard
               case $line in *suggest*) echo '{{\"type\":\"chat\"}}'; echo '{suggestion}';; esac
             done"
        )
    }

    fn heard(folder: &Folder) -> Vec<Value> {
        json_lines(&std::fs::read(folder.path("heard")).unwrap())
    }

    fn count(messages: &[Value], kind: &str) -> usize {
        messages.iter().filter(|message| message["type"] == kind).count()
    }

    /// The error, once the engine is known to have gone.
    fn failure(script: &str, more: &[&str]) -> String {
        let folder = with_engine(script);
        let message = folder.failure(1, &[&SIM[..], more].concat());
        let mut signal = std::process::Command::new("sh");
        signal.args(["-c", "test -s pid && ! kill -0 $(cat pid)"]).current_dir(folder.path(""));
        assert!(signal.output().unwrap().status.success(), "it still runs after: {message}");
        assert!(!message.contains('\x1b'), "{message:?}");
        message
    }

    /// `luamino bot`, with what it is told kept in the file `heard`.
    fn our_own() -> Folder {
        let copy = r#"while read -r line; do echo "$line" >> heard; echo "$line"; done"#;
        with_engine(&format!("{copy} | '{}' bot --nodes 2000", program()))
    }

    #[test]
    fn our_bot_plays_our_game_from_one_start() {
        let folder = our_own();
        let played = folder.json(&[&SIM[..], &["--mod=versus", "--max-pieces=60"]].concat());
        assert_eq!(played["capped"], 1);
        assert!(played["sent"]["mean"].as_f64().unwrap() >= 8.0, "{played}");
        let heard = heard(&folder);
        assert_eq!(heard[0], json!({"type": "rules", "randomizer": "seven_bag"}));
        assert_eq!((count(&heard, "start"), count(&heard, "play")), (1, 60));

        let (queue, bag) = (&heard[1]["queue"], &heard[1]["randomizer"]["bag_state"]);
        let next = heard.iter().find(|message| message["type"] == "new_piece").unwrap();
        assert_eq!((queue.as_array().unwrap().len(), bag), (6, &json!([next["piece"]])));
    }

    #[test]
    fn an_engine_is_started_again_when_a_script_changes_the_well() {
        let folder = our_own();
        folder.write(
            "rise.lua",
            "return function(pack)
               pack.next_piece = require('luamino.random').uniform()
               pack:on('settle', function(game) game:set(1, 1, not game:get(1, 1) and 'garbage' or nil) end)
             end",
        );
        folder.json(&[&SIM[..], &["--mod=./rise.lua", "--max-pieces=4"]].concat());
        let heard = heard(&folder);
        assert_eq!(heard[0]["randomizer"], "unknown");
        assert_eq!((count(&heard, "start"), count(&heard, "stop")), (4, 3));
    }

    #[test]
    fn the_first_move_that_can_be_reached_is_played() {
        let flat = ["I", "J", "L", "O", "S", "T", "Z"].map(|it| placing(it, "north", 4, 0, "none"));
        let folder =
            with_engine(&suggesting(&[&[placing("T", "east", 4, 9, "none")], &flat[..]].concat()));
        assert_eq!(folder.json(&[&SIM[..], &["--max-pieces=1"]].concat())["capped"], 1);
        let heard = heard(&folder);
        assert!(flat.contains(&heard[2]["move"]), "{}", heard[2]);
        assert_eq!(heard[3], json!({"type": "quit"}));
    }

    #[test]
    fn a_move_that_cannot_be_reached_is_an_error() {
        for (x, y) in [(4, 9), (-3, 0), (30_000, -30_000)] {
            let moves =
                ["I", "J", "L", "O", "S", "T", "Z"].map(|it| placing(it, "north", x, y, "none"));
            let named = format!("I facing north at x {x}, y {y}");
            assert_mentions(&failure(&suggesting(&moves), &[]), &["cannot be reached", &named]);
        }
    }

    #[test]
    fn an_engine_that_hangs_is_stopped() {
        let message = failure(&format!("{GREETING}; exec sleep 600"), &["--engine-timeout=1"]);
        assert_mentions(&message, &["the engine `sh` sent no", "within 1 s"]);
    }

    #[test]
    fn an_engine_that_dies_or_refuses_is_quoted() {
        let dies = format!(r"{GREETING}; printf 'out of \033[31mcheese\n' >&2; exit 3");
        assert_mentions(&failure(&dies, &[]), &["exit status: 3", "`suggestion`", "cheese"]);
        let refuses =
            r#"echo '{"type":"info"}'; echo '{"type":"error","reason":"unsupported_rules"}'"#;
        assert_mentions(&failure(refuses, &[]), &["refuses", "unsupported_rules"]);
    }

    #[test]
    fn nonsense_and_floods_are_errors() {
        let printing = |line: &str| failure(&format!("while :; do printf '{line}'; done"), &[]);
        assert_mentions(&printing(r"Hello \033[2J\n"), &["`Hello", "no message of the protocol"]);
        assert_mentions(&printing(r#"{"type":"ready"}\n"#), &["out of turn", "`info`"]);
        assert_mentions(&printing(r#"{"type":"chat"}\n"#), &["flood"]);
        assert_mentions(&printing(&"x".repeat(4000)), &["limit of 1 MiB"]);
        assert_mentions(&printing(&r" \n".repeat(4000)), &["limit of 1 MiB"]);
    }

    #[test]
    fn a_bare_name_is_found_in_the_current_folder_after_the_path() {
        use std::os::unix::fs::PermissionsExt;

        let folder = our_own();
        for (name, script) in [("my-bot", "exec sh 'my engine.sh'"), ("sh", "exit 9")] {
            folder.write(name, format!("#!/bin/sh\n{script}"));
            std::fs::set_permissions(folder.path(name), PermissionsExt::from_mode(0o755)).unwrap();
        }
        for command in ["my-bot", "my-bot --fast", "sh my-bot"] {
            let sim = [&SIM[..5], &[command, "--max-pieces=1"]].concat();
            assert_eq!(folder.json(&sim)["capped"], 1);
        }
    }

    /// Has the engine start a helper first, and gives a way to wait until both have gone.
    fn with_helper(folder: &Folder) -> impl FnOnce() + use<> {
        let script = std::fs::read_to_string(folder.path("my engine.sh")).unwrap();
        folder.write("my engine.sh", format!("exec 3> alive\nsleep 100 >&3 2>&3 &\n{script}"));
        let pipe = folder.path("alive");
        assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        let reader = std::thread::spawn(|| std::fs::read(pipe));
        move || wait_for("the engine's helper to end", || reader.is_finished())
    }

    #[test]
    fn what_an_engine_starts_ends_with_it() {
        let fails = |script: &str| (with_engine(&format!("{GREETING}; {script}")), 1);
        for (folder, status) in [(our_own(), 0), fails("exit 3"), fails("echo nonsense; wait")] {
            let await_end = with_helper(&folder);
            let output = folder.run(&[&SIM[..], &["--max-pieces=1"]].concat());
            assert_eq!(output.status.code(), Some(status));
            await_end();
        }
    }

    /// Signals the command's process group, as a terminal does, once the engine has played.
    #[cfg(target_os = "linux")]
    fn interrupt(folder: &Folder, arguments: &[&str], signal: &str) -> Option<i32> {
        use std::os::unix::process::{CommandExt, ExitStatusExt};
        use std::process::Command;

        let await_end = with_helper(folder);
        // A job in the background inherits some signals as ignored.
        let mut command = Command::new("env");
        command.arg("--default-signal").arg(program()).args(arguments).process_group(0);
        command.current_dir(folder.path("")).env("LUAMINO_HOME", folder.path("home"));
        let mut child = command.spawn().unwrap();
        wait_for("some moves", || {
            let heard = std::fs::read_to_string(folder.path("heard")).unwrap_or_default();
            heard.matches("suggest").count() >= 4
        });
        let kill = format!("kill -s {signal} -- -{}", child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        await_end();
        child.wait().unwrap().signal()
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn an_engine_and_its_helpers_end_however_the_command_does() {
        for (name, number) in [("INT", 2), ("KILL", 9)] {
            let sim = [&SIM[..], &["--mod=zen", "--max-pieces=100000"]].concat();
            assert_eq!(interrupt(&our_own(), &sim, name), Some(number));
        }
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_bot_in_a_room_saves_its_round_before_a_signal_ends_it() {
        let hangs = || {
            let copy = r#"echo "$line" >> heard; [ $(grep -c suggest heard) = 4 ] && sleep 100"#;
            let copy = format!(r#"while read -r line; do {copy}; echo "$line"; done"#);
            with_engine(&format!("{copy} | '{}' bot --nodes 2000", program()))
        };
        for (folder, name, number) in
            [(our_own(), "INT", 2), (our_own(), "HUP", 1), (hangs(), "TERM", 15)]
        {
            let rival = Folder::new();
            let relay = rival.serve(&[]);
            let join = [
                "join",
                &relay.room("arena"),
                "modern",
                "--mod=together",
                "--set=lives=99",
                "--bot",
            ];
            let _rival = rival.spawn(&[&join[..], &["--nodes=1", "--input-ticks=30"]].concat());
            let flags = ["--engine-timeout=3600", "--record=last.luamino"];
            let join = [&join[..], &SIM[3..], &flags].concat();
            assert_eq!(interrupt(&folder, &join, name), Some(number));

            let verified = folder.json(&["replay", "last.luamino", "--verify"]);
            assert!(verified["locked"].as_u64() > Some(0), "{verified}");
            let stored = folder.path("home/replays").read_dir().unwrap();
            let stored = stored.map(|file| std::fs::read(file.unwrap().path()).unwrap());
            assert!(stored.eq([std::fs::read(folder.path("last.luamino")).unwrap()]));
        }
    }

    #[test]
    fn a_command_that_cannot_run_is_named() {
        let sim = |status, command| {
            Folder::new().failure(status, &["sim", "modern", "--engine", command])
        };
        assert_mentions(&sim(1, "./no-such-engine"), &["cannot start", "no-such-engine"]);
        assert_mentions(&sim(2, "engine 'open"), &["quote"]);
        assert_mentions(&sim(2, " "), &["empty"]);
    }
}
