//! Runs a pack and its mods, in the documented load order.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use mlua::{Function, Table, Value};

use super::compile::{self, Field};
use super::library::{self, Declared};
use super::options::{PackOption, option_of_seat};
use super::sandbox::arguments::describe;
use super::sandbox::{Console, Echo};
use super::sandbox::{Data, Kept, Sandbox};
use super::sources::{Author, FileId, Link, Sources};
use super::{HEIGHTS, LEVELS, Origin, Pack, Setup, WIDTHS, advice, is_well_size, lints};
use crate::game::Rules;
use crate::lint::Lint;
use crate::text::suggest;
use crate::{Error, Result};

pub(super) fn sandbox(sources: Sources, setup: &Setup, echo: Echo) -> Result<Rc<Sandbox>> {
    Sandbox::new(sources, setup.seed, Console::new(echo))
}

pub(super) fn load(sandbox: &Rc<Sandbox>, setup: &Setup) -> Result<Pack> {
    check_setup(setup)?;
    let loader = Loader::new(sandbox, setup)?;
    let (pack_file, mod_files) = {
        let sources = sandbox.sources.borrow();
        (sources.bundle().pack, sources.bundle().mods.clone())
    };
    let in_file =
        |file: FileId| move |error: Error| error.at(sandbox.sources.borrow().file_place(file));

    let pack =
        loader.call("run_pack", &[Data::Integer(pack_file.into())]).map_err(in_file(pack_file))?;
    loader.declared.borrow().apply_setup(&pack, setup)?;
    let pack = sandbox.keep(pack)?;
    for file in mod_files {
        loader.declared.borrow_mut().running += 1;
        loader
            .call("run_mod", &[Data::Integer(file.into()), Data::Kept(&pack)])
            .map_err(in_file(file))?;
    }

    let compiled = loader.call("seal", &[Data::Kept(&pack)]).and_then(|sealed| {
        let sealed = Field::new(sandbox, "", sealed);
        let fields = Field::new(sandbox, "", sealed.get("fields").value().clone());
        let expand = |piece: &Value| {
            loader.call("expand", &[Data::Kept(&sandbox.keep(piece)?), Data::Kept(&pack)])
        };
        let (rules, decisions) =
            compile::compile(sandbox, &fields, &sealed.get("listeners"), expand)?;
        lint_pack(sandbox, &fields, &rules, &loader.declared.borrow());
        Ok((
            Rules { edition: setup.edition, seed: setup.seed, seat: setup.seat, ..rules },
            decisions,
        ))
    });
    let (mut rules, decisions) =
        compiled.map_err(|error| sandbox.sources.borrow().place_fields(error))?;

    let Declared { options, fixed_names, scripts, .. } =
        loader.declared.replace(Declared { closed: true, ..Declared::default() });
    rules.option_names = options.iter().map(|it| it.name.clone()).chain(fixed_names).collect();
    let setup =
        checked_options(setup, &options, &rules).map_err(|it| match it.blames_command_line() {
            true => it,
            false => sandbox.sources.borrow().place_fields(it),
        })?;
    let bundle = sandbox.sources.borrow_mut().seal();
    Ok(Pack {
        identity: bundle.identity(&scripts),
        rules: Rc::new(rules),
        setup,
        origin: Origin::Sealed(Arc::clone(&bundle)),
        bundle: Arc::clone(&bundle),
        sandbox: Rc::clone(sandbox),
        options,
        decisions,
    })
}

/// Returns the set-up less any options that it lets drop. Others that no script offers are errors.
fn checked_options(setup: &Setup, options: &[PackOption], rules: &Rules) -> Result<Setup> {
    let mut of_bots = Vec::new();
    for (seat, bot) in (1..).zip(&rules.of_match.bots) {
        if let Some(name) = bot.options.keys().find(|name| !rules.option_names.contains(name)) {
            let error = format!("match.bots[{seat}].options: no script has an option `{name}`");
            return Err(Error::new(error).help(suggest(name, &rules.option_names)));
        }
        of_bots.extend(bot.options.keys().map(|name| option_of_seat(seat, name)));
    }
    let is_offered =
        |key: &String| options.iter().any(|option| option.is_set_by(key)) || of_bots.contains(key);
    let mut setup = setup.clone();
    if std::mem::take(&mut setup.drops_unknown_options) {
        setup.options.retain(|key, _| is_offered(key));
    }
    let Some(unknown) = setup.options.keys().find(|key| !is_offered(key)) else { return Ok(setup) };
    let error = match options.iter().find(|option| option.seat_in(unknown).is_some()) {
        Some(PackOption { name, .. }) => {
            Error::new(format!("the option `{name}` is the same for all seats"))
                .help(format!("write `{name}` with no seat before it"))
        }
        None => Error::new(format!("no script has an option `{unknown}`"))
            .help(suggest(unknown, options.iter().map(|option| &option.name))),
    };
    Err(error.blame_command_line())
}

