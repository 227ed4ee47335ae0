//! Turns a mouse's or a finger's movements into hovers, clicks, drags and scrolls.

use std::time::Duration;

use super::PageEvent;
use crate::app::event::PointerPhase;
use crate::draw::Scale;

/// How far a finger may move in a tap, in units.
pub(crate) const TAP_SLOP: i32 = 8;
/// The most time, and the most pixels, between the two halves of a double click.
const DOUBLE_CLICK: (Duration, u32) = (Duration::from_millis(400), 16);

type Point = (i32, i32);

#[derive(Default)]
pub(super) struct Pointer {
    /// While the pointer is down: where it went down, and the gesture that it is making.
    down: Option<(Point, Gesture)>,
    /// The latest click's place and time, and the generation of the page that it went to.
    last_click: Option<(Point, Duration, u64)>,
}

#[derive(Clone, Copy)]
enum Gesture {
    Tap,
    Drag,
    /// With the finger's latest height.
    Scroll(i32),
}

impl Pointer {
    /// A mouse clicks as it goes down, and then drags. A finger clicks if it lifts where it came
    /// down, drags if it moves sideways, and else scrolls.
    pub fn map(
        &mut self,
        (phase, at): (PointerPhase, Point),
        generation: u64,
        scale: Scale,
        now: Duration,
    ) -> Option<PageEvent> {
        let clicked = match (phase, self.down.take()) {
            (PointerPhase::Press, _) => self.down.insert((at, Gesture::Drag)).0,
            (PointerPhase::Release, Some((from, Gesture::Tap))) => from,
            (PointerPhase::Touch, _) => {
                self.down = Some((at, Gesture::Tap));
                return None;
            }
            (PointerPhase::Move, None) => return Some(PageEvent::Hover(at.0, at.1)),
            (PointerPhase::Move, Some((from, gesture))) => {
                return self.moved(from, at, gesture, generation, scale);
            }
            (PointerPhase::Release | PointerPhase::Cancel, _) => return None,
        };
        if self.is_second_click(clicked, generation, now) {
            return None;
        }
        self.last_click = Some((clicked, now, generation));
        Some(PageEvent::Click(clicked.0, clicked.1))
    }

    /// The second half of a double click must not land on the page that the first has opened.
    pub fn is_second_click(&self, at: Point, generation: u64, now: Duration) -> bool {
        let is_soon = self.last_click.is_some_and(|(_, time, _)| now < time + DOUBLE_CLICK.0);
        is_soon && self.has_turned_page(at, generation)
    }

    fn moved(
        &mut self,
        from: Point,
        to: Point,
        gesture: Gesture,
        generation: u64,
        scale: Scale,
    ) -> Option<PageEvent> {
        let (dx, dy) = (to.0.abs_diff(from.0), to.1.abs_diff(from.1));
        let gesture = match gesture {
            Gesture::Tap if dx.max(dy) <= scale.px(TAP_SLOP) as u32 => Gesture::Tap,
            Gesture::Tap if dx > dy => Gesture::Drag,
            Gesture::Tap => Gesture::Scroll(from.1),
            gesture => gesture,
        };
        let (gesture, event) = match gesture {
            Gesture::Scroll(y) => {
                (Gesture::Scroll(to.1), Some(PageEvent::Scroll(y.saturating_sub(to.1))))
            }
            Gesture::Drag if !self.has_turned_page(from, generation) => {
                (gesture, Some(PageEvent::Drag { from, to }))
            }
            _ => (gesture, None),
        };
        self.down = Some((from, gesture));
        event
    }

    /// Whether the latest click was near this point, and another page has come to the top since.
    fn has_turned_page(&self, (x, y): Point, generation: u64) -> bool {
        self.last_click.is_some_and(|(at, _, clicked)| {
            clicked != generation && at.0.abs_diff(x).max(at.1.abs_diff(y)) <= DOUBLE_CLICK.1
        })
    }

    /// Call this when a key or a button is pressed, which ends any double click.
    pub fn forget_click(&mut self) {
        self.last_click = None;
    }
}
