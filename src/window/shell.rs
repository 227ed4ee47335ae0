//! The event loop. It sleeps until there is an event, or until the app has something to do.

use std::sync::Arc;
use std::time::Instant;

use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::{Fullscreen, Window, WindowAttributes, WindowId};

use super::input::Input;
use super::present::{Presenter, Renderer, whole};
#[cfg(feature = "sound")]
use super::speaker::Speaker;
use super::{Proxy, cannot_open, contain, icon, signals};
use crate::Result;
use crate::app::{App, Event, Request};
use crate::net::Socket;

pub(super) struct Shell {
    app: App,
    /// When the app's clock read zero.
    epoch: Instant,
    renderer: Option<Renderer>,
    proxy: Proxy,
    open: Option<(Arc<Window>, Presenter)>,
    /// The width, height and scale that the app was last told.
    shape: Option<(u32, u32, f32)>,
    input: Input,
    socket: Socket,
    #[cfg(feature = "sound")]
    speaker: Speaker,
    focused: bool,
    hidden: bool,
    /// Whether the system wants the whole frame again.
    exposed: bool,
    outcome: Result<()>,
}

impl Shell {
    pub fn new(app: App, renderer: Option<Renderer>, proxy: Proxy) -> Self {
        let waker = proxy.clone();
        Self {
            app,
            socket: Socket::new(move || _ = waker.send_event(None)),
            epoch: Instant::now(),
            renderer,
            proxy,
            open: None,
            shape: None,
            input: Input::default(),
            #[cfg(feature = "sound")]
            speaker: Speaker::default(),
            focused: true,
            hidden: false,
            exposed: false,
            outcome: Ok(()),
        }
    }

    /// Gives the error that ended the loop, if one did, and then that of what could not be saved.
    pub fn close(mut self) -> (Result<()>, Result<()>) {
        self.app.hang_up();
        for request in self.app.take_requests() {
            if let Request::Socket(request) = request {
                self.socket.obey(request);
            }
        }
        let saved = self.app.finish();
        self.socket.finish();
        (self.outcome, saved)
    }

    fn send(&mut self, event: Event) {
        self.app.handle(self.epoch.elapsed(), event);
    }

    fn or_exit(&mut self, event_loop: &ActiveEventLoop, result: Result<()>) {
        if result.is_err() {
            self.outcome = result;
            event_loop.exit();
        }
    }

    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        let window = contain(|| event_loop.create_window(attributes(event_loop)));
        let window = Arc::new(window.map_err(cannot_open)?);
        let size = window.inner_size();
        self.open = Some((Arc::clone(&window), Presenter::new(window, self.renderer)?));
        self.resize(size);
        signals::listen(self.proxy.clone());
        Ok(())
    }

    fn resize(&mut self, PhysicalSize { width, height }: PhysicalSize<u32>) {
        let scale = self.open.as_ref().map_or(1.0, |(window, _)| window.scale_factor() as f32);
        if self.shape.replace((width, height, scale)) != self.shape {
            self.send(Event::Resized { width, height, scale });
        }
    }

    fn grant_requests(&mut self, event_loop: &ActiveEventLoop) {
        let Some((window, _)) = &self.open else { return };
        for request in self.app.take_requests() {
            match request {
                Request::Sound(_) | Request::Notes(_) | Request::Music(_) => {
                    #[cfg(feature = "sound")]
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
                Request::Socket(request) => self.socket.obey(request),
                Request::Copy(text) => self.input.clipboard.copy(text),
                Request::PickFile => {}
            }
        }
    }

    fn show(&mut self) -> Result<()> {
        let Some((_, presenter)) = self.open.as_mut().filter(|_| !self.hidden) else {
            return Ok(());
        };
        if std::mem::take(&mut self.exposed) {
            _ = self.app.draw();
            let frame = self.app.frame();
            return presenter.present(&frame, &[whole(&frame)]);
        }
        match self.app.draw() {
            Some(frame) => presenter.present(&frame, frame.changed),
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

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::Resized(size) => self.resize(size),
            WindowEvent::ScaleFactorChanged { .. } => {
                let (width, height, _) = self.shape.unwrap_or_default();
                self.resize(PhysicalSize { width, height });
            }
            WindowEvent::Focused(focused) => {
                self.focused = focused;
                self.send(if focused { Event::FocusGained } else { Event::FocusLost });
            }
            WindowEvent::Occluded(hidden) if hidden != self.hidden => {
                (self.hidden, self.exposed) = (hidden, true);
                if self.focused {
                    self.send(if hidden { Event::FocusLost } else { Event::FocusGained });
                }
            }
            // Some systems hold the loop up while a window is dragged, and send only these.
            WindowEvent::RedrawRequested => {
                self.exposed = true;
                self.about_to_wait(event_loop);
            }
            event => {
                for event in self.input.translate(event) {
                    self.send(event);
                }
            }
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, event: Option<Event>) {
        match event {
            Some(Event::Close) => event_loop.exit(),
            // A gamepad reports to every program, whichever has the focus.
            Some(event) if self.focused => self.send(event),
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
        self.app.advance(self.epoch.elapsed());
        self.grant_requests(event_loop);
        let shown = self.show();
        self.or_exit(event_loop, shown);
        let wake = self.app.next_wake().filter(|_| !self.hidden);
        let wake = wake.and_then(|wake| self.epoch.checked_add(wake));
        event_loop.set_control_flow(wake.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.send(Event::Close);
        // A surface must not outlive the connection to the display.
        self.open = None;
    }
}

fn attributes(event_loop: &ActiveEventLoop) -> WindowAttributes {
    /// The most of the screen's height to take, which leaves room for a title bar and a panel.
    const SHARE_OF_SCREEN: f64 = 0.88;
    let (width, height) = (f64::from(App::SIZE.0), f64::from(App::SIZE.1));
    let screen = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
    let room = screen.map(|screen| f64::from(screen.size().height) / screen.scale_factor());
    let shrink = room.map_or(1.0, |room| (room * SHARE_OF_SCREEN / height).clamp(0.5, 1.0));
    let attributes = Window::default_attributes()
        .with_title("Luamino")
        .with_window_icon(icon::icon())
        .with_inner_size(LogicalSize::new(width * shrink, height * shrink));
    // X11 takes this as the window's class, and Wayland as its application's id.
    #[cfg(target_os = "linux")]
    let attributes =
        winit::platform::x11::WindowAttributesExtX11::with_name(attributes, "luamino", "luamino");
    attributes
}
