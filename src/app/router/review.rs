//! The way into a review, and from it to a try at a mistake and back.

use super::Router;
use crate::app::context::Context;
use crate::app::pages::error::ErrorKind;
use crate::app::pages::playing::PlayingPage;
use crate::app::pages::replay::ReplayPage;
use crate::app::pages::review::{Exit, ReviewPage};
use crate::app::stack::Screen;
use crate::{Replay, Result};

impl Router {
    pub(super) fn review(&mut self, replay: Result<Replay>, context: &mut Context) {
        context.load_shelf();
        self.push_or_fail(replay.map(|replay| ReviewPage::new(replay, context)));
    }

    pub(super) fn leave_review(&mut self, exit: Exit, context: &mut Context) {
        match exit {
            Exit::Try(table) => self.push_or_fail(PlayingPage::play_on(*table, context)),
            Exit::Watch(watched, moment) => {
                let (replay, review) = *watched;
                self.push_or_fail(ReplayPage::of_review(replay, review, moment, context));
            }
            Exit::Failed(error) => self.replace_with_error(error, ErrorKind::Other, context),
        }
    }

    /// Whether the game on top is a try at a mistake. Its review stays open beneath it.
    pub(super) fn is_trying(&self) -> bool {
        self.stack.find::<ReviewPage>().is_some()
    }

    /// The words for the button that leads from a game back to where it was chosen.
    pub(super) fn way_back(&self) -> Option<String> {
        match self.is_trying() {
            true => Some("Back to review".to_owned()),
            false => self.stack.find().and_then(PlayingPage::own_start_label),
        }
    }

    pub(super) fn return_to_review(&mut self, context: &mut Context) {
        while self.stack.screen() != Screen::Review && self.stack.pop(context).is_some() {}
    }

    pub(super) fn try_again(&mut self, context: &mut Context) {
        self.return_to_review(context);
        self.stack.find_mut().into_iter().for_each(ReviewPage::try_again);
        self.advance(context);
    }
}
