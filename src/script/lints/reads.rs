//! Follows what the host gives a script through its locals and fields. Warns of a field that is not
//! there, and of a comparison that is never true.

use std::collections::BTreeSet;
use std::ops::Range;

use self::Kind::{Any, List, Name};
use super::calls::odd_outcome;
use super::{Scan, parameters, parameters_of};
use crate::game::{Area, Key};
use crate::lint::Lint;
use crate::script::Domain;
use crate::script::sources::Author;
use crate::script::tokens::Tokens;
use crate::text::{closest_name, suggest};
use crate::{Error, work};

/// What is known of a value.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Any,
    Game,
    Table(Fields),
    /// A table of which only some fields are listed. The host warns of a wrong one as it is read.
    Partial(Fields),
    Message,
    List(&'static Kind),
    Name(Names),
    Outcome,
    /// The number of the card that was chosen.
    Card,
    /// The value of the option at this index.
    Option(usize),
}

type Fields = &'static [(&'static str, Kind)];

#[derive(Clone, Copy, PartialEq)]
enum Names {
    Keys,
    Actions,
    Areas,
    Pieces,
    Blocks,
    /// What one is called, and all of them.
    Fixed(&'static str, &'static [&'static str]),
}

const PIECE: Kind = Name(Names::Pieces);
const SPIN: Kind = Name(Names::Fixed("turn", &["cw", "ccw", "flip"]));
const GAME: Fields = &[
    ("piece", Kind::Partial(&[("name", PIECE)])),
    ("hold", PIECE),
    ("queue", List(&PIECE)),
    ("outcome", Kind::Outcome),
];
const LOCK: Kind = Kind::Partial(&[
    ("lines", Any),
    ("piece", PIECE),
    ("rows", List(&Any)),
    ("cleared", List(&Any)),
    ("last_move", Name(Names::Fixed("kind of move", &["turn", "shift", "fall"]))),
]);
const MESSAGE: Fields = &[("amount", Any), ("from", Any), ("to", Any)];
const WELL: Kind = Kind::Table(&[
    ("seat", Any),
    ("team", Any),
    ("outcome", Kind::Outcome),
    ("score", Any),
    ("lines", Any),
    ("ticks", Any),
    ("height", Any),
    ("sent", Any),
    ("records", Any),
    ("hit_by", Any),
]);

/// Returns the kind of a parameter, given its name in [`parameters_of`].
fn kind_of(role: &str, parameter: &str) -> Kind {
    const PHASE: Kind = Name(Names::Fixed("phase", &["press", "drag", "release", "hover"]));
    Kind::Table(match (parameter, role) {
        ("game", _) => return Kind::Game,
        ("lock", _) => return LOCK,
        ("message", _) => return Kind::Message,
        ("well", _) => return WELL,
        ("name", _) => return Name(Names::Actions),
        ("n", _) => return Kind::Card,
        ("match", _) => &[("wells", List(&WELL)), ("send", Any), ("usual", Any)],
        (_, "spawn") => &[("from_hold", Any)],
        (_, "key") => &[("name", Name(Names::Keys)), ("down", Any), ("repeated", Any)],
        (_, "move") => &[("dx", Any), ("dy", Any)],
        (_, "turn") => &[("turn", SPIN), ("kick", Any)],
        (_, "find_kicks") => &[("turn", SPIN), ("from", Any), ("to", Any), ("kicks", Any)],
        (_, "hold") => &[("piece", PIECE)],
        (_, "blocked") => &[("action", Name(Names::Actions))],
        (_, "pointer") => &[("phase", PHASE), ("area", Name(Names::Areas)), ("x", Any), ("y", Any)],
        _ => return Any,
    })
}

pub(super) fn check(scan: &Scan<'_>) {
    let written = Written::in_scripts(scan);
    for tokens in scan.files_by(Author::User) {
        let roles = parameters::check(scan, tokens);
        let mut reader = Reader { scan, tokens, written: &written, locals: Vec::new() };
        for at in scan.indices(tokens) {
            match tokens.code(at) {
                "function" => reader.declare_parameters(at, roles.get(&at).map_or("", |it| it)),
                "local" | "for" => reader.declare_locals(at),
                _ => reader.visit(at),
            }
        }
    }
}

/// The names that the scripts may have made for themselves, whether or not that code has run.
#[derive(Default)]
struct Written<'a> {
    /// Each key that is set in a table, after the word for that table if there is one.
    fields: BTreeSet<(&'a str, &'a str)>,
    /// Each key again, and each string that could be a name.
    names: BTreeSet<&'a str>,
}

impl<'a> Written<'a> {
    fn in_scripts(scan: &Scan<'a>) -> Self {
        let may_send = |tokens: &&Tokens<'_>| {
            let is_sign = |at| matches!(tokens.code(at), "send" | "before_sending" | "versus");
            tokens.indices().any(is_sign)
        };
        let mut written = Self::default();
        let senders = scan.files_by(Author::Bundled).filter(may_send);
        for tokens in scan.files_by(Author::User).chain(senders) {
            for at in tokens.indices() {
                let is_label = ["key", "label"].iter().any(|it| tokens.follows(at, &[it, "="]));
                if !is_label && !matches!(tokens.before(at), "==" | "~=") {
                    written.names.extend(tokens.string(at));
                }
                let (key, owner) = match tokens.before(at) {
                    "." if is_assigned(tokens, at + 1) => (tokens.word(at), tokens.before(at - 1)),
                    "{" | "," | ";" if tokens.code(at + 1) == "=" => (tokens.word(at), ""),
                    "[" if tokens.code(at + 2) == "=" => (tokens.string(at), tokens.before(at - 1)),
                    _ => continue,
                };
                written.names.extend(key);
                written.fields.extend(key.into_iter().flat_map(|key| [(owner, key), ("", key)]));
            }
        }
        written
    }
}

