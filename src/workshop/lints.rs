//! Likely mistakes that show in the compiled pieces.

use crate::game::{Piece, Rules};
use crate::grid::{Spin, Turn};

/// A warning about one piece, and what to do about it.
pub(super) struct Lint {
    pub piece: usize,
    pub message: String,
    pub help: &'static str,
}

pub(super) fn lints(rules: &Rules) -> Vec<Lint> {
    let mut lints = Vec::new();
    for (index, piece) in rules.pieces.iter().enumerate() {
        let found = unreachable_facings(piece)
            .into_iter()
            .chain(changes_size(piece))
            .chain(useless_kick(piece, rules));
        lints.extend(found.map(|(message, help)| Lint {
            piece: index,
            message: format!("pieces.{}: {message}", piece.name),
            help,
        }));
    }
    lints
}

type Found = (String, &'static str);

/// Each turn, with the facing that it starts from.
fn turns(piece: &Piece) -> impl Iterator<Item = (usize, Spin, &Turn)> {
    (0..piece.facing_names.len()).flat_map(move |from| {
        Spin::ALL
            .into_iter()
            .filter_map(move |spin| Some((from, spin, piece.geometry.turn(from, spin)?)))
    })
}

fn unreachable_facings(piece: &Piece) -> Vec<Found> {
    let mut reached = vec![piece.geometry.spawn.facing];
    while let Some((_, _, turn)) =
        turns(piece).find(|(from, _, turn)| reached.contains(from) && !reached.contains(&turn.to))
    {
        reached.push(turn.to);
    }
    let missed =
        piece.facing_names.iter().enumerate().filter(|(facing, _)| !reached.contains(facing));
    missed
        .map(|(_, name)| {
            (
                format!("no turn reaches facing `{name}`"),
                "name it in another facing's `cw`, `ccw` or `flip`, or remove it",
            )
        })
        .collect()
}

fn changes_size(piece: &Piece) -> Option<Found> {
    let (names, blocks) = (&piece.facing_names, |facing: usize| piece.paint[facing].len());
    let (from, _, turn) = turns(piece).find(|&(from, _, turn)| blocks(from) != blocks(turn.to))?;
    let (before, after) = (blocks(from), blocks(turn.to));
    Some((
        format!(
            "the turn from `{}` to `{}` changes the number of blocks from {before} to {after}",
            names[from], names[turn.to]
        ),
        "compare the two pictures; any character but `.` is a block",
    ))
}

fn useless_kick(piece: &Piece, rules: &Rules) -> Option<Found> {
    turns(piece).find_map(|(from, spin, turn)| {
        let (before, after) = (piece.geometry.mask(from), &turn.needs);
        turn.kicks.iter().enumerate().find_map(|(index, kick)| {
            let shift = |axis: fn(&crate::grid::Cell) -> i32| {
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
            let (number, turn) = (
                index + 1,
                format!("`{}` from facing `{}`", spin.name(), piece.facing_names[from]),
            );
            Some((
                format!("kick {number} of {turn}, {{{}, {}}}, can never be chosen", kick.x, kick.y),
                help,
            ))
        })
    })
}
