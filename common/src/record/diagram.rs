//! What the formats of Chinese programs share: a start given as pieces, and moves as pairs of points.

use super::{
    Cause, Reading, Record,
    tree::{NodeId, ROOT, Tree},
};
use crate::{
    games::{
        self, BoardSettings,
        co_tuong::{Colour, Kind, Layout, Move, Options, Piece, Point, RANKS},
    },
    rules::{MoveError, Verdict},
};

/// A game as such a file has it.
pub struct Diagram {
    pub pieces: Layout,
    /// It is seldom filled in, so the first move has the last word.
    pub mover: Colour,
    pub moves: Tree,
    /// Red's and Black's.
    pub names: [String; 2],
    pub about: Vec<(&'static str, String)>,
    pub result: Option<Option<Colour>>,
    /// Any fault that stopped the reading of the moves.
    pub cut: Option<Cause>,
}

/// Grows a tree from moves that each say whether their line goes on, and whether another replaces them.
pub struct Growing {
    pub tree: Tree,
    /// The nodes that are still to get a child, the next last.
    pub due: Vec<NodeId>,
}

impl Growing {
    pub fn new(comment: &str, has_moves: bool) -> Self {
        let mut tree = Tree::default();
        tree.remark(ROOT, comment);
        Self { tree, due: Vec::from_iter(has_moves.then_some(ROOT)) }
    }

    pub fn add(&mut self, text: String, comment: &str, goes_on: bool, has_variation: bool) {
        let Some(parent) = self.due.pop() else { return };
        let added = self.tree.add(parent, text);
        self.tree.remark(added, comment);
        self.due.extend(has_variation.then_some(parent));
        self.due.extend(goes_on.then_some(added));
    }

    /// A diagram's start may promise a move that never comes, and has then lost nothing.
    pub fn cut(&self) -> Option<Cause> {
        (!self.due.is_empty() && !self.tree[ROOT].children.is_empty()).then_some(Cause::CutShort)
    }
}

/// The piece in a list of 32, in which each side has its back rank, its cannons and its soldiers.
pub fn listed_piece(slot: usize) -> Piece {
    use Kind::{Advisor, Cannon, Chariot, Elephant, General, Horse, Soldier};
    const OFFICERS: [Kind; 11] =
        [Chariot, Horse, Elephant, Advisor, General, Advisor, Elephant, Horse, Chariot, Cannon, Cannon];
    Piece::new(Colour::BOTH[slot / 16 % 2], OFFICERS.get(slot % 16).copied().unwrap_or(Soldier))
}

pub fn from_the_top(column: u8, row: u8) -> Option<Point> {
    Point::new(column, (RANKS - 1).checked_sub(row)?)
}

/// Two digits: a column from the left, and a row from the top.
pub fn point_of_digits(digits: &[u8]) -> Option<Point> {
    let &[column @ b'0'..=b'9', row @ b'0'..=b'9'] = digits else { return None };
    from_the_top(column - b'0', row - b'0')
}

/// One that is off the board is kept as the file `wrote` it, to be named in the fault.
pub fn move_text(from: Option<Point>, to: Option<Point>, wrote: impl FnOnce() -> String) -> String {
    from.zip(to).map_or_else(wrote, |(from, to)| Move::new(from, to).to_string())
}

/// The winner, or `Some(None)` for a draw.
pub fn numbered_result(code: u8) -> Option<Option<Colour>> {
    match code {
        1 => Some(Some(Colour::Red)),
        2 => Some(Some(Colour::Black)),
        3 | 4 => Some(None),
        _ => None,
    }
}

impl Diagram {
    pub fn read(self) -> Result<Reading, Cause> {
        let first = self.moves.onwards(ROOT).next().and_then(|first| self.moves[first].text.parse::<Move>().ok());
        let opener = first.and_then(|first| self.pieces.piece(first.from)).map(|piece| piece.colour);
        let options = Options { start: self.pieces.to_move(opener.unwrap_or(self.mover)).map_err(Cause::Start)? };
        let mut record = Record::new(BoardSettings::unclocked(games::Options::CoTuong(options)));
        let tidy = |text: &str| text.replace(char::is_control, " ").trim().to_owned();
        record.names = self.names.each_ref().map(|name| tidy(name));
        record.swap_listing();
        let about = self.about.iter().map(|(name, value)| ((*name).to_owned(), tidy(value)));
        record.about = about.filter(|(_, value)| !value.is_empty()).collect();
        let verdict =
            self.result.map(|winner| winner.map_or(Verdict::Draw, |colour| Verdict::Win(options.side_of(colour))));
        let mut reading = Reading::of_tree(record, &self.moves, verdict, self.cut);
        if let Some(Cause::Move { error: error @ MoveError::Notation, .. }) =
            reading.fault.as_mut().map(|fault| &mut fault.cause)
        {
            *error = MoveError::OffBoard;
        }
        Ok(reading)
    }
}
