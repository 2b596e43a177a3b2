//! A host and a guest at the terminal, each answering every question at random.
//!
//! A question is the one sign that a player could move, and `--bot` prints none.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use freehold_lossy_link::{Conditions, Link};
use freehold_net::Ticket;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

pub(crate) const LOOPBACK: &str = "127.0.0.1:0";
const MOVES: usize = 20;
const PATIENCE: Duration = Duration::from_secs(300);
/// A question's lines are printed together, so a pause this long ends it.
const PAUSE: Duration = Duration::from_millis(50);

pub(crate) struct Game {
    pub(crate) name: &'static str,
    pub(crate) starters: [&'static str; 2],
    pub(crate) flags: &'static [&'static str],
}

/// How long a player waited, and what both sides sent meanwhile.
#[derive(Clone, Copy)]
pub(crate) struct Wait {
    pub(crate) time: Duration,
    pub(crate) bytes: u64,
}

pub(crate) struct Timings {
    /// From starting the guest's program, until a player first has to choose.
    pub(crate) ready: Wait,
    /// From one player's answer until the other has to choose. Moves that keep the turn are left out.
    pub(crate) moves: Vec<Wait>,
}

impl Game {
    pub(crate) fn play(&self, conditions: Conditions) -> Result<Timings> {
        let folder = tempfile::tempdir()?;
        let homes = ["Host", "Guest"].map(|name| folder.path().join(name));
        for (home, starter) in homes.iter().zip(self.starters) {
            for arguments in
                [&["init", "--name", starter][..], &["booster", "open", self.name, "--starter", starter]]
            {
                ensure!(freehold(home, arguments).output()?.status.success(), "{arguments:?} failed");
            }
        }
        let (heard, news) = mpsc::channel();
        let hosting = ["match", "host", self.name, "--listen", LOOPBACK, "--yes", "--deck", self.starters[0]];
        let host = Seat::take(0, freehold(&homes[0], &[&hosting, self.flags].concat()), &heard)?;
        let News::Ticket(ticket) = news.recv_timeout(PATIENCE)? else {
            anyhow::bail!("the host gave no ticket")
        };
        let link = Link::start(LOOPBACK.parse()?, ticket.addresses()[0], conditions)?;
        let (ticket, start) = (ticket.only_at(link.address()).to_string(), Instant::now());
        let joining = freehold(&homes[1], &["match", "join", &ticket, "--yes", "--deck", self.starters[1]]);
        let seats = [host, Seat::take(1, joining, &heard)?];
        answer_questions(seats, &news, &link, start, StdRng::seed_from_u64(conditions.seed))
    }
}

fn answer_questions(
    mut seats: [Seat; 2],
    news: &Receiver<News>,
    link: &Link,
    start: Instant,
    mut random: StdRng,
) -> Result<Timings> {
    let (mut ready, mut moves, mut answers) = (None, Vec::new(), Vec::new());
    while moves.len() < MOVES {
        let News::Question(question) = news.recv_timeout(PATIENCE)? else { break };
        ready.get_or_insert(Wait { time: question.asked - start, bytes: link.offered_bytes() });
        let cause = answers.iter().rfind(|(_, answered, _)| *answered < question.asked);
        if let Some((_, answered, bytes)) = cause.filter(|(seat, ..)| *seat != question.seat) {
            moves.push(Wait { time: question.asked - *answered, bytes: link.offered_bytes() - bytes });
        }
        let first = random.random_range(1..=question.answers + 1 - question.picks);
        let picks: Vec<_> = (first..first + question.picks).map(|number| number.to_string()).collect();
        answers.push((question.seat, Instant::now(), link.offered_bytes()));
        writeln!(seats[question.seat].0.stdin.as_mut().context("no input")?, "{}", picks.join(" "))?;
    }
    Ok(Timings { ready: ready.context("the match never began")?, moves })
}

fn freehold(home: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_freehold"));
    command.args(arguments).env("FREEHOLD_HOME", home).env("FREEHOLD_PASSPHRASE", "only a benchmark");
    command
}

enum News {
    Ticket(Ticket),
    Question(Question),
    Exited,
}

struct Question {
    seat: usize,
    asked: Instant,
    answers: usize,
    picks: usize,
}

/// A player's process, killed when dropped.
struct Seat(Child);

impl Seat {
    fn take(number: usize, mut command: Command, heard: &Sender<News>) -> Result<Self> {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let output = BufReader::new(child.stdout.take().context("no output")?);
        let ((printed, lines), heard) = (mpsc::channel(), heard.clone());
        std::thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|line| printed.send(line))
        });
        std::thread::spawn(move || read_news(number, &lines, &heard));
        Ok(Self(child))
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn read_news(seat: usize, lines: &Receiver<String>, heard: &Sender<News>) -> Option<()> {
    let is_answer = |line: &str, number: usize| line.starts_with(&format!("{number:>3}  "));
    let mut heading = String::new();
    while let Ok(line) = lines.recv() {
        if let Ok(ticket) = line.parse() {
            heard.send(News::Ticket(ticket)).ok()?;
        } else if is_answer(&line, 1) {
            let asked = Instant::now();
            let further =
                (2..).take_while(|number| lines.recv_timeout(PAUSE).is_ok_and(|it| is_answer(&it, *number)));
            let fewest = heading
                .rsplit_once("(pick ")
                .and_then(|(_, count)| count.split([' ', ')']).next()?.parse().ok());
            let question =
                Question { seat, asked, answers: 1 + further.count(), picks: fewest.unwrap_or(1).max(1) };
            heard.send(News::Question(question)).ok()?;
        }
        heading = line;
    }
    heard.send(News::Exited).ok()
}
