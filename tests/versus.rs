//! `match`, `serve` and `join`.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::Output;

use luamino::Replay;
use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::Message;

use crate::common::{Folder, Relay, assert_mentions, connect, program, wait_for};

/// Rules and bots with which a game is soon over.
const QUICK: [&str; 6] = ["--size", "6x8", "--set", "attacks=lines", "--nodes", "1"];

fn fight(folder: &Folder, flags: &[&str]) -> Value {
    folder.json(&[&["match", "modern"], &QUICK[..], flags].concat())
}

#[test]
fn equal_bots_part_ways_and_a_match_repeats() {
    let folder = Folder::new();
    let result = fight(&folder, &["--games", "20"]);
    let wins = [0, 1].map(|side| result["wins"][side].as_u64().unwrap());
    assert!(wins[0] + wins[1] == 20 && wins.iter().all(|&wins| wins >= 4), "{result}");
    assert!(result["attack_a_minute"][0].as_f64().unwrap() > 10.0, "{result}");
    assert_eq!(fight(&folder, &["--games", "20", "--threads", "1", "--mod", "versus"]), result);
}

#[test]
fn the_quicker_side_wins_from_either_seat() {
    let folder = Folder::new();
    let flags = ["match", "modern", "--games", "4", "--nodes", "500", "--input-ticks", "20"];
    let result = folder.json(&[&flags[..], &["--rival-input-ticks", "2"]].concat());
    assert_eq!(result["wins"], json!([0, 4]));
}

#[test]
fn a_game_that_goes_on_too_long_is_a_draw() {
    let result = fight(&Folder::new(), &["--games", "1", "--max-pieces", "3"]);
    assert_eq!((&result["wins"], &result["draws"]), (&json!([0, 0]), &json!(1)));
}

#[test]
fn a_mod_that_could_make_a_match_endless_is_refused_in_either_order() {
    for mods in [&["--mod", "zen"][..], &["--mod", "versus", "--mod", "allclear"]] {
        let refusal = Folder::new().failure(1, &[&["match", "modern"], mods].concat());
        assert_mentions(&refusal, &["does not fit", "could make a match endless"]);
    }
}

#[test]
fn teams_win_together_and_their_replay_verifies_and_exports_whole() {
    let (folder, mods) = (Folder::new(), ["--mod", "items", "--mod", "royale"]);
    let flags = ["--teams", "1,2,1,2", "--games", "6", "--record", "game.luamino"];
    let result = fight(&folder, &[&flags[..], &mods].concat());
    let wins = [0, 1, 2, 3].map(|seat| result["wins"][seat].as_u64().unwrap());
    assert!(wins[..2] == wins[2..] && wins[0] + wins[1] == 6, "{result}");
    let verified = folder.json(&["replay", "game.luamino", "--verify", "--gif", "game.gif"]);
    assert!([json!([1, 3]), json!([2, 4])].contains(&verified["winners"]), "{verified}");
}

#[test]
fn seats_and_teams_that_do_not_agree_are_refused() {
    for (flags, why) in [
        (&["--seats", "9"][..], "9"),
        (&["--seats", "3", "--teams", "1,2"], "teams are given for 2 seats, but there are 3"),
        (&["--teams", "1,x"], "a team from 1 to 8"),
        (&["--seats", "2", "--moves", "seat:3 drop"], "from 1 to 2"),
        (&["--seats", "2", "--mod", "handicap", "--set", "3:share=5"], "a seat that is not there"),
        (&["--seats", "2", "--mod", "sprint", "--set", "2:goal=5"], "goal"),
    ] {
        assert_mentions(&Folder::new().failure(2, &[&["run", "modern"], flags].concat()), &[why]);
    }
}

#[test]
fn a_dead_heat_is_a_draw_and_its_replay_says_so() {
    let folder = Folder::with_variant("pack:on('tick', function(game) game:finish 'won' end)");
    let result = folder.json(&["match", "mine.lua", "--games", "2", "--record", "game.luamino"]);
    assert_eq!((&result["wins"], &result["draws"]), (&json!([0, 0]), &json!(2)));
    let verified = folder.json(&["replay", "game.luamino", "--verify"]);
    assert_eq!(
        [&verified["winners"], &verified["seat"], &verified["aids"]],
        [&json!([]), &json!(1), &json!(["bot"])]
    );
}

