//! A first game: Tấm suggests each sowing, and the show waits while she explains a rule that has not come up before.

use hoilang_common::{
    games::o_an_quan::{Board, Sowing, Step, Stop},
    rules::Rules,
};

use super::{
    courtyard::Outlook,
    reel::{Event, Frame},
};
use crate::{games::o_an_quan::words::outcome, i18n::tr};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    Sowing,
    SowingOn,
    Capture,
    Mandarin,
    AtMandarin,
    TwoEmptyPits,
    OtherSide,
    Refill,
    Loan,
    Gathering,
}

impl Rule {
    /// The rule by which a frame follows the one `before` it.
    pub fn behind(frame: Frame, before: Option<Frame>, outlook: Outlook) -> Option<Self> {
        let goes_on = before.is_some_and(|before| before.mover == frame.mover && before.is_sowing());
        Some(match frame.event {
            Event::Step(Step::PickUp { .. }) if goes_on => Self::SowingOn,
            Event::Step(Step::PickUp { .. }) if frame.mover == outlook.near => Self::Sowing,
            Event::Step(Step::PickUp { .. }) => Self::OtherSide,
            Event::Step(Step::Capture { pit, .. }) if before?.stones.has_mandarin(pit) => Self::Mandarin,
            Event::Step(Step::Capture { .. }) => Self::Capture,
            Event::Step(Step::Refill { .. }) => Self::Refill,
            Event::Step(Step::Borrow { .. }) => Self::Loan,
            Event::Step(Step::Gather { .. }) => Self::Gathering,
            Event::Step(Step::Drop { .. } | Step::Spare { .. }) => return None,
            Event::Stop(Stop::AtMandarin, _) => Self::AtMandarin,
            Event::Stop(..) => Self::TwoEmptyPits,
        })
    }

    pub fn explanation(self) -> String {
        match self {
            Self::Sowing => tr!("guide-sowing"),
            Self::SowingOn => tr!("guide-sowing-on"),
            Self::Capture => tr!("guide-capture"),
            Self::Mandarin => tr!("guide-mandarin"),
            Self::AtMandarin => tr!("guide-at-mandarin"),
            Self::TwoEmptyPits => tr!("guide-two-empty"),
            Self::OtherSide => tr!("guide-other-side"),
            Self::Refill => tr!("guide-refill"),
            Self::Loan => tr!("guide-loan"),
            Self::Gathering => tr!("guide-gathering"),
        }
    }
}

/// The sowing that captures most at once, if any captures.
pub fn suggestion(board: &Board) -> Option<Sowing> {
    let worth =
        |sowing| board.turn(sowing).map_or(0, |turn| turn.citizens + turn.mandarins * board.options().mandarin_value());
    board.legal_moves().into_iter().rev().filter(|&sowing| worth(sowing) > 0).max_by_key(|&sowing| worth(sowing))
}

/// What Tấm says while it is the player's turn.
pub fn advice(board: &Board, chosen: Option<usize>, outlook: Outlook, is_first_turn: bool) -> String {
    let Some(pit) = chosen else {
        return match suggestion(board) {
            _ if is_first_turn => tr!("guide-start"),
            Some(_) => tr!("guide-suggest"),
            None => tr!("guide-any"),
        };
    };
    let [left, right] = [false, true].map(|way| board.turn(outlook.sowing(pit, way)).map(outcome).unwrap_or_default());
    tr!("guide-direction", left = left, right = right)
}
