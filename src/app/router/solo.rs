//! Starts solo games: the chosen one, the same again, or the one that a script names to follow.

use std::collections::BTreeMap;

use super::Router;
use crate::app::context::Context;
use crate::app::pages::playing::{Player, PlayingPage};
use crate::app::pages::rules::RulesPage;
use crate::app::play::GameKind;
use crate::app::selection::Selection;
use crate::app::stack::{AnyPage, Screen};
use crate::game::Saved;
use crate::script::NextGames;
use crate::store::UnfinishedGame;
use crate::{Error, Pack, Result};

/// Which game of a mode to start, where its scripts lead from one to the next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum WhichGame {
    /// The one that the mode itself describes.
    OwnStart,
    /// The one that the mode's card has reached.
    OfCard,
    Same,
    Next,
}

impl Router {
    /// Who plays when the game starts again.
    pub(super) fn player(&self) -> Player {
        self.stack.find().map_or(Player::Person, PlayingPage::player)
    }

    /// Starts a solo game in place of any that is open. With no `seed`, the selection's is used.
    pub(super) fn play(
        &mut self,
        player: Player,
        which: WhichGame,
        seed: Option<u64>,
        context: &mut Context,
    ) {
        self.next_games = NextGames::default();
        let game = self.stack.find::<PlayingPage>();
        let is_first = game.is_none();
        let carried =
            game.filter(|_| which == WhichGame::Next).and_then(PlayingPage::unstored_values);
        let kind = match game {
            Some(game) if game.selection.is_none() => GameKind::FromReplay,
            _ if seed.is_some() || self.stack.selection().spec.is_seed_fixed => GameKind::KnownSeed,
            _ => GameKind::Ranked,
        };
        let seed = seed.unwrap_or_else(|| self.stack.selection().next_seed(context));
        match self.load(which, seed, context) {
            Ok(pack) => self.start_game(pack, player, kind, carried, context),
            Err(error) => self.show_error(error, context),
        }
        let is_person = self.stack.screen() == Screen::Playing && player == Player::Person;
        if is_first && is_person && self.stack.selection().take_is_new(context) {
            self.show_rules(true);
        }
    }

    pub(super) fn show_rules(&mut self, is_before_game: bool) {
        self.push_over_game(|page, _| {
            RulesPage::new(page.name(), page.seat().game(), page.selection.clone(), is_before_game)
                .into()
        });
    }

    /// Starts the game to which the one on top has just given way.
    pub(super) fn play_next_now(&mut self, context: &mut Context) {
        let game = self.stack.find::<PlayingPage>().map(|page| page.seat().game());
        let mut next_games = self.next_games;
        match game.map_or(Ok(()), |game| next_games.count(game)) {
            Ok(()) => {
                self.play(self.player(), WhichGame::Next, None, context);
                self.next_games = next_games;
            }
            Err(error) => {
                self.go_home(context);
                self.show_error(error, context);
            }
        }
    }

    fn load(&mut self, which: WhichGame, seed: u64, context: &mut Context) -> Result<Pack> {
        let game = self.stack.find::<PlayingPage>();
        let next = game.and_then(|game| game.seat().state().notes.next.as_deref());
        let changed = next.filter(|_| which == WhichGame::Next).map(|next| next.options.clone());
        let changed = changed.unwrap_or_default();
        if let Some(game) = game.filter(|game| game.selection.is_none()) {
            return game.load_again(seed, &changed);
        }

        let mut selection = self.stack.selection().clone();
        let of_card = match selection.mode_on(context.shelf()) {
            _ if which != WhichGame::OfCard => None,
            Some(mode) => context.store.settings.next_options.get(&mode.name).cloned(),
            None => selection.card_options.clone(),
        };
        match which {
            WhichGame::Same | WhichGame::Next => selection.next_options.extend(changed),
            WhichGame::OfCard | WhichGame::OwnStart => {
                selection.next_options = of_card.clone().unwrap_or_default()
            }
        }
        let loaded = selection.load_for_play(seed, &context.scripts);
        let loaded = match (loaded, which, game) {
            (Err(error), WhichGame::Next, _) => return Err(error.blame_file()),
            // The scripts may have changed since they named the card's game.
            (Err(_), WhichGame::OfCard, _) if of_card.is_some() => {
                return self.load(WhichGame::OwnStart, seed, context);
            }
            // While an edited script is broken, the game starts again with the rules that it had.
            (Err(_), WhichGame::Same, Some(game)) => game.load_again(seed, &BTreeMap::new()),
            (loaded, ..) => loaded,
        };
        // The old game is saved under the options that it had.
        self.stack.save_all(context);
        *self.stack.selection_mut() = selection;
        loaded
    }

    /// The old game is closed first, so that the new one sees the values and the score that it saves.
    fn start_game(
        &mut self,
        pack: Pack,
        player: Player,
        kind: GameKind,
        carried: Option<Saved>,
        context: &mut Context,
    ) {
        self.go_home(context);
        let selection = self.stack.selection().clone();
        selection.remember(context);
        match PlayingPage::new(selection, pack, player, kind, carried, context) {
            Ok(page) => self.stack.push(page),
            Err(error) => self.show_error(error, context),
        }
    }

    /// Goes on with the game that was in play as the app last closed. Whatever happens, it is offered
    /// only once.
    pub(super) fn continue_game(&mut self, context: &mut Context) {
        context.reload_files();
        let Some(unfinished) = context.store.settings.unfinished.take() else {
            return context.notify("That game has been continued in another window.");
        };
        context.save();
        self.next_games = NextGames::default();
        self.push_or_fail(continued(unfinished, context));
    }

    /// Starts the game again with scripts that have just been edited.
    pub(super) fn restart_edited(&mut self, pack: Pack, player: Player, context: &mut Context) {
        let is_seed_fixed = self.stack.selection().spec.is_seed_fixed;
        let kind = if is_seed_fixed { GameKind::KnownSeed } else { GameKind::Ranked };
        self.start_game(pack, player, kind, None, context);
    }

    pub(super) fn play_on(&mut self, context: &mut Context) {
        let Some(AnyPage::Replay(viewer)) = self.stack.pop(context) else { return };
        self.go_home(context);
        let page =
            viewer.page.into_player_table().map(|table| PlayingPage::play_on(table, context));
        page.into_iter().for_each(|page| self.push_or_fail(page));
    }
}

fn continued(game: UnfinishedGame, context: &mut Context) -> Result<PlayingPage> {
    let replay = context.store.load_replay(&game.replay)?;
    let setup = &replay.spec.choice.setup;
    let mut selection = Selection::new(game.spec, &context.scripts);
    if setup.options != selection.spec.choice.setup.options {
        selection.next_options.clone_from(&setup.options);
    }
    let pack = selection.load_for_play(setup.seed, &context.scripts)?;
    if pack.bundle != replay.bundle {
        return Err(Error::new("this game's rules have changed since it was played")
            .help("it is in the library, where Play on continues it unranked"));
    }
    selection.remember(context);
    PlayingPage::continued(selection, pack, (&replay, &game.replay), context)
}
