//! Calls the functions of `pack.match`, in a Lua state that no well shares.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use mlua::{Table, Value};

use super::compile::of_match::{MatchDecisions, Teams, read_teams};
use super::compile::{Decision, Field};
use super::message::{self, read_seat};
use super::sandbox::arguments::shown_into_lua;
use super::sandbox::{Data, Kept, STEP, Sandbox};
use super::{Bundle, Echo, Setup};
use crate::game::{Input, Message, Outcome, Shown, State};
use crate::{Error, Result};

/// The limit on the seats in one list. A seat may be there more than once.
const MAX_LISTED: usize = 64;

pub(crate) struct MatchScript {
    decisions: MatchDecisions,
    /// The table that scripts get as `match`.
    object: Kept,
    shared: Rc<RefCell<Shared>>,
    sandbox: Rc<Sandbox>,
}

/// What the object's methods read and write.
#[derive(Default)]
struct Shared {
    usual: Option<Vec<usize>>,
    sent: Vec<(usize, Message)>,
}

/// How a round stands, as a script sees it.
pub(crate) struct MatchView {
    pub wells: Vec<WellView>,
    /// The winners by the usual rule, if that has decided.
    pub usual: Option<Vec<usize>>,
}

/// An entry of `match.wells`.
#[derive(Clone)]
pub(crate) struct WellView {
    pub outcome: Option<Outcome>,
    pub hit_by: Option<u8>,
    pub score: i64,
    pub ticks: u64,
    team: u8,
    lines: i64,
    height: i32,
    sent: u64,
    records: BTreeMap<String, Shown>,
}

impl WellView {
    /// Describes a well as if it were still in play, and had not been hit.
    pub fn of(state: &State) -> Self {
        Self {
            outcome: None,
            hit_by: None,
            score: state.score,
            ticks: state.ticks,
            team: state.team,
            lines: state.lines,
            height: state.board.well().stack_height(),
            sent: state.notes.sent,
            records: state.notes.records.clone(),
        }
    }
}

impl MatchScript {
    pub fn load(bundle: &Arc<Bundle>, setup: &Setup, echo: Echo) -> Result<Self> {
        let pack = bundle.load(&Setup { is_for_match: true, ..setup.clone() }, echo)?;
        let (sandbox, shared) = (pack.sandbox, Rc::<RefCell<Shared>>::default());
        sandbox.vm.reset_budget(STEP);
        sandbox.console.borrow_mut().is_muted = false;
        let (for_send, for_usual) = (Rc::clone(&shared), Rc::clone(&shared));
        let send = sandbox.function(move |sandbox, arguments| {
            send(sandbox, &mut for_send.borrow_mut().sent, arguments).map(|()| Value::Nil)
        })?;
        let usual = sandbox.function(move |_, ()| {
            let numbered = |seats: &Vec<usize>| Vec::from_iter(seats.iter().map(|seat| seat + 1));
            Ok(for_usual.borrow().usual.as_ref().map(numbered))
        })?;
        let object = sandbox.lua().create_table_from([("send", send), ("usual", usual)])?;
        let decisions = pack.decisions.of_match;
        Ok(Self { decisions, object: sandbox.keep(object)?, shared, sandbox })
    }

    /// Returns the teams of the first seats, if the scripts choose them.
    pub fn teams(&self, seats: usize) -> Result<Option<Vec<u8>>> {
        match &self.decisions.teams {
            Some(Teams::Function(decision)) => {
                self.sandbox.vm.reset_budget(STEP);
                self.call(decision, &[Data::Integer(seats as i64)], |it| it.optional(read_teams))
            }
            Some(Teams::List(teams)) => Ok(Some(teams.clone())),
            None => Ok(None),
        }
    }

    /// Returns the seats that a message goes to, or `None` for the usual one.
    pub fn route(
        &self,
        sent: &Message,
        view: impl FnOnce() -> MatchView,
    ) -> Result<Option<Vec<usize>>> {
        let Some(decision) = &self.decisions.route else { return Ok(None) };
        self.show(view())?;
        let sent = self.sandbox.keep(message::into_lua(self.sandbox.lua(), sent)?)?;
        self.call(decision, &[Data::Kept(&sent), Data::Kept(&self.object)], |answer| {
            let seat = |field: &Field<'_>| read_seat(field).map(usize::from);
            match answer.value() {
                Value::Table(_) => answer.list(MAX_LISTED, seat).map(Some),
                _ => answer.optional(|it| Ok(vec![seat(it)?])),
            }
        })
    }

