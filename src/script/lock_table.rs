//! The `lock` table that scripts receive.

use std::rc::Rc;

use super::sandbox::arguments::{cell, field_name};
use super::sandbox::{Argument, Call, Data, Kept, Sandbox, Template};
use crate::game::{Clear, LastMove, Lock, Rules, State};
use crate::grid::Pose;
use crate::lint::Lint;
use crate::text::suggest;
use crate::{Error, Result};

/// The table's keys, except `cells`, which `lock.lua` adds.
const KEYS: [&str; 13] = [
    "piece",
    "facing",
    "x",
    "y",
    "lines",
    "rows",
    "cleared",
    "chain",
    "all_clear",
    "soft_rows",
    "hard_rows",
    "last_move",
    "kick",
];

/// The number of leading `KEYS` that say which piece locked and where.
const PIECE_KEYS: usize = 4;

/// The table that `score` and the events of one link of a chain share.
pub(super) struct LockTable {
    pub latest: Kept,
    /// The clear that `latest` describes. An edit during the wait can move the real one.
    pub described: Clear,
    kicked: Template,
    /// The template without `kick`, which is the last key.
    unkicked: Template,
    /// The template for a chain that `game:clear()` began.
    pieceless: Template,
}

impl LockTable {
    pub fn new(sandbox: &Rc<Sandbox>, rules: Rc<Rules>) -> Result<Self> {
        let host = sandbox.lua().create_table()?;
        host.set("cells", sandbox.native(move |sandbox, call| cells_of(sandbox, &rules, call))?)?;
        host.set("note_unknown", sandbox.native(warn_of_unknown_field)?)?;
        let lua = sandbox.lua();
        let metatable =
            lua.unpack(sandbox.run_builtin("lock", include_str!("lock.lua"), host)?)?;
        let unkicked = &KEYS[..KEYS.len() - 1];
        let pieceless = [&["cells"], &unkicked[PIECE_KEYS..]].concat();
        Ok(Self {
            latest: sandbox.keep(true)?,
            described: Clear::default(),
            kicked: sandbox.vm.template(&KEYS, &metatable)?,
            unkicked: sandbox.vm.template(unkicked, &metatable)?,
            pieceless: sandbox.vm.template(&pieceless, &lua.create_table()?)?,
        })
    }

    pub fn is_stale(&self, state: &State) -> bool {
        // A `game:clear` that finds nothing is not scored, and so has not been described.
        self.described != state.lock.clear || state.lock.links == 0
    }

    /// Describes the current lock in a new table, since a script may have kept the previous one.
    pub fn describe(&mut self, sandbox: &Sandbox, state: &State) {
        let Lock {
            piece, pose, last_move, soft_rows, hard_rows, ref clear, chain, all_clear, ..
        } = state.lock;
        let (last_move, kick, template) = match last_move {
            LastMove::Fall => ("fall", Data::Nil, &self.unkicked),
            LastMove::Shift => ("shift", Data::Nil, &self.unkicked),
            LastMove::Turn { kick } => ("turn", Data::Integer(kick as i64 + 1), &self.kicked),
        };
        let piece = state.rules.pieces.get(piece).filter(|_| state.lock.is_of_a_piece());
        let mut values: [_; KEYS.len()] = [
            piece.map_or(Data::Nil, |piece| Data::Text(&piece.name)),
            piece.map_or(Data::Nil, |piece| Data::Text(&piece.facing_names[pose.facing])),
            Data::Integer(i64::from(pose.at.x) + 1),
            Data::Integer(i64::from(pose.at.y) + 1),
            Data::Integer(clear.lines),
            Data::Rows(&clear.rows),
            Data::Cells(&clear.cells),
            Data::Integer(chain.into()),
            Data::Boolean(all_clear),
            Data::Integer(soft_rows.into()),
            Data::Integer(hard_rows.into()),
            Data::Text(last_move),
            kick,
        ];
        if piece.is_some() {
            sandbox.vm.store(&self.latest, template, &values);
        } else {
            values[PIECE_KEYS - 1] = Data::Cells(&[]);
            sandbox.vm.store(&self.latest, &self.pieceless, &values[PIECE_KEYS - 1..]);
        }
        self.described.clone_from(clear);
    }
}

/// The host function behind `lock.cells`. Its arguments are the piece, x, y and the facing.
fn cells_of(sandbox: &Sandbox, rules: &Rules, call: &Call) -> Result<()> {
    let name = |index| call.argument(index).text().unwrap_or_default();
    let changed = || Error::new("lock.cells: the lock's `piece` or `facing` has been changed");
    let piece = &rules.pieces[rules.piece_named(&name(1)).map_err(|_| changed())?];
    let at = cell(call, "lock.cells")?;
    let pose = Pose { facing: piece.facing_named(&name(4)).map_err(|_| changed())?, at };
    sandbox.spend(rules.pieces.len() + 10 * piece.paint[pose.facing].len())?;
    call.reply(&Data::Cells(&Vec::from_iter(piece.geometry.cells(pose))));
    Ok(())
}

/// Reading an unknown field only warns, since scripts may add their own fields to a lock.
fn warn_of_unknown_field(sandbox: &Sandbox, call: &Call) -> Result<()> {
    let Argument::Text(bytes) = call.argument(1) else { return Ok(()) };
    let name = field_name(bytes);
    if name.starts_with('_') {
        return Ok(());
    }
    let warning = Lint::LockField.warning(format!("a lock has no `{name}`"));
    sandbox.warn(warning.help(suggest(&name, KEYS.into_iter().chain(["cells"]))));
    sandbox.spend(2000)
}
