//! A game's state as plain values with 1-based coordinates, for people and programs to read.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Serialize, Serializer};

use super::{Falling, Gauge, Mark, NextGame, RecordNames, Shown, State, fumen};
use crate::compact::CompactCollect;
use crate::grid::Cell;

/// A summary of a game's current state, as `luamino run` prints it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// Every row, hidden ones too, top first, with the locked blocks by mark.
    pub board: Vec<String>,
    /// The piece in play.
    pub piece: Option<PieceReport>,
    /// The names of the previews.
    pub queue: Vec<String>,
    /// The name of the held piece.
    pub hold: Option<String>,
    /// The points so far.
    pub score: i64,
    /// The lines so far.
    pub lines: i64,
    /// The level.
    pub level: i64,
    /// The ticks that have passed.
    pub ticks: u64,
    /// Rows a second. Infinity is serialized as `"instant"`.
    #[serde(serialize_with = "speed_or_instant")]
    pub speed: f64,
    /// The side panel, by label.
    pub shown: BTreeMap<String, Shown>,
    /// `"lost"` after a top-out, else what a script finished the game with.
    pub outcome: Option<String>,
    /// A sentence on why the game ended. `None` if a script ended it without giving one.
    pub reason: Option<String>,
    /// The question that waits for an answer.
    pub asking: Option<QuestionReport>,
    /// The game that a script has named to follow this one.
    pub next: Option<NextGame>,
    /// How many pieces have locked, and moves have ended.
    pub locked: u64,
    /// The cells of each mark, as `[x, y]`, by its id.
    pub marks: BTreeMap<String, Vec<[i32; 2]>>,
    /// The value of each gauge, by its label.
    pub gauges: BTreeMap<String, Shown>,
    /// The numbers that scripts have recorded for the results.
    pub records: BTreeMap<String, Shown>,
    #[serde(skip)]
    pub(crate) record_names: RecordNames,
    /// What scripts keep for later games. A text here may have several lines.
    pub saved: BTreeMap<String, Shown>,
    /// The last 100 texts that scripts said, in order.
    pub said: Vec<String>,
    /// The sum of the attacks on opponents.
    pub sent: u64,
    /// The attack that was spent on cancelling garbage, and so not sent.
    pub cancelled: u64,
    /// The stack as a fumen string, if the well is 10 wide and it fits in 23 rows.
    pub fumen: Option<String>,
}

/// The piece in play.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PieceReport {
    /// The piece's name.
    pub name: String,
    /// The name of its facing.
    pub facing: String,
    /// Its cells as `[x, y]`, top row first.
    pub cells: Vec<[i32; 2]>,
}

/// A question that a script has asked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct QuestionReport {
    /// The question's title.
    pub title: String,
    /// The titles of its cards.
    pub cards: Vec<String>,
}

fn speed_or_instant<S: Serializer>(speed: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    if speed.is_infinite() {
        serializer.serialize_str("instant")
    } else {
        serializer.serialize_f64(*speed)
    }
}

fn is_empty(row: &str) -> bool {
    row.chars().all(|mark| mark == '.')
}

