//! Where a screen's widgets are, and which one has the focus.

use crate::app::input::{Listening, Nav};
use crate::draw::Rect;

/// How many steps a long one is.
const LONG_STEP: i64 = 10;
const LONGEST_DRAFT: usize = 20;

pub(crate) struct Form<A> {
    pub focus: Option<A>,
    /// What has been typed for the number that has the focus.
    pub draft: Option<String>,
    pub(super) widgets: Vec<Widget<A>>,
    pub(super) scroll: i32,
    /// The window on the part that scrolls, and how much of that part it has no room for.
    pub(super) view: Rect,
    pub(super) hidden: i32,
}

pub(super) struct Widget<A> {
    pub seen: Rect,
    /// Where it would be if nothing had to scroll.
    pub place: Rect,
    pub scrolls: bool,
    pub role: Role<A>,
}

pub(super) enum Role<A> {
    Button(A),
    /// Left and right step its value.
    Stepper(A),
    /// A stepper that speeds up, and whose value can be typed.
    Number(A),
    /// A button that takes what is typed.
    Field(A),
    /// A click acts by this step.
    Spot(A, i64),
    /// A click or a drag sets its value.
    Track(A),
    Back,
    /// A click scrolls by so many pages.
    Pager(i32),
}

/// What came of a click or a step.
pub(crate) enum Answer<A> {
    /// An action, with how far to move its value and which way.
    Act(A, i64),
    Set(A, Entry),
    Back,
    /// The focus moved.
    Moved,
    Nothing,
}

/// A value that the player gives outright.
pub(crate) enum Entry {
    /// How far along a track it is, from 0 to 1.
    Share(f64),
    Typed(String),
}

impl<A> Role<A> {
    /// What the focus knows the widget by, if it can have the focus.
    pub fn focus(&self) -> Option<&A> {
        match self {
            Self::Button(action)
            | Self::Stepper(action)
            | Self::Number(action)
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

    /// Mends a focus or a scroll that the screen has outgrown, and tells whether it had to.
    pub fn settle(&mut self) -> bool {
        let scroll = self.scroll;
        self.scroll_by(0);
        let lost = self.focus.is_some() && self.focused().is_none() && !self.widgets.is_empty();
        if lost {
            (self.focus, self.draft) = (None, None);
        }
        lost || self.scroll != scroll
    }

    fn focusable(&self) -> impl Iterator<Item = &Widget<A>> {
        self.widgets.iter().filter(|widget| widget.role.focus().is_some())
    }

    fn focused(&self) -> Option<&Widget<A>> {
        self.focusable().find(|widget| widget.role.focus() == self.focus.as_ref())
    }

    /// What the widget with the focus takes keys for, if that is special.
    pub fn listening(&self) -> Option<Listening> {
        match self.focused()?.role {
            Role::Number(_) if self.draft.is_none() => Some(Listening::Number),
            Role::Number(_) | Role::Field(_) => Some(Listening::Text),
            _ => None,
        }
    }

    /// `None` if the widget with the focus has no use for text.
    pub fn type_text(&mut self, text: &str) -> Option<Answer<A>> {
        match &self.focused()?.role {
            Role::Field(action) => Some(Answer::Set(action.clone(), Entry::Typed(text.into()))),
            Role::Number(_) => {
                for sign in text.chars() {
                    let has_begun = self.draft.is_some();
                    let belongs =
                        matches!(sign, '0'..='9' | '-') || has_begun && ".,".contains(sign);
                    if belongs && self.draft.as_ref().map_or(0, String::len) < LONGEST_DRAFT {
                        self.draft.get_or_insert_default().push(if sign == ',' {
                            '.'
                        } else {
                            sign
                        });
                    }
                }
                Some(Answer::Nothing)
            }
            _ => None,
        }
    }

    /// Ends the typing of a number, and gives it.
    pub fn take_draft(&mut self) -> Option<Answer<A>> {
        let (draft, action) = (self.draft.take()?, self.focus.clone()?);
        Some(if draft.is_empty() {
            Answer::Nothing
        } else {
            Answer::Set(action, Entry::Typed(draft))
        })
    }

    /// Gives the focus to what is under the pointer, unless a number is being typed.
    pub fn hover(&mut self, x: i32, y: i32) {
        let under = self.focusable().find(|widget| widget.seen.contains(x, y));
        if let Some(widget) = under.filter(|_| self.draft.is_none()) {
            self.focus = widget.role.focus().cloned();
        }
    }

    pub fn click(&mut self, x: i32, y: i32) -> Answer<A> {
        self.hover(x, y);
        let under = self.widgets.iter().rfind(|widget| widget.seen.contains(x, y));
        let Some(Widget { role, .. }) = under else { return Answer::Nothing };
        match *role {
            Role::Button(ref action) | Role::Field(ref action) => Answer::Act(action.clone(), 1),
            Role::Spot(ref action, step) => Answer::Act(action.clone(), step),
            Role::Track(_) => self.drag((x, y), x),
            Role::Back => Answer::Back,
            Role::Pager(pages) => {
                self.turn_page(pages);
                Answer::Nothing
            }
            Role::Stepper(_) | Role::Number(_) => Answer::Nothing,
        }
    }

    pub fn drag(&self, from: (i32, i32), x: i32) -> Answer<A> {
        let under = self.widgets.iter().rfind(|widget| widget.seen.contains(from.0, from.1));
        let Some(Widget { seen, role: Role::Track(action), .. }) = under else {
            return Answer::Nothing;
        };
        let share = (f64::from(x) - f64::from(seen.x)) / f64::from(seen.width);
        Answer::Set(action.clone(), Entry::Share(share.clamp(0.0, 1.0)))
    }

    pub fn scroll_by(&mut self, pixels: i32) {
        self.scroll = self.scroll.saturating_add(pixels).clamp(0, self.hidden);
    }

    fn turn_page(&mut self, pages: i32) {
        self.scroll_by(pages * self.view.height * 2 / 3);
    }

    /// Works the widget that has the focus, or else moves the focus.
    pub fn navigate(&mut self, nav: Nav, repeats: u32) -> Answer<A> {
        let (Some(focused), Some(action)) = (self.focused(), self.focus.clone()) else {
            return Answer::Nothing;
        };
        let step = match (nav, &focused.role) {
            (Nav::Confirm, _) | (Nav::Right, Role::Stepper(_)) => 1,
            (Nav::Left, Role::Stepper(_)) => -1,
            (Nav::Right, Role::Number(_)) => stride(repeats),
            (Nav::Left, Role::Number(_)) => -stride(repeats),
            (Nav::Next, Role::Stepper(_) | Role::Number(_)) => LONG_STEP,
            (Nav::Previous, Role::Stepper(_) | Role::Number(_)) => -LONG_STEP,
            _ => {
                self.travel(focused.place, nav);
                return if self.focus == Some(action) { Answer::Nothing } else { Answer::Moved };
            }
        };
        Answer::Act(action, step)
    }

    /// With no widget further up or down, the page scrolls to its end, and then the focus wraps.
    fn travel(&mut self, from: Rect, nav: Nav) {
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
            (nearest.role.focus().cloned(), nearest.place, nearest.scrolls);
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

/// How far a number moves at a step whose key has been held for so many repeats.
fn stride(repeats: u32) -> i64 {
    match repeats {
        ..10 => 1,
        10..20 => 2,
        20..40 => 5,
        _ => LONG_STEP,
    }
}

/// Where a stepper that goes round and round a list comes to.
pub(crate) fn cycled(place: usize, step: i64, length: usize) -> usize {
    (place as i64 + step).rem_euclid(length as i64) as usize
}
