//! Runs a pack and its mods, in the format's load order.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use mlua::{Function, Table, Value};

use super::arguments::describe;
use super::compile::{self, Field, piece::bounded_picture};
use super::console::{Console, Echo};
use super::options::PackOption;
use super::sandbox::{Data, Kept, Sandbox};
use super::sources::{Author, FileId, Link, Sources};
use super::{HEIGHTS, LEVELS, Pack, Setup, WIDTHS};
use crate::game::Event;
use crate::grid::Picture;
use crate::text::suggest;
use crate::{Error, Result};

const MOST_OPTIONS: usize = 64;

/// What scripts declare as they run.
#[derive(Default)]
struct Declared {
    options: Vec<PackOption>,
    /// Each pack and mod that ran, in the order that they finished, with its revision.
    scripts: Vec<(FileId, Option<i64>)>,
    /// Whether loading has ended.
    closed: bool,
}

pub(super) fn sandbox(sources: Sources, setup: &Setup, echo: Echo) -> Result<Rc<Sandbox>> {
    Sandbox::new(sources, setup.seed, Console::new(echo))
}

pub(super) fn load(sandbox: &Rc<Sandbox>, setup: &Setup) -> Result<Pack> {
    check_setup(setup)?;
    let declared = Rc::new(RefCell::new(Declared::default()));
    let loader = Loader::new(sandbox, &declared, &setup.options)?;
    let (pack_file, mod_files) = {
        let sources = sandbox.sources.borrow();
        (sources.bundle().pack, sources.bundle().mods.clone())
    };
    let in_file =
        |file: FileId| move |error: Error| error.at(sandbox.sources.borrow().file_place(file));

    let pack =
        loader.call("run_pack", &[Data::Integer(pack_file.into())]).map_err(in_file(pack_file))?;
    apply_setup(&pack, setup)?;
    let pack = sandbox.keep(pack)?;
    for file in mod_files {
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
        compile::compile(sandbox, &fields, &sealed.get("listeners"), expand)
    });
    let (rules, decisions) =
        compiled.map_err(|error| sandbox.sources.borrow().place_fields(error))?;

    let Declared { options, scripts, .. } =
        declared.replace(Declared { closed: true, ..Declared::default() });
    if let Some(unknown) =
        setup.options.keys().find(|&name| !options.iter().any(|option| option.name == *name))
    {
        let error = Error::new(format!("no script has an option `{unknown}`")).blame_command_line();
        return Err(error.help(suggest(unknown, options.iter().map(|option| &option.name))));
    }
    let bundle = sandbox.sources.borrow_mut().seal();
    Ok(Pack {
        identity: bundle.identity(&scripts),
        rules: Rc::new(rules),
        setup: setup.clone(),
        bundle: Arc::clone(&bundle),
        sandbox: Rc::clone(sandbox),
        options,
        decisions,
    })
}

