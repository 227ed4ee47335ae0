//! Where a screen's widgets are, and which one has the focus.

use crate::app::action::{Action, Nav};
use crate::draw::Rect;

/// How many steps a long one is.
const LONG_STEP: i64 = 10;

#[derive(Default)]
pub(in crate::app) struct Form {
    pub focus: Option<Action>,
    pub(super) widgets: Vec<Widget>,
    pub(super) scroll: i32,
    /// The window on the part that scrolls, and how much of that part it has no room for.
    pub(super) view: Rect,
    pub(super) hidden: i32,
}

pub(super) struct Widget {
    pub seen: Rect,
    /// Where it would be if nothing had to scroll.
    pub place: Rect,
    pub scrolls: bool,
    pub action: Action,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Button,
    /// Left and right step its value.
    Stepper,
    Spot {
        step: i64,
    },
}

impl Role {
    pub fn takes_focus(self) -> bool {
        !matches!(self, Self::Spot { .. })
    }
}

impl Form {
    pub(super) fn begin(&mut self) {
        self.widgets.clear();
        self.hidden = 0;
    }

    /// Mends a focus or a scroll that the screen has outgrown, and tells whether it had to.
    pub fn settle(&mut self) -> bool {
        let scroll = self.scroll;
        self.scroll_by(0);
        let lost = self.focus.is_some() && self.focused().is_none();
        if lost {
            self.focus = None;
        }
        lost || self.scroll != scroll
    }

    fn focusable(&self) -> impl Iterator<Item = &Widget> {
        self.widgets.iter().filter(|widget| widget.role.takes_focus())
    }

    fn focused(&self) -> Option<&Widget> {
        self.focusable().find(|widget| Some(&widget.action) == self.focus.as_ref())
    }

    fn widget_at(&self, x: i32, y: i32) -> Option<&Widget> {
        self.widgets.iter().rfind(|widget| widget.seen.contains(x, y))
    }

    /// Gives the focus to what is under the pointer.
    pub fn hover(&mut self, x: i32, y: i32) {
        let under = self.focusable().find(|widget| widget.seen.contains(x, y));
        self.focus = under.map(|widget| widget.action.clone()).or(self.focus.take());
    }

    /// What a click does, with its step and how far across the widget it is, from 0 to 1.
    pub fn click(&mut self, x: i32, y: i32) -> Option<(Action, i64, f64)> {
        self.hover(x, y);
        let widget = self.widget_at(x, y)?;
        let across = f64::from(x - widget.seen.x) / f64::from(widget.seen.width);
        match widget.role {
            Role::Button => Some((widget.action.clone(), 1, across)),
            Role::Spot { step } => Some((widget.action.clone(), step, across)),
            Role::Stepper => None,
        }
    }

    pub fn scroll_by(&mut self, pixels: i32) {
        self.scroll = self.scroll.saturating_add(pixels).clamp(0, self.hidden);
    }

    pub fn turn_page(&mut self, pages: i32) {
        self.scroll_by(pages * self.view.height * 2 / 3);
    }

    /// Moves the focus, or else gives the action that was asked for and its step.
    pub fn navigate(&mut self, nav: Nav) -> Option<(Action, i64)> {
        let focused = self.focused()?;
        let step = match (nav, focused.role) {
            (Nav::Confirm, _) | (Nav::Right, Role::Stepper) => 1,
            (Nav::Left, Role::Stepper) => -1,
            (Nav::Next, Role::Stepper) => LONG_STEP,
            (Nav::Previous, Role::Stepper) => -LONG_STEP,
            _ => {
                self.travel(focused.place, nav);
                return None;
            }
        };
        Some((focused.action.clone(), step))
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
        let (action, place, scrolls) = (nearest.action.clone(), nearest.place, nearest.scrolls);
        if scrolls {
            // With a glimpse of what lies beyond.
            let wanted = place.inset(0, -place.height.min(self.view.height / 4));
            let least = wanted.bottom() - self.view.bottom();
            self.scroll = self.scroll.max(least).min(wanted.y - self.view.y);
            self.scroll_by(0);
        }
        self.focus = Some(action);
        true
    }
}
