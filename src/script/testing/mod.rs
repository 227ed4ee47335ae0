//! Runs a script's Lua tests. The tests are untrusted too, and run in a sandbox of their own.

mod expect;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::rc::Rc;

use mlua::{Function, Table, Value};

use super::compile::Field;
use super::loader::{self, Loader};
use super::options::OptionValue;
use super::sandbox::{Data, Kept, LOADING, Sandbox};
use super::sources::Sources;
use super::{Catalog, Choice, Echo, Pack, Role};
use crate::game::{Game, MAX_SEATS, Opening, Saved, Shown};
use crate::text::words;
use crate::work::Budget;
use crate::{Error, Result};

pub(super) const SETUP_FIELDS: [&str; 12] = [
    "board", "queue", "facing", "size", "level", "seed", "options", "mods", "pack", "saved",
    "seats", "teams",
];
#[cfg(test)]
pub(super) use self::expect::EXPECTATION_FIELDS;

/// Each well has a Lua state of its own, so only the latest few games are kept.
const MAX_GAMES: usize = 8;
const MAX_WELLS: usize = 16;
const INSTRUCTIONS_PER_GAME: usize = 20_000;
const LOADING_THE_FILE: &str = "(loading the file)";
const BILLIONS_PER_TEST: u64 = 3;
const TOTAL_BILLIONS: u64 = 60;

pub(crate) struct TestResult {
    pub file: String,
    pub name: String,
    pub outcome: Result<()>,
}

impl TestResult {
    pub fn line(&self) -> String {
        format!("{}  {}", if self.outcome.is_ok() { "ok  " } else { "FAIL" }, self.name)
    }
}

/// The table at which a test plays one game. Tables are built on this module, and not in it.
pub(crate) trait TestTable {
    /// `charge` is first given the number of words, and may refuse them.
    fn play(
        &mut self,
        moves: &str,
        budget: Budget,
        charge: &dyn Fn(usize) -> Result<()>,
    ) -> Result<()>;
    fn games(&self) -> Vec<&Game>;
    fn winners(&self) -> Option<&[usize]>;
    fn check(&mut self) -> Result<()>;
}

/// Starts a table with the `seats` and the `teams` that a test gives.
type StartTable = fn(Pack, &Opening, Option<usize>, &[u8]) -> Result<Box<dyn TestTable>>;

struct TestSession {
    start_table: StartTable,
    catalog: Catalog,
    /// The script under test is this choice's pack or, for a mod, its first mod.
    choice: Choice,
    role: Role,
    cases: Vec<(String, Kept)>,
    games: BTreeMap<usize, Box<dyn TestTable>>,
    /// The running test's budget, which covers all the games that it loads and plays.
    budget: Budget,
}

/// Runs every test of the pack that `choice` names or, for [`Role::Mod`], of its first mod.
pub(crate) fn run_tests(
    catalog: &Catalog,
    choice: &Choice,
    role: Role,
    start_table: StartTable,
) -> Result<Vec<TestResult>> {
    let name = if role == Role::Mod { &choice.mods[0] } else { &choice.pack };
    let (mut results, total) = (Vec::new(), Budget::of_billions(TOTAL_BILLIONS));
    for sources in Sources::tests_of(catalog, role, name)? {
        let session = TestSession {
            start_table,
            catalog: catalog.clone(),
            choice: choice.clone(),
            role,
            cases: Vec::new(),
            games: BTreeMap::new(),
            budget: Budget::of_billions(BILLIONS_PER_TEST),
        };
        if run_file(sources, session, total, &mut results)?.is_break() {
            break;
        }
    }
    Ok(results)
}

