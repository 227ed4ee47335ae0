//! Files that are dropped on the window.

use super::{App, Screen};
use crate::script::Role;
use crate::text::printable;
use crate::{Choice, Error, Replay, replay};

impl App {
    /// A pack is chosen as it comes, and a mod is added to what is chosen.
    pub(super) fn open_script(&mut self, name: String) {
        let role = self.catalog.role_of(&name);
        self.offer_script(role, name);
    }

    fn offer_script(&mut self, role: Role, name: String) {
        let mut choice = self.selection.choice.clone();
        match role {
            Role::Pack => choice = Choice::new(name),
            Role::Mod if choice.mods.contains(&name) => {}
            Role::Mod => choice.mods.push(name),
        }
        self.offer(choice);
    }

    pub(super) fn open_file(&mut self, file: &str, bytes: &[u8]) {
        let (stem, ending) = file.rsplit_once('.').unwrap_or((file, ""));
        if Replay::is_replay(bytes) || ending.eq_ignore_ascii_case(replay::EXTENSION) {
            self.leave_for(Screen::Title);
            return self.watch(Replay::decode(bytes).map_err(|error| error.in_file(file)));
        }
        if !ending.eq_ignore_ascii_case("lua") {
            self.pause();
            let error =
                Error::new(format!("`{}` is not a pack, a mod or a replay", printable(file)));
            let help =
                format!("packs and mods end in `.lua`, and replays in `.{}`", replay::EXTENSION);
            return self.show_error(error.help(help));
        }

        let plain = |c: char| if c.is_alphanumeric() || " -_".contains(c) { c } else { '_' };
        let name: String =
            if stem.is_empty() { "_".to_owned() } else { stem.chars().map(plain).collect() };
        let path = |role: Role| format!("{}/{name}.lua", role.folder());
        let mut trial = self.catalog.clone();
        trial.add_file(&path(Role::Pack), bytes);
        let role = trial.role_of(&name);
        self.catalog.add_file(&path(role), bytes);
        self.offer_script(role, name);
    }
}
