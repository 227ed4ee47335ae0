//! The ways into a room, and where the player goes who does not get in.

use super::Router;
use crate::app::context::Context;
use crate::app::pages::error::{ErrorKind, ErrorPage};
use crate::app::pages::name::{AfterRelay, NamePage, Prompt};
use crate::app::pages::room::{Reached, RoomPage};
use crate::app::pages::versus::VersusPage;
use crate::versus::online::JoinOptions;
use crate::{Error, Result};

/// How the player last tried to enter a room.
pub(super) struct RoomAttempt {
    options: JoinOptions,
    /// What they typed for it, if they did.
    typed: Option<String>,
}

impl Router {
    pub(super) fn host(&mut self, context: &mut Context) {
        let options = self.stack.find_mut::<VersusPage>().map(|page| page.room_options(context));
        options.into_iter().for_each(|options| self.enter_room(options, None, context));
    }

    pub(super) fn enter_room(
        &mut self,
        options: Result<JoinOptions>,
        typed: Option<String>,
        context: &mut Context,
    ) {
        let selection = match self.stack.find::<VersusPage>() {
            Some(page) => page.selection.clone(),
            None => self.stack.selection().for_match(context),
        };
        self.last_room = options.clone().ok().map(|options| RoomAttempt { options, typed });
        self.push_or_fail(options.and_then(|options| RoomPage::new(options, selection, context)));
    }

    pub(super) fn enter_room_again(&mut self, context: &mut Context) {
        self.stack.pop(context);
        if let Some(RoomAttempt { options, typed }) = self.last_room.take() {
            self.enter_room(Ok(options), typed, context);
        }
    }

    /// Replaces the room with its error, or with the question whose answer was wrong.
    pub(super) fn leave_failed_room(
        &mut self,
        error: Error,
        reached: Reached,
        context: &mut Context,
    ) {
        self.stack.pop(context);
        let Some(RoomAttempt { options, typed }) = &self.last_room else { return };
        let has_own_relay = !context.store.settings.versus.relay.is_empty();
        let is_on_site = context.page_address().is_some_and(|page| options.address.is_on(page));
        let is_by_link = options.opening.is_none() && typed.is_none();
        match (reached, typed) {
            // A site on a static host is no relay, and only trying it shows that.
            (Reached::Nothing, _) if is_on_site && !has_own_relay && !is_by_link => {
                context.warn("No relay answers at this site. Give the address of one.");
                let after = match options.opening {
                    Some(_) => AfterRelay::Host,
                    None => AfterRelay::Join(options.address.room.clone()),
                };
                self.stack.push(NamePage::new(Prompt::Relay(after), "", context));
            }
            (Reached::Nothing | Reached::Relay, Some(typed)) => {
                context.check::<()>(Err(error));
                self.stack.push(NamePage::new(Prompt::Room, typed, context));
            }
            _ => self.stack.push(ErrorPage::new(error, ErrorKind::Room { ended: context.now() })),
        }
    }
}
