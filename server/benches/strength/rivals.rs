//! The players that the computer is measured against.

use std::{
    error::Error,
    io::{BufRead, BufReader, Lines, Write},
    process::{Child, ChildStdout, Command, Stdio},
    time::{Duration, Instant},
};

use hoilang_common::{
    games::Position,
    rules::{Side, Verdict},
};
use hoilang_engines::Budget;

pub type Failure = Box<dyn Error>;

/// The time for a move.
pub const PACE: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Debug)]
pub enum Player {
    Level(u8),
    /// Minimax on the captured score, to this many plies.
    Plain(u8),
    MaxQi,
    /// At this skill level, from -20 to 20.
    FairyStockfish(i8),
}

/// A player in one game.
pub struct Seat {
    player: Player,
    program: Option<(Child, Lines<BufReader<ChildStdout>>)>,
    /// How many of the game's moves the program knows.
    told: usize,
    pub spent: (Duration, u32),
}

impl Seat {
    pub fn new(player: Player) -> Result<Self, Failure> {
        let mut seat = Self { player, program: None, told: 0, spent: (Duration::ZERO, 0) };
        match player {
            Player::MaxQi => seat.launch("maxqi", "xboard\nprotover 2\nnew\nvariant xiangqi\neasy\nforce")?,
            Player::FairyStockfish(skill) => {
                seat.launch("fairy-stockfish", &format!("ucci\nsetoption Skill_Level {skill}\nisready"))?;
                seat.hear("readyok")?;
            }
            Player::Level(_) | Player::Plain(_) => {}
        }
        Ok(seat)
    }

    fn launch(&mut self, name: &str, greeting: &str) -> Result<(), Failure> {
        let mut command = Command::new(name);
        command.env("PATH", std::env::var("PATH")? + ":/usr/games").stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().map_err(|error| format!("{name}: {error}"))?;
        let lines = BufReader::new(child.stdout.take().ok_or("no pipe")?).lines();
        self.program = Some((child, lines));
        self.tell(greeting)
    }

    fn tell(&mut self, text: &str) -> Result<(), Failure> {
        Ok(writeln!(self.program.as_mut().and_then(|(child, _)| child.stdin.as_mut()).ok_or("no pipe")?, "{text}")?)
    }

    /// The word after `prefix`, or nothing if the program gives the game up first.
    fn hear(&mut self, prefix: &str) -> Result<Option<String>, Failure> {
        for line in &mut self.program.as_mut().ok_or("no program")?.1 {
            let line = line?;
            if let Some(rest) = line.strip_prefix(prefix) {
                return Ok(rest.split_whitespace().next().map(str::to_owned));
            } else if line.starts_with("resign") || line.starts_with("Illegal") {
                return Ok(None);
            }
        }
        Err(format!("{:?} went silent", self.player).into())
    }

    pub fn choose(&mut self, position: &Position, moves: &[String], seed: u64) -> Result<Option<String>, Failure> {
        let began = Instant::now();
        let chosen = match self.player {
            Player::Level(level) => {
                hoilang_engines::analyse(position, level, &Budget::of(PACE), seed).map(|found| found.best().clone())
            }
            Player::Plain(plies) => plain(position, Side::at(moves.len()), plies, (-1000, 1000)).1,
            Player::MaxQi => {
                // It takes a clock but no time for one move. With 40 moves always to go, this is about a `PACE`.
                let news = moves[std::mem::replace(&mut self.told, moves.len() + 1)..].join("\n");
                self.tell(&format!("force\n{news}\nlevel 0 5 0\ntime {}\ngo", PACE.as_millis() * 6))?;
                self.hear("move ")?
            }
            Player::FairyStockfish(_) => {
                self.tell(&format!("position startpos moves {}\ngo movetime {}", moves.join(" "), PACE.as_millis()))?;
                self.hear("bestmove ")?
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
