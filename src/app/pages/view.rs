//! What a page is: it draws itself, takes events, and says what should happen next.

use std::time::Duration;

use super::Page;
use crate::app::input::{Control, Device, Listening, Nav};
use crate::app::play::Session;
use crate::app::services::Services;
use crate::app::ui::{Entry, Ui};
use crate::draw::{Canvas, Scale};
use crate::{Input, Key, Replay};

/// A page's own data and behaviour. Only [`draw`](Self::draw) and [`act`](Self::act) are needed.
pub(crate) trait View {
    /// All that its widgets can ask for. A widget is known by its action, so no two that take the
    /// focus have the same one.
    type Action: Clone + PartialEq;

    /// Whether it is drawn over the page beneath, instead of alone.
    const IS_OVERLAY: bool = false;

    fn draw(&self, ui: &mut Ui<'_, Self::Action>, services: &Services);

    /// `step` is how far to move a value, and which way.
    fn act(&mut self, action: Self::Action, step: i64, services: &mut Services) -> Next;

    /// A widget's value is typed or dragged.
    fn set(&mut self, _: Self::Action, _: Entry, _: &mut Services) -> Next {
        Next::Stay
    }

    /// Esc, or its like.
    fn back(&mut self, _: &mut Services) -> Next {
        Next::Back
    }

    /// Whatever does not come through a widget.
    fn hear(&mut self, _: News, _: &mut Services) -> Next {
        Next::Stay
    }

    fn listening(&self) -> Listening {
        Listening::Menu
    }

    /// The widget that has the focus as the page opens, if that is not the first.
    fn first_focus(&self) -> Option<Self::Action> {
        None
    }

    /// Where the focus should go, now that the page has heard some news.
    fn take_focus(&mut self) -> Option<Self::Action> {
        None
    }

    /// What a gamepad's Start does.
    fn main_action(&self) -> Option<Self::Action> {
        None
    }

    /// What a step does at once, instead of moving the focus.
    fn shortcut(&self, _: Nav) -> Option<Self::Action> {
        None
    }

    /// Time has passed while it is on top.
    fn advance(&mut self, _: &mut Services) -> Next {
        Next::Stay
    }

    /// When it next needs [`advance`](Self::advance).
    fn next_wake(&self, _: &Services) -> Option<Duration> {
        None
    }

    /// Time has passed while it is under another page.
    fn advance_beneath(&mut self, _: &mut Services) {}

    /// What shows of it under an overlay.
    fn draw_beneath(&self, _: &mut Canvas, _: Scale, _: &Services) {}

    /// The games that it plays or shows, the player's own first.
    fn sessions(&self) -> Vec<&Session> {
        Vec::new()
    }

    /// Its game or its match, as far as that has gone.
    fn replay(&self) -> Option<Replay> {
        self.sessions().first().copied().map(Session::replay)
    }

    /// Whether keys and buttons are those of two players while it is on top.
    fn is_for_two(&self) -> bool {
        false
    }

    /// It is about to be closed, or may be with no further word.
    fn save(&mut self, _: &mut Services) {}

    /// It has been saved, and is now closed for certain.
    fn close(&mut self, _: &mut Services) {}
}

pub(crate) enum News {
    /// The page has come to the top, or the clock has jumped. The time before does not count.
    Shown,
    /// The player is no longer at the controls.
    Interrupted,
    /// The window has the keyboard again.
    Returned,
    /// The chosen scripts have been loaded again, well or not.
    Reloaded,
    Play(Input),
    /// The same, from the second of two players.
    Second(Input),
    /// A key of the game that went down at this time, before the page came to the top.
    AlreadyDown(Key, Duration),
    Control(Control),
    /// The debug overlay asks for one tick.
    Step,
    Typed(String),
    Erased,
    /// The stored game that the page above was about is gone.
    Deleted,
    /// What a page that is [capturing](Listening::Capture) waited for; `None` calls it off.
    Captured(Option<(Device, String)>),
}

/// Where a page wants to go. All but `Stay` and `Pass` first close any pages over it.
#[must_use]
pub(crate) enum Next {
    Stay,
    Open(Page),
    Replace(Page),
    /// Back to this very page.
    Resume,
    Back,
    /// Back, with the focus on that page's main action.
    Done,
    /// Back to the title.
    Home,
    /// Back to the title, and on from there.
    LeaveFor(Page),
    /// The page beneath hears this, and decides.
    Pass(News),
    /// A new game of what is chosen, for whoever played the one that is open.
    Play,
    /// The same, on the seed of the one that is open.
    PlaySameSeed,
    /// The player takes over the replay that is on top.
    PlayOn,
    WatchBot,
}

impl Next {
    pub fn open(view: impl Into<Page>) -> Self {
        Self::Open(view.into())
    }

    /// For a page over a game, which can be restarted, undone and redone from there.
    pub fn over_game(news: News) -> Self {
        match news {
            News::Control(Control::Restart | Control::Undo | Control::Redo) => Self::Pass(news),
            _ => Self::Stay,
        }
    }
}
