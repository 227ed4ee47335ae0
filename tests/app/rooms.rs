//! Rooms, through a real relay and so on the real clock.

use std::net::TcpStream;
use std::time::Instant;

use luamino::Catalog;
use luamino::internal::app::{
    Event, MemoryStorage, PointerPhase, Request, Screen, SocketEvent, SocketRequest, Start,
};
use tokio_tungstenite::tungstenite::{Error, Message, WebSocket};

use super::shell::{Shell, storage_with};
use crate::common::{Folder, Relay, connect, pack, wait_for};

/// A shell with a socket.
pub struct Online {
    pub shell: Shell,
    socket: Option<WebSocket<TcpStream>>,
    opened: Instant,
    copied: Option<String>,
}

impl Online {
    pub fn new(shell: Shell) -> Self {
        Self { shell, socket: None, opened: Instant::now(), copied: None }
    }

    pub fn run(&mut self) {
        self.shell.now = self.opened.elapsed();
        while let Some(socket) = &mut self.socket {
            let event = match socket.read() {
                Ok(Message::Binary(bytes)) => SocketEvent::Received(bytes.into()),
                Err(Error::Io(cause)) if cause.kind() == std::io::ErrorKind::WouldBlock => break,
                other => {
                    self.socket.take().map(|_| SocketEvent::Closed(format!("{other:?}"))).unwrap()
                }
            };
            self.shell.send(Event::Socket(event));
        }
        self.shell.app.advance(self.shell.now);
        for request in self.shell.app.take_requests() {
            match (request, &mut self.socket) {
                (Request::Socket(SocketRequest::Open(url)), socket) => {
                    socket.insert(connect(&url)).get_ref().set_nonblocking(true).unwrap();
                }
                (Request::Socket(SocketRequest::Send(bytes)), Some(socket)) => {
                    _ = socket.send(Message::binary(bytes));
                }
                (Request::Socket(_), socket) => *socket = None,
                (Request::Copy(text), _) => self.copied = Some(text),
                _ => {}
            }
        }
        _ = self.socket.as_mut().map(WebSocket::flush);
    }
}

/// Lets them all run until each shows this.
#[track_caller]
pub fn until_all_show(all: &mut [Online], words: &str) {
    wait_for(words, || {
        all.iter_mut().for_each(Online::run);
        all.iter_mut().all(|online| online.shell.text().contains(words))
    });
}

/// A host in a room on a pack of their own in two files, and a guest who has pasted its link.
pub fn host_and_guest(relay: &Relay) -> [Online; 2] {
    host_and_guest_on("return require('luamino').extend 'modern'", relay)
}

fn host_and_guest_on(rules: &str, relay: &Relay) -> [Online; 2] {
    let mut table = pack("mine");
    table.catalog.add_file("packs/mine/init.lua", "return require 'parts.rules'");
    table.catalog.add_file("packs/mine/parts/rules.lua", rules);
    let mut shell =
        table.open_on(storage_with("settings.toml", "name = 'Ann'\n[versus]\nfirst_to = 1"));
    shell
        .click("Versus")
        .click("Online")
        .click("Open a room")
        .send(Event::Text(relay.address().into()))
        .keys("Enter");
    let mut host = [Online::new(shell)];
    until_all_show(&mut host, "Waiting for 1 more player");
    let [mut host] = host;
    host.shell.click("Copy link");
    host.run();

    let mut shell = Shell::at_versus(storage_with("settings.toml", "name = '<b>Bo</b>'"));
    shell.click("Join a room").send(Event::Text(host.copied.take().unwrap())).keys("Enter");
    let mut both = [host, Online::new(shell)];
    until_all_show(&mut both, "<b>Bo</b>");
    both
}

#[test]
fn a_link_is_said_to_be_copied_only_if_it_was() {
    let folder = Folder::new();
    let relay = folder.serve(&[]);
    let [Online { mut shell, .. }, _] = host_and_guest(&relay);
    shell.click("Copy link").lacks("Link copied");
    shell.send(Event::CopyFailed("ws://a/b".into())).shows(&["Cannot copy", "ws://a/b"]);
    shell.lacks("Link copied").send(Event::Copied).shows(&["Link copied"]);
}

fn start(both: &mut [Online], key: &str) {
    both.iter_mut().for_each(|online| _ = online.shell.keys(key));
    wait_for("the first tick", || {
        both.iter_mut().for_each(Online::run);
        let is_playing = |game: &luamino::Game| !game.is_over() && game.report().ticks > 0;
        both.iter().all(|online| online.shell.app.game().is_some_and(is_playing))
    });
}

#[test]
fn two_fight_on_the_hosts_pack_and_then_again_on_one_key() {
    let folder = Folder::new();
    let relay = folder.serve(&[]);
    let mut both = host_and_guest(&relay);
    both[1].shell.shows(&["Modern", "HOST", "Ann", "<b>Bo</b> (you)"]);
    start(&mut both, "KeyR");
    both[0].shell.keys("Space*30");
    until_all_show(&mut both, "<b>Bo</b> wins");
    for Online { shell, .. } in &both {
        assert_eq!(shell.replays().len(), 1);
        assert!(shell.replays().remove(0).verify().is_ok());
    }

    start(&mut both, "KeyR");
    both[1].shell.keys("Escape").shows(&["does not pause"]).click("Leave the room");
    both[1].run();
    assert_eq!(both[1].shell.app.screen(), Screen::Versus);
    until_all_show(&mut both[..1], "Ann wins");
}

