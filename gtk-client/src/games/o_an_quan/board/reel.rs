//! Moves as frames to be shown one after another. It has no widgets, and time is an argument.

use std::{collections::VecDeque, time::Duration};

use hoilang_common::{
    games::o_an_quan::{Board, Sowing, Step, Stones, Stop},
    rules::Side,
};

/// As long as a capture is shown.
const STOP_BEATS: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Step(Step),
    /// The turn ends with nothing captured, at this pit.
    Stop(Stop, usize),
}

#[derive(Clone, Copy)]
pub struct Frame {
    pub event: Event,
    pub mover: Side,
    /// The stones as the event leaves them.
    pub stones: Stones,
}

impl Frame {
    pub fn pit(self) -> Option<usize> {
        match self.event {
            Event::Step(Step::PickUp { pit } | Step::Drop { pit } | Step::Spare { pit }) | Event::Stop(_, pit) => {
                Some(pit)
            }
            Event::Step(Step::Capture { pit, .. } | Step::Refill { pit, .. } | Step::Gather { pit, .. }) => Some(pit),
            Event::Step(Step::Borrow { .. }) => None,
        }
    }

    pub fn is_sowing(self) -> bool {
        matches!(self.event, Event::Step(Step::PickUp { .. } | Step::Drop { .. }))
    }

    fn length(self, beat: Duration) -> Duration {
        beat * if let Event::Step(step) = self.event { step.beats() } else { STOP_BEATS }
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
    /// With `shows_stops` it lingers where a turn ends, which no clock allows for.
    pub fn follow(&mut self, board: &Board, moves: &[String], shows_stops: bool) {
        match moves
            .strip_prefix(self.moves.as_slice())
            .filter(|more| more.len() <= 2 && board.options() == self.board.options())
        {
            Some(more) => {
                for sowing in more.iter().filter_map(|text| text.parse().ok()) {
                    self.add(sowing, shows_stops);
                }
                self.moves.extend_from_slice(more);
            }
            None => *self = Self::at(board.clone(), moves),
        }
    }

    fn add(&mut self, sowing: Sowing, shows_stops: bool) {
        let mover = self.board.mover();
        let stop = self.board.turn(sowing).map(|turn| turn.stop);
        let mut frames = Vec::new();
        let _ = self
            .board
            .play_watched(sowing, |step, &stones| frames.push(Frame { event: Event::Step(step), mover, stones }));
        if let Some(stop @ (Stop::AtMandarin | Stop::TwoEmptyPits)) = stop.filter(|_| shows_stops)
            && let Some(last) = frames.iter().rposition(|frame| frame.is_sowing())
            && let Some(pit) = frames[last].pit()
        {
            frames.insert(last + 1, Frame { event: Event::Stop(stop, sowing.ahead(pit, 1)), ..frames[last] });
        }
        self.frames.extend(frames);
    }

    pub fn skip(&mut self) {
        *self = Self::at(self.board.clone(), &self.moves);
    }

    /// Gives the event whose effect has just come into sight, if one has.
    pub fn advance(&mut self, by: Duration, beat: Duration) -> Option<Event> {
        let halfway = |frame: &&Frame| (self.shown_for..self.shown_for + by).contains(&(frame.length(beat) / 2));
        let landed = self.frames.front().filter(halfway).map(|frame| frame.event);
        self.shown_for += by;
        while let Some(frame) = self.frames.pop_front_if(|frame| self.shown_for >= frame.length(beat)) {
            self.shown_for -= frame.length(beat);
            self.previous = (Some(frame), frame.stones);
        }
        if self.frames.is_empty() {
            self.skip();
        }
        landed
    }

    /// The frame that is showing, and how much of it has passed, from 0 to 1.
    pub fn current(&self, beat: Duration) -> Option<(Frame, f64)> {
        self.frames.front().map(|&frame| (frame, self.shown_for.div_duration_f64(frame.length(beat))))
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
        reel.follow(&after, &moves, false);
        let mut hands = Vec::new();
        while reel.current(beat).is_some() {
            hands.push(reel.stones(beat).in_hand());
            reel.advance(beat / 4, beat);
        }
        hands.dedup();
        assert_eq!((&hands[..7], &reel.stones(beat)), (&[0, 5, 4, 3, 2, 1, 0][..], after.stones()));
        reel.follow(&start, &[], false);
        assert!(reel.current(beat).is_none() && reel.stones(beat) == *start.stones());
    }
}
