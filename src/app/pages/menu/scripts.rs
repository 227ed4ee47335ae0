//! The packs as picture cards, and the mods by kind.

use super::{Action, MenuPage};
use crate::app::context::Context;
use crate::app::selection::{Change, short_name};
use crate::app::ui::Ui;
use crate::draw::{Face, LookOptions, Palette, PiecePreviews, Rect};
use crate::script::{Listing, Role};
use crate::text::sentence;

// In units.
const PACK_WIDTH: i32 = 88;
const PACK_HEIGHT: i32 = 66;
const MOD_WIDTH: i32 = 88;

impl MenuPage {
    pub(super) fn draw_packs(&self, ui: &mut Ui<'_, Action>, rows: &mut Rect, context: &Context) {
        let across = (rows.width / ui.px(PACK_WIDTH)).clamp(1, 4) as usize;
        let mut rest = Rect::default();
        for listings in self.packs.chunks(across) {
            let row = ui.row(rows, PACK_HEIGHT);
            for (column, Listing { name, .. }) in listings.iter().enumerate() {
                let area = row.column(column, across, ui.px(6));
                self.draw_pack(ui, area, name, (&context.store.settings).into());
                rest = row.around(area.inset(-ui.px(6), 0))[3];
            }
        }
        // These fill the last row, if it has room.
        let ways = [("Add a pack", Action::AddPack), ("Open a file", Action::OpenFile)];
        let count = 1 + usize::from(context.store.folder(Role::Pack.folder()).is_some());
        ui.buttons(if rest.is_empty() { ui.row(rows, 36) } else { rest }, &ways[..count]);
    }

    /// A card has the pack's own colours and a few of its pieces, once the pack has been tried.
    fn draw_pack(&self, ui: &mut Ui<'_, Action>, area: Rect, name: &str, looks: LookOptions) {
        let (colors, is_chosen) = (ui.colors, self.selection.spec.choice.pack == name);
        let is_broken = self.trials.error_of(name).is_some();
        let lit = if self.selection.error.is_some() { colors.danger } else { colors.accent };
        let fill = if is_chosen { lit } else { colors.raised };
        let mut face = ui.blank_button(area, fill, Action::Choose(Change::Pack(name.to_owned())));
        let label = face.cut_bottom(ui.px(22)).inset(ui.px(4), 0);
        let picture = face.inset(ui.px(4), 0).cut_bottom(face.height - ui.px(4));
        if let Some(Ok(rules)) = self.trials.packs.get(name) {
            let previews = PiecePreviews::new(rules, looks);
            let palette = previews.palette();
            ui.canvas.rounded(picture, ui.px(4), palette.ground);
            let inside = picture.inset(ui.px(5), ui.px(5));
            previews.draw_few(ui.canvas, inside, 2);
        } else if is_broken {
            let style = ui.style(Face::Heavy, 26, Palette::legible(colors.danger, fill));
            ui.canvas.text("!", picture, style.centered());
        }
        let ink = if is_chosen { fill.opposite() } else { colors.text };
        ui.canvas.label(&short_name(name), label, ui.style(Face::Bold, 13, ink).centered());
    }

    pub(super) fn draw_mods(&self, ui: &mut Ui<'_, Action>, rows: &mut Rect, context: &Context) {
        let groups = &context.shelf().mod_groups;
        let listed = || self.mods.iter().map(|listing| &listing.name);
        let others = listed().filter(|name| groups.iter().all(|(_, mods)| !mods.contains(name)));
        let others = ("Your mods".to_owned(), Vec::from_iter(others.cloned()));
        for (heading, mods) in groups.iter().chain([&others]).filter(|it| !it.1.is_empty()) {
            ui.caption(rows, &heading.to_uppercase());
            let most = (rows.width / ui.px(MOD_WIDTH)).max(1) as usize;
            // The rows are as even as can be, and each is filled.
            for names in mods.chunks(mods.len().div_ceil(mods.len().div_ceil(most))) {
                let row = ui.row(rows, if ui.is_narrow() { 38 } else { 32 });
                for (column, name) in names.iter().enumerate() {
                    self.draw_mod(ui, row.column(column, names.len(), ui.px(6)), name);
                }
            }
        }
    }

    fn draw_mod(&self, ui: &mut Ui<'_, Action>, area: Rect, name: &str) {
        let (mods, action) =
            (&self.selection.spec.choice.mods, Action::Choose(Change::Mod(name.into())));
        if self.misfit(name).is_some() {
            return ui.dimmed_button(area, &short_name(name), action);
        }
        // Mods apply in the order that they were chosen.
        let place = mods.iter().position(|chosen| chosen == name);
        let order = place.filter(|_| mods.len() > 1).map(|place| format!("{} ", place + 1));
        let lit = if self.selection.error.is_some() { ui.colors.danger } else { ui.colors.accent };
        ui.chip(area, &(order.unwrap_or_default() + &short_name(name)), action, place.map(|_| lit));
    }

    /// Why a mod that is not chosen cannot be.
    pub(super) fn misfit(&self, name: &str) -> Option<String> {
        let is_chosen = self.selection.spec.choice.mods.iter().any(|chosen| chosen == name);
        let error = self.trials.unfit_mods.get(name).filter(|_| !is_chosen)?;
        Some(sentence(&error.problems()[0].message))
    }

    /// Says what the script with the focus does, or why it does not fit.
    pub(super) fn draw_summary(&self, ui: &mut Ui<'_, Action>, area: Rect) {
        let summary = |listings: &[Listing], name: &str| {
            listings.iter().find(|it| it.name == name).map(|it| it.summary.clone())
        };
        let (text, color) = match ui.focus() {
            Some(Action::Choose(Change::Mod(name))) => match self.misfit(name) {
                Some(reason) => (Some(reason), ui.colors.gold),
                None => (summary(&self.mods, name), ui.colors.text),
            },
            Some(Action::Choose(Change::Pack(name)))
                if *name != self.selection.spec.choice.pack =>
            {
                (summary(&self.packs, name), ui.colors.text)
            }
            _ => (None, ui.colors.muted),
        };
        let usual = "Mods change the pack, and stack in the order that you choose them.";
        ui.canvas.label(text.as_deref().unwrap_or(usual), area, ui.style(Face::Regular, 14, color));
    }
}
