//! A room between its matches: the last results, the link, who is there, and the rules.

use super::{Action, Exit};
use crate::app::context::Context;
use crate::app::input::{Bindings, Control};
use crate::app::play::{SeatObserver, mod_names};
use crate::app::ui::{SeatList, Ui};
use crate::draw::{Face, Rect};
use crate::table::{Player, SeatPlan};
use crate::text::count;
use crate::versus::online::{Address, Client, Member, MemberStatus, RoomRules};

type RoomClient = Client<SeatObserver>;

/// The link to give a friend. On a page that the relay did not serve, it leads to that page.
pub(super) fn invitation_link(address: &Address, context: &Context) -> String {
    match context.page_address().filter(|page| !address.is_on(page)) {
        Some(page) => format!("{page}#join={}", address.socket_url()),
        None => address.to_string(),
    }
}

/// `None` until the room has rules.
pub(super) fn seat_list(client: &RoomClient) -> Option<SeatList<'_>> {
    let rules = client.rules()?;
    Some(SeatList {
        lineup: &client.roster().lineup,
        options: &rules.sealed.options,
        has_fixed_teams: rules.sample.rules().of_match.has_teams,
        member: client.local_member()?.id,
        is_host: client.is_host(),
    })
}

/// The other players who hold up the next round, which wants them to have this status.
pub(super) fn awaited(client: &RoomClient, wanted: MemberStatus) -> Vec<&Member> {
    let is_among = |member: &Member| match wanted {
        MemberStatus::Continuing => member.status.is_in_match(),
        _ => member.status != MemberStatus::Watching,
    };
    let own = client.local_member().map(|own| own.id);
    let others = client.roster().members.iter().filter(|it| Some(it.id) != own && is_among(it));
    others.filter(|member| member.is_away || member.status != wanted).collect()
}

pub(super) fn waiting_for(awaited: &[&Member]) -> String {
    let name = |it: &&Member| format!("{}{}", it.name, if it.is_away { " (away)" } else { "" });
    format!("Waiting for {}", Vec::from_iter(awaited.iter().map(name)).join(", "))
}

pub(super) fn draw_lobby(ui: &mut Ui<'_, Action>, client: &RoomClient, context: &Context) {
    let mut page = ui.page("Room", 560);
    let (Some(you), Some(rules), Some(seats)) =
        (client.local_member(), client.rules(), seat_list(client))
    else {
        let style = ui.style(Face::Regular, 16, ui.colors.muted).centered().shrinking();
        let text = format!("Connecting to {}…", client.address().relay());
        return ui.canvas.text(&text, page, style);
    };
    let footer = ui.footer(&mut page);
    draw_readiness(ui, footer, you, context);
    draw_status(ui, page.cut_bottom(ui.px(40)), client);

    ui.scrolled(page, |ui, rows| {
        if let Some(current) = client.current().filter(|current| current.is_over()) {
            ui.standings(rows, &current.series);
        }
        draw_invitation(ui, rows, client.address(), context);
        ui.caption(rows, "SEATS");
        seats.draw(ui, rows, Action::Seats, |ui, row, seat| {
            if let Player::Person { member, is_second } = seat.player {
                let member = client.roster().member(member).filter(|_| !is_second);
                member.into_iter().for_each(|member| draw_member(ui, row, member, client));
            }
        });
        draw_watchers(ui, rows, client);
        draw_tally(ui, rows, client);
        draw_rules(ui, rows, rules, client, context);
        ui.button(
            ui.row(rows, 34),
            &format!("Your name: {}", you.name),
            Action::Exit(Exit::Rename),
        );
    });
}

fn draw_readiness(ui: &mut Ui<'_, Action>, mut footer: Rect, you: &Member, context: &Context) {
    let button = footer.cut_left(footer.width * 2 / 3);
    let label = match you.status {
        MemberStatus::Ready => "Not ready after all",
        MemberStatus::Watching => "Play too",
        _ if you.is_seated => "Rematch",
        _ => "Ready",
    };
    ui.main_button(button, label, Action::Continue);
    ui.key_cap(button, context.key_label(Control::Restart, false));
    footer.cut_left(ui.px(6));
    let lit = (you.status == MemberStatus::Watching).then_some(ui.colors.accent);
    ui.chip(footer, "Only watch", Action::Watch, lit);
}

/// Says what the start waits for, and lets the host start without that.
fn draw_status(ui: &mut Ui<'_, Action>, mut row: Rect, client: &RoomClient) {
    row.cut_top(ui.px(8));
    let (seats, awaited) = (&client.roster().lineup.seats, awaited(client, MemberStatus::Ready));
    let is_left_out = |seat: &&SeatPlan| match seat.player {
        Player::Person { member, .. } => awaited.iter().any(|it| it.id == member),
        player => player == Player::Open,
    };
    let (left_out, kept): (Vec<_>, Vec<_>) = seats.iter().partition(is_left_out);
    let has_person = kept.iter().any(|seat| seat.player.level().is_none());
    if client.is_host() && !left_out.is_empty() && kept.len() >= 2 && has_person {
        ui.button(row.cut_right(ui.px(156)), "Start without them", Action::StartNow);
        row.cut_right(ui.px(6));
    }
    let text = match (awaited.as_slice(), left_out.len()) {
        ([], 0) => "The match starts when you are ready.".to_owned(),
        ([], open) => format!("Waiting for {}. Send the link.", count(open, "more player")),
        (awaited, _) => waiting_for(awaited),
    };
    ui.canvas.text(&text, row, ui.style(Face::Regular, 14, ui.colors.muted).shrinking());
}

