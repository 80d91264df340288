//! The study board: a game with its side lines and notes, and no match or clock behind it.

mod editing;
mod findings;
#[cfg(test)]
mod tests;

use std::{path::PathBuf, rc::Rc, sync::Arc};

pub use findings::{Attempt, Finding, GameReview, Job, LiveAnalysis, Task};
use hoilang_common::record::{NodeId, ROOT, Reading, Record, Tree};
use hoilang_engines::puzzles::Puzzle;

use crate::BoardGame;

pub struct Study {
    /// Tells it from the one that may have taken its place while it was being saved.
    pub identity: Rc<()>,
    /// The line through the position in sight, as a board is shown it.
    pub game: BoardGame,
    /// While it is not, it waits behind whatever the player is doing.
    pub is_shown: bool,
    /// Where Save puts it.
    pub file: Option<PathBuf>,
    /// The file that it was read from, which may be one that is only read.
    pub source: Option<PathBuf>,
    pub collection: Option<Collection>,
    pub analysis: Option<LiveAnalysis>,
    pub review: Option<GameReview>,
    pub attempt: Option<Attempt>,
    /// As it was opened, for all that is not in the tree.
    original: Record,
    tree: Tree,
    at: NodeId,
    /// `None` if even its start is the player's own work.
    saved: Option<Tree>,
    undone: Vec<editing::Version>,
    done: Vec<editing::Version>,
    /// The node whose note is being typed, which is undone all at once.
    noting: Option<NodeId>,
}

/// The games of a file, and which of them is open.
#[derive(Clone)]
pub struct Collection {
    pub file: String,
    pub games: Arc<[Reading]>,
    pub open: usize,
}

impl Study {
    /// It stands after so many of the record's moves.
    pub fn of(record: Record, ply: usize) -> Self {
        let tree = record.tree();
        let at = tree.onwards(ROOT).take(ply).last().unwrap_or(ROOT);
        let mut study = Self {
            game: BoardGame::viewing(Record::new(record.settings)),
            identity: Rc::default(),
            is_shown: true,
            file: None,
            source: None,
            collection: None,
            analysis: None,
            review: None,
            attempt: None,
            original: record,
            saved: Some(tree.clone()),
            tree,
            at,
            undone: Vec::new(),
            done: Vec::new(),
            noting: None,
        };
        study.go_to(at);
        study
    }

    /// A composition, or a game that is explained, is read from its start.
    pub fn of_file(record: Record) -> Self {
        let is_a_text = record.settings.options.is_set_up() || !record.notes.is_plain();
        let ply = if is_a_text { 0 } else { record.ply };
        Self::of(record, ply)
    }

    /// Of a position that the player has set up.
    pub fn of_own(record: Record) -> Self {
        Self { saved: None, ..Self::of(record, usize::MAX) }
    }

    pub fn of_puzzle(puzzle: &'static Puzzle) -> Option<Self> {
        let mut study = Self::of(puzzle.record()?, usize::MAX);
        study.attempt = Some(Attempt::new(Task::Puzzle(puzzle), study.at));
        study.game.is_flipped = study.game.near_side() != study.game.mover();
        Some(study)
    }

    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    pub fn at(&self) -> NodeId {
        self.at
    }

    pub fn go_to(&mut self, node: NodeId) {
        self.at = node;
        self.noting = None;
        let mut moves = self.tree.moves_to(node);
        let ply = moves.len();
        moves.extend(self.tree.onwards(node).map(|id| self.tree[id].text.clone()));

        let Record { names, about, settings, .. } = self.original.clone();
        let line = Record { names, about, moves, ply, clocks: None, ..Record::new(settings) };
        let is_flipped = self.game.is_flipped;
        self.game = BoardGame::viewing(line);
        self.game.is_flipped = is_flipped;
    }

    /// The game as it ended, if it did so here by a resignation or the like. The board can be played on all the same.
    pub fn decided(&self) -> Option<BoardGame> {
        let is_its_end = self.moves() == self.original.moves && !self.is_on_a_side_line();
        let decision = Some(self.original.decision.filter(|_| is_its_end)?);
        Some(BoardGame::viewing(Record { decision, ..self.game.record.clone() }))
    }

    pub fn previous(&self) -> NodeId {
        self.tree[self.at].parent
    }

    pub fn next(&self) -> NodeId {
        self.tree.onwards(self.at).next().unwrap_or(self.at)
    }

    pub fn last(&self) -> NodeId {
        self.tree.onwards(self.at).last().unwrap_or(self.at)
    }

    /// The moves that lead to the position in sight.
    pub fn moves(&self) -> &[String] {
        &self.game.record.moves[..self.game.record.ply]
    }

    /// The whole of it. What was known of the game's end goes if its main line has changed.
    pub fn record(&self) -> Record {
        let mut record = self.original.clone();
        record.set_tree(self.tree.clone());
        if record.moves == self.original.moves {
            record.ply = self.original.ply;
        } else {
            record.decision = None;
        }
        record
    }

    /// Whether closing it would lose the player's work.
    pub fn is_unsaved(&self) -> bool {
        self.puzzle().is_none() && self.saved.as_ref() != Some(&self.tree)
    }

    pub fn mark_saved(&mut self, record: &Record) {
        self.saved = Some(record.tree());
    }

    pub fn puzzle(&self) -> Option<&'static Puzzle> {
        self.attempt.as_ref().and_then(|attempt| match attempt.task {
            Task::Puzzle(puzzle) => Some(puzzle),
            Task::Retry => None,
        })
    }

    /// A puzzle's moves are nothing that a file has to hold.
    pub fn end_attempt(&mut self) {
        if self.puzzle().is_some() {
            self.saved = Some(self.tree.clone());
        }
        self.game.pending = None;
        self.attempt = None;
    }
}
