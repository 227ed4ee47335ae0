//! Changes of page that come from outside the pages: dropped files, and the studio.

use std::collections::BTreeMap;
use std::path::Path;

use super::Router;
use crate::app::context::Context;
use crate::app::input::PageEvent;
use crate::app::pages::playing::{Player, PlayingPage};
use crate::app::pages::room::RoomPage;
use crate::app::selection::Selection;
use crate::error::{Place, Problem};
use crate::link::Link;
use crate::script::{Echo, Role, Script};
use crate::text::printable;
use crate::versus::with_versus_mod;
use crate::{Catalog, Choice, Error, Replay, Result, replay};

impl Router {
    /// Opens a replay, a pack or a mod. A file that does not open changes nothing.
    pub fn open_file(&mut self, file: &str, bytes: &[u8], context: &mut Context) {
        let (stem, extension) = file.rsplit_once('.').unwrap_or((file, ""));
        let opened = match extension.to_ascii_lowercase().as_str() {
            extension if Replay::is_replay(bytes) || extension == replay::EXTENSION => {
                self.open_replay(bytes, context).map_err(|error| error.in_file(file))
            }
            "lua" => self.open_script(Script::plain_name(stem), bytes, context),
            _ => {
                let message = format!("`{}` is not a pack, a mod or a replay", printable(file));
                let help = format!(
                    "packs and mods end in `.lua`, and replays in `.{}`",
                    replay::EXTENSION
                );
                Err(Error::new(message).help(help))
            }
        };
        self.report(opened, context);
    }

    fn open_replay(&mut self, bytes: &[u8], context: &mut Context) -> Result<()> {
        if self.stack.is_in_match() {
            return Err(Error::new("a replay does not open until you leave the match or the room"));
        }
        let replay = Replay::decode(bytes)?;
        replay.bundle.load(&replay.spec.choice.setup, Echo::Quiet)?;
        self.go_home(context);
        self.watch(Ok(replay), context);
        Ok(())
    }

    fn open_script(&mut self, name: String, source: &[u8], context: &mut Context) -> Result<()> {
        let mut scripts = context.scripts.clone();
        let role = scripts.add_dropped(&name, source);
        let selection = self.stack.solo_selection().with_script(role, name, &scripts);
        selection.check()?;
        context.scripts = scripts;
        self.offer(selection, context);
        Ok(())
    }

    /// Opens a backup, a pack or a mod on the disk. A script that does not load is chosen all the
    /// same, so that it can be mended, unless a game is under way.
    pub fn open_path(&mut self, path: &Path, context: &mut Context) {
        #[cfg(feature = "cli")]
        if crate::store::backup::is_backup(path) {
            let restored = context.restore(path);
            return self.report(restored, context);
        }
        let path = path.to_string_lossy().into_owned();
        let role = context.scripts.catalog().role_of(&path);
        let selection = self.stack.solo_selection().with_script(role, path, &context.scripts);
        let checked = if self.stack.has_game_under_way() { selection.check() } else { Ok(()) };
        let opened = checked.map(|()| self.offer(selection, context));
        self.report(opened, context);
    }

    /// Tells of a file that did not open, without holding up a game.
    fn report(&mut self, opened: Result<()>, context: &mut Context) {
        match opened {
            Ok(()) => {}
            Err(error) if self.stack.has_game_under_way() || self.stack.is_in_match() => {
                let Problem { message, place, .. } = &error.problems()[0];
                let place = place.iter().map(|Place { file, line }| match line {
                    Some((number, _)) => format!("{file}:{number}: "),
                    None => format!("{file}: "),
                });
                context.warn(printable(&(String::from_iter(place) + message)));
            }
            Err(error) => self.show_error(error, context),
        }
        self.show_top(context);
    }

    /// Goes to the title with `selection` ready to play, or else shows why it does not load. A match
    /// is not left for it.
    fn offer(&mut self, selection: Selection, context: &mut Context) {
        if self.stack.is_in_match() {
            *self.stack.title_selection_mut() = selection;
            return context.notify("It is ready on the first screen, for when you leave");
        }
        self.go_home(context);
        *self.stack.selection_mut() = selection;
        if let Err(error) = self.stack.selection().check() {
            self.show_error(error, context);
        }
    }