#[test]
fn an_answer_and_a_busy_pointer_reach_the_other_player() {
    let rules = "local pack = require('luamino').extend 'swap'
      pack:on('start', function(game)
        game:ask({ cards = { { title = 'Slow' }, { title = 'Fast' } } }, function(_, n) game:add_lines(n) end)
      end)
      pack:on('pointer', function(game) if game.pieces >= 40 then game:finish 'won' end end)
      return pack";
    let folder = Folder::new();
    let relay = folder.serve(&[]);
    let mut both = host_and_guest_on(rules, &relay);
    start(&mut both, "KeyR");
    // The player's own well is drawn first.
    let own = |online: &mut Online, text: &str| {
        online.shell.shows(&[text]);
        let (_, at) = online.shell.app.labels().into_iter().find(|it| it.0 == text).unwrap();
        (at.x + at.width / 2, at.y + at.height / 2)
    };
    let (x, y) = own(&mut both[1], "Fast");
    wait_for("the answer", || {
        both.iter_mut().for_each(Online::run);
        both[1].shell.click_at(x, y).report().lines == 2
    });
    let (x, y) = own(&mut both[1], "Raise");
    wait_for("the win", || {
        both.iter_mut().for_each(Online::run);
        for row in 1..=4 {
            let shell = both[1].shell.point(PointerPhase::Press, x - 100, y - 50 * row);
            shell.point(PointerPhase::Move, x + 100, y - 50 * row).point(
                PointerPhase::Cancel,
                0,
                0,
            );
        }
        both[1].shell.report().outcome.is_some()
    });
    until_all_show(&mut both, "<b>Bo</b> wins");
    for Online { shell, .. } in &both {
        assert!(shell.replays().remove(0).verify().is_ok());
    }
}

#[test]
fn a_hosts_pack_becomes_the_guests_only_when_they_ask() {
    let folder = Folder::new();
    let relay = folder.serve(&[]);
    let [mut host, Online { mut shell, .. }] = host_and_guest(&relay);
    host.shell.resize(880, 1400, 1.0).lacks("Add these scripts");
    shell.resize(880, 1400, 1.0);
    shell.click("Add these scripts to mine").shows(&["under Custom"]).now +=
        std::time::Duration::from_secs(1);
    shell.click("Add these scripts to mine").shows(&["You have these scripts already"]);
    shell
        .keys("Escape")
        .click("Leave the room")
        .keys("Escape")
        .click("Custom")
        .click("Mine")
        .keys("Enter");
    assert_eq!((shell.app.screen(), shell.app.choice().pack.as_str()), (Screen::Playing, "mine"));
}

#[test]
fn a_code_that_is_wrong_or_names_no_room_says_so() {
    let folder = Folder::new();
    let relay = folder.serve(&[]);
    let mut shell = Shell::new(Catalog::default(), MemoryStorage::default(), Start::Remembered);
    shell
        .click("Versus")
        .click("Join a room")
        .types("abc")
        .keys("Enter")
        .shows(&["names no relay"]);
    shell.keys("Backspace*3").send(Event::Text(relay.room("abc"))).keys("Enter");
    let mut guest = [Online::new(shell)];
    until_all_show(&mut guest, "There is no room “abc”");
    guest[0].shell.shows(&[&relay.room("abc")]);
}

#[test]
fn scripts_of_a_room_are_numbered_if_their_name_is_taken() {
    let folder = Folder::new();
    let relay = folder.serve(&[]);
    let [_host, Online { mut shell, .. }] = host_and_guest(&relay);
    let mut catalog = Catalog::default();
    catalog.add_file("packs/mine.lua", "return require('luamino').extend 'gems'");
    shell.send(Event::ScriptsChanged { catalog, new_names: Default::default() });
    shell.resize(880, 1400, 1.0).click("Add these scripts to mine").shows(&["Custom: mine-2"]);
}

#[test]
fn the_host_changes_the_length_adds_a_bot_and_removes_a_guest() {
    let folder = Folder::new();
    let relay = folder.serve(&[]);
    let mut both = host_and_guest(&relay);
    both.iter_mut().for_each(|online| _ = online.shell.resize(880, 1400, 1.0));
    both[0].shell.hover("First to win").keys("ArrowRight*2").click("Add a seat");
    until_all_show(&mut both, "Casual bot");
    both[1].shell.shows(&["3 rounds", "off Half turns"]).lacks("Add a seat").lacks("Remove");
    both.iter_mut().for_each(|online| _ = online.shell.send(Event::Wheel(30.0)));
    both[1].shell.shows(&["KEYS"]);
    both[0].shell.click("Change the rules").click("Handicap").click("Done");
    until_all_show(&mut both, "A player may start on grey rows");
    both[0].shell.send(Event::Wheel(-30.0)).click("Remove");
    both[0].run();
    until_all_show(&mut both[1..], "Try again");
}
