//! Where a screen's widgets are, and which one has the focus.

use crate::app::input::{InputMode, Nav};
use crate::draw::Rect;

/// How many steps Page Up and Page Down make.
const LONG_STEP: i64 = 10;
const MAX_DRAFT_CHARS: usize = 20;

pub(crate) struct Form<A> {
    pub focus: Option<A>,
    /// What has been typed for the number that has the focus.
    pub draft: Option<String>,
    pub(super) widgets: Vec<Widget<A>>,
    pub(super) scroll: i32,
    /// The viewport of the part that scrolls.
    pub(super) view: Rect,
    /// How many pixels of that part the viewport has no room for.
    pub(super) hidden: i32,
}

pub(super) struct Widget<A> {
    /// The part that is in sight.
    pub seen: Rect,
    /// Where the widget would be if nothing had to scroll.
    pub place: Rect,
    pub scrolls: bool,
    pub kind: WidgetKind<A>,
}

pub(super) enum WidgetKind<A> {
    Button(A),
    /// Left and right step its value.
    Stepper(A),
    /// A stepper that speeds up, and whose value can be typed. It has its label.
    Number(A, String),
    /// A button that takes what is typed.
    Field(A),
    /// An area that never has the focus. A click acts with this step.
    Spot(A, i64),
    /// A click or a drag sets its value.
    Track(A),
    Back,
    /// A click scrolls by so many pages.
    Pager(i32),
}

/// What a click, a key or typed text means for the page.
pub(crate) enum FormEvent<A> {
    /// An action, with how far to move its value and which way.
    Act(A, i64),
    Set(A, WidgetValue),
    Back,
    FocusMoved,
    None,
}

/// A value that the player gives outright.
pub(crate) enum WidgetValue {
    /// How far along a track it is, from 0 to 1.
    Fraction(f64),
    Text(String),
}

impl<A> WidgetKind<A> {
    /// The action that identifies the widget, if it can have the focus.
    pub fn focus(&self) -> Option<&A> {
        match self {
            Self::Button(action)
            | Self::Stepper(action)
            | Self::Number(action, _)
            | Self::Field(action) => Some(action),
            _ => None,
        }
    }
}

impl<A: Clone + PartialEq> Form<A> {
    pub fn new(focus: Option<A>) -> Self {
        Self {
            focus,
            draft: None,
            widgets: Vec::new(),
            scroll: 0,
            view: Rect::default(),
            hidden: 0,
        }
    }

    pub(super) fn begin(&mut self) {
        self.widgets.clear();
        self.hidden = 0;
    }

    /// Resets a focus whose widget has gone, and a scroll that is out of range. Returns whether
    /// either changed.
    pub fn fix_up(&mut self) -> bool {
        let scroll = self.scroll;
        self.scroll_by(0);
        let lost = self.focus.is_some() && self.focused().is_none() && !self.widgets.is_empty();
        if lost {
            (self.focus, self.draft) = (None, None);
        }
        lost || self.scroll != scroll
    }

    fn focusable(&self) -> impl Iterator<Item = &Widget<A>> {
        self.widgets.iter().filter(|widget| widget.kind.focus().is_some())
    }

    fn focused(&self) -> Option<&Widget<A>> {
        self.focusable().find(|widget| widget.kind.focus() == self.focus.as_ref())
    }

    /// The input mode that the focused widget needs, if it needs one.
    pub fn input_mode(&self) -> Option<InputMode> {
        match self.focused()?.kind {
            WidgetKind::Number(..) if self.draft.is_none() => Some(InputMode::Number),
            WidgetKind::Number(..) | WidgetKind::Field(_) => Some(InputMode::Text),
            _ => None,
        }
    }

    /// The label of the number that is being typed, and what it has so far.
    pub fn labelled_draft(&self) -> Option<(&str, &str)> {
        let WidgetKind::Number(_, label) = &self.focused()?.kind else { return None };
        Some((label, self.draft.as_ref()?))
    }

    /// Returns `None` if the focused widget takes no text.
    pub fn type_text(&mut self, text: &str) -> Option<FormEvent<A>> {
        match &self.focused()?.kind {
            WidgetKind::Field(action) => {
                Some(FormEvent::Set(action.clone(), WidgetValue::Text(text.into())))
            }
            WidgetKind::Number(..) => {
                for sign in text.chars() {
                    let has_begun = self.draft.is_some();
                    let belongs =
                        matches!(sign, '0'..='9' | '-') || has_begun && ".,".contains(sign);
                    if belongs && self.draft.as_ref().map_or(0, String::len) < MAX_DRAFT_CHARS {
                        self.draft.get_or_insert_default().push(if sign == ',' {
                            '.'
                        } else {
                            sign
                        });
                    }
                }
                Some(FormEvent::None)
            }
            _ => None,
        }
    }

    /// Ends the typing of a number, and returns it.
    pub fn take_draft(&mut self) -> Option<FormEvent<A>> {
        let (draft, action) = (self.draft.take()?, self.focus.clone()?);
        Some(if draft.is_empty() {
            FormEvent::None
        } else {
            FormEvent::Set(action, WidgetValue::Text(draft))
        })
    }

    /// Gives the focus to what is under the pointer, unless a number is being typed.
    pub fn hover(&mut self, x: i32, y: i32) {
        let under = self.focusable().find(|widget| widget.seen.contains(x, y));
        if let Some(widget) = under.filter(|_| self.draft.is_none()) {
            self.focus = widget.kind.focus().cloned();
        }
    }

