//! Shows and changes which keys and buttons do what.

use std::convert::Infallible;
use std::rc::Rc;

use crate::app::context::Context;
use crate::app::input::{Binding, Bindings, Capture, Device, InputMode, PageEvent};
use crate::app::page::{Next, Page};
use crate::app::ui::Ui;
use crate::draw::{Face, Rect};
use crate::game::Rules;
use crate::store::{PlayerSlot, Settings};

pub(crate) struct ControlsPage {
    /// The rules whose own keys are listed too.
    rules: Option<Rc<Rules>>,
    capture: Option<Capture>,
    is_for_two: bool,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Action {
    Bind(Capture),
    Reset,
}

impl Page for ControlsPage {
    type Action = Action;
    type Exit = Infallible;

    fn draw(&self, ui: &mut Ui<'_, Action>, context: &Context) {
        let mut page = ui.page(if self.is_for_two { "Controls for two" } else { "Controls" }, 640);
        let hint = match self.capture.map(|capture| capture.device) {
            None => "Choose a binding to replace it, or + to add another",
            Some(Device::Keyboard) => "Press the new key, or Esc to leave it as it is",
            Some(Device::Gamepad) => "Press the new button, or any key to leave it as it is",
        };
        let style = ui.style(Face::Regular, 13, ui.colors.muted).centered().shrinking();
        ui.canvas.text(hint, page.cut_bottom(ui.px(28)), style);
        let [_, mut keys, mut buttons] = columns(page.cut_top(ui.px(30)));
        ui.caption(&mut keys, "KEYBOARD");
        ui.caption(&mut buttons, "GAMEPAD");

        let style = ui.style(Face::Regular, 14, ui.colors.text).shrinking();
        ui.scrolled(page, |ui, rows| {
            let mut group = "";
            for binding in &self.bindings(context).list {
                let whose = match binding.control.key() {
                    Some((PlayerSlot::First, _)) => "PLAYER 1",
                    Some((PlayerSlot::Second, _)) => "PLAYER 2, WITH THE SECOND GAMEPAD",
                    None => "BOTH",
                };
                if self.is_for_two && std::mem::replace(&mut group, whose) != whose {
                    ui.caption(rows, whose);
                }
                let [title, keys, buttons] = columns(ui.row(rows, 31));
                let keys = Rect { width: keys.width - ui.px(12), ..keys };
                ui.canvas.text(&binding.title, title, style);
                for (area, device) in [(keys, Device::Keyboard), (buttons, Device::Gamepad)] {
                    self.draw_binding(ui, area, binding, device, &context.store.settings);
                }
            }
            ui.button(ui.row(rows, 36), "Back to the usual controls", Action::Reset);
        });
    }

    fn act(&mut self, action: Action, _: i64, context: &mut Context) -> Next<Self::Exit> {
        match action {
            Action::Bind(capture) => self.capture = Some(capture),
            Action::Reset => {
                for overrides in context.store.settings.bindings_mut(self.is_for_two) {
                    overrides.clear();
                }
                context.save();
            }
        }
        Next::Stay
    }

    fn handle_event(&mut self, event: PageEvent, context: &mut Context) -> Next<Self::Exit> {
        match event {
            PageEvent::Captured(Some((device, input))) => {
                let bindings = self.bindings(context);
                // The other device calls the capture off.
                if let Some(capture) = self.capture.take()
                    && capture.device == device
                {
                    let settings = &mut context.store.settings;
                    if let Some(loss) = bindings.bind(settings, &capture, &input) {
                        context.notify(loss);
                    }
                    context.save();
                }
            }
            PageEvent::Captured(None) | PageEvent::Interrupted => self.capture = None,
            _ => {}
        }
        Next::Stay
    }

    fn input_mode(&self) -> InputMode {
        if self.capture.is_some() { InputMode::Capture } else { InputMode::Menu }
    }

    fn is_for_two(&self) -> bool {
        self.is_for_two
    }
}

impl ControlsPage {
    pub fn new(rules: Option<Rc<Rules>>, is_for_two: bool) -> Self {
        Self { rules, capture: None, is_for_two }
    }

    fn bindings(&self, context: &Context) -> Bindings {
        Bindings::new(&context.store.settings, self.rules.as_deref(), self.is_for_two)
    }

    fn draw_binding(
        &self,
        ui: &mut Ui<'_, Action>,
        mut area: Rect,
        binding: &Binding,
        device: Device,
        settings: &Settings,
    ) {
        let add = area.cut_right(ui.px(30));
        area.cut_right(ui.px(4));
        let capture = |adds| Capture { control: binding.control, device, adds };
        let waiting = self.capture.is_some_and(|waiting| waiting == capture(waiting.adds));
        let label = match binding.labels(settings, device) {
            _ if waiting => "Press…".to_owned(),
            labels if labels.is_empty() => "–".to_owned(),
            labels => labels.join(" · "),
        };
        ui.chip(area, &label, Action::Bind(capture(false)), waiting.then_some(ui.colors.gold));
        ui.button(add, "+", Action::Bind(capture(true)));
    }
}

/// Splits a row into a control's title, its keys and its buttons.
fn columns(mut row: Rect) -> [Rect; 3] {
    let width = row.width;
    [row.cut_left(width * 24 / 100), row.cut_left(width * 46 / 100), row]
}
