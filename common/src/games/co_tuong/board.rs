//! A game: a layout, the moves that led to it, and how it ends.

use super::{Colour, Kind, Layout, Move, Repetition, repetition};
use crate::rules::{Impact, MoveError, Rules, Side, Verdict};

/// This many plies without a capture draw.
const QUIET_LIMIT: u16 = 100;

#[derive(Clone, Debug, PartialEq)]
pub struct Board {
    layout: Layout,
    steps: Vec<Step>,
}

/// A move, and the layout that it was made in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Step {
    pub before: Layout,
    pub made: Move,
}

/// How the rules end a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Checkmate,
    Stalemate,
    /// A position has come up a third time.
    Repetition(Repetition),
    NoCapture,
    /// Neither side has a piece that can cross the river.
    NoAttackers,
    /// The game was set up with the side that is not to move in check, and that side has lost.
    Diagram,
}

impl Board {
    pub fn new(start: Layout) -> Self {
        Self { layout: start, steps: Vec::new() }
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    pub fn last_move(&self) -> Option<Move> {
        self.steps.last().map(|step| step.made)
    }

    pub fn end(&self) -> Option<End> {
        match self.layout.legal_moves().next() {
            _ if self.layout.is_diagram() => Some(End::Diagram),
            None if self.layout.in_check() => Some(End::Checkmate),
            None => Some(End::Stalemate),
            Some(_) => self.ruling(3),
        }
    }

    /// The ending that is ruled while there are still moves to make, once a position has come up so many `times`.
    /// The rules say three. A search says two, since what can be repeated once can be repeated again.
    pub fn ruling(&self, times: usize) -> Option<End> {
        let attackers = [Kind::Soldier, Kind::Horse, Kind::Cannon, Kind::Chariot];
        let harmless = |colour: Colour| attackers.iter().all(|&kind| self.layout.all(colour, kind).is_empty());
        if self.layout.quiet_plies >= QUIET_LIMIT {
            Some(End::NoCapture)
        } else if Colour::BOTH.into_iter().all(harmless) {
            Some(End::NoAttackers)
        } else {
            let first = occurrences(&self.layout, &self.steps).nth(times.saturating_sub(2))?;
            Some(End::Repetition(self.judge_since(first)))
        }
    }

    /// How the game would end if the moves that have brought a position back went on.
    ///
    /// An offence is warned of for as long as it lasts, and a draw while positions keep coming back.
    pub fn warning(&self) -> Option<Repetition> {
        if self.end().is_some() {
            return None;
        }
        let since_a_capture = self.steps.len().saturating_sub(self.layout.quiet_plies.into())..=self.steps.len();
        let (ply, first) = since_a_capture.rev().find_map(|ply| {
            let layout = self.steps.get(ply).map_or(&self.layout, |step| &step.before);
            occurrences(layout, &self.steps[..ply]).next().map(|first| (ply, first))
        })?;
        Some(self.judge_since(first)).filter(|judged| ply == self.steps.len() || judged.loser().is_some())
    }

    /// The move that led to the position's first occurrence is judged too.
    fn judge_since(&self, first: usize) -> Repetition {
        repetition::judge(&self.steps[first.saturating_sub(1)..])
    }

    /// Makes a move that is known to be legal, as a search does.
    pub fn push(&mut self, made: Move) {
        self.steps.push(Step { before: self.layout, made });
        self.layout = self.layout.after(made);
    }

    /// Gives the turn away without a move, as a search does to find a threat. No repetition spans it.
    pub fn pass(&mut self) {
        let Some(general) = self.layout.general(self.layout.mover) else { return };
        self.push(Move::new(general, general));
        self.layout.quiet_plies = 0;
    }

    /// Takes the last move or pass back.
    pub fn pop(&mut self) {
        self.layout = self.steps.pop().map_or(self.layout, |step| step.before);
    }

    fn side_of(&self, colour: Colour) -> Side {
        let mover = Side::at(self.steps.len());
        if colour == self.layout.mover { mover } else { mover.other() }
    }
}

/// The plies at which a layout stood before, the latest first.
fn occurrences<'a>(layout: &'a Layout, steps: &'a [Step]) -> impl Iterator<Item = usize> + 'a {
    let recent = steps.iter().enumerate().rev().take(layout.quiet_plies.into());
    recent.skip(3).step_by(2).filter(|(_, step)| step.before.repeats(layout)).map(|(ply, _)| ply)
}

impl Rules for Board {
    const TITLE: &str = "Cờ tướng";
    const EXTENSION: &str = "cotuong";

    type Options = super::Options;
    type Move = Move;

    fn start(options: Self::Options) -> Self {
        Self::new(options.start())
    }

    fn play(&mut self, next: Move) -> Result<(), MoveError> {
        self.end().map_or_else(|| self.replay(next), |_| Err(MoveError::GameOver))
    }

    fn replay(&mut self, next: Move) -> Result<(), MoveError> {
        self.layout.allows(next)?;
        self.push(next);
        Ok(())
    }

    fn legal_moves(&self) -> Vec<Move> {
        self.end().map_or_else(|| self.layout.legal_moves().collect(), |_| Vec::new())
    }

    fn verdict(&self) -> Option<Verdict> {
        let loser = match self.end()? {
            End::Checkmate | End::Stalemate => Some(self.layout.mover),
            End::Repetition(repetition) => repetition.loser(),
            End::Diagram => Some(self.layout.mover.other()),
            End::NoCapture | End::NoAttackers => None,
        };
        Some(loser.map_or(Verdict::Draw, |loser| Verdict::Win(self.side_of(loser.other()))))
    }

    fn flag_loses(&self) -> bool {
        self.layout.can_attack(self.layout.mover.other())
    }

    fn last_impact(&self) -> Option<Impact> {
        Some(match self.steps.last() {
            _ if self.layout.in_check() => Impact::Check,
            Some(step) if step.before.piece(step.made.to).is_some() => Impact::Capture,
            _ => Impact::Quiet,
        })
    }
}
