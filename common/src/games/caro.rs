//! Caro: five in a row on squared paper. X moves first.

use std::{fmt, iter, ops::RangeInclusive, str::FromStr};

use derive_new::new;
use serde::Deserialize;
use serde_json::{Value, json};
use strum::IntoStaticStr;

use crate::{
    SettingsError, SettingsMap,
    rules::{MoveError, RuleOptions, Rules, Shown, Side, Verdict},
    settings,
};

/// The board's width and height in cells.
pub const SIZES: RangeInclusive<u32> = 10..=30;
/// Across, down, and the two diagonals.
pub const DIRECTIONS: [(i8, i8); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

/// Which lines win.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Rule {
    /// Five or more.
    #[default]
    Free,
    /// Exactly five.
    Exact,
    /// Five that are not blocked at both ends, or six or more.
    Blocked,
    /// Exactly five that are not blocked at both ends.
    ExactBlocked,
}

impl Rule {
    pub const ALL: &[Self] = &[Self::Free, Self::Exact, Self::Blocked, Self::ExactBlocked];

    /// Whether an unbroken run of marks wins.
    pub fn wins(self, length: usize, blocked_at_both_ends: bool) -> bool {
        match length {
            ..5 => false,
            5 => !(blocked_at_both_ends && matches!(self, Self::Blocked | Self::ExactBlocked)),
            _ => matches!(self, Self::Free | Self::Blocked),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    size: u8,
    rule: Rule,
}

impl Default for Options {
    fn default() -> Self {
        Self { size: 20, rule: Rule::Free }
    }
}

impl Options {
    pub fn size(self) -> u8 {
        self.size
    }

    pub fn rule(self) -> Rule {
        self.rule
    }
}

impl RuleOptions for Options {
    fn merged(self, changes: &SettingsMap) -> Result<Self, SettingsError> {
        Ok(Self {
            size: settings::number(changes, "size", SIZES)?.map_or(self.size, |size| size as u8),
            rule: settings::read(changes, "rule", "free, exact, blocked or exact_blocked", |_| true)?
                .unwrap_or(self.rule),
        })
    }

    fn entries(self) -> Vec<(&'static str, Value)> {
        vec![("size", self.size.into()), ("rule", <&str>::from(self.rule).into())]
    }
}

/// A cell, and the move that marks it: `x,y`, from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, new)]
pub struct Cell {
    pub x: u8,
    pub y: u8,
}

impl Cell {
    /// A, B and so on, and after Z, AA.
    pub fn column_name(x: u8) -> String {
        let letter = char::from(b'A' + x % 26);
        if x < 26 { letter.to_string() } else { format!("A{letter}") }
    }

    /// As a player reads it off the board's edges: `J10` for `9,9`.
    pub fn name(self) -> String {
        format!("{}{}", Self::column_name(self.x), u16::from(self.y) + 1)
    }
}

/// An unbroken line of one side's marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    pub ends: [Cell; 2],
    pub length: usize,
    pub is_blocked_at_both_ends: bool,
}

impl FromStr for Cell {
    type Err = MoveError;

    fn from_str(text: &str) -> Result<Self, MoveError> {
        let number = |digits: &str| match !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()) {
            true => digits.parse().map_err(|_| MoveError::OffBoard),
            false => Err(MoveError::Notation),
        };
        let (x, y) = text.split_once(',').ok_or(MoveError::Notation)?;
        Ok(Self { x: number(x)?, y: number(y)? })
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Board {
    options: Options,
    marks: Vec<Option<Side>>,
    moves: Vec<Cell>,
    winning_line: Option<[Cell; 2]>,
}

impl Board {
    pub fn options(&self) -> Options {
        self.options
    }

    pub fn mover(&self) -> Side {
        Side::at(self.moves.len())
    }

    pub fn moves(&self) -> &[Cell] {
        &self.moves
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let size = self.options.size;
        (0..size).flat_map(move |y| (0..size).map(move |x| Cell { x, y }))
    }

    pub fn mark(&self, cell: Cell) -> Option<Side> {
        self.marks[self.index(cell)?]
    }

