//! The [`Referee`] that calls a pack's Lua functions.

use std::any::Any;
use std::cell::Cell;
use std::rc::Rc;

use mlua::Value;

use super::compile::{Curve, Decision, Decisions, Field, piece};
use super::game_object::{self, Counters, ScopedRef};
use super::lock_table::LockTable;
use super::sandbox::{Data, Kept, STEP, Sandbox, SandboxSnapshot};
use super::{lints, message};
use crate::game::{
    Clear, GameEvent, Interests, Key, MemoryUse, Message, Moves, Pace, Referee, Rules, State,
    Trace, Wait,
};
use crate::grid::{self, Spin, Well};
use crate::{Error, Result};

/// The limits on what `find_moves` gives.
const MAX_MOVES: usize = 4096;
const MAX_MOVE_BYTES: usize = 1000;
const MAX_MOVE_WORDS: usize = 1000;

pub(super) struct LuaReferee {
    decisions: Decisions,
    game: Kept,
    counters: Rc<Counters>,
    lock: LockTable,
    /// A table from each waiting question's number to the function that takes its answer.
    callbacks: Rc<Kept>,
    /// The one of those that is being called.
    callback: Decision,
    current_state: Rc<ScopedRef<State>>,
    /// True until this step first calls Lua, which resets the budget. Most steps never call it.
    fresh: Cell<bool>,
    peak: Cell<u64>,
    total: Cell<u64>,
    sandbox: Rc<Sandbox>,
}

struct RefereeSnapshot {
    sandbox: SandboxSnapshot,
    described: Clear,
    peak: u64,
    total: u64,
}

impl LuaReferee {
    pub fn new(sandbox: Rc<Sandbox>, decisions: Decisions, rules: Rc<Rules>) -> Result<Self> {
        // Reset the work count, since other games may have run on this thread since the load.
        sandbox.vm.reset_budget(STEP);
        sandbox.console.borrow_mut().is_muted = false;
        let current_state = Rc::new(ScopedRef::new());
        let callbacks = Rc::new(sandbox.keep(sandbox.lua().create_table()?)?);
        let (game, counters) =
            game_object::create(&sandbox, &current_state, &callbacks, rules.edition)?;
        let place = sandbox.sources.borrow().fallback_place();
        let parameters = lints::parameters_of("ask").unwrap_or_default();
        let referee = Self {
            game: sandbox.keep(game)?,
            counters,
            lock: LockTable::new(&sandbox, rules)?,
            callbacks,
            callback: Decision {
                function: sandbox.keep(true)?,
                answer: String::new(),
                place,
                parameters,
            },
            fresh: Cell::new(true),
            peak: Cell::new(0),
            total: Cell::new(0),
            decisions,
            current_state,
            sandbox,
        };
        referee.sandbox.vm.collect_garbage();
        Ok(referee)
    }

