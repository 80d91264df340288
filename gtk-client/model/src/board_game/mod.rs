//! A board game on the screen: one that the hall is refereeing, or a record that is being viewed.

mod refereeing;
mod stepping;
mod timing;

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use hoilang_common::{
    games::Position,
    protocol::{Offer, Room, Thrown},
    record::{Opponent, Record},
    rules::{Illegal, LEVELS, Side, Verdict},
};
use hoilang_engines::Analysis;
use timing::Turn;

use crate::failure::Failure;

/// How long both hands stay in sight before the board shows.
const REVEAL: Duration = Duration::from_millis(2200);
/// So many undone moves are one turn taken back, which the player means to be rid of.
const ONE_TURN: usize = 2;

pub struct BoardGame {
    /// Its `ply` is the position in sight. In a local game that is also where the hall stands.
    pub record: Record,
    pub position: Position,
    pub company: Company,
    /// The hall's match, which stays here after it has ended.
    pub id: Option<String>,
    /// Whether the hall is refereeing it now.
    pub live: bool,
    pub throw: Option<Throw>,
    /// A move that the hall has not acknowledged, and its ply.
    pub pending: Option<(usize, String)>,
    /// A move to make as soon as it is the player's turn, if it is legal then.
    pub premove: Option<String>,
    /// Set if it was opened from a player's list of matches.
    pub review: Option<Review>,
    /// The player has turned the board round.
    pub is_flipped: bool,
    /// The board explains each step, for a first game.
    pub is_guided: bool,
    /// Why the last move tried here was illegal.
    pub refusal: Option<Illegal>,
    /// The move that the computer suggests in the position in sight.
    pub hint: Option<Analysis>,
    /// Where Save puts it.
    pub file: Option<PathBuf>,
    /// Why an outside engine has not moved.
    pub engine_fault: Option<Failure>,
    /// Those that are open, oldest first.
    pub offers: Vec<Offer>,
    /// The player has stopped the clock.
    pub paused: bool,
    /// It was between people, and ended before each side had moved.
    pub never_began: bool,
    /// The ply at which the player has agreed that a new move replaces those that follow.
    pub may_branch_at: Option<usize>,
    /// What the game earned this player, once it is over and if it was ranked.
    pub points: Option<u32>,
    /// Whether a file holds the game as it stands.
    pub saved: bool,
    /// The hall has been asked to carry this record on, so its next match is this game.
    pub continuing: bool,
    /// A connection was lost since the last `position`, so the last moves may be missing.
    pub stale: bool,
    /// The hall's name for the first mover, which a file's own names may hide.
    first: Option<String>,
    turn: Option<Turn>,
    /// Whether the hall has stopped the time, or has been asked to.
    stands_still: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Company {
    /// This player has that side, once the sides are known.
    Online(Side),
    /// At one screen, or against the record's `computer`.
    Local,
    Watching,
}

/// What a stored match has besides its record.
pub struct Review {
    /// The side of the player whose list it is from.
    pub side: Side,
    /// The time played and the clocks, after each number of moves.
    pub times: Vec<(Duration, Option<[Duration; 2]>)>,
}

pub struct Throw {
    pub waiting_for: Vec<String>,
    pub ends: Instant,
    /// The last two hands shown. While the throw goes on, they were a tie.
    pub hands: Vec<Thrown>,
    pub decided_at: Option<Instant>,
}

impl BoardGame {
    /// A record to look at, which the hall knows nothing of until it is played on.
    pub fn viewing(record: Record) -> Self {
        Self {
            position: record.position_at(record.ply).unwrap_or_else(|_| Position::new(record.settings.options)),
            record,
            company: Company::Local,
            id: None,
            live: false,
            throw: None,
            pending: None,
            premove: None,
            review: None,
            is_flipped: false,
            is_guided: false,
            refusal: None,
            hint: None,
            file: None,
            engine_fault: None,
            offers: Vec::new(),
            paused: false,
            never_began: false,
            may_branch_at: None,
            points: None,
            saved: true,
            continuing: false,
            stale: false,
            first: None,
            turn: None,
            stands_still: false,
        }
    }

    pub fn look_at(&mut self, ply: usize) {
        let ply = ply.min(self.record.moves.len());
        if let Ok(position) = self.record.position_at(ply) {
            self.record.ply = ply;
            self.position = position;
            self.refusal = None;
            self.hint = None;
            self.engine_fault = None;
        }
    }

    /// The hint's move, as a board has it.
    pub fn suggested<M: std::str::FromStr>(&self) -> Option<M> {
        self.hint.as_ref()?.best().parse().ok()
    }

    /// Gives the computer the side that is not to move.
    pub fn seat_computer(&mut self, level: u8) {
        if !self.live {
            let side = self.mover().other();
            self.record.computer = Some(side);
            self.record.opponent = Opponent::Level(level);
            self.record.names[side.index()].clear();
        }
    }

