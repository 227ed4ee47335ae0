//! The screens, driven by events alone.

mod controls;
mod frames;
mod looks;
mod menu;
mod monkey;
mod music;
mod pictures;
mod play;
mod redo;
mod replays;
mod rewards;
mod saved;
mod scores;
mod scripts;
mod shell;
mod timing;
mod warnings;
