//! An engine's process. Each of its pipes has a thread, so nothing that it does can block a game.

use std::env::consts::EXE_SUFFIX;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::message::{self, FromBot, ToBot};
use super::process_group::ProcessGroup;
use crate::{Error, Result, signals};

/// How many unknown messages are skipped while waiting for a known one.
const MAX_IGNORED: u32 = 10_000;
/// How long the engine has to exit before it is killed.
const EXIT_GRACE: Duration = Duration::from_millis(200);
const SIGNAL_POLL: Duration = Duration::from_millis(50);
const MAX_STDERR_LINE_BYTES: u64 = 300;

/// Dropping it ends the process, and all that it has started.
pub(super) struct Process {
    child: Child,
    /// `None` once the engine has been killed.
    group: Option<ProcessGroup>,
    program: String,
    timeout: Duration,
    lines: Sender<String>,
    messages: Receiver<Result<FromBot, String>>,
    /// `stderr_reader` keeps this up to date, for error messages.
    last_stderr_line: Arc<Mutex<String>>,
    stderr_reader: Option<JoinHandle<()>>,
}

impl Process {
    pub fn start(program: &str, arguments: &[String], timeout: Duration) -> Result<Self> {
        let cannot = |cause| Error::new(format!("cannot start the engine `{program}`: {cause}"));
        let (mut child, group) = spawn(program, arguments).map_err(cannot)?;
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((mut input, output), errors) = pipes.expect("they were asked for");
        let ((lines, unsent), (received, messages)) = (mpsc::channel(), mpsc::sync_channel(16));
        let (program, last_stderr_line) = (program.to_owned(), Arc::<Mutex<String>>::default());
        let kept = Arc::clone(&last_stderr_line);
        let mut process = Self {
            child,
            group: Some(group),
            program,
            timeout,
            lines,
            messages,
            last_stderr_line,
            stderr_reader: None,
        };

        let write = move || unsent.iter().try_for_each(|it: String| input.write_all(it.as_bytes()));
        let read = move || {
            let mut output = BufReader::new(output);
            std::iter::from_fn(|| message::read(&mut output).transpose())
                .all(|message| received.send(message).is_ok())
        };
        thread::Builder::new().spawn(write).map_err(cannot)?;
        thread::Builder::new().spawn(read).map_err(cannot)?;
        let listen = move || keep_last_line(errors, &kept);
        process.stderr_reader = Some(thread::Builder::new().spawn(listen).map_err(cannot)?);
        Ok(process)
    }

    /// If the engine has gone, that shows when its answer is awaited.
    pub fn send(&self, message: &ToBot) {
        _ = self.lines.send(message::line_of(message));
    }

    /// Waits for the message of type `due`, which `take` knows from the others.
    pub fn expect<T>(&mut self, due: &str, take: impl Fn(FromBot) -> Option<T>) -> Result<T> {
        let deadline = Instant::now() + self.timeout;
        for _ in 0..MAX_IGNORED {
            return match self.receive(deadline) {
                Ok(Ok(FromBot::Unknown)) => continue,
                Ok(Ok(FromBot::Error { reason })) => {
                    Err(self.fail(&format!("refuses to play: {reason}")))
                }
                Ok(Ok(message)) => take(message)
                    .ok_or_else(|| self.fail(&format!("spoke out of turn, when `{due}` was due"))),
                Ok(Err(invalid)) => Err(self.fail(&format!("printed {invalid}"))),
                Err(_) if signals::is_pending() => Err(self.fail("was interrupted")),
                Err(RecvTimeoutError::Timeout) => {
                    let seconds = self.timeout.as_secs_f64();
                    let error = self.fail(&format!("sent no `{due}` within {seconds} s"));
                    Err(error.help("it may only be slow").usage("raise `--engine-timeout`"))
                }
                Err(RecvTimeoutError::Disconnected) => {
                    let end = self.wait_for_exit().map(|status| format!("ended with {status}"));
                    let end = end.unwrap_or_else(|| "closed its output".to_owned());
                    Err(self.fail(&format!("{end} when `{due}` was due")))
                }
            };
        }
        Err(self.fail(&format!("sent a flood of {MAX_IGNORED} messages, and no `{due}`")))
    }

    /// Stops the engine, and gives an error that reads "the engine `NAME` {fault}".
    pub fn fail(&mut self, fault: &str) -> Error {
        self.kill();
        wait_for(|| self.stderr_reader.as_ref().is_none_or(JoinHandle::is_finished).then_some(()));
        let last_stderr_line = self.last_stderr_line.lock().unwrap_or_else(PoisonError::into_inner);
        Error::new(format!("the engine `{}` {fault}", self.program)).map_problems(|mut problem| {
            problem.detail.extend(
                (!last_stderr_line.is_empty()).then(|| format!("it last said: {last_stderr_line}")),
            );
            problem
        })
    }

    /// Waits for a message. It gives up early after Ctrl-C, so that a hung engine cannot hold up
    /// the saving of a game.
    fn receive(&self, deadline: Instant) -> Result<Result<FromBot, String>, RecvTimeoutError> {
        loop {
            let left = deadline.saturating_duration_since(Instant::now());
            match self.messages.recv_timeout(left.min(SIGNAL_POLL)) {
                Err(RecvTimeoutError::Timeout) if left > SIGNAL_POLL && !signals::is_pending() => {}
                received => return received,
            }
        }
    }

    fn wait_for_exit(&mut self) -> Option<ExitStatus> {
        wait_for(|| self.child.try_wait().ok().flatten())
    }

    fn kill(&mut self) {
        self.group = None;
        if self.child.kill().is_ok() {
            _ = self.child.wait();
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.send(&ToBot::Quit);
        self.wait_for_exit();
        self.kill();
    }
}

/// A bare name is looked for in the current folder only after `PATH`, so that a stranger's folder
/// cannot put its own `python` in the place of the user's.
fn spawn(program: &str, arguments: &[String]) -> io::Result<(Child, ProcessGroup)> {
    let spawn = |program: &Path| {
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        ProcessGroup::spawn(&mut command)
    };
    let is_here = !program.contains(std::path::is_separator)
        && ["", EXE_SUFFIX].iter().any(|suffix| Path::new(&format!("{program}{suffix}")).is_file());
    match spawn(Path::new(program)) {
        Err(_) if is_here => spawn(&Path::new(".").join(program)),
        spawned => spawned,
    }
}

fn wait_for<T>(mut look: impl FnMut() -> Option<T>) -> Option<T> {
    let deadline = Instant::now() + EXIT_GRACE;
    loop {
        let found = look();
        if found.is_some() || Instant::now() >= deadline {
            return found;
        }
        thread::sleep(Duration::from_millis(2));
    }
}

fn keep_last_line(pipe: impl Read, kept: &Mutex<String>) {
    let (mut pipe, mut line) = (BufReader::new(pipe), Vec::new());
    while pipe
        .by_ref()
        .take(MAX_STDERR_LINE_BYTES)
        .read_until(b'\n', &mut line)
        .is_ok_and(|it| it > 0)
    {
        if !line.trim_ascii().is_empty() {
            let text = String::from_utf8_lossy(line.trim_ascii()).into_owned();
            *kept.lock().unwrap_or_else(PoisonError::into_inner) = text;
        }
        line.clear();
    }
}
