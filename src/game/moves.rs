//! Parses and plays move words, such as `left*3 cw drop`.

use super::{AreaCell, Controls, Input, Key, PointerAction, Question, Rules, State};
use crate::grid::Cell;
use crate::text::{suggest, words};
use crate::work::{self, Budget};
use crate::{Error, Result};

const MAX_DROP_TICKS: u32 = 100_000;
const MAX_REPEATS: u32 = 100_000_000;
/// An example of each word that takes values.
const EXAMPLES: [&str; 6] =
    ["receive:1", "choose:1", "tap:well:1:1", "press:well:1:1", "drag:well:1:1", "hover:well:1:1"];

/// Parsed move words, each with its repeat count.
pub(crate) struct Moves(Vec<(MoveWord, u32)>);

#[derive(Clone, Copy)]
enum MoveWord {
    Input(Input),
    Tap(Option<AreaCell>),
    Drop,
    Tick,
}

impl Moves {
    pub fn parse(text: &str, rules: &Rules) -> Result<Self> {
        let parse = |written: &str| {
            work::add(100);
            let (name, count) = written.split_once('*').unwrap_or((written, "1"));
            let word = MoveWord::parse(name, rules)?;
            let count =
                count.parse().ok().filter(|&count| count <= MAX_REPEATS).ok_or_else(|| {
                    Error::new(format!(
                        "in `{written}`, the count after `*` must be a \
                            whole number from 0 to {MAX_REPEATS}"
                    ))
                })?;
            Ok((word, count))
        };
        words(text).map(parse).collect::<Result<_>>().map(Self)
    }

    /// Returns the number of words, counting repeats.
    pub fn count(&self) -> usize {
        self.0.iter().fold(0, |sum, &(_, count)| sum.saturating_add(count as usize))
    }

    pub fn play(&self, controls: &mut impl Controls) -> Result<()> {
        self.play_within(controls, Budget::unlimited())
    }

    /// Like [`play`](Self::play), but stops early, without an error, once `budget` is spent.
    pub fn play_within(&self, controls: &mut impl Controls, budget: Budget) -> Result<()> {
        for word in
            self.0.iter().flat_map(|&(word, count)| std::iter::repeat_n(word, count as usize))
        {
            match word {
                _ if controls.game().is_over() || budget.is_spent() => break,
                _ if let Some(error) = word.refusal(controls.game().state()) => {
                    return Err(error);
                }
                MoveWord::Input(input) => controls.input(input),
                MoveWord::Tap(at) => {
                    controls.input(PointerAction::Press(at).into());
                    controls.input(PointerAction::Release.into());
                }
                MoveWord::Tick => controls.tick(),
                MoveWord::Drop => drop_piece(controls, budget)?,
            }
        }
        controls.game().check()
    }
}

impl MoveWord {
    fn parse(word: &str, rules: &Rules) -> Result<Self> {
        let (verb, values) = word.split_once(':').unwrap_or((word, ""));
        let number = |max: u16| {
            values.parse().ok().filter(|number| (1..=max).contains(number)).ok_or_else(|| {
                Error::new(format!(
                    "in `{word}`, `{verb}:` must be followed by a whole number from 1 to {max}"
                ))
            })
        };
        let cell = || (verb != word).then(|| area_cell(word, values, rules)).transpose();
        Ok(match verb.to_ascii_lowercase().as_str() {
            "tick" if verb == word => Self::Tick,
            "receive" => Self::Input(Input::Receive(number(Input::MAX_ATTACK)?)),
            "choose" => Self::Input(Input::Choose(number(Question::MAX_CARDS as u16)? as u8 - 1)),
            "tap" => Self::Tap(cell()?),
            "press" => Self::Input(PointerAction::Press(cell()?).into()),
            "drag" | "hover" => Self::Input(PointerAction::Move(cell()?).into()),
            "release" if verb == word => Self::Input(PointerAction::Release.into()),
            _ => Self::of_key(word, rules).ok_or_else(|| unknown_word(word, rules))?,
        })
    }

