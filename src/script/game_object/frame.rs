//! The methods that ask the player a question, and name the game that follows.

use super::mark::emblem;
use super::method::{Method, MethodCall};
use crate::Result;
use crate::compact::CompactCollect;
use crate::game::Edition::Third;
use crate::game::{Card, Emblem, NextGame, Question, Questions, Rules};
use crate::script::compile::piece::bounded_picture;
use crate::script::compile::{Field, color};
use crate::script::options::{MAX_OPTIONS, OptionValue};
use crate::text::suggest;

const MAX_TITLE_CHARS: usize = 200;
const MAX_TEXT_CHARS: usize = 2000;
const MAX_LABEL_CHARS: usize = 64;
const INSTRUCTIONS_PER_CARD: usize = 200;

pub(in crate::script) const QUESTION_FIELDS: [&str; 3] = ["title", "text", "cards"];
pub(in crate::script) const CARD_FIELDS: [&str; 8] =
    ["title", "text", "note", "glyph", "sprite", "picture", "color", "disabled"];
pub(in crate::script) const NEXT_FIELDS: [&str; 3] = ["label", "options", "now"];

pub(super) const METHODS: &[Method] = &[
    Method::editing("ask(question, answered)", Third, ask),
    Method::always_available("next(game)", Third, |it| {
        let next = if it.is_nil(2) { None } else { Some(next(&it.field(2)?, &it.state.rules)?) };
        it.state.set_next(next);
        Ok(())
    }),
];

fn ask(it: &mut MethodCall<'_>) -> Result<()> {
    let question = question(&it.field(2)?, &it.state.rules)?;
    let callback = it.field(3)?.function().map_err(|_| {
        it.wrong(3, "what follows the question", "a function")
            .help("write `game:ask({ … }, function(game, n) … end)`")
    })?;
    let max = Questions::MAX_WAITING;
    let number = it.state.questions.add(question).ok_or_else(|| {
        it.past_limit(format!("more than the limit of {max} questions are waiting"))
    })?;
    Ok(it.sandbox.vm.table(it.callbacks)?.raw_set(number, callback)?)
}

fn question(table: &Field<'_>, rules: &Rules) -> Result<Question> {
    table.record(&QUESTION_FIELDS)?;
    let list = table.get("cards");
    let cards = list.list(Question::MAX_CARDS, |it| card(it, rules))?;
    if cards.iter().all(|card| card.is_disabled) {
        return Err(list.error("at least one card must be there to choose, and not `disabled`"));
    }
    let (title, text) =
        (words(table, "title", MAX_TITLE_CHARS)?, words(table, "text", MAX_TEXT_CHARS)?);
    Ok(Question { title, text, cards })
}

fn card(table: &Field<'_>, rules: &Rules) -> Result<Card> {
    table.record(&CARD_FIELDS)?;
    table.spend(INSTRUCTIONS_PER_CARD)?;
    let picture = table.get("picture").optional(|field| {
        let text = field.picture()?;
        field.spend(rules.kinds.len() * text.len() / 16)?;
        let picture = bounded_picture(field, &text)?;
        let blocks = picture.blocks().map(|(cell, mark)| (cell, rules.kind_marked(mark)));
        Ok(Emblem::Blocks((picture.width() as i32, picture.height() as i32), blocks.collect()))
    })?;
    Ok(Card {
        title: words(table, "title", MAX_TITLE_CHARS)?,
        text: words(table, "text", MAX_TEXT_CHARS)?,
        note: words(table, "note", MAX_TITLE_CHARS)?,
        emblem: picture.or(emblem(table)?),
        color: table.get("color").optional(color::read)?,
        is_disabled: table.get("disabled").flag()?,
    })
}

fn words(table: &Field<'_>, name: &str, max_chars: usize) -> Result<String> {
    table.get(name).or_default(|text| text.text_or_number(max_chars))
}

fn next(table: &Field<'_>, rules: &Rules) -> Result<NextGame> {
    table.record(&NEXT_FIELDS)?;
    let given = table.get("options");
    let option = |(name, value): (String, Field<'_>)| match rules.option_names.contains(&name) {
        true => Ok((name, OptionValue::read(&value)?.to_string())),
        false => Err(given
            .error(format!("no script has an option `{name}`"))
            .help(suggest(&name, &rules.option_names))),
    };
    let entries = given.or_default(|_| given.entries(MAX_OPTIONS))?;
    let options = entries.into_iter().map(option).collect::<Result<Vec<_>>>()?;
    Ok(NextGame {
        label: Some(words(table, "label", MAX_LABEL_CHARS)?).filter(|label| !label.is_empty()),
        options: options.into_iter().compact_collect(),
        is_now: table.get("now").flag()?,
    })
}