    pub fn choose_and_remember(&mut self, choice: Choice, context: &mut Context) {
        self.offer(self.stack.solo_selection().with_choice(choice, &context.scripts), context);
        self.stack.solo_selection().remember(context);
        self.show_top(context);
    }

    pub fn leave_versus(&mut self, context: &mut Context) {
        if self.stack.has_versus_page() {
            self.go_home(context);
            self.show_top(context);
        }
    }

    /// Takes the studio's scripts as they now are. What is chosen follows a script that was
    /// renamed, and loses one that was deleted.
    pub fn replace_scripts(
        &mut self,
        catalog: Catalog,
        new_names: &BTreeMap<String, String>,
        context: &mut Context,
    ) {
        context.replace_catalog(catalog, new_names);
        let has = |role, name: &str| context.scripts.catalog().has(role, name);
        let solo_choice = self.stack.solo_selection().spec.choice.clone();
        for selection in self.stack.selections_mut() {
            let mut choice = selection.spec.choice.clone();
            choice.rename(new_names);
            choice.mods.retain(|name| has(Role::Mod, name));
            if !has(Role::Pack, &choice.pack) {
                choice = Choice::default();
            }
            if choice != selection.spec.choice {
                *selection = selection.with_choice(choice, &context.scripts);
            }
        }
        if self.stack.solo_selection().spec.choice != solo_choice {
            self.stack.solo_selection().remember(context);
        }
        context.save();
        self.send(PageEvent::ScriptsChanged, context);
    }

    /// Restarts with the script `name`, which is being edited, unless `choice` does not load. A match
    /// or a room goes on, and has the script from its next match.
    pub fn try_script(
        &mut self,
        mut choice: Choice,
        name: String,
        by_bot: Option<bool>,
        context: &mut Context,
    ) -> Result<()> {
        let is_in_match = self.stack.is_in_match();
        match by_bot {
            _ if is_in_match => choice = with_versus_mod(choice),
            Some(_) => self.leave_versus(context),
            None => {}
        }
        let (mut selection, mut scripts) =
            (self.stack.selection().clone(), context.scripts.clone());
        choice.setup.seed = match self.stack.find::<PlayingPage>() {
            Some(_) => selection.spec.choice.setup.seed,
            None => selection.next_seed(context),
        };
        if choice != selection.spec.choice {
            (selection.next_options, selection.card_options) = Default::default();
        }
        (selection.spec.choice, scripts.edited) = (choice, Some(name));
        let pack = selection.reload(Echo::Stderr, &scripts)?;
        (*self.stack.selection_mut(), context.scripts) = (selection, scripts);
        if self.stack.has_versus_page() {
            self.send(PageEvent::Reloaded(None), context);
            return Ok(());
        }
        let player = by_bot.map(|by_bot| if by_bot { Player::Bot } else { Player::Person });
        self.restart_edited(pack, player.unwrap_or(self.player()), context);
        self.show_top(context);
        Ok(())
    }

    pub fn room(&self) -> Option<&RoomPage> {
        self.stack.find()
    }

    /// A link to what is on the screen, with no scripts in it yet.
    pub fn link(&self, context: &Context) -> Link {
        if let Some(room) = self.room() {
            return Link { room: Some(room.address().socket_url()), ..Link::default() };
        }
        let is_from_replay =
            self.stack.find::<PlayingPage>().is_some_and(|it| it.selection.is_none());
        let replay = self.stack.open_replay();
        if is_from_replay || self.stack.table().is_some_and(|table| table.is_replay()) {
            return Link { replay, ..Link::default() };
        }
        let mut spec = self.stack.selection().spec.clone();
        if let Some(replay) =
            replay.as_ref().filter(|_| !self.stack.selection().next_options.is_empty())
        {
            spec.choice.setup.options.clone_from(&replay.spec.choice.setup.options);
        }
        let seed = replay.map_or(spec.fixed_seed(), |replay| replay.spec.fixed_seed());
        Link { spec: Some(spec.with_seed(seed.or(Some(context.peek_seed())))), ..Link::default() }
    }
}
