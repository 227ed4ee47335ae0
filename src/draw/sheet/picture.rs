//! The sheet as a picture.

use super::diagram::{Diagram, PieceSheet, Square};
use super::{RotationSheet, speed_label};
use crate::draw::{Canvas, Color, Face, Image, Rect, Style, Tile};
use crate::game::Rules;

const WIDTH: i32 = 1200;
/// Pieces that would make the picture taller than this are left out.
const MAX_HEIGHT: i32 = 16_000;
const GAP: i32 = 16;
const LINE: i32 = 22;
const HEADER: i32 = 76;
const CHARTS: i32 = 260;

/// Draws the sheet, and returns the image with the number of pieces that fit in it.
pub(crate) fn picture(sheet: &RotationSheet<'_>) -> (Image, usize) {
    let mut height = HEADER + CHARTS * i32::from(sheet.rules.falling) + 3 * GAP;
    let cards = sheet.pieces.iter().map(|&piece| PieceCard::new(sheet.rules, piece));
    let cards: Vec<PieceCard<'_>> = cards
        .take_while(|card| {
            let fits = height + card.height() + GAP <= MAX_HEIGHT;
            height += if fits { card.height() + GAP } else { 0 };
            fits
        })
        .collect();

    let mut canvas = Canvas::new(WIDTH as u32, height as u32);
    let mut page = canvas.area().inset(GAP, GAP);
    header(&mut canvas, page.cut_top(HEADER), sheet);
    for card in &cards {
        card.draw(&mut canvas, page.cut_top(card.height()));
        page.cut_top(GAP);
    }
    if sheet.rules.falling {
        let charts = page.cut_top(CHARTS);
        score_chart(&mut canvas, charts.column(0, 2, GAP), sheet);
        speed_chart(&mut canvas, charts.column(1, 2, GAP), sheet);
    }
    (canvas.finish(), cards.len())
}

fn small(color: Color) -> Style {
    Style::new(Face::Regular, 14, color)
}

fn header(canvas: &mut Canvas, mut area: Rect, sheet: &RotationSheet<'_>) {
    let (rules, style) = (sheet.rules, Style::new(Face::Bold, 28, Color::TEXT).shrinking());
    canvas.text(&sheet.title(), area.cut_top(38), style);
    let legend = "In a turn, hollow blocks are where the piece was, solid ones \
        where it ends, and crosses are forbidden cells.";
    let text = format!("A well of {}×{}. {legend}", rules.width, rules.height);
    canvas.text(&text, area.cut_top(LINE), small(Color::MUTED));
}

/// Draws a titled panel, and returns its inside.
fn panel(canvas: &mut Canvas, area: Rect, title: &str, note: &str) -> Rect {
    canvas.rounded(area, 10, Color::PANEL);
    let mut inside = area.inset(GAP, GAP / 2);
    let mut heading = inside.cut_top(LINE + GAP / 2);
    let style = Style::new(Face::Bold, 18, Color::TEXT);
    let title_width = canvas.measure(title, style) + GAP;
    canvas.text(title, heading.cut_left(title_width), style);
    canvas.text(note, heading, small(Color::MUTED));
    inside
}

/// The panel of one piece.
struct PieceCard<'a> {
    rules: &'a Rules,
    piece: usize,
    sheet: PieceSheet,
    cell: i32,
    pitch: i32,
}

impl<'a> PieceCard<'a> {
    fn new(rules: &'a Rules, piece: usize) -> Self {
        let sheet = PieceSheet::new(&rules.pieces[piece]);
        let cell = (130 / sheet.width.max(sheet.height)).clamp(5, 18);
        let pitch = (cell * sheet.width).max(7 * sheet.caption_width().min(30) as i32) + GAP;
        Self { rules, piece, sheet, cell, pitch }
    }

    /// Returns the diagrams in rows. The facings and the turns share a row if they fit.
    fn rows(&self) -> Vec<Vec<&Diagram>> {
        let (facings, turns) = (&self.sheet.facings, &self.sheet.turns);
        let most = ((WIDTH - 4 * GAP) / self.pitch) as usize;
        if facings.len() + turns.len() <= most {
            return vec![facings.iter().chain(turns).collect()];
        }
        facings.chunks(most).chain(turns.chunks(most)).map(|row| row.iter().collect()).collect()
    }

    fn row_height(&self) -> i32 {
        LINE + self.cell * self.sheet.height + GAP / 2
    }

