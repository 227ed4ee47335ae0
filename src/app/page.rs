//! What a page is: it draws itself, handles events, and says how it wants to end.

use std::time::Duration;

use super::context::Context;
use super::input::{InputMode, Nav, PageEvent};
use super::play::ShownTable;
use super::ui::{Colors, Form, FormEvent, Ui, WidgetValue};
use crate::Replay;
use crate::draw::{Canvas, Scale};
use crate::game::Sound;

/// A screen's own data and behaviour. Only [`draw`](Self::draw) and [`act`](Self::act) are needed.
pub(crate) trait Page {
    /// What the page's widgets can ask for. A widget is known by its action, so no two that take
    /// the focus may have the same one.
    type Action: Clone + PartialEq;

    /// The page's results. The router decides which page follows each.
    type Exit;

    /// Whether the page is drawn over the one beneath, instead of alone.
    const IS_OVERLAY: bool = false;

    fn draw(&self, ui: &mut Ui<'_, Self::Action>, context: &Context);

    /// A widget is pressed. For one that has a value, `step` is how far to move it, and which way.
    fn act(&mut self, action: Self::Action, step: i64, context: &mut Context) -> Next<Self::Exit>;

    /// A widget's value is typed or dragged.
    fn set_value(&mut self, _: Self::Action, _: WidgetValue, _: &mut Context) -> Next<Self::Exit> {
        Next::Stay
    }

    /// Esc, the Back button or a gamepad's B is pressed.
    fn back(&mut self, _: &mut Context) -> Next<Self::Exit> {
        Next::Back
    }

    /// Handles an event that no widget has taken.
    fn handle_event(&mut self, _: PageEvent, _: &mut Context) -> Next<Self::Exit> {
        Next::Stay
    }

    fn input_mode(&self) -> InputMode {
        InputMode::Menu
    }

    /// The widget that has the focus as the page opens, if that is not the first.
    fn first_focus(&self) -> Option<Self::Action> {
        None
    }

    /// Asked after each `handle_event`: the widget that should take the focus, if one should.
    fn take_focus(&mut self) -> Option<Self::Action> {
        None
    }

    /// What a gamepad's Start does.
    fn main_action(&self) -> Option<Self::Action> {
        None
    }

    /// What a navigation key does at once, instead of moving the focus.
    fn shortcut(&self, _: Nav) -> Option<Self::Action> {
        None
    }

    /// Time has passed while the page is on top.
    fn advance(&mut self, _: &mut Context) -> Next<Self::Exit> {
        Next::Stay
    }

    /// When the page next needs [`advance`](Self::advance).
    fn next_wake(&self, _: &Context) -> Option<Duration> {
        None
    }

    /// Time has passed while the page is under another.
    fn advance_beneath(&mut self, _: &mut Context) {}

    /// Draws what shows of the page under an overlay.
    fn draw_beneath(&self, _: &mut Canvas, _: Scale, _: &Context) {}

    /// The games that the page plays or shows.
    fn table(&self) -> Option<&ShownTable> {
        None
    }

    /// How fast the table's ticks pass, as a multiple of the usual; `None` while they stand still.
    fn running_speed(&self) -> Option<f64> {
        None
    }

    /// Whether the page waits for a bot or the coach.
    fn is_thinking(&self) -> bool {
        self.running_speed().is_some() && self.table().is_some_and(ShownTable::is_thinking)
    }

    fn replay(&self) -> Option<Replay> {
        self.table()?.replay()
    }

    /// Whether the keys and buttons are those of two players while the page is on top.
    fn is_for_two(&self) -> bool {
        false
    }

    /// Saves what closing would lose. It is called before the page closes, and whenever the app may.
    fn save(&mut self, _: &mut Context) {}

    /// The page has been saved, and is now closed for certain.
    fn close(&mut self, _: &mut Context) {}
}

/// What a page wants next. All but `Stay` and `Pass` first close any pages over it.
#[must_use]
pub(crate) enum Next<E> {
    Stay,
    /// Show this page afresh.
    Resume,
    Back,
    /// Go back, with the focus on that page's main action.
    Done,
    /// Let the page beneath handle this event.
    Pass(PageEvent),
    Exit(E),
}

impl<E> Next<E> {
    pub fn map<F>(self, wrap: impl FnOnce(E) -> F) -> Next<F> {
        match self {
            Self::Stay => Next::Stay,
            Self::Resume => Next::Resume,
            Self::Back => Next::Back,
            Self::Done => Next::Done,
            Self::Pass(event) => Next::Pass(event),
            Self::Exit(exit) => Next::Exit(wrap(exit)),
        }
    }