fn lint_pack(sandbox: &Sandbox, pack: &Field<'_>, rules: &Rules, declared: &Declared) {
    let sources = sandbox.sources.borrow();
    let is_replaced = declared.kicks.is_some_and(|(_, by_a_user)| by_a_user);
    let is_edited = sources.user_code().any(|line| line.code.trim().starts_with("pack.kicks["));
    if let Value::Table(pack) = pack.value() {
        compile::lint_kicks(sandbox, pack, rules, is_replaced || is_edited);
    }
    for warning in lints::writes_to_copies(&sources) {
        sandbox.warn(warning);
    }
}

fn check_setup(setup: &Setup) -> Result<()> {
    let error = match (setup.size, setup.level) {
        (Some((width, height)), _) if !is_well_size((width, height)) => {
            format!(
                "a well is {} to {} wide and {} to {} high, not {width}x{height}",
                WIDTHS.start(),
                WIDTHS.end(),
                HEIGHTS.start(),
                HEIGHTS.end(),
            )
        }
        (_, Some(level)) if !LEVELS.contains(&level) => {
            format!("a level is from {} to {}, not {level}", LEVELS.start(), LEVELS.end())
        }
        _ => return Ok(()),
    };
    Err(Error::new(error).blame_command_line())
}

/// The functions of `loader.lua`.
pub(super) struct Loader<'a> {
    sandbox: &'a Sandbox,
    functions: BTreeMap<String, Kept>,
    declared: Rc<RefCell<Declared>>,
    /// The host table that the library's files receive.
    pub library: Table,
}

impl<'a> Loader<'a> {
    pub fn new(sandbox: &'a Rc<Sandbox>, setup: &Setup) -> Result<Self> {
        let declared = Rc::default();
        let library = library::host(sandbox, &declared, setup)?;
        let host = sandbox.lua().create_table()?;
        host.set("find", sandbox.function(find)?)?;
        host.set("compile", sandbox.function(compile_file)?)?;
        let is_library = |sandbox: &Sandbox, file| {
            Ok(sandbox.sources.borrow().file(file)?.author == Author::Library)
        };
        host.set("is_library", sandbox.function(is_library)?)?;
        host.set("accept", sandbox.function(accept)?)?;
        let shared = Rc::clone(&declared);
        host.set(
            "take_revision",
            sandbox.function(move |sandbox, (file, pack)| {
                take_revision(sandbox, &mut shared.borrow_mut(), file, pack)
            })?,
        )?;
        library::add_extend_functions(sandbox, &declared, setup, &host)?;
        host.set("library", &library)?;
        host.set("note_global", sandbox.function(warn_of_global)?)?;

        let functions: BTreeMap<String, Function> = sandbox.lua().unpack(sandbox.run_builtin(
            "loader",
            include_str!("loader.lua"),
            host,
        )?)?;
        let functions = functions
            .into_iter()
            .map(|(name, function)| Ok((name, sandbox.keep(function)?)))
            .collect::<Result<_>>()?;
        Ok(Self { sandbox, functions, declared, library })
    }

