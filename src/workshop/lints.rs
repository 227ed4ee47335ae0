//! Warnings about a pack's compiled pieces.

use crate::Error;
use crate::game::{Piece, Rules};
use crate::grid::{Cell, Spin, Turn};
use crate::lint::Lint;

/// Returns each warning with the name of its piece.
pub(super) fn lints(rules: &Rules) -> Vec<(&str, Error)> {
    let mut warnings = Vec::new();
    for piece in rules.pieces.iter().filter(|_| rules.falling) {
        let others = [changes_size(piece), useless_kick(piece, rules), always_kicks(piece)];
        let found = unreachable_facings(piece).into_iter().chain(others.into_iter().flatten());
        warnings.extend(found.map(|warning| (piece.name.as_str(), warning)));
    }
    warnings
}

fn warning(lint: Lint, piece: &Piece, message: &str) -> Error {
    lint.warning(format!("pieces.{}: {message}", piece.name))
}

/// Iterates over a piece's turns, each with the facing that it starts from.
fn turns(piece: &Piece) -> impl Iterator<Item = (usize, Spin, &Turn)> {
    (0..piece.facing_names.len()).flat_map(move |from| {
        Spin::ALL
            .into_iter()
            .filter_map(move |spin| Some((from, spin, piece.geometry.turn(from, spin)?)))
    })
}

fn unreachable_facings(piece: &Piece) -> Vec<Error> {
    let mut reached = vec![piece.geometry.spawn.facing];
    while let Some((_, _, turn)) =
        turns(piece).find(|(from, _, turn)| reached.contains(from) && !reached.contains(&turn.to))
    {
        reached.push(turn.to);
    }
    let missed =
        piece.facing_names.iter().enumerate().filter(|(facing, _)| !reached.contains(facing));
    let warn = |(_, name)| {
        warning(Lint::UnreachableFacing, piece, &format!("no turn reaches facing `{name}`"))
            .help("name it in another facing's `cw`, `ccw` or `flip`, or remove it")
    };
    missed.map(warn).collect()
}

fn changes_size(piece: &Piece) -> Option<Error> {
    let (names, blocks) = (&piece.facing_names, |facing: usize| piece.paint[facing].len());
    let (from, _, turn) = turns(piece).find(|&(from, _, turn)| blocks(from) != blocks(turn.to))?;
    let (before, after) = (blocks(from), blocks(turn.to));
    let message = format!(
        "the turn from `{}` to `{}` changes the number of blocks from {before} to {after}",
        names[from], names[turn.to]
    );
    let help = "compare the two pictures; any character but `.` is a block";
    Some(warning(Lint::ChangesSize, piece, &message).help(help))
}

fn useless_kick(piece: &Piece, rules: &Rules) -> Option<Error> {
    turns(piece).find_map(|(from, spin, turn)| {
        let (before, after) = (piece.geometry.mask(from), &turn.needs);
        turn.kicks.iter().enumerate().find_map(|(index, kick)| {
            let shift = |axis: fn(&Cell) -> i32| {
                (axis(kick) + axis(&after.corner) - axis(&before.corner)).abs()
            };
            let help = if turn.kicks[..index].contains(kick) {
                "an earlier kick of the same turn is the same"
            } else if shift(|cell| cell.x) >= rules.width + before.width
                || shift(|cell| cell.y) >= rules.height + rules.hidden
            {
                "it would always take the piece out of the well"
            } else {
                return None;
            };
            let turn = format!("`{}` from facing `{}`", spin.name(), piece.facing_names[from]);
            let (number, Cell { x, y }) = (index + 1, kick);
            let message = format!("kick {number} of {turn}, {{{x}, {y}}}, can never be chosen");
            Some(warning(Lint::UselessKick, piece, &message).help(help))
        })
    })
}

fn always_kicks(piece: &Piece) -> Option<Error> {
    let (from, spin, _) = turns(piece).find(|(.., turn)| !turn.kicks.contains(&Cell::default()))?;
    let (turn, from) = (spin.name(), &piece.facing_names[from]);
    let message = format!(
        "the kicks of `{turn}` from facing `{from}` have no {{0, 0}}, so it never turns in place"
    );
    let help = "the unkicked turn is not tried unless it is listed: start the list with {0, 0}";
    Some(warning(Lint::AlwaysKicks, piece, &message).help(help))
}
