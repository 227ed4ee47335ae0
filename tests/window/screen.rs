//! The real program on an X server of its own, driven by xdotool.

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use crate::common::Folder;

/// Long enough for a software GPU on a busy machine.
const PATIENCE: Duration = Duration::from_secs(60);

/// A process that ends with the test.
pub struct Process(pub Child);

impl Process {
    fn signal(&self, name: &str) {
        let line = format!("kill -s {name} {}", self.0.id());
        assert!(Command::new("sh").args(["-c", &line]).status().unwrap().success());
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub struct Screen {
    game: Option<Process>,
    server: Process,
    display: String,
    window: String,
    pub folder: Folder,
}

#[derive(PartialEq)]
pub struct Picture {
    pub width: usize,
    pub pixels: Vec<[u8; 3]>,
}

impl Screen {
    pub fn new() -> Self {
        let folder = Folder::new();
        let mut server = Command::new("Xvfb")
            .args([
                "-displayfd",
                "1",
                "-screen",
                "0",
                "1920x1600x24",
                "-nolisten",
                "tcp",
                "-noreset",
            ])
            .arg("-fbdir")
            .arg(folder.path(""))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map(Process)
            .expect("Xvfb is installed");
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        let display = format!(":{}", number.trim());
        Self { game: None, server, display, window: String::new(), folder }
    }

    /// Starts a server that keeps all its files in the folder, and waits for its socket there.
    pub fn serve(&self, words: &str, socket: &str) -> Process {
        let (program, arguments) = words.split_once(' ').unwrap();
        let mut command = Command::new(program);
        command.args(arguments.split(' ')).env("DISPLAY", &self.display).stderr(Stdio::null());
        command.envs(["XDG_RUNTIME_DIR", "HOME"].map(|name| (name, self.folder.path(""))));
        let (server, start) = (Process(command.spawn().expect(program)), Instant::now());
        while !self.folder.path(socket).exists() {
            assert!(start.elapsed() < PATIENCE, "{program} does not start");
            std::thread::sleep(Duration::from_millis(40));
        }
        server
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.folder.command(arguments);
        command.env("DISPLAY", &self.display).env("XDG_RUNTIME_DIR", self.folder.path(""));
        command.env("WINIT_X11_SCALE_FACTOR", "1");
        command
    }

    pub fn open(&mut self, arguments: &[&str]) {
        self.open_with(&mut self.command(arguments));
    }

    /// Starts the game, and waits until it has drawn and has the keyboard.
    pub fn open_with(&mut self, command: &mut Command) {
        self.open_in("--name ^Luamino$", command);
    }

    /// The same, in the window that xdotool finds by these words, which may be a compositor's.
    pub fn open_in(&mut self, search: &str, command: &mut Command) {
        self.game = Some(Process(command.stderr(Stdio::piped()).spawn().unwrap()));
        self.window = self.until("a window", |screen| {
            let found = screen.xdotool(&format!("search --onlyvisible {search}"));
            (!found.is_empty()).then_some(found)
        });
        self.until_picture("a first frame", |picture| picture.colors() > 50);
        // With no window manager, nothing else gives it the focus.
        self.xdotool("windowfocus --sync WINDOW");
    }

    /// `WINDOW` stands for the game's.
    pub fn xdotool(&self, words: &str) -> String {
        let words = words.replace("WINDOW", &self.window);
        let mut command = Command::new("xdotool");
        let output = command.args(words.split(' ')).env("DISPLAY", &self.display).output();
        String::from_utf8(output.expect("xdotool is installed").stdout).unwrap().trim().to_owned()
    }

    /// Clicks the chosen game's panel, and goes past any rules.
    pub fn click_to_play(&self) {
        let [_, _, width, height] = self.geometry();
        let (x, y) = (width / 2, height / 4);
        self.xdotool(&format!("mousemove --window WINDOW {x} {y} click 1 sleep 0.2 key Return"));
    }

    /// The window's left, top, width and height.
    pub fn geometry(&self) -> [usize; 4] {
        let lines = self.xdotool("getwindowgeometry --shell WINDOW");
        let value = |name| lines.lines().find_map(|line| line.strip_prefix(name)?.parse().ok());
        ["X=", "Y=", "WIDTH=", "HEIGHT="].map(|name| value(name).unwrap_or(0))
    }

    /// What the server shows in the window, from the XWD file that is its framebuffer.
    pub fn picture(&self) -> Picture {
        let [left, top, width, height] = self.geometry();
        let file = std::fs::read(self.folder.path("Xvfb_screen0")).unwrap();
        let field = |n: usize| u32::from_be_bytes(file.as_chunks().0[n]) as usize;
        let (header, row_bytes, palette_bytes) = (field(0), field(12), field(19) * 12);
        let rows = file[header + palette_bytes..].chunks(row_bytes).skip(top).take(height);
        let pixels = rows.flat_map(|row| &row.as_chunks().0[left..left + width]);
        Picture { width, pixels: pixels.map(|&[blue, green, red, _]| [red, green, blue]).collect() }
    }

    pub fn until<T>(&mut self, what: &str, mut look: impl FnMut(&Self) -> Option<T>) -> T {
        let start = Instant::now();
        loop {
            if let Some(found) = look(self) {
                return found;
            }
            let has_ended = self.game.as_mut().unwrap().0.try_wait().unwrap().is_some();
            assert!(
                !has_ended && start.elapsed() < PATIENCE,
                "no {what}; it said: {}",
                self.stop()
            );
            std::thread::sleep(Duration::from_millis(40));
        }
    }

    pub fn until_picture(&mut self, what: &str, wanted: impl Fn(&Picture) -> bool) -> Picture {
        self.until(what, |screen| Some(screen.picture()).filter(&wanted))
    }

    /// The picture, once nothing in it has moved for a while.
    pub fn still_picture(&mut self) -> Picture {
        self.until("rest", |screen| {
            let before = screen.picture();
            std::thread::sleep(Duration::from_millis(700));
            (screen.picture() == before).then_some(before)
        })
    }

    /// The files in a folder of the game's home, once there are any.
    pub fn saved(&self, folder: &str, ending: &str) -> Option<Vec<String>> {
        let entries = std::fs::read_dir(self.folder.path("home").join(folder)).ok()?;
        let paths = entries.map(|entry| entry.unwrap().path().display().to_string());
        let paths: Vec<String> = paths.filter(|path| path.ends_with(ending)).collect();
        (!paths.is_empty()).then_some(paths)
    }

    /// Sends the game a signal, such as `TERM`.
    pub fn signal(&self, name: &str) {
        self.game.as_ref().unwrap().signal(name);
    }

    pub fn end_server(&mut self) {
        // Unlike a kill, this lets the server remove its socket.
        if self.server.0.try_wait().is_ok_and(|status| status.is_none()) {
            self.server.signal("TERM");
        }
        _ = self.server.0.wait();
    }

    /// Waits for the game to end, and gives its status and what it printed to standard error.
    pub fn ending(&mut self) -> (ExitStatus, String) {
        let start = Instant::now();
        loop {
            if let Some(status) = self.game.as_mut().unwrap().0.try_wait().unwrap() {
                return (status, self.stop());
            }
            assert!(start.elapsed() < PATIENCE, "it goes on; it said: {}", self.stop());
            std::thread::sleep(Duration::from_millis(40));
        }
    }

    /// Ends the game, and gives what it printed to standard error.
    pub fn stop(&mut self) -> String {
        let mut game = self.game.take().unwrap();
        _ = game.0.kill();
        let mut said = String::new();
        game.0.stderr.take().unwrap().read_to_string(&mut said).unwrap();
        said
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        self.game = None;
        self.end_server();
    }
}

impl Picture {
    pub fn read_png(path: &str) -> Self {
        let mut decoder = png::Decoder::new(BufReader::new(std::fs::File::open(path).unwrap()));
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut reader = decoder.read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let info = reader.next_frame(&mut bytes).unwrap();
        let pixels = bytes.chunks(info.color_type.samples()).map(|rgb| [rgb[0], rgb[1], rgb[2]]);
        Self { width: info.width as usize, pixels: pixels.collect() }
    }

    pub fn colors(&self) -> usize {
        self.pixels.iter().collect::<std::collections::BTreeSet<_>>().len()
    }

    /// The mean place of the pixels that are bright orange, if there are enough for a block.
    pub fn orange(&self) -> Option<(usize, usize)> {
        let is_orange = |&[red, green, blue]: &[u8; 3]| red > 200 && green < 150 && blue < 60;
        let places = (0..self.pixels.len()).filter(|&n| is_orange(&self.pixels[n]));
        let (count, x, y) = places.fold((0, 0, 0), |(count, x, y), n| {
            (count + 1, x + n % self.width, y + n / self.width)
        });
        (count > 100).then(|| (x / count, y / count))
    }
}