fn check_setup(setup: &Setup) -> Result<()> {
    let within = |range: std::ops::RangeInclusive<i32>, value: u32| {
        i32::try_from(value).is_ok_and(|value| range.contains(&value))
    };
    let error = match (setup.size, setup.level) {
        (Some((width, height)), _) if !within(WIDTHS, width) || !within(HEIGHTS, height) => {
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

fn apply_setup(pack: &Value, setup: &Setup) -> Result<()> {
    let Value::Table(pack) = pack else { return Ok(()) };
    if let (Some((width, height)), Value::Table(well)) = (setup.size, pack.raw_get("well")?) {
        well.raw_set("width", width)?;
        well.raw_set("height", height)?;
    }
    if let Some(level) = setup.level {
        pack.raw_set("start_level", level)?;
    }
    Ok(())
}

/// The functions of `loader.lua`.
struct Loader<'a> {
    sandbox: &'a Sandbox,
    functions: BTreeMap<String, Kept>,
}

impl<'a> Loader<'a> {
    fn new(
        sandbox: &'a Rc<Sandbox>,
        declared: &Rc<RefCell<Declared>>,
        given: &BTreeMap<String, String>,
    ) -> Result<Self> {
        let host = sandbox.lua().create_table()?;
        host.set("find", sandbox.function(find)?)?;
        host.set("compile", sandbox.function(|sandbox, file| compile_file(sandbox, file))?)?;
        let is_library = |sandbox: &Sandbox, file| {
            Ok(sandbox.sources.borrow().file(file)?.author == Author::Library)
        };
        host.set("is_library", sandbox.function(is_library)?)?;
        host.set("accept", sandbox.function(accept)?)?;
        let shared = Rc::clone(declared);
        host.set(
            "take_revision",
            sandbox.function(move |sandbox, (file, pack)| {
                take_revision(sandbox, &mut shared.borrow_mut(), file, pack)
            })?,
        )?;
        host.set("library", library_host(sandbox, declared, given)?)?;

        let functions: BTreeMap<String, Function> =
            sandbox.lua().unpack(sandbox.run_own("loader", include_str!("loader.lua"), host)?)?;
        let functions = functions
            .into_iter()
            .map(|(name, function)| Ok((name, sandbox.keep(function)?)))
            .collect::<Result<_>>()?;
        Ok(Self { sandbox, functions })
    }

    fn call(&self, name: &str, arguments: &[Data<'_>]) -> Result<Value> {
        self.sandbox.call(&self.functions[name], arguments)
    }
}

/// What the library's files are given. Replays carry their own library, so this only ever grows.
fn library_host(
    sandbox: &Rc<Sandbox>,
    declared: &Rc<RefCell<Declared>>,
    given: &BTreeMap<String, String>,
) -> Result<Table> {
    let host = sandbox.lua().create_table()?;
    host.set("events", Event::NAMES)?;

    let (declared, given) = (Rc::clone(declared), given.clone());
    let option = move |sandbox: &Sandbox, (name, spec): (Value, Value)| {
        let declared = &mut *declared.borrow_mut();
        let name = Field::new(sandbox, "luamino.option", name).name()?;
        if declared.closed {
            return Err(Error::new(format!("option `{name}` is declared during the game"))
                .help("declare it at the top of the file"));
        }
        let path = format!("option `{name}`");
        let option = PackOption::declare(
            name.clone(),
            &Field::new(sandbox, &path, spec),
            given.get(&name).map(String::as_str),
        )?;
        if declared.options.len() == MOST_OPTIONS {
            return Err(sandbox.stop(Error::new(format!(
                "there are more options than the limit of {MOST_OPTIONS}"
            ))));
        }
        let value = option.value.clone();
        if !declared.options.iter().any(|known| known.name == name) {
            declared.options.push(option);
        }
        Ok(value)
    };
    host.set("option", sandbox.function(option)?)?;

    let picture = |sandbox: &Sandbox, (text, path): (Value, String)| {
        let field = Field::new(sandbox, &path, text);
        let text = field.raw_text("a picture")?;
        let picture = bounded_picture(&field, &text)?;
        sandbox.spend(20 * picture.width() * picture.height())?;
        Ok(picture
            .rows()
            .map(|(_, row)| Picture::marks(row).map(String::from).collect())
            .collect::<Vec<Vec<_>>>())
    };
    host.set("picture", sandbox.function(picture)?)?;

    let unknown =
        |sandbox: &Sandbox, (message, name, known): (String, Value, Value)| -> Result<()> {
            let known = Field::new(sandbox, "", known).list(1000, |name| name.name())?;
            sandbox.spend(1000 * known.len())?;
            Err(Error::new(message)
                .help(suggest(&Field::new(sandbox, "", name).raw_text("a name")?, known)))
        };
    host.set(
        "unknown",
        sandbox
            .function(move |sandbox, arguments| unknown(sandbox, arguments).map(|()| Value::Nil))?,
    )?;
    Ok(host)
}

fn find(sandbox: &Sandbox, (from, how, name): (Option<FileId>, String, Value)) -> Result<FileId> {
    let name = Field::new(sandbox, &how, name).name()?;
    let link = if how == "extend" { Link::Extend } else { Link::Require };
    let found = sandbox.sources.borrow_mut().follow(from, link, &name);
    sandbox.spend(if found.is_ok() { 0 } else { 100_000 })?;
    found.map_err(|error| {
        if sandbox.sources.borrow().is_over_limit() { sandbox.stop(error) } else { error }
    })
}

pub(super) fn compile_file(sandbox: &Sandbox, file: FileId) -> Result<Function> {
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
                .help("name a pack, and give this file with `--mod`")
        }
        ("mod", Value::Table(_)) => {
            Error::new("this file returns a table, so it is a pack and not a mod")
                .help("give it in the pack's place, without `--mod`")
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

/// Notes the revision that a script set, and clears it, since each script has its own.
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
    Ok(Value::Nil)
}
