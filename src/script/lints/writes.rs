//! Warns of writes that change nothing: to a copy, or to the pack during play.

use std::ops::RangeInclusive;

use crate::Error;
use crate::lint::Lint;
use crate::script::compile::pack_fields;
use crate::script::compile::plain::TUNING_FIELDS;
use crate::script::sources::{CodeLine, Sources};
use crate::text::has_word;

/// The limit on warnings of one kind, since locating each takes a pass over its file.
const MAX_PER_KIND: usize = 10;

/// Warns of writes to the pack in its function or listener that is defined on `lines`.
pub(in crate::script) fn writes_to_the_pack(
    sources: &Sources,
    file: &str,
    lines: RangeInclusive<usize>,
) -> Vec<Error> {
    let mut warnings = Vec::new();
    for line in sources.user_code_in(file, &lines) {
        if warnings.len() >= MAX_PER_KIND {
            break;
        }
        let mut inside = line.code;
        if line.number == *lines.start() {
            // On a line with two functions, it is unknown which one this is.
            inside = inside.split_once("function").map_or("", |(_, body)| body);
            inside = if has_word(inside, "function") { "" } else { inside };
        }
        if line.number == *lines.end() {
            inside = inside.rsplit_once("end").map_or("", |(body, _)| body);
        }
        warnings.extend(write_to_the_pack(inside).map(|it| placed(it, line, sources)));
    }
    warnings
}

/// Warns of writes to `game.piece` and `game.queue`, which are copies, even through a local.
pub(in crate::script) fn writes_to_copies(sources: &Sources) -> Vec<Error> {
    const PIECE: (&str, &str) = ("game.piece", "move the piece with `game:place { x = … }`");
    const QUEUE: (&str, &str) = ("game.queue", "give the new list to `game:set_queue`");
    let mut warnings = Vec::new();
    for ((copy, help), passed_to) in [(PIECE, &[":place", ":fits"][..]), (QUEUE, &[":set_queue"])] {
        // A script that calls these methods may be building their argument from a copy.
        let passes = |line: CodeLine<'_>| passed_to.iter().any(|it| line.code.contains(it));
        let follows_locals = !sources.user_code().any(passes);
        let mut local = None;
        for line in sources.user_code() {
            if warnings.len() == MAX_PER_KIND {
                break;
            }
            if line.number == 1 || line.code.starts_with("end") {
                local = None;
            }
            local = local_set_to(line.code, copy).filter(|_| follows_locals).or(local);
            if [Some(copy), local].into_iter().flatten().any(|name| is_changed(line.code, name)) {
                let message =
                    format!("`{copy}` is a copy, so changing it does nothing to the game");
                warnings.push(placed(
                    Lint::IgnoredWrite.warning(message).help(help),
                    line,
                    sources,
                ));
            }
        }
    }
    warnings
}

fn placed(warning: Error, line: CodeLine<'_>, sources: &Sources) -> Error {
    sources.place(line.file, line.number).into_iter().fold(warning, Error::at)
}

/// Iterates over the text after each use of `name` that is not part of a longer identifier.
fn after_each<'a>(code: &'a str, name: &'a str) -> impl Iterator<Item = &'a str> {
    let uses = code.match_indices(name).map(move |(at, _)| (&code[..at], &code[at + name.len()..]));
    uses.filter(|(before, after)| {
        !before.ends_with(|c| is_in_name(c) || c == '.') && !after.starts_with(is_in_name)
    })
    .map(|(_, after)| after)
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Returns whether `code` starts by assigning a field or an index, as in `.x =` or `[1] =`.
fn is_assigned(code: &str) -> bool {
    let mut depth = 0_usize;
    let is_in_path = |&c: &char| {
        depth = depth.saturating_add_signed(isize::from(c == '[') - isize::from(c == ']'));
        depth > 0 || is_in_name(c) || matches!(c, '.' | ']')
    };
    let path_bytes: usize = code.chars().take(200).take_while(is_in_path).map(char::len_utf8).sum();
    let rest = code[path_bytes..].trim_start();
    code.starts_with(['.', '[']) && rest.starts_with('=') && !rest.starts_with("==")
}

fn is_changed(code: &str, name: &str) -> bool {
    let is_first_argument = |function| {
        after_each(code, function).any(|rest| {
            let argument = rest.trim_start_matches(['(', ' ']).strip_prefix(name);
            argument.is_some_and(|rest| rest.trim_start().starts_with([',', ')']))
        })
    };
    after_each(code, name).any(is_assigned)
        || ["table.insert", "table.remove", "table.sort"].into_iter().any(is_first_argument)
}

fn local_set_to<'a>(code: &'a str, value: &str) -> Option<&'a str> {
    after_each(code, "local").find_map(|rest| {
        let (name, given) = rest.split_once('=')?;
        let after = given.trim_start().strip_prefix(value)?;
        let is_whole = after.is_empty() || after.starts_with([' ', ';']);
        Some(name.trim()).filter(|name| is_whole && name.chars().all(is_in_name))
    })
}

fn write_to_the_pack(code: &str) -> Option<Error> {
    let path = after_each(code, "pack").find(|rest| is_assigned(rest))?;
    let field = path.strip_prefix('.')?.split(|c| !is_in_name(c)).next()?;
    let help = if TUNING_FIELDS.iter().any(|&(name, _)| name == field) {
        format!("write `game:change {{ {field} = … }}`")
    } else if pack_fields().contains(&field) {
        "keep the value in a local, have the pack's function read that, and call `game:refresh()`"
            .to_owned()
    } else {
        return None;
    };
    let message =
        format!("setting `pack.{field}` during play does nothing, since it was read at load");
    Some(Lint::IgnoredWrite.warning(message).help(help))
}