fn draw_invitation(ui: &mut Ui<'_, Action>, rows: &mut Rect, address: &Address, context: &Context) {
    let panel = ui.row(rows, 78);
    ui.canvas.rounded(panel, ui.px(12), ui.colors.panel);
    let mut inside = panel.inset(ui.px(14), ui.px(10));
    let style = ui.style(Face::Mono, 12, ui.colors.muted).shrinking();
    ui.canvas.text(&invitation_link(address, context), inside.cut_bottom(ui.px(20)), style);
    ui.button(inside.cut_right(ui.px(104)).inset(0, ui.px(2)), "Copy link", Action::CopyLink);
    inside.cut_right(ui.px(8));
    ui.canvas.text(&address.room, inside, ui.style(Face::Mono, 26, ui.colors.text).shrinking());
}

/// Draws a member's status at the right of `row`, and cuts that off it.
fn draw_member(ui: &mut Ui<'_, Action>, row: &mut Rect, member: &Member, client: &RoomClient) {
    let is_host = member.id == client.roster().host;
    if client.is_host() && !is_host {
        let button = row.cut_right(ui.px(78)).inset(ui.px(4), ui.px(4));
        ui.button(button, "Remove", Action::Remove(member.id));
    }
    let (state, color) = match member.status {
        _ if member.is_away => ("Away", ui.colors.danger),
        MemberStatus::Watching => ("Watching", ui.colors.muted),
        MemberStatus::Waiting => ("Not ready", ui.colors.text),
        MemberStatus::Ready => ("Ready", ui.colors.good),
        MemberStatus::Playing | MemberStatus::Continuing => ("Playing", ui.colors.muted),
    };
    row.cut_right(ui.px(10));
    ui.canvas.text(state, row.cut_right(ui.px(72)), ui.style(Face::Bold, 14, color).right());
    if is_host {
        ui.canvas.text(
            "HOST",
            row.cut_right(ui.px(42)),
            ui.style(Face::Bold, 11, ui.colors.gold).centered(),
        );
    }
}

fn draw_watchers(ui: &mut Ui<'_, Action>, rows: &mut Rect, client: &RoomClient) {
    let own = client.local_member().map(|own| own.id);
    for member in client.roster().members.iter().filter(|it| it.status == MemberStatus::Watching) {
        let mut row = ui.row(rows, 38);
        row.cut_left(ui.px(12));
        ui.canvas.rounded(row, ui.px(9), ui.colors.panel.faded(0.6));
        draw_member(ui, &mut row, member, client);
        let name = format!("{}{}", member.name, if Some(member.id) == own { " (you)" } else { "" });
        let style = ui.style(Face::Bold, 15, ui.colors.muted).shrinking();
        ui.canvas.text(&name, row.inset(ui.px(14), 0), style);
    }
}

fn draw_tally(ui: &mut Ui<'_, Action>, rows: &mut Rect, client: &RoomClient) {
    let tally = client.current().map(|current| current.tally()).unwrap_or_default();
    if !tally.is_empty() {
        ui.caption(rows, "MATCHES WON");
    }
    for (name, wins) in tally {
        ui.fact(ui.row(rows, 20), &name, &wins.to_string());
    }
}

fn draw_rules(
    ui: &mut Ui<'_, Action>,
    rows: &mut Rect,
    RoomRules { sealed, sample, .. }: &RoomRules,
    client: &RoomClient,
    context: &Context,
) {
    let (rules, settings) = (sample.rules(), &context.store.settings);
    ui.caption(rows, "RULES");
    let title = format!("{} {}", rules.name, mod_names(&sealed.choice().mods));
    ui.canvas.text(&title, ui.row(rows, 26), ui.style(Face::Heavy, 19, ui.colors.text).shrinking());
    ui.canvas.paragraph(rules.help.trim(), rows, ui.style(Face::Regular, 14, ui.colors.text));
    rows.cut_top(ui.px(8));
    let first_to = count(client.roster().lineup.first_to as usize, "round");
    if client.is_host() {
        ui.stepper(rows, "First to win", &first_to, Action::FirstTo);
        ui.button(ui.row(rows, 36), "Change the rules", Action::Exit(Exit::Rules));
    } else {
        ui.fact(ui.row(rows, 18), "First to win", &first_to);
    }
    ui.fact(ui.row(rows, 18), "Well", &format!("{}×{}", rules.width, rules.height));
    for option in sealed.options.iter().filter(|option| !option.each_seat) {
        ui.fact(ui.row(rows, 18), &option.label, &option.value.in_words());
    }
    if sealed.bundle.has_users_files() && !client.is_host() {
        ui.button(ui.row(rows, 34), "Add these scripts to mine", Action::Install);
    }

    let Some(device) = context.shell().device else { return };
    ui.caption(rows, "KEYS");
    let mut bindings = Bindings::new(settings, Some(rules), false);
    bindings.list.retain(|binding| binding.control.key().is_some());
    for (action, labels) in bindings.legend(settings, sample.state(), device) {
        ui.fact(ui.row(rows, 18), &action, &labels.join("  "));
    }
}
