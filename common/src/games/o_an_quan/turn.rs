//! What a whole turn comes to: its captures, and why it ends.

use super::{Board, Sowing, Step};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    pub citizens: u8,
    pub mandarins: u8,
    pub stop: Stop,
}

/// Why a turn ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Captured,
    /// The next pit is a mandarin's, from which nothing is picked up.
    AtMandarin,
    TwoEmptyPits,
    YoungMandarin,
}

impl Board {
    /// `None` if the sowing is not legal.
    pub fn turn(&self, sowing: Sowing) -> Option<Turn> {
        let mut turn = Turn { citizens: 0, mandarins: 0, stop: Stop::TwoEmptyPits };
        let mut before = self.stones;
        let played = self.clone().play_watched(sowing, |step, stones| {
            match step {
                Step::Drop { pit } if stones.is_empty(sowing.ahead(pit, 1)) => turn.stop = Stop::TwoEmptyPits,
                Step::Drop { .. } => turn.stop = Stop::AtMandarin,
                Step::Spare { .. } => turn.stop = Stop::YoungMandarin,
                Step::Capture { pit, .. } => {
                    turn.citizens += before.citizens(pit);
                    turn.mandarins += u8::from(before.has_mandarin(pit));
                    turn.stop = Stop::Captured;
                }
                Step::PickUp { .. } | Step::Borrow { .. } | Step::Refill { .. } | Step::Gather { .. } => {}
            }
            before = *stones;
        });
        played.ok().map(|()| turn)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        games::o_an_quan::Options,
        rules::{Rules, Side},
    };

    #[test]
    fn a_turn_tells_what_the_mover_gains_and_why_it_stops() {
        let start = Board::start(Options::default());
        let turn = |text: &str| start.turn(text.parse().unwrap());
        assert_eq!(turn("3+"), Some(Turn { citizens: 6, mandarins: 0, stop: Stop::Captured }));
        assert_eq!(turn("7+"), None);
        let mut stops = Vec::new();
        for first in start.legal_moves() {
            let mut board = start.clone();
            board.play(first).unwrap();
            for reply in board.legal_moves() {
                let turn = board.turn(reply).unwrap();
                let mut after = board.clone();
                after.play(reply).unwrap();
                let held = after.stones().holding(Side::Second);
                assert_eq!((turn.citizens, turn.mandarins), (held.citizens, held.mandarins));
                assert_eq!(turn.stop == Stop::Captured, held.citizens + held.mandarins > 0);
                stops.push(turn.stop);
            }
        }
        assert!(stops.contains(&Stop::AtMandarin) && stops.contains(&Stop::TwoEmptyPits));
    }
}
