//! The host functions that the `luamino` library is built on. A replay carries the library that it
//! was played with, so none of them may ever be removed.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ffi::c_void;
use std::rc::Rc;

use mlua::{Table, Value};

use super::Setup;
use super::compile::Field;
use super::compile::piece::bounded_picture;
use super::options::{MAX_OPTIONS, PackOption, option_of_seat, read_values};
use super::sandbox::Sandbox;
use super::sandbox::arguments::field_name;
use super::sources::FileId;
use crate::game::GameEvent;
use crate::grid::Picture;
use crate::lint::Lint;
use crate::text::{closest_name, suggest};
use crate::{Error, Result};

const MAX_ALLOWED: usize = 100;

/// What scripts declare as they load.
#[derive(Default)]
pub(super) struct Declared {
    pub options: Vec<PackOption>,
    /// For each running `luamino.extend` that fixes options: its values, and the names that have
    /// been declared within it.
    pub fixing: Vec<(BTreeMap<String, String>, Vec<String>)>,
    /// The names of the options that are fixed.
    pub fixed_names: Vec<String>,
    /// The well's width and height and the start level, as the mods of an `extend` left them.
    pub left_by_mods: [Option<i64>; 3],
    /// The index of the running script: 0 for the pack, and then the mods.
    pub running: usize,
    /// Each pack and mod that ran, in the order that they finished, with its revision.
    pub scripts: Vec<(FileId, Option<i64>)>,
    /// The address of `pack.kicks` after the latest script, and whether a user's script set it.
    pub kicks: Option<(*const c_void, bool)>,
    /// Whether loading has ended.
    pub closed: bool,
}

impl Declared {
    /// Applies `--size` and `--level` to a pack, but not over what mods have already made of them.
    pub fn apply_setup(&self, pack: &Value, setup: &Setup) -> Result<()> {
        let (width, height) = setup.size.map(|(w, h)| (i64::from(w), i64::from(h))).unzip();
        let wanted = [width, height, setup.level].into_iter().zip(self.left_by_mods);
        for (place, (wanted, left)) in places_of_setup(pack).into_iter().zip(wanted) {
            if let Some(((table, key), wanted)) = place.zip(wanted)
                && (left.is_none() || table.raw_get::<Value>(key)?.as_integer() != left)
            {
                table.raw_set(key, wanted)?;
            }
        }
        Ok(())
    }
}