impl Report {
    pub(super) fn new(state: &State) -> Self {
        let rules = &state.rules;
        crate::work::add(1000 + 10 * (rules.width * (rules.height + rules.hidden)) as u64);
        let name = |piece: usize| rules.pieces[piece].name.clone();
        let mark =
            |x, y| state.board.get(Cell { x, y }).map_or('.', |block| rules.kind(block.kind).mark);
        let (notes, counted) = (&state.notes, |cell: Cell| [cell.x + 1, cell.y + 1]);
        let cells = |mark: &Mark| mark.cells.iter().copied().map(counted).collect();
        let gauge = |gauge: &Gauge| (gauge.label.clone(), Shown::number(gauge.value));
        let report = Self {
            asking: state.questions.open().map(|question| QuestionReport {
                title: question.title.clone(),
                cards: question.cards.iter().map(|card| card.title.clone()).collect(),
            }),
            next: notes.next.as_deref().cloned(),
            locked: state.locks,
            marks: notes.marks.iter().map(|(id, mark)| (id.clone(), cells(mark))).compact_collect(),
            gauges: notes.gauges.iter().map(gauge).compact_collect(),
            records: notes.records.clone(),
            record_names: rules.record_names.clone(),
            saved: notes.saved.printable(),
            said: notes.said.iter().map(|(_, text)| text.to_string()).collect(),
            sent: notes.sent,
            cancelled: notes.cancelled,
            fumen: None,
            board: (0..rules.height + rules.hidden)
                .rev()
                .map(|y| (0..rules.width).map(|x| mark(x, y)).collect())
                .collect(),
            piece: state.piece.map(|Falling { piece, pose, .. }| PieceReport {
                name: name(piece),
                facing: rules.pieces[piece].facing_names[pose.facing].clone(),
                cells: state.geometry(piece).cells(pose).map(counted).collect(),
            }),
            queue: state.queue.iter().copied().map(name).collect(),
            hold: state.hold.map(name),
            score: state.score,
            lines: state.lines,
            level: state.level,
            ticks: state.ticks,
            speed: state.pace.speed,
            shown: state.shown.iter().cloned().compact_collect(),
            outcome: state.outcome.clone().map(String::from),
            reason: state.reason.clone(),
        };
        Self { fumen: fumen::encode(&report.stack(), rules.width as usize), ..report }
    }

    /// Returns the rows from the highest locked block down.
    pub(crate) fn stack(&self) -> Vec<&str> {
        self.board.iter().map(String::as_str).skip_while(|row| is_empty(row)).collect()
    }

    /// Draws the board from its highest block down, with the piece in play as `@`.
    pub fn picture(&self) -> String {
        let cells = self.piece.as_ref().map_or(&[][..], |piece| &piece.cells);
        let rows = (1..=self.board.len() as i32).rev().zip(&self.board).map(|(y, row)| {
            (1..)
                .zip(row.chars())
                .map(|(x, mark)| if cells.contains(&[x, y]) { '@' } else { mark })
                .collect::<String>()
        });
        rows.skip_while(|row| is_empty(row)).collect::<Vec<_>>().join("\n")
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut facts = vec![
            ("score", self.score.to_string()),
            ("lines", self.lines.to_string()),
            ("level", self.level.to_string()),
            ("ticks", self.ticks.to_string()),
        ];
        facts.extend(
            self.piece
                .iter()
                .map(|piece| ("piece", format!("{}, facing {}", piece.name, piece.facing))),
        );
        facts.extend((!self.queue.is_empty()).then(|| ("next", self.queue.join(" "))));
        facts.extend(self.hold.iter().map(|name| ("hold", name.clone())));
        let values = self.shown.iter().chain(&self.gauges);
        facts.extend(values.map(|(label, value)| (label.as_str(), value.to_string())));
        for (name, value) in &self.records {
            facts.push((name, self.record_names.show(name, value).to_string()));
        }
        if self.sent > 0 {
            facts.push(("sent", self.sent.to_string()));
        }
        facts.extend(self.outcome.iter().map(|outcome| ("outcome", outcome.clone())));
        facts.extend(self.reason.iter().map(|reason| ("reason", reason.clone())));
        facts.extend(self.asking.iter().map(|QuestionReport { title, cards }| {
            let cards = (1..).zip(cards).map(|(number, card)| format!("{number}: {card}"));
            ("asking", format!("{title} ({})", Vec::from_iter(cards).join(", ")))
        }));
        facts.extend(self.next.iter().map(|NextGame { label, options, .. }| {
            let options = options.iter().map(|(name, value)| format!("{name}={value}"));
            let label = label.clone().unwrap_or_else(|| "the next game".to_owned());
            ("then", Vec::from_iter(std::iter::once(label).chain(options)).join(", "))
        }));

        f.write_str(&self.picture())?;
        facts.iter().try_for_each(|(label, value)| write!(f, "\n{label:<7} {value}"))
    }
}