    /// With `opens_numbers`, a click on a number starts the typing of it.
    pub fn click(&mut self, x: i32, y: i32, opens_numbers: bool) -> FormEvent<A> {
        self.hover(x, y);
        let under = self.widgets.iter().rfind(|widget| widget.seen.contains(x, y));
        let Some(Widget { kind, .. }) = under else { return FormEvent::None };
        match *kind {
            WidgetKind::Button(ref action) | WidgetKind::Field(ref action) => {
                FormEvent::Act(action.clone(), 1)
            }
            WidgetKind::Spot(ref action, step) => FormEvent::Act(action.clone(), step),
            WidgetKind::Track(_) => self.drag((x, y), (x, y)),
            WidgetKind::Back => FormEvent::Back,
            WidgetKind::Pager(pages) => {
                self.turn_page(pages);
                FormEvent::None
            }
            WidgetKind::Number(..) => {
                self.draft = opens_numbers.then(String::new);
                FormEvent::None
            }
            WidgetKind::Stepper(_) => FormEvent::None,
        }
    }

    pub fn drag(&self, from: (i32, i32), (x, _): (i32, i32)) -> FormEvent<A> {
        let under = self.widgets.iter().rfind(|widget| widget.seen.contains(from.0, from.1));
        let Some(Widget { seen, kind: WidgetKind::Track(action), .. }) = under else {
            return FormEvent::None;
        };
        let fraction = (f64::from(x) - f64::from(seen.x)) / f64::from(seen.width);
        FormEvent::Set(action.clone(), WidgetValue::Fraction(fraction.clamp(0.0, 1.0)))
    }

    pub fn scroll_by(&mut self, pixels: i32) {
        self.scroll = self.scroll.saturating_add(pixels).clamp(0, self.hidden);
    }

    fn turn_page(&mut self, pages: i32) {
        self.scroll_by(pages * self.view.height * 2 / 3);
    }

    /// Operates the widget that has the focus, or else moves the focus.
    pub fn navigate(&mut self, nav: Nav, repeats: u32) -> FormEvent<A> {
        let (Some(focused), Some(action)) = (self.focused(), self.focus.clone()) else {
            return FormEvent::None;
        };
        let step = match (nav, &focused.kind) {
            (Nav::Confirm, _) | (Nav::Right, WidgetKind::Stepper(_)) => 1,
            (Nav::Left, WidgetKind::Stepper(_)) => -1,
            (Nav::Right, WidgetKind::Number(..)) => stride(repeats),
            (Nav::Left, WidgetKind::Number(..)) => -stride(repeats),
            (Nav::Next, WidgetKind::Stepper(_) | WidgetKind::Number(..)) => LONG_STEP,
            (Nav::Previous, WidgetKind::Stepper(_) | WidgetKind::Number(..)) => -LONG_STEP,
            _ => {
                self.move_focus(focused.place, nav);
                return if self.focus == Some(action) {
                    FormEvent::None
                } else {
                    FormEvent::FocusMoved
                };
            }
        };
        FormEvent::Act(action, step)
    }

    /// With no widget further up or down, the page scrolls to its end, and then the focus wraps.
    fn move_focus(&mut self, from: Rect, nav: Nav) {
        let (page, far) = (self.view.height / 3 + 1, i32::MAX / 4);
        let wrapped = match nav {
            Nav::Previous => return self.turn_page(-1),
            Nav::Next => return self.turn_page(1),
            _ if self.focus_nearest(from, nav) => return,
            Nav::Up if self.scroll > 0 => return self.scroll_by(-page),
            Nav::Down if self.scroll < self.hidden => return self.scroll_by(page),
            Nav::Up => Rect::new(0, far, 0, 0),
            Nav::Down => Rect::new(0, -far, 0, 0),
            _ => return,
        };
        self.focus_nearest(wrapped, nav);
    }

    fn focus_nearest(&mut self, from: Rect, nav: Nav) -> bool {
        let distance = |to: Rect| {
            let same_row = to.y < from.bottom() && from.y < to.bottom();
            let gap = match nav {
                Nav::Up => from.y - to.bottom(),
                Nav::Down => to.y - from.bottom(),
                Nav::Left if same_row => from.x - to.right(),
                Nav::Right if same_row => to.x - from.right(),
                _ => -1,
            };
            (gap >= 0 && to != from).then_some((gap, (to.x - from.x).abs()))
        };
        let candidates =
            self.focusable().filter_map(|widget| Some((distance(widget.place)?, widget)));
        let Some((_, nearest)) = candidates.min_by_key(|&(distance, _)| distance) else {
            return false;
        };
        let (focus, place, scrolls) =
            (nearest.kind.focus().cloned(), nearest.place, nearest.scrolls);
        if scrolls {
            // With a glimpse of what lies beyond.
            let wanted = place.inset(0, -place.height.min(self.view.height / 4));
            let least = wanted.bottom() - self.view.bottom();
            self.scroll = self.scroll.max(least).min(wanted.y - self.view.y);
            self.scroll_by(0);
        }
        self.focus = focus;
        true
    }
}

/// How far a number moves in one step. It speeds up as its key repeats.
fn stride(repeats: u32) -> i64 {
    match repeats {
        ..10 => 1,
        10..20 => 2,
        20..40 => 5,
        _ => LONG_STEP,
    }
}

/// Moves an index by `step`, wrapping round a list of this length.
pub(crate) fn cycled(index: usize, step: i64, length: usize) -> usize {
    (index as i64 + step).rem_euclid(length as i64) as usize
}
