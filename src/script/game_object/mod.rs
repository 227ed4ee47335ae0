//! The `game` object that scripts receive. Its methods never call Lua and fire no events.

mod fields;
mod frame;
mod mark;
mod method;
mod notes;
mod piece;
mod play;
#[allow(unsafe_code)]
mod scoped_ref;
mod well;

use std::rc::Rc;

use mlua::{Function, Table};

pub(super) use self::fields::Counters;
#[cfg(test)]
pub(super) use self::fields::FIELDS;
use self::method::{Method, MethodCall};
pub(super) use self::scoped_ref::ScopedRef;
#[cfg(test)]
pub(super) use self::{
    frame::{CARD_FIELDS, NEXT_FIELDS, QUESTION_FIELDS},
    mark::MARK_FIELDS,
    notes::CHEER_FIELDS,
};
use super::sandbox::{Argument, Kept, Sandbox};
use crate::game::{Edition, Phase, State};
use crate::text::shortened;
use crate::{Error, Result};

pub(super) fn methods() -> impl Iterator<Item = &'static Method> {
    [well::METHODS, piece::METHODS, play::METHODS, notes::METHODS, frame::METHODS]
        .into_iter()
        .flatten()
}

/// Creates the object: an empty table that looks up methods, counters and then other fields.
pub(super) fn create(
    sandbox: &Rc<Sandbox>,
    current_state: &Rc<ScopedRef<State>>,
    callbacks: &Rc<Kept>,
    edition: Edition,
) -> Result<(Table, Rc<Counters>)> {
    let (lua, shared) = (sandbox.lua(), (current_state, callbacks));
    let table = lua.create_table()?;
    let counters = Rc::new(Counters::new(sandbox.keep(&table)?));
    for method in methods().filter(|method| method.since <= edition) {
        let counters = Rc::clone(&counters);
        table.set(
            method.name,
            on_state(sandbox, shared, method.name, move |it| call(method, it, &counters))?,
        )?;
    }

    let extras = on_state(sandbox, shared, "piece", fields::piece_extra)?;
    let piece_metatable = sandbox.keep(lua.create_table_from([("__index", extras)])?)?;
    let field = on_state(sandbox, shared, "", move |it| {
        fields::read(it, &piece_metatable, methods().map(|method| method.name))
    })?;
    table.set_metatable(Some(lua.create_table_from([("__index", field)])?))?;

    let refuse = sandbox.native(|_, call| {
        let name = shortened(&call.argument(2).text().unwrap_or_default(), 64);
        let help = "change the game with its methods, such as \
            `game:add_score(n)`, and keep your own values in locals";
        Err(Error::new(format!("`game.{name}` cannot be assigned")).help(help))
    })?;
    let metatable = lua.create_table()?;
    metatable.set("__index", table)?;
    metatable.set("__newindex", refuse)?;
    metatable.set("__name", "game")?;
    metatable.set("__metatable", false)?;
    let game = lua.create_table()?;
    game.set_metatable(Some(metatable))?;
    Ok((game, counters))
}

fn on_state(
    sandbox: &Rc<Sandbox>,
    (current_state, callbacks): (&Rc<ScopedRef<State>>, &Rc<Kept>),
    name: &str,
    function: impl Fn(&mut MethodCall<'_>) -> Result<()> + 'static,
) -> Result<Function> {
    let (current_state, name) = (Rc::clone(current_state), format!("game:{name}"));
    let callbacks = Rc::clone(callbacks);
    sandbox.native(move |sandbox, call| {
        let (name, callbacks) = (name.as_str(), &*callbacks);
        current_state
            .with(|state| function(&mut MethodCall { sandbox, state, call, name, callbacks }))
            .unwrap_or_else(|| Err(Error::new("no game is being played")))
    })
}

fn call(method: &Method, it: &mut MethodCall<'_>, counters: &Counters) -> Result<()> {
    let name = method.name;
    if method.edits && it.state.phase == Phase::Over {
        return Err(Error::new(format!("game:{name}: the game is over, and read-only")));
    }
    if !matches!(it.call.argument(1), Argument::Other("table")) {
        let help = format!("call it with a colon: `game:{name}(…)`");
        return Err(Error::new(format!("`{name}` is a method")).help(help));
    }
    (method.run)(it)?;
    if method.edits {
        it.state.is_edited |= method.rearranges;
        counters.update(it.sandbox, it.state);
    }
    Ok(())
}
