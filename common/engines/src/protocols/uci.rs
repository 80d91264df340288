//! Cờ tướng over UCCI and UCI, which differ in little but their greetings.

use std::{
    io,
    sync::mpsc,
    thread::{self, JoinHandle},
    time::Duration,
};

use hoilang_common::{
    Game,
    games::co_tuong::{Board, Colour, Layout, Move},
    rules::{Illegal, Rules},
};

use super::say;
use crate::{Budget, Stop, co_tuong, deepening::Progress};

/// A deeper count would not end in anyone's lifetime, and cannot be stopped.
const DEEPEST_PERFT: u64 = 8;

pub const IDENTITY: &str = concat!("id name Hoi Lang ", env!("CARGO_PKG_VERSION"), "\nid author The Hoi Lang project");

struct Session {
    ucci: bool,
    level: u8,
    /// What UCCI's `time` and `increment` are counted in.
    time_unit: Duration,
    /// `None` after a `position` that was refused, so that the one before is not played from by mistake.
    board: Option<Board>,
    banned: Vec<Move>,
    thinking: Option<Thinking>,
}

struct Thinking {
    thread: JoinHandle<()>,
    stop: Stop,
    /// It has no limit, so only `stop` ends it.
    endless: bool,
    /// While it is here, the answer is held back.
    hold: Option<mpsc::Sender<()>>,
    /// While it thinks on the opponent's time, the limits that it has from `ponderhit` on.
    pondering: Option<Budget>,
}

pub fn serve(lines: impl Iterator<Item = io::Result<String>>) -> io::Result<()> {
    let board = Some(Board::new(Layout::default()));
    let level = *Game::CoTuong.computer_levels().end();
    let mut session =
        Session { ucci: false, level, time_unit: Duration::from_millis(1), board, banned: Vec::new(), thinking: None };
    for line in lines {
        let line = line?;
        match line.trim_start_matches('\u{feff}').split_whitespace().collect::<Vec<_>>()[..] {
            [] => {}
            ["quit", ..] => {
                session.finish(true);
                session.ucci.then(|| say("bye"));
                break;
            }
            [command, ref words @ ..] => {
                session.obey(command, words).unwrap_or_else(complain);
            }
        }
    }
    session.finish(false);
    Ok(())
}

impl Session {
    fn obey(&mut self, command: &str, words: &[&str]) -> Result<(), String> {
        match command {
            "uci" | "ucci" => self.greet(command),
            "isready" => say("readyok"),
            "stop" => self.finish(true),
            "ponderhit" => self.ponder_hit(),
            "ucinewgame" | "debug" => {}
            "setoption" => self.set_option(words)?,
            "position" => {
                self.board = None;
                self.banned = Vec::new();
                self.board = Some(position(words)?);
            }
            "banmoves" => self.banned = words.iter().filter_map(|word| word.parse().ok()).collect(),
            "go" => self.go(words).unwrap_or_else(|cause| {
                complain(cause);
                say(answer(None, self.ucci));
            }),
            _ => return Err(format!("{command:?} is not a command")),
        }
        Ok(())
    }

    fn greet(&mut self, protocol: &str) {
        self.ucci = protocol == "ucci";
        let levels = Game::CoTuong.computer_levels();
        let level = format!("type spin default {1} min {0} max {1}", levels.start(), levels.end());
        say(IDENTITY);
        say(match self.ucci {
            true => format!("option usemillisec type check default true\noption level {level}\nucciok"),
            false => format!("option name Level {level}\nuciok"),
        });
    }

    /// Options that other engines have are passed over.
    fn set_option(&mut self, words: &[&str]) -> Result<(), String> {
        let (["name", name, "value", value] | [name, value]) = words else { return Ok(()) };
        match (name.to_lowercase().as_str(), value.to_lowercase().as_str()) {
            ("level", _) => {
                let level = value.parse().ok().filter(|level| Game::CoTuong.computer_levels().contains(level));
                self.level = level.ok_or(format!("there is no level {value:?}"))?;
            }
            ("usemillisec", "true" | "on") => self.time_unit = Duration::from_millis(1),
            ("usemillisec", "false" | "off") => self.time_unit = Duration::from_secs(1),
            ("usemillisec", _) => return Err("usemillisec is true or false".to_owned()),
            _ => {}
        }
        Ok(())
    }

    fn go(&mut self, words: &[&str]) -> Result<(), String> {
        self.finish(false);
        let board = self.board.clone().ok_or("there is no position to play from")?;
        if let Some(depth) = number(words, "perft")? {
            return perft(board.layout(), depth);
        }
        let mut budget = budget(words, board.layout().mover(), self.time_unit)?;
        let pondering = words.contains(&"ponder").then(|| budget.clone());
        if pondering.is_some() {
            budget.time = Duration::MAX;
        }
        let only: Vec<Move> =
            words.iter().skip_while(|word| **word != "searchmoves").filter_map(|word| word.parse().ok()).collect();
        let allowed = |next: &Move| !self.banned.contains(next) && (only.is_empty() || only.contains(next));
        let moves = board.layout().legal_moves().filter(allowed).collect();
        let ucci = self.ucci;
        let level = self.level;
        let stop = budget.stop.clone();
        let waits = words.contains(&"infinite") || pondering.is_some();
        let endless = waits || is_endless(&budget);
        let (hold, held) = mpsc::channel();
        let thread = thread::spawn(move || {
            let found =
                co_tuong::analyse(&board, moves, level, &budget, rand::random(), |found| say(info(&found, ucci)));
            let _ = held.recv();
            say(answer(found.map(|found| *found.best()), ucci));
        });
        self.thinking = Some(Thinking { thread, stop, endless, hold: waits.then_some(hold), pondering });
        Ok(())
    }