/// Runs the tests of one file. Returns `Break` once the `total` budget is spent.
fn run_file(
    sources: Sources,
    session: TestSession,
    total: Budget,
    results: &mut Vec<TestResult>,
) -> Result<ControlFlow<()>> {
    let file = sources.bundle().pack;
    let place = sources.file_place(file);
    let sandbox = loader::sandbox(sources, &session.choice.setup, Echo::Stderr)?;
    let session = Rc::new(RefCell::new(session));
    let loader = Loader::new(&sandbox, &super::Setup::default())?;
    loader.library.set("tests", host(&sandbox, &session)?)?;
    let mut report = |name: &str, outcome: Result<Value>| {
        let outcome = outcome.map(drop).map_err(|error| error.blame_file().at(place.clone()));
        results.push(TestResult { file: place.file.clone(), name: name.to_owned(), outcome });
    };

    let out_of_work = || {
        Err(Error::new(format!(
            "the tests together ran past their limit of {TOTAL_BILLIONS} billion units of work, \
                so this and the rest were not run"
        )))
    };

    if total.is_spent() {
        report(LOADING_THE_FILE, out_of_work());
        return Ok(ControlFlow::Break(()));
    }
    let loaded = loader.call("run_file", &[Data::Integer(file.into())]);
    let cases = std::mem::take(&mut session.borrow_mut().cases);
    if loaded.is_err() || cases.is_empty() {
        let empty = Error::new("the file declares no test")
            .help("declare one with `test.case(\"name\", function() … end)`");
        report(LOADING_THE_FILE, loaded.and(Err(empty)));
        return Ok(ControlFlow::Continue(()));
    }
    for (name, body) in cases {
        if total.is_spent() {
            report(&name, out_of_work());
            return Ok(ControlFlow::Break(()));
        }
        session.borrow_mut().budget = Budget::of_billions(BILLIONS_PER_TEST);
        sandbox.vm.reset_budget(LOADING);
        report(&name, sandbox.call(&body, &[]));
        if sandbox.spend(0).is_err() {
            break;
        }
    }
    Ok(ControlFlow::Continue(()))
}

/// Creates the host functions that `luamino.test` is built on.
fn host(sandbox: &Rc<Sandbox>, session: &Rc<RefCell<TestSession>>) -> Result<Table> {
    let host = sandbox.lua().create_table()?;
    let offer = |name: &str,
                 function: fn(&Sandbox, &mut TestSession, Value, Value) -> Result<Value>|
     -> Result<()> {
        let session = Rc::clone(session);
        let function: Function = sandbox.function(move |sandbox, (first, second)| {
            let session = &mut *session.borrow_mut();
            let answer = sandbox.vm.unmetered(|| function(sandbox, session, first, second));
            if session.budget.is_spent() {
                let error = Error::new(format!(
                    "the test, with its games, ran past its limit of {BILLIONS_PER_TEST} billion \
                        units of work"
                ));
                let help = "look for a loop that never ends, or split a long test into several";
                return Err(sandbox.stop(error.help(help)));
            }
            answer
        })?;
        Ok(host.set(name, function)?)
    };
    offer("add", |sandbox, session, name, body| {
        sandbox.spend(10_000)?;
        let name = Field::new(sandbox, "a test's name", name).text(200)?;
        session
            .cases
            .push((name, sandbox.keep(Field::new(sandbox, "a test's body", body).function()?)?));
        Ok(Value::Nil)
    })?;
    offer("start", |sandbox, session, setup, _| {
        sandbox.spend(INSTRUCTIONS_PER_GAME)?;
        let game = session.start(&Field::new(sandbox, "test.start", setup))?;
        let id = session.games.last_key_value().map_or(0, |(&id, _)| id + 1);
        session.games.insert(id, game);
        let wells = |games: &BTreeMap<_, Box<dyn TestTable>>| -> usize {
            games.values().map(|table| table.games().len()).sum()
        };
        while session.games.len() > MAX_GAMES || wells(&session.games) > MAX_WELLS {
            session.games.pop_first();
        }
        Ok(Value::Integer(id as i64))
    })?;
    offer("play", |sandbox, session, id, moves| {
        let (budget, table) = (session.budget, session.game(&id)?);
        let moves = Field::new(sandbox, "game:play", moves).raw_text("move words")?;
        table.play(&moves, budget, &|words| sandbox.spend(words.saturating_mul(10)))?;
        Ok(Value::Nil)
    })?;
    offer("expect", |sandbox, session, id, expected| {
        expect::compare(&Field::new(sandbox, "game:expect", expected), session.game(&id)?)
            .map(|()| Value::Nil)
    })?;
    offer("read", |sandbox, session, id, field| {
        let field = Field::new(sandbox, "a field", field).name()?;
        expect::read_table(sandbox.lua(), &field, session.game(&id)?)
    })?;
    Ok(host)
}