    /// For a page over a game, which can be restarted, undone and redone from there.
    pub fn pass_to_game(event: PageEvent) -> Self {
        if event.restarts_or_jumps() { Self::Pass(event) } else { Self::Stay }
    }
}

/// A page, with its widgets as they were last drawn.
pub(crate) struct OpenPage<P: Page> {
    pub page: P,
    pub form: Form<P::Action>,
}

impl<P: Page> OpenPage<P> {
    pub fn new(page: P) -> Self {
        Self { form: Form::new(page.first_focus()), page }
    }

    pub fn is_overlay(&self) -> bool {
        P::IS_OVERLAY
    }

    pub fn draw(&mut self, canvas: &mut Canvas, scale: Scale, colors: Colors, context: &Context) {
        let mut ui = Ui::new(canvas, scale, &mut self.form);
        ui.colors = colors;
        self.page.draw(&mut ui, context);
    }

    pub fn input_mode(&self) -> InputMode {
        self.form.input_mode().unwrap_or_else(|| self.page.input_mode())
    }

    pub fn focus_main_action(&mut self) {
        self.form.focus = self.page.main_action().or(self.form.focus.take());
    }

    /// Offers an event to the widgets, and then to the page.
    pub fn handle_event(&mut self, event: PageEvent, context: &mut Context) -> Next<P::Exit> {
        let Self { page, form } = self;
        // A question's cards are part of its game, and not widgets.
        let is_asking = matches!(page.input_mode(), InputMode::Question(_));
        let form_event = match event {
            PageEvent::Nav { nav, repeats } if nav == Nav::Back || !is_asking => {
                match (form.take_draft(), page.shortcut(nav)) {
                    (Some(_), _) if nav == Nav::Back => FormEvent::None,
                    (Some(typed), _) => typed,
                    (None, Some(action)) => FormEvent::Act(action, 1),
                    (None, None) if nav == Nav::Back => FormEvent::Back,
                    (None, None) => form.navigate(nav, repeats),
                }
            }
            PageEvent::MainAction => {
                page.main_action().map_or(FormEvent::None, |it| FormEvent::Act(it, 1))
            }
            PageEvent::Click(x, y) => {
                if let Some(FormEvent::Set(action, value)) = form.take_draft() {
                    // Setting a number never leaves the page.
                    _ = page.set_value(action, value, context);
                }
                form.click(x, y, context.types_in_shell())
            }
            PageEvent::Drag { from, to } => form.drag(from, to),
            PageEvent::Hover(x, y) => {
                form.hover(x, y);
                FormEvent::None
            }
            PageEvent::Scroll(pixels) => {
                form.scroll_by(pixels);
                FormEvent::None
            }
            PageEvent::Text(ref text) if let Some(typed) = form.type_text(text) => typed,
            PageEvent::FieldText(text) if form.draft.is_some() => {
                form.draft = Some(text.trim().replace(',', "."));
                FormEvent::None
            }
            PageEvent::Erase if form.draft.as_mut().and_then(String::pop).is_some() => {
                FormEvent::None
            }
            event => {
                let next = page.handle_event(event, context);
                form.focus = page.take_focus().or(form.focus.take());
                return next;
            }
        };
        match form_event {
            FormEvent::Act(action, step) => page.act(action, step, context),
            FormEvent::Set(action, value) => page.set_value(action, value, context),
            FormEvent::Back => page.back(context),
            FormEvent::FocusMoved => {
                context.play_sound(Sound::Move);
                Next::Stay
            }
            FormEvent::None => Next::Stay,
        }
    }
}
