use super::{MoveError, Options, Rules, Verdict};
use crate::{caro, o_an_quan};

/// A position of any board game, which takes its moves as text.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Position {
    OAnQuan(o_an_quan::Board),
    Caro(caro::Board),
}

macro_rules! with_board {
    ($position:expr, $board:ident => $body:expr) => {
        match $position {
            Position::OAnQuan($board) => $body,
            Position::Caro($board) => $body,
        }
    };
}

impl Position {
    pub fn new(options: Options) -> Self {
        match options {
            Options::OAnQuan(options) => Self::OAnQuan(o_an_quan::Board::new(options)),
            Options::Caro(options) => Self::Caro(caro::Board::new(options)),
        }
    }

    /// The position after these moves from the start.
    pub fn after(options: Options, moves: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self, MoveError> {
        let mut position = Self::new(options);
        moves.into_iter().try_for_each(|text| position.play(text.as_ref()).map(drop))?;
        Ok(position)
    }

    /// Makes a move, and gives it back in its standard spelling.
    pub fn play(&mut self, text: &str) -> Result<String, MoveError> {
        fn play(board: &mut impl Rules, text: &str) -> Result<String, MoveError> {
            let next = text.parse()?;
            board.play(next).map(|()| next.to_string())
        }
        with_board!(self, board => play(board, text))
    }

    pub fn legal_moves(&self) -> Vec<String> {
        with_board!(self, board => board.legal_moves().iter().map(ToString::to_string).collect())
    }

    pub fn verdict(&self) -> Option<Verdict> {
        with_board!(self, board => board.verdict())
    }

    pub fn scores(&self) -> Option<[i32; 2]> {
        with_board!(self, board => board.scores())
    }
}
