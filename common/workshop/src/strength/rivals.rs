//! The players that the computer is measured against.

use std::{
    io::{BufRead, BufReader, Split, Write},
    path::{Path, PathBuf},
    process::{Child, ChildStdout, Command, Stdio},
    time::{Duration, Instant},
};

use hoilang_common::{
    games::Position,
    rules::{Side, Verdict},
};
use hoilang_engines::Budget;

use crate::Failure;

#[derive(Clone, Debug)]
pub enum Player {
    Level(u8),
    /// Minimax on the captured score, to this many plies.
    Plain(u8),
    FairyStockfish,
    Gomocup(PathBuf),
    /// A level of another release's Cờ tướng.
    Release(u8, PathBuf),
}

/// A player in one game.
pub struct Seat {
    player: Player,
    pace: Duration,
    program: Option<(Child, Split<BufReader<ChildStdout>>)>,
    pub spent: (Duration, u32),
}

impl Seat {
    pub fn new(player: Player, pace: Duration) -> Result<Self, Failure> {
        let mut seat = Self { player: player.clone(), pace, program: None, spent: (Duration::ZERO, 0) };
        match player {
            Player::FairyStockfish => seat.launch("fairy-stockfish".as_ref(), &[], "ucci\nisready", "readyok")?,
            Player::Release(level, path) => {
                seat.launch(&path, &["engine", "co-tuong"], &format!("setoption level {level}\nisready"), "readyok")?;
            }
            Player::Gomocup(path) => {
                seat.launch(&path, &[], "START 20", "OK")?;
                seat.tell(&format!(
                    "INFO timeout_turn {}\nINFO timeout_match 9000000\nINFO time_left 9000000",
                    pace.as_millis()
                ))?;
            }
            Player::Level(_) | Player::Plain(_) => {}
        }
        Ok(seat)
    }

    fn launch(&mut self, program: &Path, arguments: &[&str], greeting: &str, answer: &str) -> Result<(), Failure> {
        let mut command = Command::new(program);
        command.env("PATH", std::env::var("PATH")? + ":/usr/games").stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.args(arguments).spawn().map_err(|error| format!("{}: {error}", program.display()))?;
        let lines = BufReader::new(child.stdout.take().ok_or("no pipe")?).split(b'\n');
        self.program = Some((child, lines));
        self.tell(greeting)?;
        self.hear(|line| line.starts_with(answer)).map(drop)
    }

    fn tell(&mut self, text: &str) -> Result<(), Failure> {
        Ok(writeln!(self.program.as_mut().and_then(|(child, _)| child.stdin.as_mut()).ok_or("no pipe")?, "{text}")?)
    }

    fn hear(&mut self, wanted: impl Fn(&str) -> bool) -> Result<String, Failure> {
        let lines = self.program.as_mut().ok_or("no program")?.1.by_ref().map_while(Result::ok);
        Ok(lines
            .map(|line| String::from_utf8_lossy(&line).into_owned())
            .find(|line| wanted(line))
            .ok_or(format!("{:?} went silent", self.player))?)
    }

    pub fn choose(&mut self, position: &Position, moves: &[String], seed: u64) -> Result<Option<String>, Failure> {
        let began = Instant::now();
        let chosen = match self.player {
            Player::Level(level) => hoilang_engines::choose(position, level, &Budget::of(self.pace), seed),
            Player::Plain(plies) => plain(position, Side::at(moves.len()), plies, (-1000, 1000)).1,
            Player::FairyStockfish | Player::Release(..) => {
                self.tell(&format!(
                    "position startpos moves {}\ngo movetime {}",
                    moves.join(" "),
                    self.pace.as_millis()
                ))?;
                self.hear(|line| line.contains("bestmove"))?.split_whitespace().nth(1).map(str::to_owned)
            }
            Player::Gomocup(_) => {
                let mark = |(ply, text): (usize, &String)| format!("{text},{}\n", 1 + (moves.len() - ply) % 2);
                self.tell(&match moves.last().filter(|_| self.spent.1 > 0) {
                    Some(last) => format!("TURN {last}"),
                    None => format!("BOARD\n{}DONE", String::from_iter(moves.iter().enumerate().map(mark))),
                })?;
                Some(self.hear(|line| line.starts_with(|sign: char| sign.is_ascii_digit()))?.trim().to_owned())
            }
        };
        self.spent = (self.spent.0 + began.elapsed(), self.spent.1 + 1);
        Ok(chosen)
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        if let Some((child, _)) = &mut self.program {
            let _ = child.kill().and_then(|()| child.wait());
        }
    }
}

/// The mover's lead after so many plies of best play, and the move that gets it.
pub fn plain(position: &Position, mover: Side, plies: u8, (alpha, beta): (i32, i32)) -> (i32, Option<String>) {
    let lead = position.scores().map_or(0, |scores| scores[mover.index()] - scores[mover.other().index()]);
    match position.verdict() {
        Some(Verdict::Win(winner)) => return (lead + if winner == mover { 500 } else { -500 }, None),
        _ if plies == 0 || position.verdict().is_some() => return (lead, None),
        _ => {}
    }
    let mut best = (-1000, None);
    for text in position.legal_moves() {
        let mut next = position.clone();
        let score =
            next.play(&text).map_or(-1000, |_| -plain(&next, mover.other(), plies - 1, (-beta, -alpha.max(best.0))).0);
        if score > best.0 {
            best = (score, Some(text));
        }
        if best.0 >= beta {
            break;
        }
    }
    best
}