/// Returns whether an `=` comes at a token, or after more targets such as `, a.b`.
fn is_assigned(tokens: &Tokens<'_>, at: usize) -> bool {
    let is_listed = |at: &usize| matches!(tokens.code(*at), "," | ".");
    let end = (at..at + 40).step_by(2).find(|at| !is_listed(at));
    tokens.code(tokens.parent(at)) != "{" && end.is_some_and(|end| tokens.code(end) == "=")
}

struct Reader<'a> {
    scan: &'a Scan<'a>,
    tokens: &'a Tokens<'a>,
    written: &'a Written<'a>,
    /// Each local's name, its kind, and the tokens that see it.
    locals: Vec<(&'a str, Kind, Range<usize>)>,
}

impl Reader<'_> {
    fn declare(&mut self, at: usize, kind: Kind, scope: Range<usize>) {
        let name = self.tokens.code(at);
        work::add(self.locals.len() as u64);
        self.locals.retain(|(.., scope)| scope.end > at);
        self.locals.push((name, kind, scope));
    }

    fn declare_parameters(&mut self, at: usize, role: &str) {
        let (tokens, open) = (self.tokens, self.tokens.parameters(at));
        let mut given = parameters_of(role).into_iter().flat_map(|it| it.split(", "));
        for Range { start, .. } in tokens.arguments(open).unwrap_or_default() {
            let by_name = if tokens.code(start) == "game" { Kind::Game } else { Any };
            let kind = given.next().map_or(by_name, |parameter| kind_of(role, parameter));
            self.declare(start, kind, tokens.after(open)..tokens.after(at));
        }
    }

    fn declare_locals(&mut self, at: usize) {
        let tokens = self.tokens;
        let first = at + 1 + usize::from(tokens.code(at + 1) == "function");
        let last = (first..).step_by(2).find(|it| tokens.code(it + 1) != ",").unwrap_or(first);
        let (mut kind, mut scope) = (Any, last + 1..tokens.after(tokens.parent(at)));
        if tokens.code(at) == "for" {
            let body = tokens.outermost(scope.clone()).take(99).find(|&it| tokens.code(it) == "do");
            scope = body.map_or(scope, |body| body..tokens.after(body));
            if tokens.follows(last + 4, &["in", "ipairs", "("])
                && let (List(item), end) = self.follow(last + 4)
                && last > first
                && tokens.code(end) == ")"
            {
                kind = *item;
            }
        } else if last == first && tokens.code(last + 1) == "=" {
            let (value, end) = self.follow(last + 2);
            if tokens.word(end).is_some_and(|next| next != "and" && next != "or") {
                (kind, scope.start) = (value, end);
            }
        }
        for name in (first..=last).step_by(2) {
            self.declare(name, if name == last { kind } else { Any }, scope.clone());
        }
    }

    fn local_at(&self, at: usize) -> Option<usize> {
        let name = self.tokens.word(at)?;
        work::add(self.locals.len() as u64);
        self.locals.iter().rposition(|(it, _, scope)| *it == name && scope.contains(&at))
    }

    fn visit(&mut self, at: usize) {
        let tokens = self.tokens;
        let is_key = tokens.code(tokens.parent(at)) == "{" && tokens.code(at + 1) == "=";
        let is_field = is_key || matches!(tokens.before(at), "." | ":");
        let Some(local) = self.local_at(at).filter(|_| !is_field) else { return };
        if is_assigned(tokens, at + 1) {
            self.locals[local].1 = Any;
        }
        let (kind, end) = self.follow(at);
        let is_whole = !matches!(tokens.before(at), "#" | "..") && tokens.code(end + 2) != "..";
        if is_whole && matches!(tokens.code(end), "==" | "~=") {
            let warning = self.compare(kind, &self.text(at..end), end + 1);
            warning.into_iter().for_each(|warning| self.scan.warn(tokens, at, warning));
        }
    }

    /// Returns the kind and the end of the path at a token, and warns of any wrong field in it.
    fn follow(&self, start: usize) -> (Kind, usize) {
        let tokens = self.tokens;
        if tokens.follows(start + 4, &["luamino", ".", "option", "("]) {
            let name = tokens.string(start + 4);
            let index = self.scan.pack.options.iter().position(|it| Some(&*it.name) == name);
            return (index.map_or(Any, Kind::Option), tokens.after(start + 3));
        }
        let mut kind = self.local_at(start).map_or(Any, |local| self.locals[local].1);
        let mut at = start + 1;
        loop {
            (kind, at) = match (kind, tokens.code(at), tokens.code(at + 1)) {
                (Kind::Game, ":", "get") => (Name(Names::Blocks), tokens.after(at + 2)),
                (List(item), "[", _) => (*item, tokens.after(at)),
                (Any | List(_), ..) => return (kind, at),
                (_, ".", _) => (self.field(kind, start, at + 1), at + 2),
                _ => return (kind, at),
            };
        }
    }

    /// Returns the kind of the field at a token, in a path whose steps so far are of kind `owner`.
    fn field(&self, owner: Kind, start: usize, at: usize) -> Kind {
        let (name, fields) = (self.tokens.code(at), fields_of(owner));
        if let Some(&(_, kind)) = fields.iter().find(|(known, _)| *known == name) {
            return kind;
        }
        let is_set_in = |table| self.written.fields.contains(&(table, name));
        let path = self.text(start..at - 1);
        let near = || suggest(name, fields.iter().map(|field| field.0));
        let help = match owner {
            _ if name.starts_with('_') => return Any,
            Kind::Table(_) if !is_set_in(self.tokens.before(at - 1)) => near(),
            Kind::Message if !is_set_in("") => format!("no script sends such a field; {}", near()),
            Name(_) => format!("it is a name, and not a table: write `{path}` alone"),
            _ => return Any,
        };
        let warning = Lint::UnknownField.warning(format!("`{path}` has no `{name}`"));
        self.scan.warn(self.tokens, at, warning.help(help));
        Any
    }

    /// Returns a warning if a value of this kind never equals the string or number at a token.
    fn compare(&self, kind: Kind, path: &str, at: usize) -> Option<Error> {
        let (string, code) = (self.tokens.string(at), self.tokens.code(at));
        if string.is_none() && !code.starts_with(|c: char| c.is_ascii_digit()) {
            return None;
        }
        let help = match (kind, string) {
            (Kind::Outcome, _) => return odd_outcome(string?),
            (Name(names), Some(name)) => self.unless_named(names, name)?,
            (Kind::Option(index), Some(text)) => match &self.scan.pack.options[index].domain {
                Domain::Choices(choices) => {
                    let choices = Vec::from_iter(choices.iter().map(ToString::to_string));
                    choices.iter().all(|it| it != text).then(|| suggest(text, &choices))?
                }
                domain => format!("the option is {domain}, with no quotes"),
            },
            (Kind::Card, _) if string.is_some() || code == "0" => {
                "it is the number of the card, from 1".to_owned()
            }
            (Kind::Game, _) => "it is the game: what happened is the second parameter".to_owned(),
            (List(_), _) => format!("it is a list, whose length is `#{path}`"),
            _ => format!(
                "it is a table: compare a field, as in `{path}.{}`",
                fields_of(kind).first()?.0
            ),
        };
        let value = string.map_or(code.to_owned(), |text| format!("\"{text}\""));
        Some(Lint::NeverEqual.warning(format!("`{path}` is never `{value}`")).help(help))
    }

    /// Returns help, unless `name` may be one of `names`.
    fn unless_named(&self, names: Names, name: &str) -> Option<String> {
        let rules = &self.scan.pack.rules;
        let (noun, known): (_, Vec<&str>) = match names {
            Names::Fixed(noun, known) => (noun, known.to_vec()),
            Names::Actions => ("action", Key::STANDARD.map(|(_, name)| name).to_vec()),
            // The scripts may add it with other options.
            _ if self.written.names.contains(name) => return None,
            Names::Keys => ("key in `pack.keys`", rules.all_keys().map(|it| it.1).collect()),
            Names::Areas => {
                ("area", rules.areas.iter().map(|it| &*it.name).chain([Area::WELL_NAME]).collect())
            }
            Names::Pieces => ("piece", rules.pieces.iter().map(|it| &*it.name).collect()),
            Names::Blocks => {
                ("block", rules.kinds.iter().map(|it| &*it.name).chain(["wall"]).collect())
            }
        };
        work::add(10 * known.len() as u64);
        let is_in_a_mod = self.scan.sources.bundle().mods.contains(&self.tokens.file.script);
        let is_for_another_pack = || {
            matches!(names, Names::Pieces | Names::Blocks) && closest_name(name, &known).is_none()
        };
        let is_possible = known.contains(&name) || is_in_a_mod && is_for_another_pack();
        (!is_possible).then(|| format!("there is no such {noun}; {}", suggest(name, &known)))
    }

    fn text(&self, range: Range<usize>) -> String {
        range.take(20).map(|at| self.tokens.code(at)).collect()
    }
}

fn fields_of(kind: Kind) -> Fields {
    match kind {
        Kind::Game => GAME,
        Kind::Message => MESSAGE,
        Kind::Table(fields) | Kind::Partial(fields) => fields,
        _ => &[],
    }
}
