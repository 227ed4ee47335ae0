//! A view with its form, behind an interface that hides the type of its actions.

use std::time::Duration;

use super::view::{News, Next, View};
use crate::Replay;
use crate::app::input::{Listening, Nav};
use crate::app::play::Session;
use crate::app::services::Services;
use crate::app::ui::{Answer, Form, Ui};
use crate::draw::{Canvas, Scale};
use crate::game::Sound;

pub(crate) struct Opened<V: View> {
    pub view: V,
    form: Form<V::Action>,
}

/// What has no comment here is as in [`View`].
pub(crate) trait AnyView {
    fn draw(&mut self, canvas: &mut Canvas, scale: Scale, services: &Services);
    /// Mends a focus or a scroll that the page has outgrown, and tells whether it had to.
    fn settle(&mut self) -> bool;

    // These go by where the widgets were last drawn.
    fn navigate(&mut self, nav: Nav, repeats: u32, services: &mut Services) -> Next;
    fn click(&mut self, x: i32, y: i32, services: &mut Services) -> Next;
    fn drag(&mut self, from: (i32, i32), x: i32, services: &mut Services) -> Next;
    fn hover(&mut self, x: i32, y: i32);
    fn scroll_by(&mut self, pixels: i32);

    fn has_main_action(&self) -> bool;
    fn focus_main_action(&mut self);
    fn do_main_action(&mut self, services: &mut Services) -> Next;

    fn is_overlay(&self) -> bool;
    fn hear(&mut self, news: News, services: &mut Services) -> Next;
    fn listening(&self) -> Listening;
    fn advance(&mut self, services: &mut Services) -> Next;
    fn next_wake(&self, services: &Services) -> Option<Duration>;
    fn advance_beneath(&mut self, services: &mut Services);
    fn draw_beneath(&self, canvas: &mut Canvas, scale: Scale, services: &Services);
    fn sessions(&self) -> Vec<&Session>;
    fn replay(&self) -> Option<Replay>;
    fn is_for_two(&self) -> bool;
    fn save(&mut self, services: &mut Services);
    fn close(&mut self, services: &mut Services);
}

impl<V: View> Opened<V> {
    pub fn new(view: V) -> Self {
        Self { form: Form::new(view.first_focus()), view }
    }

    fn obey(&mut self, answer: Answer<V::Action>, services: &mut Services) -> Next {
        match answer {
            Answer::Act(action, step) => self.view.act(action, step, services),
            Answer::Set(action, entry) => self.view.set(action, entry, services),
            Answer::Back => self.view.back(services),
            Answer::Moved => {
                services.sound(Sound::Move);
                Next::Stay
            }
            Answer::Nothing => Next::Stay,
        }
    }
}

impl<V: View> AnyView for Opened<V> {
    fn draw(&mut self, canvas: &mut Canvas, scale: Scale, services: &Services) {
        self.view.draw(&mut Ui::new(canvas, scale, &mut self.form), services);
    }

    fn settle(&mut self) -> bool {
        self.form.settle()
    }

    fn navigate(&mut self, nav: Nav, repeats: u32, services: &mut Services) -> Next {
        match self.form.take_draft() {
            Some(_) if nav == Nav::Back => return Next::Stay,
            Some(typed) => return self.obey(typed, services),
            None => {}
        }
        let answer = match self.view.shortcut(nav) {
            Some(action) => Answer::Act(action, 1),
            None if nav == Nav::Back => Answer::Back,
            None => self.form.navigate(nav, repeats),
        };
        self.obey(answer, services)
    }

    fn click(&mut self, x: i32, y: i32, services: &mut Services) -> Next {
        if let Some(typed) = self.form.take_draft() {
            // A value that is set never turns the page.
            _ = self.obey(typed, services);
        }
        let answer = self.form.click(x, y);
        self.obey(answer, services)
    }

    fn drag(&mut self, from: (i32, i32), x: i32, services: &mut Services) -> Next {
        self.obey(self.form.drag(from, x), services)
    }

    fn hover(&mut self, x: i32, y: i32) {
        self.form.hover(x, y);
    }

    fn scroll_by(&mut self, pixels: i32) {
        self.form.scroll_by(pixels);
    }

    fn has_main_action(&self) -> bool {
        self.view.main_action().is_some()
    }

    fn focus_main_action(&mut self) {
        if let Some(action) = self.view.main_action() {
            self.form.focus = Some(action);
        }
    }

    fn do_main_action(&mut self, services: &mut Services) -> Next {
        match self.view.main_action() {
            Some(action) => self.view.act(action, 1, services),
            None => Next::Stay,
        }
    }

    fn is_overlay(&self) -> bool {
        V::IS_OVERLAY
    }

    fn hear(&mut self, news: News, services: &mut Services) -> Next {
        let answer = match (&news, &mut self.form.draft) {
            (News::Typed(text), _) => self.form.type_text(text),
            (News::Erased, Some(draft)) => draft.pop().map(|_| Answer::Nothing),
            _ => None,
        };
        let next = match answer {
            Some(answer) => self.obey(answer, services),
            None => self.view.hear(news, services),
        };
        if let Some(focus) = self.view.take_focus() {
            self.form.focus = Some(focus);
        }
        next
    }

    fn listening(&self) -> Listening {
        self.form.listening().unwrap_or_else(|| self.view.listening())
    }

    fn advance(&mut self, services: &mut Services) -> Next {
        self.view.advance(services)
    }

    fn next_wake(&self, services: &Services) -> Option<Duration> {
        self.view.next_wake(services)
    }

    fn advance_beneath(&mut self, services: &mut Services) {
        self.view.advance_beneath(services);
    }

    fn draw_beneath(&self, canvas: &mut Canvas, scale: Scale, services: &Services) {
        self.view.draw_beneath(canvas, scale, services);
    }

    fn sessions(&self) -> Vec<&Session> {
        self.view.sessions()
    }

    fn replay(&self) -> Option<Replay> {
        self.view.replay()
    }

    fn is_for_two(&self) -> bool {
        self.view.is_for_two()
    }

    fn save(&mut self, services: &mut Services) {
        self.view.save(services);
    }

    fn close(&mut self, services: &mut Services) {
        self.view.close(services);
    }
}
