//! The containers of widgets: pages, cards and panels.

use super::Ui;
use crate::Error;
use crate::draw::{Color, Face, Rect};
use crate::error::{Place, Problem};
use crate::text::{printable, sentence, shortened};

impl<A: Clone + PartialEq> Ui<'_, A> {
    pub fn is_narrow(&self) -> bool {
        self.canvas.area().width < self.px(700)
    }

    /// A whole screen under a heading, at most `max_width` units wide. Returns its inside.
    pub fn page(&mut self, heading: &str, max_width: i32) -> Rect {
        let frame = self.canvas.area();
        let margin = self.px(if frame.height < self.px(600) || self.is_narrow() { 14 } else { 26 });
        let frame = frame.inset(margin, margin);
        let mut page = frame.centered(frame.width.min(self.px(max_width)), frame.height);
        let mut top = page.cut_top(self.px(36));
        page.cut_top(self.px(10));
        self.back_button(top.cut_right(self.px(76)));
        top.cut_right(self.px(6));
        self.pager = top.cut_right(self.px(76));
        top.cut_right(self.px(6));
        self.canvas.text(heading, top, self.style(Face::Heavy, 26, self.colors.text).shrinking());
        page
    }

    /// Cuts the place for a row of buttons off the bottom of a page.
    pub fn footer(&self, page: &mut Rect) -> Rect {
        let footer = page.cut_bottom(self.px(44));
        page.cut_bottom(self.px(12));
        footer
    }

    /// Dims all that has been drawn.
    pub fn dim(&mut self, strength: f32) {
        self.canvas.fill(self.canvas.area(), self.colors.well.faded(strength));
    }

    /// A panel in the middle of the screen, whose inside has this size in units if there is room.
    pub fn card(&mut self, width: i32, height: i32) -> Rect {
        let (frame, pad) = (self.canvas.area().inset(self.px(8), self.px(8)), self.px(20));
        let (width, height) = (self.px(width) + 2 * pad, self.px(height) + 2 * pad);
        let card = frame.centered(width.min(frame.width), height.min(frame.height));
        self.canvas.rounded(card, self.px(16), self.colors.panel);
        self.canvas.outline(card, self.px(16), self.scale.hairline(), self.colors.edge);
        card.inset(pad, pad)
    }

    /// A mod that does not fit is no one's mistake, so none of its source is shown.
    pub fn error(&mut self, rows: &mut Rect, error: &Error) {
        if !error.is_unfit() {
            return self.problems(rows, error.problems());
        }
        let Problem { message, place, .. } = &error.problems()[0];
        let place = place.clone().map(|place| Place { line: None, ..place });
        self.problem(rows, &Problem { place, ..Problem::new(message) });
    }

    /// Lists problems, each with its place, its source line and its advice.
    pub fn problems(&mut self, rows: &mut Rect, problems: &[Problem]) {
        const MAX_SHOWN: usize = 50;
        for problem in problems.iter().take(MAX_SHOWN) {
            self.problem(rows, problem);
            rows.cut_top(self.px(18));
        }
    }

    fn problem(&mut self, rows: &mut Rect, problem: &Problem) {
        let clean = |text: &str| printable(&shortened(text, 1000));
        self.canvas.paragraph(
            &sentence(&clean(&problem.message)),
            rows,
            self.style(Face::Bold, 15, self.colors.text),
        );
        let mono = self.style(Face::Mono, 13, self.colors.text);
        if let Some(Place { file, line }) = &problem.place {
            let number = line.as_ref().map(|(number, _)| format!(":{number}")).unwrap_or_default();
            rows.cut_top(self.px(6));
            self.canvas.paragraph(&(clean(file) + &number), rows, mono.colored(self.colors.accent));
            if let Some((_, source)) = line {
                let (source, pad) = (clean(source.trim()), self.px(9));
                let lines =
                    self.canvas.wrap(&source, rows.width - 3 * pad, mono).len().max(1) as i32;
                rows.cut_top(self.px(6));
                let mut plate = rows.cut_top(lines * mono.line_height() + 2 * pad);
                self.canvas.fill(plate, self.colors.well);
                self.canvas.fill(plate.cut_left(self.px(3)), self.color_of(problem));
                self.canvas.paragraph(&source, &mut plate.inset(pad, pad), mono);
            }
        }
        if let Some(help) = &problem.help {
            rows.cut_top(self.px(6));
            let style = self.style(Face::Regular, 14, self.colors.good);
            self.canvas.paragraph(&sentence(&clean(help)), rows, style);
        }
        if let Some(lint) = problem.lint {
            rows.cut_top(self.px(4));
            self.note(rows, &format!("If you mean it, write “luamino.allow \"{lint}\"”."));
        }
    }

    /// Shows a problem in a panel at the bottom of `area`.
    pub fn problem_panel(&mut self, area: Rect, caption: &str, problem: &Problem) {
        let (area, pad) = (area.inset(self.px(10), self.px(10)), self.px(14));
        let content = |ui: &mut Self, rows: &mut Rect| {
            let style = ui.style(Face::Bold, 11, ui.color_of(problem)).shrinking();
            ui.canvas.text(caption, rows.cut_top(ui.px(20)), style);
            ui.problem(rows, problem);
        };
        let room = area.centered(area.width.min(self.px(640)) - 2 * pad, area.height / 2);
        let height = self.height_of(room, content).min(room.height);
        let mut inside = Rect { y: area.bottom() - pad - height, height, ..room };
        let panel = inside.inset(-pad, -pad);
        self.canvas.rounded(panel, self.px(12), self.colors.panel.faded(0.94));
        self.canvas.outline(panel, self.px(12), self.scale.hairline(), self.color_of(problem));
        content(self, &mut inside);
    }

    fn color_of(&self, problem: &Problem) -> Color {
        if problem.lint.is_some() { self.colors.gold } else { self.colors.danger }
    }
}
