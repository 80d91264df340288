//! Caro over Gomocup's protocol.

use std::{io, time::Duration};

use hoilang_common::{
    Game,
    games::caro::{Cell, Rule},
    rules::Side,
};

use super::say;
use crate::{
    Budget,
    caro::{
        self,
        grid::{Grid, spot_of},
    },
};

/// The engine's marks are X's, whoever began.
const OWN: Side = Side::First;

struct Session {
    size: Option<u8>,
    /// Gomocup's flags: 1 for exactly five, 2 for a continuous game, 4 for renju and 8 for Caro's blocked ends.
    rule: u64,
    turn: Duration,
    left: Option<Duration>,
    marks: Vec<(Cell, Side)>,
    listing: Option<Listing>,
}

/// The lines up to `DONE`, which together get one answer.
enum Listing {
    /// With whether every line so far was sound.
    Board(bool),
    /// Of a command that is not played here.
    Unknown(String),
}

pub fn serve(lines: impl Iterator<Item = io::Result<String>>) -> io::Result<()> {
    let turn = Duration::from_secs(1);
    let mut session = Session { size: None, rule: 0, turn, left: None, marks: Vec::new(), listing: None };
    for line in lines {
        let line =
            line?.trim_matches(|character: char| character.is_whitespace() || character == '\u{feff}').to_uppercase();
        let (command, rest) = line.split_once(char::is_whitespace).unwrap_or((&line, ""));
        match session.obey(command, rest.trim(), &line) {
            _ if command == "END" => break,
            Ok(None) => {}
            Ok(Some(answer)) => say(answer),
            Err(cause) => say(format!("ERROR {cause}")),
        }
    }
    Ok(())
}

fn cell(text: &str) -> Result<Cell, String> {
    text.replace(' ', "").parse().map_err(|_| format!("{text:?} is not a cell"))
}

impl Session {
    fn obey(&mut self, command: &str, rest: &str, line: &str) -> Result<Option<String>, String> {
        match command {
            "" | "END" => return Ok(None),
            "DONE" => {
                return match self.listing.take() {
                    Some(Listing::Board(true)) => self.play().map(Some),
                    Some(Listing::Unknown(command)) => Ok(Some(format!("UNKNOWN {command:?}"))),
                    _ => Err("the board could not be read".to_owned()),
                };
            }
            _ if self.listing.is_some() => {
                if let Some(Listing::Board(true)) = self.listing {
                    self.listing = Some(Listing::Board(self.list(line).is_ok()));
                }
                return Ok(None);
            }
            "SWAP2BOARD" | "YXBOARD" | "YXBLOCK" | "YXBLOCKUNDO" => {
                self.listing = Some(Listing::Unknown(command.to_owned()));
                return Ok(None);
            }
            "ABOUT" => {
                return Ok(Some(concat!("name=\"Hoi Lang\", version=\"", env!("CARGO_PKG_VERSION"), "\"").into()));
            }
            "INFO" => return Ok(self.note(rest).and(None)),
            "BOARD" => {
                self.marks.clear();
                self.listing = Some(Listing::Board(true));
                return Ok(None);
            }
            "BEGIN" => return self.play().map(Some),
            "TURN" => return self.mark(cell(rest)?, OWN.other()).and_then(|()| self.play()).map(Some),
            "PLAY" => return self.mark(cell(rest)?, OWN).map(|()| Some(rest.to_owned())),
            "START" | "RECTSTART" => self.start(rest)?,
            "RESTART" => self.marks.clear(),
            "TAKEBACK" => {
                let taken = cell(rest)?;
                self.marks.retain(|(cell, _)| *cell != taken);
            }
            _ => return Ok(Some(format!("UNKNOWN {command:?}"))),
        }
        Ok(Some("OK".to_owned()))
    }

    fn start(&mut self, sides: &str) -> Result<(), String> {
        let (width, height) = sides.split_once(',').unwrap_or((sides, sides));
        let size = width.trim().parse().ok().filter(|size| (5..=30).contains(size) && width.trim() == height.trim());
        self.size = size;
        self.marks = Vec::new();
        size.map(drop).ok_or("the board must be a square of 5 to 30".to_owned())
    }

    fn note(&mut self, info: &str) -> Option<()> {
        let (key, value) = info.split_once(' ')?;
        let value = value.trim().parse::<i64>().ok()?.max(0).unsigned_abs();
        match key {
            "RULE" => self.rule = value,
            "TIMEOUT_TURN" => self.turn = Duration::from_millis(value),
            "TIME_LEFT" => self.left = Some(Duration::from_millis(value)),
            _ => {}
        }
        Some(())
    }

    fn list(&mut self, line: &str) -> Result<(), String> {
        let (place, owner) = line.rsplit_once(',').unwrap_or_default();
        match owner.trim() {
            "1" => self.mark(cell(place)?, OWN),
            "2" => self.mark(cell(place)?, OWN.other()),
            _ => Err(format!("{owner:?} is neither side")),
        }
    }

    fn mark(&mut self, cell: Cell, side: Side) -> Result<(), String> {
        let size = self.size.ok_or("START must come first")?;
        if cell.x >= size || cell.y >= size || self.marks.iter().any(|(marked, _)| *marked == cell) {
            return Err(format!("{cell} is taken or off the board"));
        }
        self.marks.push((cell, side));
        Ok(())
    }

    fn play(&mut self) -> Result<String, String> {
        let rule = match self.rule {
            0 => Rule::Free,
            1 => Rule::Exact,
            8 => Rule::Blocked,
            9 => Rule::ExactBlocked,
            rule if rule & 4 != 0 => return Err("renju is not played".to_owned()),
            rule if rule & 2 != 0 => return Err("a continuous game is not played".to_owned()),
            rule => return Err(format!("rule {rule} is not played")),
        };
        let mut grid = Grid::new(self.size.ok_or("START must come first")?, rule);
        for &(cell, side) in &self.marks {
            grid.mark(spot_of(cell), side);
        }
        // A tournament forfeits a late move, so a fifth of the time is kept in hand.
        let time = self.left.map_or(self.turn, |left| Budget::share(left, Duration::ZERO, Some(15)).min(self.turn));
        let level = *Game::Caro.computer_levels().end();
        let budget = Budget::of(time / 5 * 4);
        let chosen = *caro::analyse(grid, OWN, &[], level, &budget, rand::random()).ok_or("the board is full")?.best();
        self.mark(chosen, OWN).map(|()| chosen.to_string())
    }
}
