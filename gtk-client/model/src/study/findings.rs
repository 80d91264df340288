//! What the engines have found in a study, and what the player is trying to find.

use hoilang_common::{
    record::{NodeId, ROOT},
    rules::Side,
};
use hoilang_engines::{Analysis, Score, Stop, puzzles::Puzzle, review::Reviewed};

use super::Study;
use crate::Failure;

/// Work on another thread, which is called off when this is dropped.
#[derive(Default)]
pub struct Job(pub Stop);

impl Drop for Job {
    fn drop(&mut self) {
        self.0.raise();
    }
}

#[derive(Default)]
pub struct LiveAnalysis {
    /// The moves to the position that it is of. `None` until it has begun.
    pub after: Option<Vec<String>>,
    pub lines: Vec<Analysis>,
    pub fault: Option<Failure>,
    pub job: Job,
}

pub struct GameReview {
    /// The line that it is of.
    pub moves: Vec<String>,
    /// As far as it has come.
    pub found: Vec<Reviewed>,
    pub job: Option<Job>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Task {
    Puzzle(&'static Puzzle),
    /// To find a better move than a mistake.
    Retry,
}

pub struct Attempt {
    pub task: Task,
    pub start: NodeId,
    /// What came of the last move.
    pub finding: Option<Finding>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finding {
    Wrong,
    GoOn,
    Solved,
    /// The player has asked for the solution.
    Shown,
}

impl Attempt {
    pub fn new(task: Task, start: NodeId) -> Self {
        Self { task, start, finding: None }
    }

    pub fn is_over(&self) -> bool {
        matches!(self.finding, Some(Finding::Solved | Finding::Shown))
    }
}

impl GameReview {
    /// The first mover's chance after each move so far.
    pub fn chances(&self) -> Vec<f64> {
        self.found.iter().enumerate().map(|(ply, found)| for_the_first(found.score, Side::at(ply)).chance()).collect()
    }

    /// The plies of the marked moves, from 0.
    pub fn mistakes(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.found.len()).filter(|&ply| self.found[ply].mark.is_some())
    }
}

fn for_the_first(score: Score, whose: Side) -> Score {
    if whose == Side::First { score } else { -score }
}

impl Study {
    /// The nodes of the reviewed line from the start, as far as it is still in the tree.
    pub fn reviewed_nodes(&self) -> Vec<NodeId> {
        let mut at = ROOT;
        let step = |text: &String| {
            at = *self.tree[at].children.iter().find(|&&child| self.tree[child].text == *text)?;
            Some(at)
        };
        [ROOT].into_iter().chain(self.review.iter().flat_map(|review| &review.moves).map_while(step)).collect()
    }

    /// What the review says of the move that led here.
    pub fn reviewed(&self) -> Option<&Reviewed> {
        let review = self.review.as_ref().filter(|review| review.moves.starts_with(self.moves()))?;
        review.found.get(self.moves().len().checked_sub(1)?)
    }

    /// The live lines, if they are of the position in sight and give nothing away.
    pub fn lines(&self) -> &[Analysis] {
        let is_current = |live: &&LiveAnalysis| live.after.as_deref() == Some(self.moves()) && self.attempt.is_none();
        self.analysis.as_ref().filter(is_current).map_or(&[], |live| &live.lines)
    }

    /// How the first mover stands, if an engine has said.
    pub fn standing(&self) -> Option<Score> {
        let mover = self.game.mover();
        let live = self.lines().first().filter(|line| line.is_scored).map(|line| for_the_first(line.score, mover));
        live.or(self
            .reviewed()
            .filter(|_| self.attempt.is_none())
            .map(|found| for_the_first(found.score, mover.other())))
    }
}
