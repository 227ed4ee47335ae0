//! Helpers for the integration tests, in which a board is a picture and the moves are words.

mod builder;
#[cfg(feature = "cli")]
pub mod history;
mod moves;
mod random;
#[cfg(feature = "cli")]
mod relay;

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use luamino::Report;
use proptest::collection::{SizeRange, vec};
use proptest::prelude::{Strategy, any};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

pub use self::builder::*;
pub use self::moves::*;
pub use self::random::*;
#[cfg(feature = "cli")]
pub use self::relay::*;

/// The `luamino` under test. A build for another processor needs a script to start it.
pub fn program() -> String {
    if !cfg!(feature = "cli") {
        panic!("this test runs the command, so mark it `#[cfg(feature = \"cli\")]`");
    }
    std::env::var("LUAMINO_TEST_PROGRAM").unwrap_or_else(|_| env!("CARGO_BIN_EXE_luamino").into())
}

/// `classic`, with a listener for `event` whose body can use `game` and `detail`.
pub fn on(event: &str, body: &str) -> GameBuilder {
    variant(&format!("pack:on('{event}', function(game, detail) {body} end)"))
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

/// Inputs and runs of ticks, for [`make_moves`]. A list shrinks no shorter than `count` allows.
pub fn moves(count: impl Into<SizeRange>) -> impl Strategy<Value = Vec<Move>> {
    vec(any::<u8>().prop_map(Move::numbered), count)
}

pub type Dice = Xoshiro256PlusPlus;

pub fn dice(seed: u64) -> Dice {
    Dice::seed_from_u64(seed)
}

pub fn project() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// An empty folder to run the real binary in, with the user's folder at `home` inside it.
pub struct Folder(tempfile::TempDir);

impl Folder {
    /// A folder with `mine.lua`, which is `classic` with some changes.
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
        let mut command = Command::new(program());
        command.args(arguments).current_dir(self.0.path()).env("LUAMINO_HOME", self.path("home"));
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Output {
        self.command(arguments).output().unwrap()
    }

    /// Runs a command that must succeed, and returns its standard output.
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

    /// Runs a command that must exit with `status`, and returns its standard error.
    #[track_caller]
    pub fn failure(&self, status: i32, arguments: &[&str]) -> String {
        let output = self.run(arguments);
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(status), "{message}");
        message
    }
}

/// The name and the description of each mode on the shelf.
#[cfg(feature = "app")]
pub fn bundled_modes() -> Vec<(String, String)> {
    let file = std::fs::read_to_string(project().join("scripts/modes.toml")).unwrap();
    let names = file.lines().filter_map(|line| line.strip_prefix("[modes.")?.strip_suffix(']'));
    let abouts = file.lines().filter_map(|line| line.strip_prefix("about = "));
    let unquoted = |text: &str| text.trim_matches('"').to_owned();
    names.map(unquoted).zip(abouts.map(unquoted)).collect()
}
