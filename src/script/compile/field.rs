//! Converts Lua values to typed ones, with errors that give the path and what was expected.

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::RangeInclusive;

use mlua::{Function, Table, Value};

use crate::compact::CompactSort;
use crate::error::Problem;
use crate::grid::Cell;
use crate::script::sandbox::Sandbox;
use crate::script::sandbox::arguments::{describe, exactly};
use crate::text::{is_unprintable, printable, shortened, suggest};
use crate::{Error, Result};

const MAX_NAME_CHARS: usize = 64;
/// The charge for reading one value, so that a table referenced a million times is not free.
const INSTRUCTIONS_PER_VALUE: usize = 8;

/// A Lua value and its path, such as `pieces.T.color`. Reads are raw, and so run no script.
pub(in crate::script) struct Field<'a> {
    sandbox: &'a Sandbox,
    parent: Option<&'a Field<'a>>,
    segment: PathSegment<'a>,
    value: Value,
}

enum PathSegment<'a> {
    Key(Cow<'a, str>),
    Index(usize),
}

impl<'a> Field<'a> {
    /// Creates a root field. `path` is empty for the pack itself.
    pub fn new(sandbox: &'a Sandbox, path: &'a str, value: Value) -> Self {
        Self { sandbox, parent: None, segment: PathSegment::Key(path.into()), value }
    }

