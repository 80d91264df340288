//! Why a move is refused, in any game.

/// Why a move was not made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MoveError {
    #[error("it is not a move in this game's notation")]
    Notation,
    #[error("the game is already over")]
    GameOver,
    #[error("it is off the board")]
    OffBoard,
    #[error("that cell is taken")]
    Taken,
    #[error("that pit is not the mover's")]
    NotYourPit,
    #[error("that pit is empty")]
    EmptyPit,
    #[error("it could be more than one move")]
    Ambiguous,
    #[error("its number is out of step, so moves are missing or repeated")]
    Misnumbered,
    #[error(transparent)]
    CoTuong(#[from] Illegal),
}

/// Why a move of Cờ tướng cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Illegal {
    #[error("the mover has no such piece there")]
    NoPiece,
    #[error("one of the mover's own pieces stands there")]
    OwnPiece,
    #[error("that piece does not move that way")]
    Shape(Gait),
    #[error("a piece stands in the way")]
    Path,
    #[error("the horse's leg is blocked")]
    Leg,
    #[error("the elephant's eye is blocked")]
    Eye,
    #[error("a cannon captures over exactly one piece")]
    Screen,
    #[error("generals and advisors stay in the palace")]
    Palace,
    #[error("an elephant cannot cross the river")]
    River,
    #[error("a soldier moves sideways only once it has crossed the river")]
    NotAcross,
    #[error("the general would be left in check")]
    StillInCheck,
    #[error("the general would come into check")]
    IntoCheck,
    #[error("the generals would face each other")]
    Facing,
    #[error("the side that is not to move is in check")]
    Diagram,
}

/// The way that a piece of Cờ tướng moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gait {
    General,
    Advisor,
    Elephant,
    Horse,
    /// A chariot's or a cannon's.
    Straight,
    Soldier,
}
