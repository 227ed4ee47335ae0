//! `luamino share`, `luamino backup` and `luamino restore`.

use std::io::{Cursor, Write};

use luamino::app::{App, Event, FolderStorage, Launch};
use zip::write::SimpleFileOptions;

use crate::common::{Folder, assert_mentions, project};

const MOD: &str = "return function(pack) pack.previews = 2 end";

fn zip(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, text) in files {
        zip.start_file(*path, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn read(folder: &Folder, name: &str) -> String {
    std::fs::read_to_string(folder.path(name)).unwrap()
}

fn scores(score: i64) -> String {
    format!(
        r#"{{ "version": 1, "tables": [{{ "title": "Classic", "rules": "classic@1", "options": {{}},
          "width": 10, "height": 22, "start_level": 1, "rank": "score", "scores": [{{ "name": "Ann",
          "unix_time": 5, "score": {score}, "lines": 1, "level": 1, "milliseconds": 9,
          "outcome": "lost", "replay": "game.luamino" }}] }}] }}"#
    )
}

/// With a mod, a score and its replay, a saved value and a name, all of which have `mark` in them.
fn player(mark: i64) -> Folder {
    let folder = Folder::new();
    let values = format!(r#"{{ "stage": {mark}, "only_{mark}": true }}"#);
    let saved = format!(
        r#"{{ "version": 1, "games": [{{ "pack": "puzzle", "mods": [], "values": {values} }}] }}"#
    );
    folder
        .write("home/mods/mine.lua", format!("{MOD} -- {mark}"))
        .write("home/scores.json", scores(mark))
        .write("home/replays/game.luamino", mark.to_string())
        .write("home/saved.json", saved)
        .write("home/settings.toml", format!("name = 'P{mark}'"));
    folder
}

#[test]
fn share_prints_a_link_to_the_site_with_the_users_scripts_alone_in_it() {
    let folder = Folder::new();
    folder.write("mine.lua", MOD);
    let share = |arguments: &[&str]| {
        folder.stdout(&[&["share", "--site", "https://example.org/a b/#old"], arguments].concat())
    };
    let bundled = share(&["modern", "--mod", "sprint", "--set", "goal=20", "--seed", "7"]);
    assert!(bundled.starts_with("https://example.org/a%20b/#check="), "{bundled}");
    assert!(bundled.ends_with("&pack=modern&mod=sprint&set=goal%3D20&seed=7\n"), "{bundled}");
    assert_mentions(&share(&["mine.lua"]), &["&pack=classic&mod=mine&files="]);

    assert_mentions(
        &folder.failure(2, &["share", "modern", "--site", "example.org"]),
        &["https://"],
    );
    folder.write("broken.lua", "return = 1");
    let refusal = folder.failure(1, &["share", "broken.lua", "--site", "http://a"]);
    assert_mentions(&refusal, &["broken.lua:1"]);
}

#[test]
fn a_backup_is_added_to_what_is_there_once_and_replaces_nothing() {
    let (here, there) = (player(1), player(2));
    there.write("home/packs/big/init.lua", "return require 'a.b'");
    there.write("home/packs/big/a/b.lua", "return require('luamino').extend 'retro'");
    there.write("home/settings.toml", "name = 'P2'\n[sound]\nvolume = 5");
    let file = there.path("all.zip").display().to_string();
    there.stdout(&["backup", &file]);

    let said = here.stdout(&["restore", &file]);
    assert_mentions(&said, &["Added 2 scripts, 1 score and 1 replay.", "mine is mine-2 here"]);
    assert_mentions(&here.stdout(&["restore", &file]), &["0 scripts, 0 scores and 0 replays"]);

    here.stdout(&["check", "big", "--mod", "mine-2"]);
    assert!(read(&here, "home/mods/mine.lua").ends_with("-- 1"));
    let scores = here.json(&["scores"])["tables"][0]["scores"].clone();
    for (place, mark) in [(0, "2"), (1, "1")] {
        let replay = scores[place]["replay"].as_str().unwrap();
        assert_eq!(read(&here, &format!("home/replays/{replay}")), mark);
    }
    assert_mentions(&read(&here, "home/saved.json"), &["\"stage\": 1", "only_1", "only_2"]);
    assert_mentions(&read(&here, "home/settings.toml"), &["P1", "volume = 5"]);
}

#[test]
fn a_backup_of_every_version_still_opens_even_packed_again_in_a_folder() {
    let folder = Folder::new();
    let sample = project().join("tests/backup-1.zip").display().to_string();
    assert_mentions(&folder.stdout(&["restore", &sample]), &["2 scripts, 1 score and 1 replay"]);

    let repacked = zip(&[("copy/backup.json", "{\"version\":1}"), ("copy\\mods\\other.lua", MOD)]);
    folder.write("again.zip", repacked).stdout(&["restore", "again.zip"]);
    assert_eq!(read(&folder, "home/mods/other.lua"), MOD);
}

#[test]
fn a_backup_that_is_not_wholly_understood_adds_nothing() {
    let (manifest, script) = (("backup.json", "{\"version\":1}"), ("mods/mine.lua", MOD));
    let whole = zip(&[manifest, script]);
    for (bytes, words) in [
        (whole[..whole.len() / 2].to_vec(), "damaged"),
        (zip(&[script]), "no backup.json"),
        (zip(&[("backup.json", "{\"version\":2}"), script]), "newer Luamino"),
        (zip(&[manifest, script, ("scores.json", "{")]), "scores.json cannot be used"),
    ] {
        let folder = Folder::new();
        folder.write("bad.zip", bytes);
        assert_mentions(&folder.failure(1, &["restore", "bad.zip"]), &[words, "bad.zip"]);
        assert!(!folder.path("home").exists());
    }
}

#[test]
fn a_backup_writes_nothing_outside_the_users_folder() {
    let folder = Folder::new();
    let paths = [
        "../out.lua",
        "mods/../../out.lua",
        "packs/a/../../../out.lua",
        "replays/../../out.luamino",
    ];
    let files = paths.map(|path| (path, MOD));
    folder.write("sly.zip", zip(&[&files[..], &[("backup.json", "{\"version\":1}")]].concat()));
    assert_mentions(
        &folder.stdout(&["restore", "sly.zip"]),
        &["0 scripts, 0 scores and 0 replays"],
    );
    assert!(!folder.path("out.lua").exists() && !folder.path("out.luamino").exists());
}

#[test]
fn a_backup_that_is_dropped_on_the_window_is_restored() {
    let folder = Folder::new();
    let (catalog, storage) =
        (luamino::Catalog::with_home(folder.path("home")), FolderStorage::new(folder.path("home")));
    let mut app = App::new(catalog, Box::new(storage), Launch::default());
    let bytes = zip(&[("backup.json", "{\"version\":1}"), ("mods/mine.lua", MOD)]);
    app.handle(Default::default(), Event::DroppedFile { name: "all.ZIP".into(), bytes });
    app.draw();
    assert!(app.labels().iter().any(|(text, _)| text.contains("Added 1 script")));
    assert_eq!(read(&folder, "home/mods/mine.lua"), MOD);
}
