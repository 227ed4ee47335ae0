//! The event loop. It sleeps until there is an event, or until the app has something to do.

use std::time::Instant;

use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::{Fullscreen, WindowId};

use super::Proxy;
use super::clipboard::Clipboard;
use super::files::Picker;
use super::input::{self, WindowInput};
use super::presence::FocusTracker;
use super::present::{Presenter, Renderer, whole};
use super::speaker::Speaker;
use crate::app::{App, Event, RealTimeApp, Request};
use crate::net::Socket;
use crate::{Result, signals};

pub(super) struct Shell {
    app: RealTimeApp,
    renderer: Option<Renderer>,
    proxy: Proxy,
    open: Option<Presenter>,
    /// The width, height and scale that the app was last given.
    shape: Option<(u32, u32, f32)>,
    input: WindowInput,
    socket: Socket,
    speaker: Speaker,
    picker: Picker,
    presence: FocusTracker,
    /// Whether the system wants the whole frame again.
    exposed: bool,
    outcome: Result<()>,
}

impl Shell {
    pub fn new(app: App, renderer: Option<Renderer>, proxy: Proxy, clipboard: Clipboard) -> Self {
        let waker = proxy.clone();
        Self {
            app: RealTimeApp::new(app),
            socket: Socket::new(move || _ = waker.send_event(None)),
            renderer,
            proxy,
            open: None,
            shape: None,
            input: WindowInput::new(clipboard),
            speaker: Speaker::default(),
            picker: Picker::default(),
            presence: FocusTracker::default(),
            exposed: false,
            outcome: Ok(()),
        }
    }

    /// Returns the error that ended the loop, and then the error of what could not be saved.
    pub fn close(mut self) -> (Result<()>, Result<()>) {
        self.app.handle(Event::Disconnect);
        for request in self.app.take_requests() {
            if let Request::Socket(request) = request {
                self.socket.handle_request(request);
            }
        }
        let saved = self.app.into_inner().finish();
        self.socket.finish();
        (self.outcome, saved)
    }

    fn send(&mut self, event: Event) {
        self.app.handle(event);
    }

    fn send_all(&mut self, events: impl IntoIterator<Item = Event>) {
        events.into_iter().for_each(|event| self.send(event));
    }

    fn or_exit(&mut self, event_loop: &ActiveEventLoop, result: Result<()>) {
        if result.is_err() {
            self.outcome = result;
            event_loop.exit();
        }
    }

    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        let size =
            self.open.insert(Presenter::open(event_loop, self.renderer)?).window.inner_size();
        self.resize(size);
        let window = self.proxy.clone();
        signals::listen(move || _ = window.send_event(Some(Event::Close)));
        Ok(())
    }

    fn resize(&mut self, PhysicalSize { width, height }: PhysicalSize<u32>) {
        let scale = self.open.as_ref().map_or(1.0, |it| it.window.scale_factor() as f32);
        if self.shape.replace((width, height, scale)) != self.shape {
            self.send(Event::Resized { width, height, scale });
        }
    }

    fn serve_requests(&mut self, event_loop: &ActiveEventLoop) {
        let Some(Presenter { window, .. }) = &self.open else { return };
        for request in self.app.take_requests() {
            match request {
                Request::Sound(_) | Request::Notes(_) | Request::Music(_) => {
                    self.speaker.play(request);
                }
                Request::Fullscreen(on) => {
                    window.set_fullscreen(on.then_some(Fullscreen::Borderless(None)));
                }
                Request::Quit => event_loop.exit(),
                // The app has named the folder, so a desktop with no file manager loses nothing.
                Request::OpenFolder(folder) => {
                    _ = std::fs::create_dir_all(&folder).and_then(|()| open::that_detached(folder));
                }
                Request::Socket(request) => self.socket.handle_request(request),
                Request::Copy(text) => {
                    let outcome = self.input.clipboard.copy(text);
                    self.app.handle(outcome);
                }
                Request::PickFile => self.picker.open(self.proxy.clone()),
                // These answer events that only a browser sends.
                Request::KeepScripts(_)
                | Request::Link(_)
                | Request::Download { .. }
                | Request::Failed(_) => {}
            }
        }
    }

    fn show(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        let Some(presenter) = self.open.as_mut().filter(|_| !self.presence.is_covered) else {
            return Ok(());
        };
        if std::mem::take(&mut self.exposed) {
            _ = self.app.draw();
            let frame = self.app.get().frame();
            return presenter.present(event_loop, &frame, &[whole(&frame)]);
        }
        match self.app.draw() {
            Some(frame) => presenter.present(event_loop, &frame, frame.changed),
            None => Ok(()),
        }
    }
}

impl ApplicationHandler<Option<Event>> for Shell {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.open.is_none() {
            let opened = self.open(event_loop);
            self.or_exit(event_loop, opened);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        if self.open.as_ref().is_some_and(|it| it.window.id() != id) {
            return;
        }
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::Resized(size) => self.resize(size),
            WindowEvent::ScaleFactorChanged { .. } => {
                let (width, height, _) = self.shape.unwrap_or_default();
                self.resize(PhysicalSize { width, height });
            }
            WindowEvent::Focused(focused) => {
                let change = self.presence.focus(focused);
                self.send_all(change);
            }
            // macOS drops a frame for a window that is covered, and may not have said that it was.
            WindowEvent::Occluded(is_covered) => {
                self.exposed = true;
                let change = self.presence.cover(is_covered);
                self.send_all(change.into_iter().chain([Event::OutOfSight(is_covered)]));
            }
            // Some systems hold the loop up while a window is dragged, and send only these.
            WindowEvent::RedrawRequested => {
                self.exposed = true;
                self.about_to_wait(event_loop);
            }
            event => {
                let events = self.input.translate(event);
                self.send_all(events);
            }
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::Key(key) = event
            && self.presence.is_here()
        {
            self.send_all(input::raw_key(key));
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, event: Option<Event>) {
        match event {
            Some(Event::Close) => event_loop.exit(),
            Some(file @ (Event::DroppedPath(_) | Event::DroppedFile { .. })) => self.send(file),
            // A gamepad reports to every program, whichever has the focus.
            Some(event) if self.presence.is_here() => self.send(event),
            _ => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if event_loop.exiting() {
            return;
        }
        for event in self.socket.take_events() {
            self.send(Event::Socket(event));
        }
        self.app.advance();
        self.serve_requests(event_loop);
        let shown = self.show(event_loop);
        self.or_exit(event_loop, shown);
        let wake = self.app.sleep_time().and_then(|sleep| Instant::now().checked_add(sleep));
        event_loop.set_control_flow(wake.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.send(Event::Close);
        // A surface must not outlive the connection to the display.
        self.open = None;
    }
}