    fn height(&self) -> i32 {
        LINE + 3 * GAP / 2
            + self.rows().len() as i32 * self.row_height()
            + self.kick_lines().len() as i32 * LINE
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let mut inside =
            panel(canvas, area, &self.rules.pieces[self.piece].name, &self.sheet.entry);
        for diagrams in self.rows() {
            let mut row = inside.cut_top(self.row_height());
            for diagram in diagrams {
                self.diagram(canvas, row.cut_left(self.pitch), diagram);
            }
        }
        for line in self.kick_lines() {
            canvas.text(&line, inside.cut_top(LINE), small(Color::MUTED).shrinking());
        }
    }

    fn kick_lines(&self) -> Vec<String> {
        const WORDS_PER_LINE: usize = 24;
        let mut lines = Vec::new();
        for (turns, kicks) in &self.sheet.kicks {
            let text = format!("Kicks of {turns}:   {kicks}");
            lines.extend(
                Vec::from_iter(text.split(' ')).chunks(WORDS_PER_LINE).map(|it| it.join(" ")),
            );
        }
        lines
    }

    fn diagram(&self, canvas: &mut Canvas, mut area: Rect, diagram: &Diagram) {
        let (sheet, cell) = (&self.sheet, self.cell);
        canvas.text(&diagram.caption, area.cut_top(LINE), small(Color::TEXT));
        canvas
            .fill(Rect::new(area.x, area.y, cell * sheet.width, cell * sheet.height), Color::WELL);
        for (column, row) in
            (0..sheet.height).flat_map(|row| (0..sheet.width).map(move |column| (column, row)))
        {
            let square = Rect::new(area.x + column * cell, area.y + row * cell, cell, cell);
            let tile = |kind| Tile::of(self.rules, kind, false);
            match sheet.square(diagram, column, row) {
                None => {}
                Some(Square::Before(kind)) => canvas.tile(square, tile(kind).hollow()),
                Some(Square::Block(kind) | Square::After(kind) | Square::Both(kind)) => {
                    canvas.tile(square, tile(kind))
                }
                Some(Square::Forbidden) => {
                    canvas.cross(
                        square.inset(cell / 4, cell / 4),
                        cell as f32 / 9.0,
                        Color::DANGER,
                    );
                }
            }
        }
    }
}

fn score_chart(canvas: &mut Canvas, area: Rect, sheet: &RotationSheet<'_>) {
    let (subject, bars) = sheet.score_bars();
    let (plot, height) = (panel(canvas, area, "Points", subject), sheet.score_heights());
    for (index, &(count, points)) in bars.iter().enumerate() {
        let mut column = plot.column(index, bars.len(), GAP / 2);
        canvas.text(&count.to_string(), column.cut_bottom(LINE), small(Color::MUTED).centered());
        let bar =
            column.cut_bottom(2 + (height(points) * f64::from(column.height - LINE - 2)) as i32);
        canvas.rounded(bar, 3, Color::ACCENT);
        let style = small(Color::TEXT).centered().shrinking();
        canvas.text(&points.to_string(), column.cut_bottom(LINE), style);
    }
}

fn speed_chart(canvas: &mut Canvas, area: Rect, sheet: &RotationSheet<'_>) {
    const LABELS: usize = 6;
    let mut plot =
        panel(canvas, area, "Speed", "in rows a second, by level, on a log scale").inset(24, 0);
    let height = sheet.speed_heights();
    let axis = plot.cut_bottom(LINE);
    plot.cut_top(LINE);
    canvas.fill(Rect::new(plot.x, plot.bottom(), plot.width, 1), Color::EDGE);

    let last = sheet.speeds.len().saturating_sub(1);
    let point = |index: usize| {
        let x = plot.x as f32 + plot.width as f32 * index as f32 / last.max(1) as f32;
        [x, plot.bottom() as f32 - plot.height as f32 * height(sheet.speeds[index].1) as f32]
    };
    for index in 0..last {
        canvas.line(point(index), point(index + 1), 2.5, Color::GOLD);
    }
    let labelled = (0..LABELS).map(|label| label * last / (LABELS - 1));
    for index in labelled.filter(|&index| index < sheet.speeds.len()) {
        let [x, y] = point(index).map(|coordinate| coordinate as i32);
        let (level, speed) = sheet.speeds[index];
        canvas.rounded(Rect::new(x - 4, y - 4, 8, 8), 4, Color::GOLD);
        let above = Rect::new(x - 40, y - LINE - 4, 80, LINE);
        canvas.text(&speed_label(speed), above, small(Color::TEXT).centered());
        let below = Rect::new(x - 45, axis.y, 90, LINE);
        canvas.text(&level.to_string(), below, small(Color::MUTED).centered());
    }
}