    pub fn lua(&self) -> &'a mlua::Lua {
        self.sandbox.lua()
    }

    pub fn value(&self) -> &Value {
        &self.value
    }

    pub fn value_mut(&mut self) -> &mut Value {
        &mut self.value
    }

    /// Returns a field with the same path and another value.
    pub fn with_value(&self, value: Value) -> Self {
        let segment = match &self.segment {
            PathSegment::Key(key) => PathSegment::Key(key.clone()),
            PathSegment::Index(index) => PathSegment::Index(*index),
        };
        Self { sandbox: self.sandbox, parent: self.parent, segment, value }
    }

    fn child<'b>(&'b self, segment: PathSegment<'b>, value: Value) -> Field<'b> {
        Field { sandbox: self.sandbox, parent: Some(self), segment, value }
    }

    /// Returns the field at `key`, which is nil unless this is a table with that key.
    pub fn get<'b>(&'b self, key: &'b str) -> Field<'b> {
        let value = self.value.as_table().and_then(|table| table.raw_get(key).ok());
        self.child(PathSegment::Key(key.into()), value.unwrap_or_default())
    }

    /// Returns the field at `index`, which is nil unless this is a table with that index.
    pub fn at(&self, index: usize) -> Field<'_> {
        let value = self.value.as_table().and_then(|table| table.raw_get(index).ok());
        self.child(PathSegment::Index(index), value.unwrap_or_default())
    }

    /// Charges the script for work done with the value.
    pub fn spend(&self, instructions: usize) -> Result<()> {
        self.sandbox.spend(instructions)
    }

    fn path(&self) -> String {
        let before = self.parent.map(Field::path).unwrap_or_default();
        match &self.segment {
            PathSegment::Index(index) => format!("{before}[{index}]"),
            PathSegment::Key(key) if before.is_empty() => key.to_string(),
            PathSegment::Key(key) => format!("{before}.{key}"),
        }
    }

    /// Prefixes an error's message with the field's path.
    pub fn explain(&self, error: Error) -> Error {
        let (path, problem) = (self.path(), &error.problems()[0]);
        let message = if path.is_empty() {
            problem.message.clone()
        } else {
            format!("{path}: {}", problem.message)
        };
        Problem { message, ..problem.clone() }.into()
    }

    pub fn error(&self, message: impl Into<String>) -> Error {
        self.explain(Error::new(message))
    }

    pub fn expected(&self, what: impl Display) -> Error {
        self.error(format!("expected {what}, found {}", describe(&self.value)))
    }

    pub fn optional<T>(&self, read: impl FnOnce(&Self) -> Result<T>) -> Result<Option<T>> {
        if self.value.is_nil() { Ok(None) } else { read(self).map(Some) }
    }

    pub fn or_default<T: Default>(&self, read: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        self.optional(read).map(Option::unwrap_or_default)
    }

    pub fn unless_false<T>(&self, read: impl FnOnce(&Self) -> Result<T>) -> Result<Option<T>> {
        if self.value == Value::Boolean(false) { Ok(None) } else { self.optional(read) }
    }

    pub fn boolean(&self) -> Result<bool> {
        self.value.as_boolean().ok_or_else(|| self.expected("true or false"))
    }

    /// Reads a boolean that defaults to false.
    pub fn flag(&self) -> Result<bool> {
        self.or_default(Self::boolean)
    }

    pub fn as_whole(&self) -> Option<i64> {
        self.value.as_integer().or_else(|| exactly(self.value.as_number()?))
    }

    pub fn as_number(&self) -> Option<f64> {
        self.value.as_number().or_else(|| Some(self.value.as_integer()? as f64))
    }

    pub fn whole<T: TryFrom<i64> + PartialOrd + Display>(
        &self,
        range: RangeInclusive<T>,
    ) -> Result<T> {
        let value = self
            .as_whole()
            .and_then(|value| T::try_from(value).ok())
            .filter(|value| range.contains(value));
        value.ok_or_else(|| {
            self.expected(format_args!("a whole number from {} to {}", range.start(), range.end()))
        })
    }

    pub fn number(&self, range: RangeInclusive<f64>, what: &str) -> Result<f64> {
        self.as_number().filter(|number| range.contains(number)).ok_or_else(|| self.expected(what))
    }

    pub fn floored(&self) -> Result<i64> {
        self.value.as_integer().map_or_else(
            || Ok(self.number(f64::MIN..=f64::MAX, "a finite number")?.floor() as i64),
            Ok,
        )
    }

    pub fn function(&self) -> Result<Function> {
        self.value.as_function().cloned().ok_or_else(|| self.expected("a function"))
    }

    /// Returns the instructions charged for reading `text`.
    pub fn cost_of_text(text: &[u8]) -> usize {
        INSTRUCTIONS_PER_VALUE + text.len()
    }

    /// Reads a string without tidying it.
    pub fn raw_text(&self, what: &str) -> Result<String> {
        let text = self.value.as_string().ok_or_else(|| self.expected(what))?.as_bytes();
        self.sandbox.spend(Self::cost_of_text(&text))?;
        Ok(String::from_utf8_lossy(&text).into_owned())
    }

    /// Reads the text of a picture.
    pub fn picture(&self) -> Result<String> {
        self.raw_text("a picture").map_err(|error| match self.value.is_string() {
            true => error,
            false => error.help(
                r####"draw it in one string, with `#` for a block and `.` for a gap: `".#.\n###"`"####,
            ),
        })
    }

    /// Looks a string up with `find`, without copying it. Returns `None` unless it is found.
    pub fn known_name<T>(&self, find: impl FnOnce(&[u8]) -> Option<T>) -> Option<Result<T>> {
        let name = self.value.as_string()?.as_bytes();
        let found = find(&name)?;
        Some(self.sandbox.spend(Self::cost_of_text(&name)).map(|()| found))
    }

    /// Reads a string, charging only for the copy, since the caller may never parse it.
    pub fn long_text(&self, what: &str, max_bytes: usize) -> Result<String> {
        let bytes = self.value.as_string().ok_or_else(|| self.expected(what))?.as_bytes();
        if bytes.len() > max_bytes {
            return Err(
                self.error(format!("the text is longer than the limit of {max_bytes} bytes"))
            );
        }
        self.sandbox.spend(INSTRUCTIONS_PER_VALUE + bytes.len() / 64)?;
        let text = str::from_utf8(&bytes).map_err(|_| self.expected("UTF-8 text"))?;
        Ok(text.to_owned())
    }

    /// Reads a string for display, made printable and with its white space collapsed.
    pub fn text(&self, max_chars: usize) -> Result<String> {
        let text =
            printable(&self.raw_text("a string")?).split_whitespace().collect::<Vec<_>>().join(" ");
        if text.chars().count() > max_chars {
            return Err(
                self.error(format!("the text is longer than the limit of {max_chars} characters"))
            );
        }
        Ok(text)
    }

    /// Like [`text`](Self::text), but also takes a whole number.
    pub fn text_or_number(&self, max_chars: usize) -> Result<String> {
        self.as_whole().map_or_else(|| self.text(max_chars), |number| Ok(number.to_string()))
    }

    /// Reads a name: a short, printable string.
    pub fn name(&self) -> Result<String> {
        let name = self.raw_text("a name")?;
        if name.trim().is_empty()
            || name.chars().count() > MAX_NAME_CHARS
            || name.contains(is_unprintable)
        {
            return Err(
                self.expected(format_args!("a name of 1 to {MAX_NAME_CHARS} printable characters"))
            );
        }
        Ok(name)
    }

    pub fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T> {
        let name = self.name()?;
        let found = choices.iter().find(|(known, _)| *known == name).map(|&(_, value)| value);
        found.ok_or_else(|| {
            self.error(format!("`{name}` is not a choice"))
                .help(suggest(&name, choices.iter().map(|(name, _)| name)))
        })
    }

    fn table(&self, what: &str) -> Result<&Table> {
        self.value.as_table().ok_or_else(|| self.expected(what))
    }

    pub fn list<T>(&self, max: usize, read: impl Fn(&Field<'_>) -> Result<T>) -> Result<Vec<T>> {
        let table = self.table("a list")?;
        let length = table.raw_len();
        if length > max {
            return Err(
                self.error(format!("the list has {length} entries, past the limit of {max}"))
            );
        }
        if length == 0 && !table.is_empty() {
            return Err(self.error("expected a list, found a table with named fields"));
        }
        self.sandbox.spend(INSTRUCTIONS_PER_VALUE * (length + 1))?;
        (1..=length)
            .map(|index| read(&self.child(PathSegment::Index(index), table.raw_get(index)?)))
            .collect()
    }

    /// Reads a list that may also have the `known` named fields.
    pub fn list_with_fields<T>(
        &self,
        max: usize,
        known: &[&str],
        read: impl Fn(&Field<'_>) -> Result<T>,
    ) -> Result<Vec<T>> {
        let length = self.table("a list")?.raw_len();
        let list = if length == 0 { Vec::new() } else { self.list(max, read)? };
        self.refuse_unknown(&self.entries_beside(length, 1000)?, known)?;
        Ok(list)
    }

    /// Reads `{x, y}`, without converting to 0-based coordinates.
    pub fn pair(&self, xs: RangeInclusive<i32>, ys: RangeInclusive<i32>) -> Result<Cell> {
        let table = self.table("a pair of numbers such as {1, 2}")?;
        self.sandbox.spend(2 * INSTRUCTIONS_PER_VALUE)?;
        let at = |index: usize, range| {
            self.child(PathSegment::Index(index), table.raw_get(index)?).whole(range)
        };
        Ok(Cell { x: at(1, xs)?, y: at(2, ys)? })
    }

    /// Returns the entries of a table with string keys, sorted by key.
    pub fn entries(&self, max: usize) -> Result<Vec<(String, Field<'_>)>> {
        self.entries_beside(0, max)
    }

    /// Like [`entries`](Self::entries), but skips the table's first `length` list items.
    fn entries_beside(&self, length: usize, max: usize) -> Result<Vec<(String, Field<'_>)>> {
        let mut entries = Vec::new();
        for pair in self.table("a table")?.pairs::<Value, Value>() {
            let (key, value) = pair?;
            if key.as_usize().is_some_and(|index| (1..=length).contains(&index)) {
                continue;
            }
            if entries.len() == max {
                return Err(self.error(format!("there are more than the limit of {max}")));
            }
            if !key.is_string() {
                let error = self.error(format!(
                    "expected each entry to have a name, found the key {}",
                    describe(&key)
                ));
                return Err(error.help("write each one as `name = …`"));
            }
            let name = self.with_value(key).name()?;
            entries.push((name.clone(), self.child(PathSegment::Key(name.into()), value)));
        }
        entries.compact_sort_by(|(a, _), (b, _)| a.cmp(b));
        Ok(entries)
    }

    /// Returns the entries of a list that may have gaps, or start at a number other than 1.
    pub fn numbered(&self, max: usize) -> Result<Vec<(usize, Field<'_>)>> {
        let mut entries = Vec::new();
        for pair in self.table("a list")?.pairs::<Value, Value>() {
            let (key, value) = pair?;
            if entries.len() == max {
                return Err(self.error(format!("there are more than the limit of {max}")));
            }
            let number = self.with_value(key).whole(0..=i32::MAX as usize)?;
            entries.push((number, self.child(PathSegment::Index(number), value)));
        }
        Ok(entries)
    }

    /// Checks that this is a table whose keys are all `known` or start with `_`.
    pub fn record(&self, known: &[&str]) -> Result<()> {
        self.refuse_unknown(&self.entries(1000)?, known)
    }

    fn refuse_unknown(&self, entries: &[(String, Field<'_>)], known: &[&str]) -> Result<()> {
        let unknown = entries
            .iter()
            .filter(|(name, _)| !name.starts_with('_') && !known.contains(&name.as_str()));
        let error = |(name, _): &(String, _)| {
            self.error(format!("there is no field `{}`", shortened(name, 64)))
                .help(suggest(name, known))
        };
        Error::from_problems(unknown.map(|entry| error(entry).problems()[0].clone()).collect())
    }
}

/// Collects errors, so that one load reports them all.
#[derive(Default)]
pub(in crate::script) struct Problems(Vec<Problem>);

impl Problems {
    const MAX_WARNINGS: usize = 50;

    pub fn note<T>(&mut self, result: Result<T>) -> Option<T> {
        for problem in result.as_ref().err().map_or(&[][..], Error::problems) {
            if self.0.len() < Self::MAX_WARNINGS && !self.0.contains(problem) {
                self.0.push(problem.clone());
            }
        }
        result.ok()
    }

    /// Records any error, and returns a default in its place so that reading can continue.
    pub fn or_default<T: Default>(&mut self, result: Result<T>) -> T {
        self.note(result).unwrap_or_default()
    }

    /// Returns `value`, or the recorded errors if there are any.
    pub fn into_result<T>(self, value: Option<T>) -> Result<T> {
        Error::from_problems(self.0)?;
        Ok(value.expect("a value is missing only after an error"))
    }
}
