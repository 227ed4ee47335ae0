//! Converts messages from and to Lua's tables.

use mlua::{Lua, Table, Value};

use super::compile::Field;
use crate::Result;
use crate::game::{Input, Message, MessageValue};

/// Reads a seat's number. One that no table has is not an error, since a message to it is dropped.
pub(super) fn read_seat(field: &Field<'_>) -> Result<u8> {
    let number = field.as_whole().filter(|&number| number >= 1);
    let number = number.ok_or_else(|| field.expected("a seat's number, from 1"))?;
    Ok(u8::try_from(number - 1).unwrap_or(u8::MAX))
}

/// Reads a message. Any `from` is ignored, so that a script can pass on what it has received.
pub(super) fn read(table: &Field<'_>) -> Result<Message> {
    let mut message = Message::default();
    for (name, field) in table.entries(1000)? {
        match name.as_str() {
            "amount" => message.amount = field.whole(0..=Input::MAX_ATTACK)?,
            "to" => message.to = Some(read_seat(&field)?),
            "from" => {}
            _ if message.fields.len() == Message::MAX_FIELDS => {
                let max = Message::MAX_FIELDS;
                return Err(table.error(format!(
                    "a message has more than the limit of {max} fields besides `amount` and `to`"
                )));
            }
            _ => message.fields.push((name, read_value(&field)?)),
        }
    }
    Ok(message)
}

fn read_value(field: &Field<'_>) -> Result<MessageValue> {
    let max = Message::MAX_TEXT_BYTES;
    match *field.value() {
        Value::Boolean(flag) => Ok(MessageValue::Flag(flag)),
        Value::Integer(number) => Ok(MessageValue::Whole(number)),
        Value::Number(number) if number.is_finite() => Ok(MessageValue::Number(number)),
        Value::String(ref text) if text.as_bytes().len() <= max => {
            field.spend(max).map(|()| MessageValue::Text(text.as_bytes().to_vec()))
        }
        Value::String(_) => {
            Err(field.error(format!("the text is longer than the limit of {max} bytes")))
        }
        _ => Err(field.expected("a boolean, a finite number or a string")),
    }
}

pub(super) fn into_lua(lua: &Lua, message: &Message) -> mlua::Result<Table> {
    let table = lua.create_table()?;
    for (name, value) in &message.fields {
        let value = match *value {
            MessageValue::Flag(flag) => Value::Boolean(flag),
            MessageValue::Whole(number) => Value::Integer(number),
            MessageValue::Number(number) => Value::Number(number),
            MessageValue::Text(ref bytes) => Value::String(lua.create_string(bytes)?),
        };
        table.raw_set(name.as_str(), value)?;
    }
    table.raw_set("amount", message.amount)?;
    for (name, seat) in [("to", message.to), ("from", message.from)] {
        table.raw_set(name, seat.map(|seat| u32::from(seat) + 1))?;
    }
    Ok(table)
}
