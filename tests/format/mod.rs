//! What lets a pack port another game: its handling, control of the piece, and its notes.

mod abuse;
mod control;
mod frame;
mod handling;
mod mods;
mod notes;
mod slips;
mod stage;
mod warnings;

use luamino::Report;

use crate::common::cells;

/// The column of the falling piece's leftmost block.
#[track_caller]
fn left_edge(report: &Report) -> i32 {
    cells(report)[0][0]
}

#[track_caller]
fn name(report: &Report) -> &str {
    &report.piece.as_ref().expect("a piece should be in play").name
}