impl TestSession {
    fn game(&mut self, id: &Value) -> Result<&mut dyn TestTable> {
        match id.as_usize().and_then(|id| self.games.get_mut(&id)) {
            Some(table) => Ok(table.as_mut()),
            None => Err(Error::new(format!(
                "a test can use only the last {MAX_GAMES} games that it started, of up to \
                    {MAX_WELLS} wells in all"
            ))),
        }
    }

    fn start(&self, setup: &Field<'_>) -> Result<Box<dyn TestTable>> {
        setup.record(&SETUP_FIELDS)?;
        let script_name = |field: &Field<'_>| match field.name()? {
            name if Catalog::is_path(&name) || name.contains(['\\', ':']) => {
                Err(field.expected("a name, not a path"))
            }
            name => Ok(name),
        };
        let text = |name, what| setup.get(name).optional(|field| field.raw_text(what));

        let mut choice = self.choice.clone();
        if let Some(pack) = setup.get("pack").optional(script_name)? {
            if self.role == Role::Pack {
                return Err(setup.get("pack").error("only a mod's test can choose the pack"));
            }
            choice.pack = pack;
        }
        choice.mods.extend(
            setup.get("mods").optional(|mods| mods.list(64, script_name))?.unwrap_or_default(),
        );
        let options = setup.get("options");
        for (name, value) in options.optional(|_| options.entries(64))?.unwrap_or_default() {
            choice.setup.options.insert(name, OptionValue::read(&value)?.to_string());
        }
        let size = setup.get("size").optional(|size| size.pair(super::WIDTHS, super::HEIGHTS))?;
        choice.setup.size = size.map(|size| (size.x as u32, size.y as u32)).or(choice.setup.size);
        choice.setup.level =
            setup.get("level").optional(|level| level.whole(super::LEVELS))?.or(choice.setup.level);
        choice.setup.seed = setup
            .get("seed")
            .optional(|seed| seed.whole(0..=u64::MAX))?
            .unwrap_or(choice.setup.seed);

        let opening = Opening {
            board: text("board", "a picture")?.unwrap_or_default(),
            facing: setup.get("facing").optional(Field::name)?,
            queue: words(&text("queue", "names such as \"T I\"")?.unwrap_or_default())
                .map(str::to_owned)
                .collect(),
            saved: setup.get("saved").or_default(saved_values)?,
            ..Opening::default()
        };
        let seats = setup.get("seats").optional(|seats| seats.whole(1..=MAX_SEATS))?;
        let team = |team: &Field<'_>| team.whole(1..=MAX_SEATS as u8);
        let teams = setup.get("teams").or_default(|teams| teams.list(MAX_SEATS, team))?;
        // The test's own line is more useful than a line within its picture.
        let table = (self.start_table)(self.catalog.load(&choice)?, &opening, seats, &teams);
        let mut table = table.map_err(Error::unplaced)?;
        table.check().map(|()| table)
    }
}

fn saved_values(table: &Field<'_>) -> Result<Saved> {
    let mut values = BTreeMap::new();
    for (key, field) in table.entries(Saved::MAX_KEYS)? {
        let value = match *field.value() {
            Value::Boolean(flag) => Shown::Flag(flag),
            Value::Integer(number) => Shown::Whole(number),
            Value::Number(number) if number.is_finite() => Shown::number(number),
            _ => Shown::Text(
                field.long_text("a boolean, a number or a string", Saved::MAX_TEXT_BYTES)?,
            ),
        };
        values.insert(key, value);
    }
    Ok(Saved(values.into()))
}