    /// The move that is on its way to the hall, if it follows the position in sight.
    pub fn pending_in_sight(&self) -> Option<&str> {
        self.pending.as_ref().filter(|(ply, _)| *ply == self.record.ply).map(|(_, text)| text.as_str())
    }

    /// How many moves come after the position in sight, in a game where a new move would replace them.
    pub fn moves_ahead(&self) -> usize {
        self.record.moves.len() - self.made()
    }

    /// Whether it is the move that the record goes on with.
    pub fn is_next(&self, text: &str) -> bool {
        self.record.moves.get(self.made()).is_some_and(|next| next == text)
    }

    /// Whether that move in a running game could cost more than a turn that was taken back.
    pub fn would_branch(&self, text: &str) -> bool {
        // The computer may well answer the same move differently.
        let stays_on_the_line = self.is_next(text) && self.record.computer.is_none();
        self.moves_ahead() > ONE_TURN && !stays_on_the_line && self.may_branch_at != Some(self.made())
    }

    /// What the hall calls that side's seat.
    pub fn seat_name(&self, side: Side, room: &Room) -> Option<String> {
        let first = self.first.as_ref()?;
        let mut names = room.players.iter().map(|player| &player.name);
        names.find(|&name| (name == first) == (side == Side::First)).cloned()
    }

    /// Whether leaving or resigning would be a loss that counts.
    pub fn is_at_stake(&self) -> bool {
        self.is_binding() && self.made() + usize::from(self.pending.is_some()) >= 2
    }

    /// Whether the sides were ever decided. A game can end during the throw.
    pub fn has_begun(&self) -> bool {
        self.first.is_some()
    }

    pub fn is_local(&self) -> bool {
        self.company == Company::Local
    }

    /// Whether it is a running game against another person, which leaving would lose.
    pub fn is_binding(&self) -> bool {
        self.live && matches!(self.company, Company::Online(_))
    }

    pub fn is_watched(&self) -> bool {
        self.company == Company::Watching
    }

    /// Whether it is the turn of an engine that this client runs.
    pub fn awaits_engine(&self) -> bool {
        self.live
            && self.is_local()
            && !self.stands_still
            && self.record.opponent == Opponent::Engine
            && self.record.computer == Some(self.mover())
            && self.verdict().is_none()
    }

    /// How many moves have been made, as against those in sight or those that can be redone.
    pub fn made(&self) -> usize {
        if self.is_local() { self.record.ply } else { self.record.moves.len() }
    }

    pub fn mover(&self) -> Side {
        Side::at(self.made())
    }

    /// The side whose player sits at this screen, if only one does.
    pub fn my_side(&self) -> Option<Side> {
        match self.company {
            Company::Online(side) => Some(side),
            Company::Local => self.record.computer.map(Side::other),
            Company::Watching => None,
        }
    }

    /// The side to show at the bottom of the board.
    pub fn near_side(&self) -> Side {
        let usual = self.record.settings.options.listed(Side::First);
        let own = self.review.as_ref().map(|review| review.side).or(self.my_side()).unwrap_or(usual);
        if self.is_flipped { own.other() } else { own }
    }

    /// Whether the player is waiting for the other side's move, with the position in sight.
    pub fn can_premove(&self) -> bool {
        let waits = self.my_side().is_some_and(|side| side != self.mover()) && self.pending.is_none();
        self.live && waits && !self.paused && self.record.ply == self.made() && self.verdict().is_none()
    }

    /// The premove, once its turn has come. One that is not legal then is dropped.
    pub fn take_premove(&mut self) -> Option<String> {
        let is_due = self.can_move();
        self.premove.take_if(|_| is_due).filter(|text| self.position.clone().play(text).is_ok())
    }

    /// The next level, if the player has just beaten the computer's.
    pub fn level_earned(&self) -> Option<u8> {
        let Opponent::Level(level) = self.record.opponent else { return None };
        let has_won = self.my_side().is_some_and(|side| self.verdict() == Some(Verdict::Win(side)));
        Some(level + 1).filter(|next| has_won && self.is_local() && self.id.is_some() && LEVELS.contains(next))
    }

    /// How the game stands at the position in sight.
    pub fn verdict(&self) -> Option<Verdict> {
        let decided = self.record.decision.filter(|_| self.record.ply == self.record.moves.len());
        decided.map(|(verdict, _)| verdict).or_else(|| self.position.verdict())
    }

    pub fn shows_throw(&self, now: Instant) -> bool {
        self.throw.as_ref().is_some_and(|throw| throw.decided_at.is_none_or(|decided| now < decided + REVEAL))
    }

    pub fn can_move(&self) -> bool {
        let in_play = (self.live || self.is_local()) && self.record.ply == self.made() && self.verdict().is_none();
        let waiting = self.pending.is_some()
            || self.continuing
            || self.paused
            || self.throw.as_ref().is_some_and(|throw| throw.decided_at.is_none());
        in_play && !waiting && !self.is_watched() && self.my_side().is_none_or(|side| side == self.mover())
    }
}
