//! Widgets that a keyboard, a mouse and a gamepad can all operate.
//!
//! A screen is described afresh for each frame. Doing so draws it, and leaves a [`Form`]: where its
//! widgets are, and what each one does.

mod chart;
mod colors;
mod figures;
mod form;
mod frames;
mod keys;
mod medals;
mod seats;
mod wells;
mod widgets;

pub(super) use chart::Chart;
pub(super) use colors::Colors;
pub(crate) use figures::result_figure;
pub(super) use figures::{figure, label, phrase, result_of, result_phrase};
pub(super) use form::{Form, FormEvent, WidgetValue, cycled};
use form::{Widget, WidgetKind};
pub(super) use keys::KeyDisplay;
pub(super) use medals::{medal_color, next_target, target_of};
pub(super) use seats::{SeatEdit, SeatList};
pub(super) use wells::{STANDINGS_DELAY, Wells, standings_height};

use crate::draw::{Canvas, Color, Face, Palette, Rect, Scale, Style};
use crate::game::Theme;
use crate::store::Settings;

const ENDLESS: i32 = 1 << 24;

/// `A` is the type of the page's actions.
pub(crate) struct Ui<'a, A> {
    pub canvas: &'a mut Canvas,
    pub scale: Scale,
    pub colors: Colors,
    form: &'a mut Form<A>,
    /// Where widgets can be seen and clicked.
    clip: Rect,
    /// How far scrolling has moved the widgets that are being added.
    shift: i32,
    scrolling: bool,
    /// Where a page has room for buttons that scroll it, for a pointer with no wheel.
    pager: Rect,
}

impl<'a, A: Clone + PartialEq> Ui<'a, A> {
    pub fn new(canvas: &'a mut Canvas, scale: Scale, form: &'a mut Form<A>) -> Self {
        form.begin();
        Self {
            clip: canvas.area(),
            canvas,
            scale,
            colors: Colors::USUAL,
            form,
            shift: 0,
            scrolling: false,
            pager: Rect::default(),
        }
    }

    pub fn px(&self, units: i32) -> i32 {
        self.scale.px(units)
    }

    pub fn style(&self, face: Face, units: i32, color: Color) -> Style {
        self.canvas.legible(Style::new(face, self.px(units), color))
    }

    /// Covers the frame with a pack's backdrop, and draws all that follows in the pack's colours.
    pub fn backdrop(&mut self, theme: &Theme, settings: &Settings) -> Palette {
        let palette = self.canvas.backdrop(theme, settings.into());
        self.colors = Colors::of(&palette);
        palette
    }

    pub fn focus(&self) -> Option<&A> {
        self.form.focus.as_ref()
    }

    /// Cuts the next row off `rows`, with a gap under it.
    pub fn row(&self, rows: &mut Rect, units: i32) -> Rect {
        let row = rows.cut_top(self.px(units));
        rows.cut_top(self.px(6));
        row
    }

    /// Makes `area` do something when it is clicked, though it never has the focus.
    pub fn spot(&mut self, area: Rect, action: A) {
        self.add(area, WidgetKind::Spot(action, 1));
    }

    /// Makes `area` set a value by how far across it a click or a drag is.
    pub fn track(&mut self, area: Rect, action: A) {
        self.add(area, WidgetKind::Track(action));
    }

    /// The part of `area` that is in sight.
    pub fn seen(&self, area: Rect) -> Rect {
        area.intersect(self.clip)
    }

    /// Adds a widget, and returns whether it has the focus. The first takes it if no other has it.
    fn add(&mut self, area: Rect, kind: WidgetKind<A>) -> bool {
        if self.form.focus.is_none() {
            self.form.focus = kind.focus().cloned();
        }
        let focused = kind.focus().is_some_and(|action| self.focus() == Some(action));
        let (seen, place) = (area.intersect(self.clip), area.moved(0, self.shift));
        self.form.widgets.push(Widget { seen, place, scrolls: self.scrolling, kind });
        focused
    }

    /// Lays out `content` unseen, in rows as wide as `area`, to find its height. It must add no widget.
    pub fn height_of(&mut self, area: Rect, content: impl FnOnce(&mut Self, &mut Rect)) -> i32 {
        let mut rows = Rect { height: ENDLESS, ..area };
        self.canvas.clip_to(Rect::default());
        content(self, &mut rows);
        self.canvas.clip_to(self.clip);
        ENDLESS - rows.height
    }

    /// A scrolling area. `content` cuts its rows off the top of the endless rectangle it is given.
    pub fn scrolled(&mut self, view: Rect, content: impl FnOnce(&mut Self, &mut Rect)) {
        let scroll = self.form.scroll;
        let mut rows = Rect { y: view.y - scroll, height: ENDLESS, ..view };
        self.canvas.clip_to(view);
        (self.clip, self.shift, self.scrolling) = (view, scroll, true);
        content(self, &mut rows);
        self.canvas.unclip();

        let height = ENDLESS - rows.height - self.px(6);
        let hidden = (height - view.height).max(0);
        (self.clip, self.shift, self.scrolling) = (self.canvas.area(), hidden, false);
        (self.form.view, self.form.hidden) = (view, hidden);
        if hidden > 0 {
            self.scroll_bar(view, scroll, hidden);
        }
    }

    fn scroll_bar(&mut self, view: Rect, scroll: i32, hidden: i32) {
        let height = view.height + hidden;
        let fraction = |n: i32| (i64::from(n) * i64::from(view.height) / i64::from(height)) as i32;
        let track = Rect { x: view.right() + self.px(4), width: self.px(4), ..view };
        let thumb =
            Rect { y: view.y + fraction(scroll), height: fraction(view.height).max(2), ..track };
        self.canvas.rounded(track, track.width, self.colors.panel);
        self.canvas.rounded(thumb, track.width, self.colors.muted);
        for (n, (arrow, step, can)) in
            [("↑", -1, scroll > 0), ("↓", 1, scroll < hidden)].into_iter().enumerate()
        {
            let area = self.pager.column(n, 2, self.px(4));
            self.add(area, WidgetKind::Pager(step));
            self.canvas.rounded(area, self.px(9), self.colors.panel);
            let style =
                self.style(Face::Bold, 14, if can { self.colors.text } else { self.colors.edge });
            self.canvas.text(arrow, area, style.centered());
        }
    }
}