    /// The two ends of the line that won.
    pub fn winning_line(&self) -> Option<[Cell; 2]> {
        self.winning_line
    }

    /// The cells from just beyond `from` to the edge.
    pub fn ray(&self, from: Cell, (across, down): (i8, i8)) -> impl Iterator<Item = Cell> {
        let step = move |cell: &Cell| {
            let next = Cell { x: cell.x.checked_add_signed(across)?, y: cell.y.checked_add_signed(down)? };
            self.index(next).map(|_| next)
        };
        iter::successors(Some(from), step).skip(1)
    }

    /// The ends of the winning line that a mark of `side` at `cell` would complete.
    pub fn line_won_by(&self, cell: Cell, side: Side) -> Option<[Cell; 2]> {
        let wins = |run: &Run| self.options.rule.wins(run.length, run.is_blocked_at_both_ends);
        self.runs_through(cell, side).find(wins).map(|run| run.ends)
    }

    /// The four that a mark of `side` at `cell` is a part of.
    pub fn runs_through(&self, cell: Cell, side: Side) -> impl Iterator<Item = Run> {
        DIRECTIONS.into_iter().map(move |(across, down)| {
            let [back, forth] = [(-across, -down), (across, down)].map(|direction| {
                let run = self.ray(cell, direction).take_while(|&next| self.mark(next) == Some(side));
                let (length, end) = run.fold((0, cell), |(length, _), next| (length + 1, next));
                // The edge does not block.
                let blocked = self.ray(end, direction).next().is_some_and(|beyond| self.mark(beyond).is_some());
                (length, end, blocked)
            });
            Run { ends: [back.1, forth.1], length: back.0 + 1 + forth.0, is_blocked_at_both_ends: back.2 && forth.2 }
        })
    }

    fn index(&self, Cell { x, y }: Cell) -> Option<usize> {
        let size = self.options.size;
        (x < size && y < size).then(|| usize::from(y) * usize::from(size) + usize::from(x))
    }
}

impl Rules for Board {
    const TITLE: &str = "Caro";
    const EXTENSION: &str = "caro";

    type Options = Options;
    type Move = Cell;

    fn start(options: Options) -> Self {
        Self { options, marks: vec![None; usize::from(options.size).pow(2)], moves: Vec::new(), winning_line: None }
    }

    fn play(&mut self, cell: Cell) -> Result<(), MoveError> {
        if self.verdict().is_some() {
            return Err(MoveError::GameOver);
        }
        let index = self.index(cell).ok_or(MoveError::OffBoard)?;
        if self.marks[index].is_some() {
            return Err(MoveError::Taken);
        }
        self.winning_line = self.line_won_by(cell, self.mover());
        self.marks[index] = Some(self.mover());
        self.moves.push(cell);
        Ok(())
    }

    fn legal_moves(&self) -> Vec<Cell> {
        self.cells().filter(|&cell| self.winning_line.is_none() && self.mark(cell).is_none()).collect()
    }

    fn verdict(&self) -> Option<Verdict> {
        match self.winning_line {
            Some(_) => Some(Verdict::Win(self.mover().other())),
            None => (self.moves.len() == self.marks.len()).then_some(Verdict::Draw),
        }
    }
}

impl Shown for Board {
    fn picture(&self) -> Value {
        let sign = |mark: &Option<Side>| mark.map_or('.', |side| ['x', 'o'][side.index()]);
        let rows = self.marks.chunks(self.options.size.into()).map(|row| String::from_iter(row.iter().map(sign)));
        let end = match self.winning_line {
            Some([from, to]) if from.x.abs_diff(to.x).max(from.y.abs_diff(to.y)) == 4 => Some("five"),
            Some(_) => Some("long_line"),
            None => self.verdict().map(|_| "board_full"),
        };
        let line = self.winning_line.map(|ends| ends.map(|cell| cell.to_string()));
        json!({"rows": Vec::from_iter(rows), "line": line, "end": end})
    }

    fn telling(&self, next: Cell) -> Value {
        json!({"name": next.name()})
    }
}