    fn of_key(word: &str, rules: &Rules) -> Option<Self> {
        let name = word.strip_prefix(['+', '-']).unwrap_or(word);
        let (key, _) = rules.all_keys().find(|(_, known)| known.eq_ignore_ascii_case(name))?;
        match (&word[..word.len() - name.len()], key) {
            ("+", _) => Some(Self::Input(Input::Press(key))),
            ("-", _) => Some(Self::Input(Input::Release(key))),
            (_, Key::Drop) => Some(Self::Drop),
            (_, Key::Custom(_)) => None,
            _ => Some(Self::Input(Input::Act(key))),
        }
    }

    /// Returns why the word cannot be played, given the question that is open, if one is.
    fn refusal(self, state: &State) -> Option<Error> {
        let (question, message) = match (self, state.questions.open()) {
            (Self::Tick, _) if !state.stands_still() => return None,
            (Self::Input(Input::Choose(_)), None) => {
                return Some(Error::new("`choose` is given, but no question is open"));
            }
            (_, None) => return None,
            (Self::Input(Input::Choose(card)), Some(question @ Question { title, cards, .. })) => {
                let fault = match cards.get(usize::from(card)) {
                    None => format!("the question `{title}` has no card {}", card + 1),
                    Some(it) if it.is_disabled => {
                        format!("card {} of the question `{title}` is disabled", card + 1)
                    }
                    Some(_) => return None,
                };
                (question, fault)
            }
            (_, Some(question @ Question { title, .. })) => {
                (question, format!("the question `{title}` is open, and must be answered first"))
            }
        };
        let example = question.first_enabled() + 1;
        Some(Error::new(message).help(format!("answer with a word such as `choose:{example}`")))
    }
}

fn unknown_word(word: &str, rules: &Rules) -> Error {
    let mut known = vec!["tick".to_owned()];
    for (key, name) in rules.all_keys() {
        known.extend((!matches!(key, Key::Custom(_))).then(|| name.to_owned()));
        known.extend([format!("+{name}"), format!("-{name}")]);
    }
    let known = known.iter().map(String::as_str).chain(EXAMPLES).chain(["release"]);
    Error::new(format!("there is no move `{word}`")).help(suggest(word, known))
}

/// Reads the `AREA:X:Y` of a pointer's word.
fn area_cell(word: &str, values: &str, rules: &Rules) -> Result<AreaCell> {
    let [name, x, y] = Vec::from_iter(values.splitn(3, ':'))[..] else {
        let error = Error::new(format!("`{word}` does not give an area, a column and a row"));
        return Err(error.help("write a cell as in `tap:well:3:1`"));
    };
    let area = rules.area_named(name)?;
    let (width, height) = rules.area_size(area);
    let within = |text: &str, max| text.parse::<i32>().ok().filter(|&n| n <= max)?.checked_sub(1);
    let cell = within(x, width).zip(within(y, height));
    cell.and_then(|(x, y)| AreaCell::new(area, Cell { x, y })).ok_or_else(|| {
        Error::new(format!("in `{word}`, {{{x}, {y}}} is not a cell of `{name}`"))
            .help(format!("x goes from 1 to {width}, and y from 1 to {height}"))
    })
}

/// Taps the drop key and, if that locks, lets ticks pass until a piece or a question comes.
fn drop_piece(controls: &mut impl Controls, budget: Budget) -> Result<()> {
    let entries = controls.game().state().entries;
    controls.input(Input::Release(Key::Drop));
    controls.input(Input::Press(Key::Drop));
    controls.input(Input::Release(Key::Drop));
    for ticks in 0.. {
        let state = controls.game().state();
        let has_next = state.entries > entries && state.piece.is_some();
        let waits = state.rules.falling && state.tuning.drop_locks && !state.questions.is_pending();
        if has_next || !waits || controls.game().is_over() || budget.is_spent() {
            break;
        }
        if ticks == MAX_DROP_TICKS {
            let error = Error::new(format!(
                "after `drop`, no next piece came within {MAX_DROP_TICKS} ticks"
            ));
            return Err(
                error.help("look at the pack's `speed`, `drop_speed`, `lock_ticks` and waits")
            );
        }
        controls.tick();
    }
    Ok(())
}