    /// Calls one of the pack's functions, and converts its result with `read`.
    #[inline(always)]
    fn ask<T>(
        &self,
        state: &mut State,
        decision: &Decision,
        arguments: &[Data<'_>],
        read: impl FnOnce(&Field<'_>, &State) -> Result<T>,
    ) -> Result<T> {
        if self.fresh.take() {
            self.sandbox.vm.reset_budget(STEP);
        }
        let before = self.sandbox.vm.instructions();
        self.counters.update(&self.sandbox, state);
        let mut field = Field::new(&self.sandbox, &decision.answer, Value::Nil);
        let answer = self
            .current_state
            .set_during(
                state,
                #[inline(always)]
                || self.sandbox.call_into(&decision.function, arguments, field.value_mut()),
            )
            .and_then(|()| read(&field, state));
        let spent = self.sandbox.vm.instructions();
        self.peak.set(self.peak.get().max(spent));
        self.total.set(self.total.get().saturating_add(spent - before));
        answer.map_err(|error| decision.blame(error))
    }

    #[inline]
    fn evaluate<T: Copy>(&self, state: &mut State, curve: &Curve<T>) -> Result<T> {
        match curve {
            Curve::Constant(value) => Ok(*value),
            Curve::Function(decision, read) => self.ask_at_level(state, decision, read),
        }
    }

    #[inline(never)]
    fn ask_at_level<T>(
        &self,
        state: &mut State,
        decision: &Decision,
        read: impl FnOnce(&Field<'_>) -> Result<T>,
    ) -> Result<T> {
        let arguments = [Data::Integer(state.level), Data::Kept(&self.game)];
        self.ask(state, decision, &arguments, |answer, _| read(answer))
    }

    fn call_listeners(&self, state: &mut State, event: GameEvent, detail: Data<'_>) -> Result<()> {
        let arguments = [Data::Kept(&self.game), detail];
        self.decisions.listeners[event.index()]
            .iter()
            .try_for_each(|listener| self.ask(state, listener, &arguments, |_, _| Ok(())))
    }
}

impl Referee for LuaReferee {
    fn begin_step(&mut self) {
        self.fresh.set(true);
    }

    fn next_piece(&mut self, state: &mut State) -> Result<Option<usize>> {
        self.sandbox.rng.borrow_mut().dealing = true;
        let piece = self.ask(
            state,
            &self.decisions.next_piece,
            &[Data::Kept(&self.game)],
            |answer, state| {
                if let Some(piece) = answer.known_name(|name| state.rules.find_piece(name)) {
                    return piece.map(Some);
                }
                if answer.value().is_function() {
                    return Err(answer
                        .expected("a name")
                        .help("call a dealer to make it: `random.bag()`"));
                }
                answer.optional(|name| {
                    state.rules.piece_named(&name.name()?).map_err(|error| name.explain(error))
                })
            },
        );
        self.sandbox.rng.borrow_mut().dealing = false;
        piece
    }

    fn find_clear(&mut self, state: &mut State) -> Result<Clear> {
        match &self.decisions.find_clear {
            None => Ok(Clear::of_rows(state.board.well().full_rows())),
            Some(decision) => {
                self.ask(state, decision, &[Data::Kept(&self.game)], |answer, state| {
                    read_clear(answer, state.board.well())
                })
            }
        }
    }

    fn score(&mut self, state: &mut State) -> Result<i64> {
        self.lock.describe(&self.sandbox, state);
        self.ask(
            state,
            &self.decisions.score,
            &[Data::Kept(&self.lock.latest), Data::Kept(&self.game)],
            |answer, _| {
                answer.floored().map_err(|error| match answer.value() {
                    Value::Nil => error.help(
                        "it must `return` a number for every lock, even one that clears 0 lines",
                    ),
                    _ => error,
                })
            },
        )
    }

    fn level(&mut self, state: &mut State) -> Result<i64> {
        self.ask(state, &self.decisions.level, &[Data::Kept(&self.game)], |answer, _| {
            answer.floored()
        })
    }

    fn pace(&mut self, state: &mut State) -> Result<Pace> {
        Ok(Pace {
            speed: self.evaluate(state, &self.decisions.speed)?,
            lock_ticks: self.evaluate(state, &self.decisions.lock_ticks)?,
            ghost: self.evaluate(state, &self.decisions.ghost)?,
        })
    }

    fn wait(&mut self, state: &mut State, wait: Wait) -> Result<u32> {
        match wait {
            Wait::Entry => self.evaluate(state, &self.decisions.entry_ticks),
            Wait::Clear => self.evaluate(state, &self.decisions.clear_ticks),
        }
    }

    fn notify(&mut self, state: &mut State, event: GameEvent) -> Result<()> {
        let rules = Rc::clone(&state.rules);
        let fields: &[_] = match event {
            GameEvent::Start | GameEvent::Tick | GameEvent::Over | GameEvent::Land => {
                return self.call_listeners(state, event, Data::Nil);
            }
            GameEvent::Lock | GameEvent::Clear | GameEvent::Settle => {
                if self.lock.is_stale(state) {
                    self.lock.describe(&self.sandbox, state);
                }
                return self.call_listeners(state, event, Data::Kept(&self.lock.latest));
            }
            GameEvent::Spawn { from_hold } => &[(c"from_hold", Data::Boolean(from_hold))],
            GameEvent::Key { key, down, is_repeat: false } => {
                &[(c"name", Data::Text(rules.key_name(key))), (c"down", Data::Boolean(down))]
            }
            GameEvent::Key { key, down, is_repeat: true } => &[
                (c"name", Data::Text(rules.key_name(key))),
                (c"down", Data::Boolean(down)),
                (c"repeated", Data::Boolean(true)),
            ],
            GameEvent::Pointer { phase, at: None } => &[(c"phase", Data::Text(phase))],
            GameEvent::Pointer { phase, at: Some(at) } => &[
                (c"phase", Data::Text(phase)),
                (c"area", Data::Text(rules.area_name(at.area))),
                (c"x", Data::Integer(i64::from(at.cell().x) + 1)),
                (c"y", Data::Integer(i64::from(at.cell().y) + 1)),
            ],
            GameEvent::Move { dx, dy } => {
                &[(c"dx", Data::Integer(dx.into())), (c"dy", Data::Integer(dy.into()))]
            }
            GameEvent::Turn { spin, kick } => {
                &[(c"turn", Data::Text(spin.name())), (c"kick", Data::Integer(kick as i64 + 1))]
            }
            GameEvent::Hold { piece } => &[(c"piece", Data::Text(&rules.pieces[piece].name))],
            GameEvent::Blocked { action } => &[(c"action", Data::Text(rules.key_name(action)))],
            GameEvent::Receive { amount } => &[(c"amount", Data::Integer(amount.into()))],
        };
        self.call_listeners(state, event, Data::Record(fields))
    }

    fn receive(&mut self, state: &mut State, received: &Message) -> Result<()> {
        let sandbox = &self.sandbox;
        let table =
            sandbox.vm.unmetered(|| sandbox.keep(message::into_lua(sandbox.lua(), received)?))?;
        let event = GameEvent::Receive { amount: received.amount };
        self.call_listeners(state, event, Data::Kept(&table))
    }

    fn action(&mut self, state: &mut State, key: Key) -> Result<Option<Key>> {
        let Some(decision) = &self.decisions.action else { return Ok(Some(key)) };
        let rules = Rc::clone(&state.rules);
        let arguments = [Data::Text(rules.key_name(key)), Data::Kept(&self.game)];
        self.ask(state, decision, &arguments, |answer, _| match answer.value() {
            Value::Nil => Ok(Some(key)),
            Value::Boolean(true) => Err(answer.expected("an action's name, false or nil")),
            _ => answer.unless_false(|name| name.choice(&Key::STANDARD.map(|(key, it)| (it, key)))),
        })
    }

    fn find_kicks(&mut self, state: &mut State, spin: Spin) -> Result<Option<Vec<grid::Cell>>> {
        let (Some(decision), Some(falling)) = (&self.decisions.find_kicks, state.piece) else {
            return Ok(None);
        };
        let rules = Rc::clone(&state.rules);
        let piece = &rules.pieces[falling.piece];
        let Some(turn) = piece.geometry.turn(falling.pose.facing, spin) else { return Ok(None) };
        let turn = Data::Record(&[
            (c"turn", Data::Text(spin.name())),
            (c"from", Data::Text(&piece.facing_names[falling.pose.facing])),
            (c"to", Data::Text(&piece.facing_names[turn.to])),
            (c"kicks", Data::Offsets(&turn.kicks)),
        ]);
        self.ask(state, decision, &[turn, Data::Kept(&self.game)], |answer, _| {
            answer.optional(piece::kicks)
        })
    }

    fn find_moves(&mut self, state: &mut State) -> Result<Vec<(String, Moves)>> {
        let Some(decision) = &self.decisions.find_moves else { return Ok(Vec::new()) };
        self.ask(state, decision, &[Data::Kept(&self.game)], |answer, state| {
            answer.or_default(|list| list.list(MAX_MOVES, |it| read_move(it, &state.rules)))
        })
    }

    fn answer(&mut self, state: &mut State, number: u64, card: u8) -> Result<()> {
        let (vm, callback) = (&self.sandbox.vm, &mut self.callback.function);
        vm.unmetered(|| {
            let callbacks = vm.table(&self.callbacks)?;
            vm.replace(callback, callbacks.raw_get(number)?)?;
            callbacks.raw_set(number, Value::Nil)
        })?;
        let arguments = [Data::Kept(&self.game), Data::Integer(i64::from(card) + 1)];
        self.ask(state, &self.callback, &arguments, |_, _| Ok(()))
    }

    fn blame(&self, error: Error) -> Error {
        error.at(self.sandbox.sources.borrow().fallback_place())
    }

    fn blame_find_clear(&self, error: Error) -> Error {
        match &self.decisions.find_clear {
            Some(decision) => error.at(decision.place.clone()),
            None => self.blame(error),
        }
    }

    fn interests(&self) -> Interests {
        Interests {
            events: self.decisions.listeners.each_ref().map(|listeners| !listeners.is_empty()),
            action: self.decisions.action.is_some(),
            find_kicks: self.decisions.find_kicks.is_some(),
            find_clear: self.decisions.find_clear.is_some(),
            find_moves: self.decisions.find_moves.is_some(),
        }
    }

    fn snapshot(&self) -> Box<dyn Any> {
        Box::new(RefereeSnapshot {
            sandbox: self.sandbox.snapshot(),
            described: self.lock.described.clone(),
            peak: self.peak.get(),
            total: self.total.get(),
        })
    }

    fn restore(&mut self, snapshot: &dyn Any) {
        let saved: &RefereeSnapshot = snapshot.downcast_ref().expect("it is this referee's");
        self.sandbox.restore(&saved.sandbox);
        self.counters.forget();
        self.lock.described.clone_from(&saved.described);
        self.peak.set(saved.peak);
        self.total.set(saved.total);
    }

    fn reseed(&mut self, seed: u64) {
        self.sandbox.rng.borrow_mut().use_simulation_streams(seed);
    }

    fn memory_use(&self) -> MemoryUse {
        MemoryUse {
            live: self.sandbox.vm.memory_bytes(),
            snapshots: self.sandbox.vm.snapshot_bytes(),
        }
    }

    fn mute(&mut self, is_muted: bool) -> bool {
        std::mem::replace(&mut self.sandbox.console.borrow_mut().is_muted, is_muted)
    }

    fn trace(&self) -> Trace {
        Trace {
            spent: if self.peak.get() == 0 { 0 } else { self.sandbox.vm.instructions() },
            peak: self.peak.get(),
            total: self.total.get(),
            budget: STEP.instructions,
            memory_bytes: self.sandbox.vm.memory_bytes(),
            printed: self.sandbox.console.borrow().latest.iter().cloned().collect(),
            warnings: self.sandbox.warnings(),
        }
    }
}

fn read_move(field: &Field<'_>, rules: &Rules) -> Result<(String, Moves)> {
    let words = field.long_text("move words", MAX_MOVE_BYTES)?;
    field.spend(4 * words.len())?;
    let moves = Moves::parse(&words, rules).map_err(|error| field.explain(error))?;
    match moves.count() {
        1..=MAX_MOVE_WORDS => Ok((words, moves)),
        _ => {
            Err(field.expected(format_args!("1 to {MAX_MOVE_WORDS} move words, counting repeats")))
        }
    }
}

pub(super) const CLEAR_FIELDS: [&str; 4] = ["rows", "cells", "lines", "chain"];

fn read_clear(answer: &Field<'_>, well: &Well) -> Result<Clear> {
    if matches!(answer.value(), Value::Nil | Value::Boolean(false)) {
        return Ok(Clear::default());
    }
    if answer.value().as_table().is_some_and(|table| table.raw_len() > 0) {
        let error = answer.error("expected a table of `rows` or `cells`, found a list");
        return Err(error.help("return `{ rows = list }` or `{ cells = list }`"));
    }
    answer.record(&CLEAR_FIELDS)?;
    let (width, height) = (well.width(), well.height());
    // A colour matcher may list a cell once for each line through it.
    let max = 64 * (width * height) as usize;
    let rows =
        answer.get("rows").optional(|rows| rows.list(max, |y| Ok(y.whole(1..=height)? - 1)))?;
    let cells = answer
        .get("cells")
        .optional(|cells| cells.list(max, |cell| cell.pair(1..=width, 1..=height)))?;

    let mut clear = Clear::of_rows(rows.unwrap_or_default().into_iter().collect());
    let mut seen = Well::new(width, height);
    for cell in cells.unwrap_or_default().into_iter().map(|cell| cell + grid::Cell { x: -1, y: -1 })
    {
        if !seen.is_solid(cell) {
            seen.set(cell, true);
            clear.cells.push(cell);
        }
    }
    if let Some(lines) = answer.get("lines").optional(|lines| lines.whole(0..=i32::MAX))? {
        clear.lines = lines.into();
    }
    clear.chain = answer.get("chain").optional(|chain| chain.whole(1..=Clear::MAX_CHAIN))?;
    Ok(clear)
}