    /// The opponent has made the move that was expected. The search goes on, now on the engine's own clock.
    fn ponder_hit(&mut self) {
        let Some(thinking) = &mut self.thinking else { return };
        let Some(budget) = thinking.pondering.take() else { return };
        thinking.hold = None;
        thinking.endless = is_endless(&budget);
        if budget.time < Duration::MAX {
            thread::spawn(move || {
                thread::sleep(budget.time);
                budget.stop.raise();
            });
        }
    }

    /// Waits for the answer to the last `go`.
    fn finish(&mut self, at_once: bool) {
        let Some(Thinking { thread, stop, endless, hold, .. }) = self.thinking.take() else { return };
        drop(hold);
        if at_once || endless {
            stop.raise();
        }
        let _ = thread.join();
    }
}

pub fn complain(cause: String) {
    say(format!("info string error: {cause}"));
}

fn position(words: &[&str]) -> Result<Board, String> {
    let mut parts = words.splitn(2, |word| *word == "moves");
    let mut board = Board::new(match parts.next() {
        Some(["startpos"]) => Layout::default(),
        Some(["fen", fen @ ..]) => fen.join(" ").parse().map_err(|error| format!("the FEN cannot be used: {error}"))?,
        _ => return Err("position takes startpos or fen".to_owned()),
    });
    if board.layout().is_diagram() {
        return Err(Illegal::Diagram.to_string());
    }
    for text in parts.flatten() {
        text.parse().and_then(|next| board.replay(next)).map_err(|why| format!("{text:?} cannot be played: {why}"))?;
    }
    Ok(board)
}

/// The number after `key`. A clock that has run out may be negative, and counts as 0.
pub fn number(words: &[&str], key: &str) -> Result<Option<u64>, String> {
    let Some(at) = words.iter().position(|word| *word == key) else { return Ok(None) };
    match words.get(at + 1).map(|value| (*value, value.parse::<i64>())) {
        Some(("infinite", _)) => Ok(None),
        Some((_, Ok(number))) => Ok(Some(number.max(0).unsigned_abs())),
        _ => Err(format!("{key} takes a number")),
    }
}

fn is_endless(budget: &Budget) -> bool {
    (budget.time, budget.nodes, budget.depth) == (Duration::MAX, u64::MAX, u8::MAX)
}

/// UCI's times are always in milliseconds.
fn budget(words: &[&str], mover: Colour, ucci_unit: Duration) -> Result<Budget, String> {
    let time = |ucci: &str, uci: &str| -> Result<_, String> {
        let in_units = number(words, ucci)?.map(|units| ucci_unit * units.try_into().unwrap_or(u32::MAX));
        Ok(in_units.or(number(words, uci)?.map(Duration::from_millis)))
    };
    let (clock, increment) = if mover == Colour::Red { ("wtime", "winc") } else { ("btime", "binc") };
    let left = time("time", clock)?;
    let increment = time("increment", increment)?.unwrap_or_default();
    let to_go = number(words, "movestogo")?.and_then(|moves| moves.try_into().ok());
    let share = left.map(|left| Budget::share(left, increment, to_go));
    let mut budget =
        Budget::of(number(words, "movetime")?.map(Duration::from_millis).or(share).unwrap_or(Duration::MAX));
    budget.nodes = number(words, "nodes")?.unwrap_or(u64::MAX);
    let depth = number(words, "depth")?.or(number(words, "mate")?.map(|moves| moves.min(100) * 2 + 2));
    budget.depth = depth.map_or(u8::MAX, |depth| depth.min(100) as u8);
    Ok(budget)
}

fn perft(layout: &Layout, depth: u64) -> Result<(), String> {
    if depth > DEEPEST_PERFT {
        return Err(format!("perft goes no deeper than {DEEPEST_PERFT}"));
    }
    let below = |next: Move| {
        let count = layout.after(next).perft(depth as u8 - 1);
        say(format!("{next}: {count}"));
        count
    };
    let total = if depth == 0 { 1 } else { layout.legal_moves().map(below).sum() };
    say(format!("\nNodes searched: {total}"));
    Ok(())
}

fn info(progress: &Progress<Move>, ucci: bool) -> String {
    let Progress { depth, found, nodes, time } = progress;
    let score = match found.score.plies_to_win() {
        _ if ucci => found.score.0.to_string(),
        Some(plies) => format!("mate {}", (plies + plies.signum()) / 2),
        None => format!("cp {}", found.score.0),
    };
    let line: Vec<String> = found.line().iter().map(Move::to_string).collect();
    format!("info depth {depth} score {score} nodes {nodes} time {} pv {}", time.as_millis(), line.join(" "))
}

fn answer(best: Option<Move>, ucci: bool) -> String {
    match best {
        Some(best) => format!("bestmove {best}"),
        None if ucci => "nobestmove".to_owned(),
        None => "bestmove (none)".to_owned(),
    }
}