/// Returns where a pack keeps its width, its height and its start level.
fn places_of_setup(pack: &Value) -> [Option<(Table, &'static str)>; 3] {
    let pack = pack.as_table().cloned();
    let well: Option<Table> = pack.as_ref().and_then(|pack| pack.raw_get("well").ok());
    [(well.clone(), "width"), (well, "height"), (pack, "start_level")]
        .map(|(table, key)| Some((table?, key)))
}

/// Adds the functions that `loader.lua` needs for the `mods` and `options` of `luamino.extend`.
pub(super) fn add_extend_functions(
    sandbox: &Rc<Sandbox>,
    declared: &Rc<RefCell<Declared>>,
    setup: &Setup,
    host: &Table,
) -> Result<()> {
    type Function = fn(&Sandbox, &mut Declared, &Setup, Value) -> Result<()>;
    let functions: [(&str, Function); 4] = [
        ("fix_options", |sandbox, declared, _, options| {
            let options = Field::new(sandbox, "luamino.extend: options", options);
            declared.fixing.push((read_values(&options)?, Vec::new()));
            Ok(())
        }),
        ("free_options", |_, declared, _, has_failed| {
            let (values, names) = declared.fixing.pop().unwrap_or_default();
            match values.keys().find(|name| !names.contains(name) && has_failed.is_nil()) {
                Some(name) => {
                    let error = format!("luamino.extend: these scripts have no option `{name}`");
                    Err(Error::new(error).help(suggest(name, &names)))
                }
                None => Ok(()),
            }
        }),
        ("before_mods", |_, declared, setup, pack| declared.apply_setup(&pack, setup)),
        ("after_mods", |_, declared, _, pack| {
            let value =
                |(table, key): (Table, &str)| table.raw_get::<Value>(key).ok()?.as_integer();
            declared.left_by_mods = places_of_setup(&pack).map(|place| place.and_then(value));
            Ok(())
        }),
    ];
    for (name, function) in functions {
        let (declared, setup) = (Rc::clone(declared), setup.clone());
        let function = sandbox.function(move |sandbox, argument| {
            function(sandbox, &mut declared.borrow_mut(), &setup, argument).map(|()| Value::Nil)
        })?;
        host.set(name, function)?;
    }
    Ok(())
}

pub(super) fn host(
    sandbox: &Rc<Sandbox>,
    declared: &Rc<RefCell<Declared>>,
    setup: &Setup,
) -> Result<Table> {
    let (declared, setup) = (Rc::clone(declared), setup.clone());
    let host = sandbox.lua().create_table()?;
    host.set("events", GameEvent::names_in(setup.edition))?;
    host.set(
        "option",
        sandbox.function(move |sandbox, arguments| {
            option(sandbox, &mut declared.borrow_mut(), &setup, arguments)
        })?,
    )?;
    host.set("picture", sandbox.function(picture)?)?;
    host.set("unknown", sandbox.function(unknown)?)?;
    host.set("warn", sandbox.function(warn)?)?;
    host.set("note_missing", sandbox.function(note_missing)?)?;
    host.set("allow", sandbox.function(allow)?)?;
    host.set("unfit", sandbox.function(unfit)?)?;
    Ok(host)
}

fn option(
    sandbox: &Sandbox,
    declared: &mut Declared,
    setup: &Setup,
    (name, spec): (Value, Value),
) -> Result<Value> {
    let name = Field::new(sandbox, "luamino.option", name).name()?;
    if declared.closed {
        return Err(Error::new(format!("option `{name}` is declared during the game"))
            .help("declare it at the top of the file"));
    }
    let path = format!("option `{name}`");
    let spec = Field::new(sandbox, &path, spec);
    let for_all = declared.fixing.last().map_or(&setup.options, |(fixed, _)| fixed).get(&name);
    let given = match setup.is_for_match {
        true => for_all.filter(|_| spec.get("each_seat").value().as_boolean() != Some(true)),
        false => setup.options.get(&option_of_seat(setup.seat.into(), &name)).or(for_all),
    };
    let option =
        PackOption::declare(name.clone(), &spec, given.map(String::as_str), declared.running)
            .map_err(|error| match !declared.fixing.is_empty() && error.blames_command_line() {
                true => error
                    .blame_file()
                    .help("that value is from the `options` of a `luamino.extend`"),
                false => error,
            })?;
    let value = sandbox.lua().pack(option.value.clone())?;
    let Declared { options, fixing, fixed_names, .. } = declared;
    match fixing.last_mut() {
        Some((_, names)) if !names.contains(&name) => {
            names.push(name.clone());
            fixed_names.extend((!fixed_names.contains(&name)).then_some(name));
        }
        None if options.iter().all(|known| known.name != name) => options.push(option),
        _ => {}
    }
    if options.len() + fixed_names.len() > MAX_OPTIONS {
        let error = format!("there are more options than the limit of {MAX_OPTIONS}");
        return Err(sandbox.stop(Error::new(error)));
    }
    Ok(value)
}

fn picture(sandbox: &Sandbox, (text, path): (Value, String)) -> Result<Vec<Vec<String>>> {
    let field = Field::new(sandbox, &path, text);
    let text = field.picture()?;
    let picture = bounded_picture(&field, &text)?;
    sandbox.spend(20 * picture.width() * picture.height())?;
    let marks = || picture.blocks().map(|(_, mark)| mark);
    let warn = |message, help| sandbox.warn(Lint::OddPicture.of(field.error(message)).help(help));
    if marks().any(char::is_whitespace) {
        warn("a space inside a row is a block", "draw an empty cell as `.`");
    } else if text.contains("\\n") {
        warn(
            "`\\n` is two blocks here",
            "between `[[` and `]]`, put each row on a line of its own",
        );
    } else if marks().all(|mark| matches!(mark, '0' | '1'))
        && text.contains('0')
        && text.contains('1')
    {
        warn("a `0` is a block, as a `1` is", "draw an empty cell as `.`");
    }
    Ok(picture.rows().map(|(_, row)| Picture::marks(row).map(String::from).collect()).collect())
}

fn unknown(sandbox: &Sandbox, (message, name, known): (String, Value, Value)) -> Result<Value> {
    let known = Field::new(sandbox, "", known).list(1000, |name| name.name())?;
    sandbox.spend(1000 * known.len())?;
    Err(Error::new(message)
        .help(suggest(&Field::new(sandbox, "", name).raw_text("a name")?, known)))
}

fn warn(sandbox: &Sandbox, (lint, message, help): (Value, String, String)) -> Result<Value> {
    let lint = Field::new(sandbox, "", lint).choice(&Lint::NAMED)?;
    sandbox.spend(message.len() + help.len())?;
    sandbox.warn_once(lint, &message, &|| Some(Error::new(&message).help(&help)));
    Ok(Value::Nil)
}

/// Warns that a script took away something that is not among the keys of `owner`.
fn note_missing(sandbox: &Sandbox, (noun, name, owner): (String, Value, Table)) -> Result<Value> {
    let as_name = |key: &Value| Some(field_name(&key.as_string()?.as_bytes()));
    let Some(name) = as_name(&name) else { return Ok(Value::Nil) };
    let message = format!("there is no {noun} `{name}` to take away");
    sandbox.warn_once(Lint::NothingRemoved, &message, &|| {
        let line = sandbox.users_line()?.replace(' ', "");
        let entries = owner.pairs::<Value, Value>().take(1000).flatten();
        let mut known = Vec::from_iter(entries.filter_map(|(key, _)| as_name(&key)));
        known.sort();
        let known = Vec::from_iter(known.iter().map(String::as_str));
        let mut help = suggest(&name, &known);
        // A listener may be another pack's, and `pieces.U = is_on and U or nil` takes nothing away.
        let is_mistake = match noun.as_str() {
            "listener" if GameEvent::NAMES.contains(&name.as_str()) => {
                help = format!("`off` takes a listener's name, and not its event; {help}");
                true
            }
            "listener" => closest_name(&name, &known).is_some(),
            _ => line.contains("=nil"),
        };
        is_mistake.then(|| Error::new(&message).help(help))
    });
    Ok(Value::Nil)
}

fn allow(sandbox: &Sandbox, (lint, subject): (Value, Value)) -> Result<Value> {
    let lint = Field::new(sandbox, "luamino.allow", lint).choice(&Lint::NAMED)?;
    let subject = Field::new(sandbox, "luamino.allow", subject).optional(Field::name)?;
    let allowed = &mut sandbox.allowed().borrow_mut().0;
    if !allowed.contains(&(lint, subject.clone())) {
        if allowed.len() == MAX_ALLOWED {
            let error = format!("luamino.allow: there are more than the limit of {MAX_ALLOWED}");
            return Err(sandbox.stop(Error::new(error)));
        }
        allowed.push((lint, subject));
    }
    Ok(Value::Nil)
}

fn unfit(sandbox: &Sandbox, reason: Value) -> Result<Value> {
    let reason = Field::new(sandbox, "luamino.unfit", reason).text(200)?;
    let pack = sandbox.sources.borrow().bundle().script_names().remove(0);
    let error = Error::new(format!("the mod does not fit the pack `{pack}`: {reason}"));
    Err(sandbox.stop(error.mark_unfit()))
}