#[test]
fn an_outside_engine_takes_either_side_and_the_game_can_be_recorded() {
    let (folder, engine) = (Folder::new(), format!("'{}' bot --nodes 200", program()));
    let flags = ["match", "modern", "--games", "1", "--nodes", "200", "--engine-think", "0"];
    let sides = ["--input-ticks", "30", "--rival-engine", &engine, "--record", "game.luamino"];
    assert_eq!(folder.json(&[&flags[..], &sides].concat())["wins"], json!([0, 1]));
    let verified = folder.json(&["replay", "game.luamino", "--verify"]);
    assert_eq!((&verified["outcome"], &verified["winners"]), (&json!("lost"), &json!([2])));
}

#[test]
fn a_script_that_fails_in_a_match_is_reported_with_its_seed() {
    let folder = Folder::with_variant("pack:on('lock', function() error 'oops' end)");
    assert_mentions(&folder.failure(1, &["match", "mine.lua", "--seed", "7"]), &["oops", "seed 7"]);
}

fn replays(folder: &Folder) -> Vec<Replay> {
    let files = folder.path("home/replays").read_dir().into_iter().flatten();
    files
        .map(|file| Replay::decode(&std::fs::read(file.unwrap().path()).unwrap()).unwrap())
        .collect()
}

fn errors(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

/// Waits until a watcher is sent a message of this kind, and so knows how far the room has come.
fn watch_for(room: &str, kind: u8, times: usize) {
    wait_for("the room", || {
        let mut socket = connect(room);
        socket.send(Message::binary([&[0, 4][..], &[9; 16], &[2], &[0; 11]].concat())).unwrap();
        let mut seen = 0;
        while let Ok(Message::Binary(bytes)) = socket.read() {
            seen += usize::from(bytes[0] == kind);
            _ = socket.send(Message::binary(vec![if seen == times { 5 } else { 4 }]));
        }
        seen >= times
    });
}

const RULES: u8 = 2;
const LOG: u8 = 4;

#[test]
fn two_bots_fight_on_a_pack_that_only_one_of_them_has() {
    let (host, guest) = (Folder::with_variant("pack.name = 'Mine'"), Folder::new());
    let relay = host.serve(&[]);
    let join = ["join", &relay.room("Arena"), "--bot", "--json", "--input-ticks", "1"];
    let first =
        host.spawn(&[&join[..], &["mine.lua", "--first-to", "2", "--seed", "1"], &QUICK].concat());
    watch_for(&relay.room("arena"), RULES, 1);
    let second = guest.spawn(&[&join[..], &["gems", "--nodes", "1"]].concat());

    let mut outcomes = [first.output(), second.output()].map(|output| {
        assert!(output.status.success(), "{}", errors(&output));
        serde_json::from_slice::<Value>(&output.stdout).unwrap()["outcome"].to_string()
    });
    outcomes.sort();
    assert_eq!(outcomes, [r#""lost""#, r#""won""#]);
    let [own, others] = [&host, &guest].map(replays);
    assert!(own.len() == others.len() && (2..=3).contains(&own.len()));
    for replay in others {
        assert_eq!(replay.rules_hash(), own[0].rules_hash());
        assert!(replay.verify().unwrap().game().is_over());
    }
    assert!(!guest.path("home/packs").exists());
}

#[test]
fn a_relay_that_is_killed_in_mid_match_loses_no_replay() {
    let folders = [Folder::new(), Folder::new()];
    let relay = folders[0].serve(&[]);
    let (address, room) = (relay.address().to_owned(), relay.room("arena"));
    let join = [
        "join",
        &room,
        "modern",
        "--bot",
        "--input-ticks",
        "8",
        "--nodes",
        "200",
        "--record",
        "last.luamino",
    ];
    let bots = folders.each_ref().map(|folder| folder.spawn(&join));
    watch_for(&room, LOG, 100);
    drop(relay);
    // With none at all, they would try for half a minute.
    let _relay = folders[0].serve_on(&address, &[]);

    for (folder, bot) in folders.iter().zip(bots) {
        let output = bot.output();
        assert_eq!(output.status.code(), Some(1));
        assert_mentions(&errors(&output), &["the relay has been restarted"]);
        assert!(folder.json(&["replay", "last.luamino", "--verify"])["locked"].as_u64() > Some(0));
        assert_eq!(replays(folder).len(), 1);
    }
}

#[test]
fn what_cannot_be_joined_or_served_says_why() {
    let folder = Folder::new();
    let relay = folder.serve(&[]);
    let secure = relay.room("arena").replace("ws:", "wss:");
    for (status, arguments, why) in [
        (2, &["join", "arena", "--bot"][..], "names no relay"),
        (2, &["join", &relay.room("a b"), "--bot"], "not a room's name"),
        (1, &["join", &secure, "--bot"], "cannot reach the relay at wss://"),
        (1, &["serve", "--listen", relay.address()], "cannot listen on"),
        (1, &["serve", "--listen", "127.0.0.1:0", "--site", "."], "index.html"),
    ] {
        assert_mentions(&folder.failure(status, arguments), &[why]);
    }
}

#[test]
fn a_redirect_to_https_is_followed_on_the_same_host_and_else_named() {
    for (host, is_same) in [("127.0.0.1", true), ("other.invalid", false)] {
        let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        let port = listener.local_addr().unwrap().port();
        let (saw_tls, has_seen_tls) = std::sync::mpsc::channel();
        std::thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let mut request = [0; 4096];
                _ = stream.read(&mut request);
                _ = saw_tls.send(!request.starts_with(b"GET"));
                _ = write!(
                    stream,
                    "HTTP/1.1 301 Moved\r\nLocation: https://{host}:{port}/arena\r\n\r\n"
                );
            }
        });
        let failure =
            Folder::new().failure(1, &["join", &format!("ws://127.0.0.1:{port}/arena"), "--bot"]);
        let is_followed = has_seen_tls.try_iter().any(|is_tls| is_tls);
        assert_eq!(
            (is_followed, failure.contains("redirects to https://")),
            (is_same, !is_same),
            "{failure}"
        );
    }
}

