//! The sheet as text.

use super::diagram::{Diagram, PieceSheet, Square};
use super::{RotationSheet, speed_label};
use crate::game::{Rgb, Rules};

const COLUMNS: usize = 80;
const BAR_COLUMNS: f64 = 48.0;
const FORBIDDEN: Rgb = [0xff, 0x66, 0x72];
const FAINT: Rgb = [0x70, 0x76, 0x88];
const BAR: Rgb = [0x5c, 0xc8, 0xff];

pub(crate) fn text(sheet: &RotationSheet<'_>, colored: bool) -> String {
    let mut page = TextSheet { rules: sheet.rules, colored, lines: Vec::new() };
    let Rules { width, height, .. } = sheet.rules;
    page.lines.push(format!("{}: a well of {width}x{height}", sheet.title()));
    page.lines.push(
        "In a turn, # is a cell that it leaves, o one that it ends on, @ both, and x is forbidden."
            .to_owned(),
    );
    for &piece in &sheet.pieces {
        page.piece(piece);
    }
    if !sheet.rules.falling {
        return page.lines.join("\n");
    }

    let (subject, bars) = sheet.score_bars();
    page.lines.push(format!("\nPoints {subject}"));
    let height = sheet.score_heights();
    for (count, points) in bars {
        page.bar(&count.to_string(), height(points), &points.to_string());
    }
    page.lines.push("\nRows a second, from each level on".to_owned());
    let height = sheet.speed_heights();
    for run in sheet.speeds.chunk_by(|a, b| a.1 == b.1) {
        page.bar(&run[0].0.to_string(), height(run[0].1), &speed_label(run[0].1));
    }
    page.lines.join("\n")
}

struct TextSheet<'a> {
    rules: &'a Rules,
    colored: bool,
    lines: Vec<String>,
}

impl TextSheet<'_> {
    fn tinted(&self, text: impl std::fmt::Display, [r, g, b]: Rgb) -> String {
        if self.colored { format!("\x1b[38;2;{r};{g};{b}m{text}\x1b[0m") } else { text.to_string() }
    }

    fn piece(&mut self, index: usize) {
        let piece = &self.rules.pieces[index];
        let sheet = PieceSheet::new(&self.rules.pieces[index]);
        let name = self.tinted(&piece.name, self.rules.kinds[index].color);
        self.lines.push(format!("\n{name}: {}", sheet.entry));
        self.diagrams(&sheet, &sheet.facings);
        self.diagrams(&sheet, &sheet.turns);
        if !sheet.kicks.is_empty() {
            self.lines.push(String::new());
        }
        self.lines.extend(
            sheet.kicks.iter().map(|(turns, kicks)| format!("  kicks of {turns}: {kicks}")),
        );
    }

    fn diagrams(&mut self, sheet: &PieceSheet, diagrams: &[Diagram]) {
        let pitch = sheet.caption_width().max(sheet.width as usize) + 3;
        for row in diagrams.chunks((COLUMNS / pitch).clamp(1, sheet.facings.len().max(4))) {
            let captions: String =
                row.iter().map(|diagram| format!("{:pitch$}", diagram.caption)).collect();
            self.lines.push(format!("\n  {}", captions.trim_end()));
            for y in 0..sheet.height {
                let draw = |diagram| {
                    String::from_iter(
                        (0..sheet.width).map(|x| self.square(sheet.square(diagram, x, y))),
                    )
                };
                let gap = " ".repeat(pitch - sheet.width as usize);
                let line = Vec::from_iter(row.iter().map(draw)).join(&gap);
                self.lines.push(format!("  {line}"));
            }
        }
    }

    fn square(&self, square: Option<Square>) -> String {
        let color = |kind| self.rules.kind(kind).color;
        match square {
            None => self.tinted('.', FAINT),
            Some(Square::Forbidden) => self.tinted('x', FORBIDDEN),
            Some(Square::Block(kind)) if usize::from(kind) >= self.rules.pieces.len() => {
                self.tinted(self.rules.kind(kind).mark, color(kind))
            }
            Some(Square::Block(kind) | Square::Before(kind)) => self.tinted('#', color(kind)),
            Some(Square::After(kind)) => self.tinted('o', color(kind)),
            Some(Square::Both(kind)) => self.tinted('@', color(kind)),
        }
    }

    fn bar(&mut self, label: &str, height: f64, value: &str) {
        let bar = self.tinted("█".repeat((height * BAR_COLUMNS).ceil() as usize), BAR);
        self.lines.push(format!("  {label:>4} {bar} {value}"));
    }
}
