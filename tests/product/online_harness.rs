//! `freehold` processes that keep running.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::harness::{Home, text};

/// Far beyond what any step takes: it only turns a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(120);

/// A process that prints JSON lines. It is killed when dropped.
pub(crate) struct Running {
    child: Child,
    lines: Receiver<String>,
}

impl Running {
    pub(crate) fn start(mut command: Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (output, (sender, lines)) = (BufReader::new(child.stdout.take().unwrap()), mpsc::channel());
        std::thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { child, lines }
    }

    /// The next line for which `wanted` holds.
    #[track_caller]
    pub(crate) fn line(&self, wanted: impl Fn(&Value) -> bool) -> Value {
        self.line_within(PATIENCE, wanted)
    }

    #[track_caller]
    pub(crate) fn line_within(&self, patience: Duration, wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            let line = self.lines.recv_timeout(patience).expect("the process ended or fell silent");
            if let Some(value) = serde_json::from_str(&line).ok().filter(&wanted) {
                return value;
            }
        }
    }

    /// The next line for people that has these words.
    #[track_caller]
    pub(crate) fn words(&self, wanted: &str) -> String {
        let mut lines = std::iter::from_fn(|| self.lines.recv_timeout(PATIENCE).ok());
        lines.find(|line| line.contains(wanted)).unwrap_or_else(|| panic!("it never said {wanted:?}"))
    }

    #[track_caller]
    pub(crate) fn ticket(&self) -> String {
        text(&self.line(|line| line["ticket"].is_string())["ticket"])
    }

    pub(crate) fn type_line(&mut self, line: &str) {
        writeln!(self.child.stdin.as_ref().unwrap(), "{line}").unwrap();
    }

    /// Prints the most memory that it has held, and its processor time, for `--nocapture` to show.
    #[cfg(target_os = "linux")]
    pub(crate) fn show_usage(&self, name: &str) {
        let read = |file| std::fs::read_to_string(format!("/proc/{}/{file}", self.child.id())).unwrap();
        let (status, stat) = (read("status"), read("stat"));
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or("unknown").trim();
        let ticks: u32 = stat.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<u32>().unwrap()).sum();
        println!("{name}: {peak}, {} s", ticks / 100);
    }

    /// Ends its input, and checks that it then exits with success.
    #[track_caller]
    pub(crate) fn finish(mut self) {
        drop(self.child.stdin.take());
        eventually(|| self.child.try_wait().unwrap().is_some());
        assert!(self.child.wait().unwrap().success());
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Home {
    pub(crate) fn start(&self, arguments: &[&str]) -> Running {
        Running::start(self.command(&[arguments, &["--json"]].concat()))
    }

    /// Serves on loopback, and returns the process and its ticket.
    pub(crate) fn serve(&self, flags: &[&str]) -> (Running, String) {
        let server = self.start(&[&["serve", "--listen", "127.0.0.1:0"], flags].concat());
        let ticket = server.ticket();
        (server, ticket)
    }
}

#[track_caller]
pub(crate) fn eventually(mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !holds() {
        assert!(Instant::now() < deadline, "it never happened");
        std::thread::sleep(Duration::from_millis(100));
    }
}