/// The whole response, or nothing if the connection is dropped.
fn get(relay: &Relay, path: &str) -> String {
    let (mut stream, mut response) = (TcpStream::connect(relay.address()).unwrap(), String::new());
    let request = format!("GET {path} HTTP/1.1\r\nHost: relay\r\nConnection: close\r\n\r\n");
    _ = stream.write_all(request.as_bytes()).and_then(|()| stream.read_to_string(&mut response));
    response
}

#[test]
fn the_site_is_served_and_nothing_outside_it() {
    let folder = Folder::new();
    folder.write("site/index.html", "front").write("site/js/a b.wasm", "code");
    folder.write("secret.txt", "PRIVATE").write("site/.env", "PRIVATE");
    #[cfg(unix)]
    for (target, link) in [("secret.txt", "site/link.txt"), ("", "site/out")] {
        std::os::unix::fs::symlink(folder.path(target), folder.path(link)).unwrap();
    }
    let relay = folder.serve(&["--site", "site"]);
    assert_mentions(&get(&relay, "/"), &["200 OK", "text/html", "front"]);
    assert_mentions(&get(&relay, "/js/a%20b.wasm?x"), &["application/wasm", "code"]);
    assert_mentions(&get(&relay, "/Some-Room"), &["307", "./#join=some-room"]);
    assert_mentions(&get(&relay, "/Some-Room/"), &["307", "../#join=some-room"]);
    assert_mentions(&get(&relay, &format!("/?files={}", "x".repeat(60_000))), &["front"]);

    let absolute = format!("/{}", folder.path("secret.txt").display());
    let outside =
        ["/../secret.txt", "/%2e%2e/secret.txt", "/js/..%2f..%2fsecret.txt", "/..%5csecret.txt"];
    for path in
        outside.into_iter().chain([&absolute, "/link.txt", "/out/secret.txt", "/.env", "/%00.txt"])
    {
        assert!(get(&relay, path).starts_with("HTTP/1.1 404"), "{path}");
    }
}

#[test]
fn connections_and_messages_past_a_limit_are_dropped() {
    let folder = Folder::new();
    let relay = folder.serve(&["--max-connections", "1"]);
    let mut socket = connect(&relay.room("arena"));
    assert_eq!(get(&relay, "/"), "");
    _ = socket.send(Message::binary(vec![0; 300 << 10]));
    assert!(!matches!(socket.read(), Ok(Message::Binary(_))));
    drop(socket);
    wait_for("a free place", || get(&relay, "/").contains("This is a Luamino relay"));
}
