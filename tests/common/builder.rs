//! Setting up a game. The fuzz targets compile this file too.

use std::path::Path;
use std::sync::LazyLock;

use luamino::{Catalog, Choice, Controls, Game, Opening, Pack, Recorder, Report};

use super::project;

/// Builds a game for a test: its scripts, its set-up and its opening.
#[derive(Clone)]
pub struct GameBuilder {
    pub catalog: Catalog,
    pub choice: Choice,
    pub opening: Opening,
}

/// A bundled pack.
pub fn pack(name: &str) -> GameBuilder {
    GameBuilder {
        catalog: Catalog::default(),
        choice: Choice::new(name),
        opening: Opening::default(),
    }
}

/// A pack from its source, as the file `mine.lua`.
pub fn script(source: &str) -> GameBuilder {
    pack("mine").file("packs/mine.lua", source)
}

/// `classic`, as changed by some Lua that starts on line 2 and can use `luamino` and `pack`.
pub fn variant(changes: &str) -> GameBuilder {
    script(&variant_source(changes))
}

pub fn variant_source(changes: &str) -> String {
    format!(
        "local luamino = require 'luamino' local pack = luamino.extend 'classic'\n{changes}\nreturn pack"
    )
}

impl GameBuilder {
    pub fn file(mut self, path: &str, contents: impl AsRef<[u8]>) -> Self {
        self.catalog.add_file(path, contents);
        self
    }

    pub fn with_mod(mut self, name: &str) -> Self {
        self.choice.mods.push(name.into());
        self
    }

    /// Adds a mod with this body, which starts on line 2 and can use `luamino` and `pack`.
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

    /// Whether no mod refuses the pack.
    pub fn fits(&self) -> bool {
        !self.load().is_err_and(|error| error.to_string().contains("does not fit"))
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

/// The names of the bundled scripts in `packs` or `mods`.
pub fn bundled(folder: &str) -> Vec<String> {
    scripts_in(&project().join("scripts").join(folder))
}

/// Each bundled pack with each bundled mod that fits it.
pub fn offered_pairs() -> &'static [(String, String)] {
    static PAIRS: LazyLock<Vec<(String, String)>> = LazyLock::new(|| {
        let with_mods =
            |name: String| bundled("mods").into_iter().map(move |it| (name.clone(), it));
        let pairs = bundled("packs").into_iter().flat_map(with_mods);
        pairs.filter(|(name, change)| pack(name).with_mod(change).fits()).collect()
    });
    &PAIRS
}

pub fn scripts_in(folder: &Path) -> Vec<String> {
    let entries = std::fs::read_dir(folder).unwrap();
    let files = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let script = |file: String| match file.strip_suffix(".lua") {
        Some(name) => Some(name.to_owned()),
        None => folder.join(&file).join("init.lua").exists().then_some(file),
    };
    let mut names: Vec<_> = files.filter_map(script).collect();
    names.sort();
    names
}

/// A replay's file with its unpacked body changed, and its length and digest to match.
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