    pub fn out(&self, seat: usize, view: impl FnOnce() -> MatchView) -> Result<()> {
        let Some(decision) = &self.decisions.out else { return Ok(()) };
        let well = self.sandbox.keep(self.show(view())?.raw_get::<Value>(seat + 1)?)?;
        self.call(decision, &[Data::Kept(&well), Data::Kept(&self.object)], |_| Ok(()))
    }

    pub fn has_judge(&self) -> bool {
        self.decisions.judge.is_some()
    }

    /// Returns the seats that take the round, in order, or `None` to play on.
    pub fn judge(&self, view: MatchView) -> Result<Option<Vec<usize>>> {
        let Some(decision) = &self.decisions.judge else { return Ok(view.usual) };
        let seats = view.wells.len();
        self.show(view)?;
        self.call(decision, &[Data::Kept(&self.object)], |answer| {
            let listed = answer.optional(|it| it.list(MAX_LISTED, |seat| seat.whole(1..=seats)))?;
            Ok(listed.map(|it| (0..seats).filter(|seat| it.contains(&(seat + 1))).collect()))
        })
    }

    /// Returns what `match:send` has sent since this was last called, each with its seat.
    pub fn take_sent(&self) -> Vec<(usize, Message)> {
        std::mem::take(&mut self.shared.borrow_mut().sent)
    }

    /// Begins a fresh budget, and brings the object up to date. Returns `match.wells`.
    fn show(&self, MatchView { wells, usual }: MatchView) -> Result<Table> {
        let lua = self.sandbox.lua();
        self.sandbox.vm.reset_budget(STEP);
        self.shared.borrow_mut().usual = usual;
        let list = lua.create_table()?;
        for (seat, well) in (1..).zip(wells) {
            self.sandbox.spend(200 + 20 * well.records.len())?;
            let table = lua.create_table_from([
                ("seat", seat),
                ("team", i64::from(well.team) + 1),
                ("score", well.score),
                ("lines", well.lines),
                ("ticks", well.ticks as i64),
                ("height", well.height.into()),
                ("sent", well.sent as i64),
            ])?;
            table.raw_set("outcome", well.outcome.as_ref().map(Outcome::name))?;
            table.raw_set("hit_by", well.hit_by.map(|seat| seat + 1))?;
            let records = lua.create_table()?;
            for (name, value) in &well.records {
                records.raw_set(name.as_str(), shown_into_lua(lua, value)?)?;
            }
            table.raw_set("records", records)?;
            list.raw_set(seat, table)?;
        }
        self.sandbox.vm.table(&self.object)?.raw_set("wells", &list)?;
        Ok(list)
    }

    fn call<T>(
        &self,
        decision: &Decision,
        arguments: &[Data<'_>],
        read: impl FnOnce(&Field<'_>) -> Result<T>,
    ) -> Result<T> {
        let answer = self.sandbox.call(&decision.function, arguments);
        let answer = answer.and_then(|it| read(&Field::new(&self.sandbox, &decision.answer, it)));
        answer.map_err(|error| decision.blame(error))
    }
}

fn send(
    sandbox: &Sandbox,
    sent: &mut Vec<(usize, Message)>,
    (object, seat, given): (Value, Value, Value),
) -> Result<()> {
    if !object.is_table() {
        let error = Error::new("`send` is a method");
        return Err(error.help("call it with a colon: `match:send(seat, message)`"));
    }
    let [seat, given] = [seat, given].map(|value| Field::new(sandbox, "match:send", value));
    let message = match given.as_whole() {
        Some(_) => Message { amount: given.whole(0..=Input::MAX_ATTACK)?, ..Message::default() },
        None => message::read(&given)?,
    };
    sent.push((read_seat(&seat)?.into(), message));
    if sent.len() < Message::FLOOD { Ok(()) } else { Err(sandbox.stop(Message::flood_error())) }
}
