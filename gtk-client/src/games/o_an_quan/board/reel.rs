//! Moves as frames to be shown one after another. It has no widgets, and time is an argument.

use std::{collections::VecDeque, time::Duration};

use hoilang_common::games::o_an_quan::{Board, Step, Stones};

#[derive(Clone, Copy)]
pub struct Frame {
    pub step: Step,
    /// The stones as the step leaves them.
    pub stones: Stones,
}

impl Frame {
    pub fn pit(self) -> Option<usize> {
        match self.step {
            Step::PickUp { pit } | Step::Drop { pit } | Step::Spare { pit } => Some(pit),
            Step::Capture { pit, .. } | Step::Refill { pit, .. } | Step::Gather { pit, .. } => Some(pit),
            Step::Borrow { .. } => None,
        }
    }
}

pub struct Reel {
    /// Where the last frame leads.
    pub board: Board,
    moves: Vec<String>,
    frames: VecDeque<Frame>,
    /// The frame before the first of `frames`, or just the stones if there was none.
    pub previous: (Option<Frame>, Stones),
    /// How long the first frame has been showing.
    shown_for: Duration,
}

impl Reel {
    pub fn at(board: Board, moves: &[String]) -> Self {
        Self {
            previous: (None, *board.stones()),
            board,
            moves: moves.to_vec(),
            frames: VecDeque::new(),
            shown_for: Duration::ZERO,
        }
    }

    /// Goes to the position after `moves`: stone by stone if that is a move or two on, and else at once.
    pub fn follow(&mut self, board: &Board, moves: &[String]) {
        match moves
            .strip_prefix(self.moves.as_slice())
            .filter(|more| more.len() <= 2 && board.options() == self.board.options())
        {
            Some(more) => {
                for sowing in more.iter().filter_map(|text| text.parse().ok()) {
                    let _ =
                        self.board.play_watched(sowing, |step, &stones| self.frames.push_back(Frame { step, stones }));
                }
                self.moves.extend_from_slice(more);
            }
            None => *self = Self::at(board.clone(), moves),
        }
    }

    pub fn skip(&mut self) {
        *self = Self::at(self.board.clone(), &self.moves);
    }

    /// Gives the step whose effect has just come into sight, if one has.
    pub fn advance(&mut self, by: Duration, beat: Duration) -> Option<Step> {
        let halfway = |frame: &&Frame| (self.shown_for..self.shown_for + by).contains(&(beat * frame.step.beats() / 2));
        let landed = self.frames.front().filter(halfway).map(|frame| frame.step);
        self.shown_for += by;
        while let Some(frame) = self.frames.pop_front_if(|frame| self.shown_for >= beat * frame.step.beats()) {
            self.shown_for -= beat * frame.step.beats();
            self.previous = (Some(frame), frame.stones);
        }
        if self.frames.is_empty() {
            self.skip();
        }
        landed
    }

    /// The frame that is showing, and how much of it has passed, from 0 to 1.
    pub fn current(&self, beat: Duration) -> Option<(Frame, f64)> {
        self.frames.front().map(|&frame| (frame, self.shown_for.div_duration_f64(beat * frame.step.beats())))
    }

    /// The stones in sight. A step's effect shows once the hand has got there, halfway through it.
    pub fn stones(&self, beat: Duration) -> Stones {
        self.current(beat).filter(|&(_, passed)| passed >= 0.5).map_or(self.previous.1, |(frame, _)| frame.stones)
    }
}

#[cfg(test)]
mod tests {
    use hoilang_common::{games::o_an_quan::Options, rules::Rules};

    use super::*;

    #[test]
    fn a_move_is_shown_one_stone_at_a_time_and_going_back_is_at_once() {
        let start = Board::start(Options::default());
        let beat = Duration::from_millis(100);
        let moves = ["2+".to_owned()];
        let mut reel = Reel::at(start.clone(), &[]);
        let mut after = start.clone();
        after.play("2+".parse().unwrap()).unwrap();
        reel.follow(&after, &moves);
        let mut hands = Vec::new();
        while reel.current(beat).is_some() {
            hands.push(reel.stones(beat).in_hand());
            reel.advance(beat / 4, beat);
        }
        hands.dedup();
        assert_eq!((&hands[..7], &reel.stones(beat)), (&[0, 5, 4, 3, 2, 1, 0][..], after.stones()));
        reel.follow(&start, &[]);
        assert!(reel.current(beat).is_none() && reel.stones(beat) == *start.stones());
    }
}
