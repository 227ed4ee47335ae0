//! A board is a picture, and the moves are words.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use luamino::{Catalog, Choice, Controls, Game, Input, Key, Opening, Pack, Recorder, Report};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

/// A game that is being set up.
#[derive(Clone)]
pub struct Table {
    pub catalog: Catalog,
    pub choice: Choice,
    pub opening: Opening,
}

/// A bundled pack.
pub fn pack(name: &str) -> Table {
    Table { catalog: Catalog::default(), choice: Choice::new(name), opening: Opening::default() }
}

/// A pack from its source, as the file `mine.lua`.
pub fn script(source: &str) -> Table {
    pack("mine").file("packs/mine.lua", source)
}

/// `classic`, as changed by some Lua that starts on line 2 and has `luamino` and `pack` at hand.
pub fn variant(changes: &str) -> Table {
    script(&variant_source(changes))
}

pub fn variant_source(changes: &str) -> String {
    format!(
        "local luamino = require 'luamino' local pack = luamino.extend 'classic'\n{changes}\nreturn pack"
    )
}

impl Table {
    pub fn file(mut self, path: &str, contents: impl AsRef<[u8]>) -> Self {
        self.catalog.add_file(path, contents);
        self
    }

    pub fn with_mod(mut self, name: &str) -> Self {
        self.choice.mods.push(name.into());
        self
    }

    /// Adds a mod with this body, which starts on line 2 and has `luamino` and `pack` at hand.
    pub fn changed(self, body: &str) -> Self {
        let name = format!("change{}", self.choice.mods.len());
        let source =
            format!("local luamino = require 'luamino' return function(pack)\n{body}\nend");
        self.file(&format!("mods/{name}.lua"), source).with_mod(&name)
    }

    pub fn set(mut self, option: &str, value: impl ToString) -> Self {
        self.choice.setup.options.insert(option.into(), value.to_string());
        self
    }

    pub fn size(mut self, width: u32, height: u32) -> Self {
        self.choice.setup.size = Some((width, height));
        self
    }

    pub fn level(mut self, level: i64) -> Self {
        self.choice.setup.level = Some(level);
        self
    }

    pub fn seed(mut self, seed: u64) -> Self {
        self.choice.setup.seed = seed;
        self
    }

    pub fn queue(mut self, pieces: &str) -> Self {
        self.opening.queue = pieces.split_whitespace().map(String::from).collect();
        self
    }

    pub fn board(mut self, picture: &str) -> Self {
        self.opening.board = picture.into();
        self
    }

    pub fn facing(mut self, facing: &str) -> Self {
        self.opening.facing = Some(facing.into());
        self
    }

    pub fn load(&self) -> luamino::Result<Pack> {
        self.catalog.load(&self.choice)
    }

    #[track_caller]
    pub fn start(&self) -> Game {
        self.load().unwrap().start(&self.opening).unwrap()
    }

    #[track_caller]
    pub fn record(&self) -> Recorder {
        Recorder::start(self.load().unwrap(), &self.opening).unwrap()
    }

    /// The game after these moves.
    #[track_caller]
    pub fn play(&self, moves: &str) -> Report {
        let mut game = self.start();
        game.play(moves).unwrap();
        game.report()
    }

    /// The message of the error that loading, or these moves, must end in.
    #[track_caller]
    pub fn error(&self, moves: &str) -> String {
        let played = self
            .load()
            .and_then(|pack| pack.start(&self.opening))
            .and_then(|mut game| game.play(moves));
        played.expect_err("there should have been an error").to_string()
    }
}

/// A picture without its indentation, as `Report::picture` gives one.
pub fn picture(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join("\n")
}

/// The falling piece's cells, sorted.
#[track_caller]
pub fn cells(report: &Report) -> Vec<[i32; 2]> {
    let mut cells = report.piece.as_ref().expect("a piece should be in play").cells.clone();
    cells.sort_unstable();
    cells
}

/// A value on the side panel, as text.
#[track_caller]
pub fn shown(report: &Report, label: &str) -> String {
    report
        .shown
        .get(label)
        .unwrap_or_else(|| panic!("`{label}` is not among {:?}", report.shown))
        .to_string()
}

#[track_caller]
pub fn assert_mentions(text: &str, words: &[&str]) {
    for word in words {
        assert!(text.contains(word), "`{word}` is missing from:\n{text}");
    }
}

pub type Dice = Xoshiro256PlusPlus;

pub fn dice(seed: u64) -> Dice {
    Dice::seed_from_u64(seed)
}

/// Does one random thing: an input, or a few ticks.
pub fn mash(controls: &mut impl Controls, dice: &mut Dice) {
    const KEYS: [Key; 10] = [
        Key::Left,
        Key::Left,
        Key::Right,
        Key::Right,
        Key::Down,
        Key::Drop,
        Key::Cw,
        Key::Ccw,
        Key::Flip,
        Key::Hold,
    ];
    let key = KEYS[dice.random_range(0..KEYS.len())];
    match dice.random_range(0..8) {
        0 | 1 => controls.input(Input::Press(key)),
        2..=4 => controls.input(Input::Release(key)),
        5 => controls.input(Input::Act(key)),
        _ => (0..dice.random_range(1..20)).for_each(|_| controls.tick()),
    }
}

/// The names of the bundled scripts in `packs` or `mods`.
pub fn bundled(folder: &str) -> Vec<String> {
    let entries = std::fs::read_dir(project().join("scripts").join(folder)).unwrap();
    let files = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<_> =
        files.filter_map(|file| file.strip_suffix(".lua").map(String::from)).collect();
    names.sort();
    names
}

pub fn project() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// An empty folder to run the real binary in, with the user's folder at `home` inside it.
pub struct Folder(tempfile::TempDir);

impl Folder {
    /// With `mine.lua`, which is `classic` with some changes.
    pub fn with_variant(changes: &str) -> Self {
        let folder = Self::new();
        folder.write("mine.lua", variant_source(changes));
        folder
    }

    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_luamino"));
        command.args(arguments).current_dir(self.0.path()).env("LUAMINO_HOME", self.path("home"));
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Output {
        self.command(arguments).output().unwrap()
    }

    /// What a command that must succeed prints.
    #[track_caller]
    pub fn stdout(&self, arguments: &[&str]) -> String {
        let output = self.run(arguments);
        assert!(
            output.status.success(),
            "{}{}",
            String::from_utf8_lossy(&output.stdout),
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8(output.stdout).unwrap()
    }

    #[track_caller]
    pub fn json(&self, arguments: &[&str]) -> serde_json::Value {
        serde_json::from_str(&self.stdout(&[arguments, &["--json"]].concat())).unwrap()
    }

    /// The message of a command that must end with this status.
    #[track_caller]
    pub fn failure(&self, status: i32, arguments: &[&str]) -> String {
        let output = self.run(arguments);
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(status), "{message}");
        message
    }
}

/// A replay's file with its unpacked body changed, and its length and digest made good again.
pub fn repack(file: &[u8], change: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    use sha2::Digest;
    let mut body = miniz_oxide::inflate::decompress_to_vec(&file[22..]).unwrap();
    change(&mut body);
    let packed = miniz_oxide::deflate::compress_to_vec(&body, 1);
    [
        &file[..10],
        &(packed.len() as u32).to_le_bytes(),
        &sha2::Sha256::digest(&packed)[..8],
        &packed,
    ]
    .concat()
}