    pub fn call(&self, name: &str, arguments: &[Data<'_>]) -> Result<Value> {
        self.sandbox.call(&self.functions[name], arguments)
    }
}

fn find(sandbox: &Sandbox, (from, how, name): (Option<FileId>, String, Value)) -> Result<FileId> {
    let (link, caller) = match how.as_str() {
        "extend" => (Link::Extend, "extend"),
        "mod" => (Link::Mod, "luamino.extend: mods"),
        _ => (Link::Require, "require"),
    };
    let name = Field::new(sandbox, caller, name).name()?;
    let found = sandbox.sources.borrow_mut().follow(from, link, &name);
    sandbox.spend(if found.is_ok() { 0 } else { 100_000 })?;
    match found {
        Err(error) if sandbox.sources.borrow().is_over_limit() => Err(sandbox.stop(error)),
        Err(error) => Err(match advice::for_old_lua(&error.problems()[0].message) {
            Some(help) => error.help(help),
            None => error,
        }),
        found => found,
    }
}

fn compile_file(sandbox: &Sandbox, file: FileId) -> Result<Function> {
    let sources = sandbox.sources.borrow();
    let source = sources.file(file)?;
    sandbox.spend(4 * source.text.len())?;
    if source.text.starts_with('\x1b') {
        return Err(Error::new("this is a compiled chunk, and only Lua source is loaded")
            .at(sources.file_place(file)));
    }
    // Lua's own loader skips a first line such as `#!/usr/bin/env lua`.
    let comment = if source.text.starts_with('#') { "--" } else { "" };
    let compiled =
        sandbox.compile(&source.author.chunk(&source.name), &format!("{comment}{}", source.text));
    compiled.map_err(|error| error.at(sources.file_place(file)))
}

/// Checks that a file returned what its role needs.
fn accept(sandbox: &Sandbox, (file, role, returned): (FileId, String, Value)) -> Result<Value> {
    let error = match (role.as_str(), &returned) {
        ("pack", Value::Table(_)) => match compile::check_api(&Field::new(sandbox, "", returned)) {
            Ok(()) => return Ok(Value::Nil),
            Err(error) => error,
        },
        ("mod", Value::Function(_)) => return Ok(Value::Nil),
        ("pack", Value::Function(_)) => {
            Error::new("this file returns a function, so it is a mod and not a pack")
                .help("add it to a pack")
                .usage("name one, and give this file with `--mod`")
        }
        ("mod", Value::Table(_)) => {
            Error::new("this file returns a table, so it is a pack and not a mod")
                .help("choose it as the pack")
                .usage("give it without `--mod`")
        }
        ("pack", other) => Error::new(format!(
            "a pack's file must return the pack, but this one returns {}",
            describe(other)
        ))
        .help("end the file with `return pack`"),
        (_, other) => Error::new(format!(
            "a mod's file must return a function, but this one returns {}",
            describe(other)
        ))
        .help("write `return function(pack) … end`"),
    };
    Err(error.at(sandbox.sources.borrow().file_place(file)))
}

/// Records what a finished script set, and clears `pack.revision`, since each script has its own.
fn take_revision(
    sandbox: &Sandbox,
    declared: &mut Declared,
    file: FileId,
    pack: Table,
) -> Result<Value> {
    let revision = Field::new(sandbox, "revision", pack.raw_get("revision")?)
        .optional(|revision| revision.whole(0..=i64::MAX));
    let revision = revision.map_err(|error| error.at(sandbox.sources.borrow().file_place(file)))?;
    if !declared.scripts.contains(&(file, revision)) {
        declared.scripts.push((file, revision));
    }
    pack.raw_set("revision", Value::Nil)?;

    let kicks = pack.raw_get::<Value>("kicks")?.to_pointer();
    if declared.kicks.is_none_or(|(before, _)| before != kicks) {
        declared.kicks = Some((kicks, sandbox.sources.borrow().file(file)?.author == Author::User));
    }
    Ok(Value::Nil)
}

fn warn_of_global(sandbox: &Sandbox, name: Value) -> Result<Value> {
    if let Ok(name) = Field::new(sandbox, "", name).name() {
        let help =
            format!("put `local` before it or, if it is a field of the pack, write `pack.{name}`");
        sandbox.warn(Lint::StrayGlobal.warning(format!("`{name}` is a stray global")).help(help));
    }
    Ok(Value::Nil)
}

/// Runs the file that `sources` was opened on, to see if it returns a function as a mod does.
pub(super) fn returns_function(sources: Sources) -> Result<bool> {
    let file = sources.bundle().pack;
    let sandbox = sandbox(sources, &Setup::default(), Echo::Quiet)?;
    Ok(Loader::new(&sandbox, &Setup::default())?
        .call("run_file", &[Data::Integer(file.into())])?
        .is_function())
}
