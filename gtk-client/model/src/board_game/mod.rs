//! A board game on the screen: one that the hall is refereeing, or a record that is being viewed.

mod timing;

use std::time::{Duration, Instant};

use hoilang_common::{
    Outcome, PlayerKind, Reason,
    games::{BoardSettings, Position},
    protocol::{GameState, MatchResult, Moved, Offer, OfferKind, Request, Room, SetPosition, Throwing, Thrown},
    record::{Lost, Opponent, Record},
    rules::{Illegal, Side, Verdict},
};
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
    /// Why the last move tried here was illegal.
    pub refusal: Option<Illegal>,
    /// The move that the computer suggests in the position in sight.
    pub hint: Option<String>,
    /// Why an outside engine has not moved.
    pub engine_fault: Option<Failure>,
    /// What the file that it came from holds besides.
    pub lost: Lost,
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
            refusal: None,
            hint: None,
            engine_fault: None,
            lost: Lost::default(),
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

    /// The game that a match's event belongs to: the `shown` one, or else a new one in this room.
    pub fn for_match(shown: Option<Self>, id: &str, room: &Room, me: &str) -> Option<Self> {
        let mut game = match shown.filter(|game| game.continuing || game.id.as_deref() == Some(id)) {
            Some(game) => game,
            None => Self::viewing(Record::new(BoardSettings::of(room.game)?.merged(&room.settings).ok()?)),
        };
        if room.players.iter().all(|player| player.name != me) {
            game.company = Company::Watching;
        } else if room.players.iter().all(|player| player.kind() == PlayerKind::Person) && game.is_local() {
            game.company = Company::Online(Side::First);
        }
        game.id = Some(id.to_owned());
        game.live = true;
        game.continuing = false;
        game.stale = false;
        Some(game)
    }

    pub fn throwing(&mut self, throwing: Throwing, now: Instant) {
        let ends = now + Duration::from_millis(throwing.ends_in_ms);
        let hands = self.throw.take().map(|throw| throw.hands);
        self.throw =
            Some(Throw { waiting_for: throwing.waiting_for, ends, hands: hands.unwrap_or_default(), decided_at: None });
    }

    /// Takes the hall's word for the position. Gives back a pending move that it never received.
    pub fn sync(&mut self, state: GameState, room: &Room, me: &str, now: Instant) -> Option<Request> {
        let side_of = |name: &str| if name == state.first { Side::First } else { Side::Second };
        for player in &room.players {
            let name = &mut self.record.names[side_of(&player.name).index()];
            // A file's own names stay.
            if name.is_empty() {
                name.clone_from(&player.name);
            }
            if let Some(opponent) = opponent_of(player.kind()) {
                self.record.computer = Some(side_of(&player.name));
                self.record.opponent = opponent;
            }
        }
        if let Company::Online(side) = &mut self.company {
            *side = side_of(me);
        }
        self.first = Some(state.first);
        let ply = state.moves.len();
        self.saved &= ply == self.record.ply;
        if !(self.is_local() && self.record.moves.starts_with(&state.moves)) {
            self.record.moves = state.moves;
        }
        self.record.decision = None;
        self.set_times(state.clocks, state.elapsed_ms, (!state.paused).then(|| Turn::new(now, state.countdowns)));
        self.look_at(ply);
        // A throw that was decided out of sight has nothing to show.
        self.throw =
            self.throw.take().filter(|throw| matches!(&throw.hands[..], [one, other] if one.hand != other.hand));
        if let Some(throw) = &mut self.throw {
            throw.decided_at = throw.decided_at.or(Some(now));
        }
        self.pending.take_if(|(pending, _)| *pending != ply);
        self.pending.clone().map(|(ply, text)| Request::Play { ply, text })
    }

    /// A new move drops the old future, unless it is the very move that was undone.
    pub fn moved(&mut self, moved: Moved, now: Instant) {
        if self.record.moves.get(moved.ply) != Some(&moved.text) {
            self.record.moves.truncate(moved.ply);
            self.record.moves.push(moved.text);
            self.may_branch_at = None;
        }
        self.pending = None;
        self.saved = false;
        self.set_times(moved.clocks, moved.elapsed_ms, Some(Turn::new(now, moved.countdowns)));
        self.look_at(moved.ply + 1);
    }

    /// The hall has stopped refereeing, so time stands still.
    pub fn halt(&mut self, now: Instant) {
        self.record = self.snapshot(now);
        self.live = false;
        self.paused = false;
        self.turn = None;
        self.throw = None;
        self.pending = None;
        self.offers.retain(|offer| offer.kind == OfferKind::Rematch);
    }

    pub fn end(&mut self, result: &MatchResult, me: &str, now: Instant) {
        let made = self.made();
        self.halt(now);
        // A clock that runs out while the player is stepping back must not cost them the undone moves.
        if result.reason != Reason::Timeout {
            self.record.moves.truncate(made);
        }
        self.look_at(made);
        let winner = result.players.iter().find(|player| player.outcome == Outcome::Win);
        let verdict = winner.map_or(Verdict::Draw, |winner| {
            Verdict::Win(if Some(&winner.name) == self.first.as_ref() { Side::First } else { Side::Second })
        });
        self.record.decision =
            (self.position.verdict().is_none() && made == self.record.moves.len()).then_some((verdict, result.reason));
        if let (Reason::Timeout, Some(clocks)) = (result.reason, &mut self.record.clocks) {
            let flagged = if let Verdict::Win(side) = verdict { side.other() } else { Side::at(made) };
            clocks[flagged.index()] = Duration::ZERO;
        }
        self.never_began = !self.is_local() && !result.ranked && !self.stale && made < 2;
        self.points = result.players.iter().find(|player| result.ranked && player.name == me).map(|mine| mine.points);
    }

    /// Takes the stored moves of a game that ended out of sight.
    pub fn complete(&mut self, moves: Vec<String>) {
        self.record.moves = moves;
        self.stale = false;
        self.look_at(self.record.moves.len());
        self.record.decision.take_if(|_| self.position.verdict().is_some());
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

    /// Where Back leads, if anywhere.
    pub fn previous(&self) -> Option<usize> {
        (0..self.record.ply).rev().find(|&ply| self.can_rest_at(ply))
    }

    /// Where Next leads, if anywhere.
    pub fn next(&self) -> Option<usize> {
        self.rest_from(self.record.ply + 1)
    }

    /// The first place to stop at, from `ply` on.
    pub fn rest_from(&self, ply: usize) -> Option<usize> {
        (ply..=self.record.moves.len()).find(|&ply| self.can_rest_at(ply))
    }

    /// Stopping a live game on the computer's turn would only make it move again. Stopping on a repetition that a
    /// file's players went past would end it.
    fn can_rest_at(&self, ply: usize) -> bool {
        let goes_on = || self.record.position_at(ply).is_ok_and(|position| position.verdict().is_none());
        let undoes = self.live && self.is_local() && ply < self.record.moves.len();
        !undoes || (self.record.computer != Some(Side::at(ply)) && goes_on())
    }

    /// The request that puts the hall at `ply` of this record, in a local room.
    pub fn set_position(&self, ply: usize, room: &Room, now: Instant) -> Option<Request> {
        // The person sits first, and the computer or the partner second.
        let by_seat =
            room.players.get(usize::from(self.record.computer == Some(Side::First))).map(|player| &*player.name);
        let first = self.first.as_deref().filter(|_| self.live).or(by_seat)?;
        let mut wanted = SetPosition::new(self.record.moves.get(..ply)?.to_vec(), first.to_owned());
        let ms = |time: Duration| time.as_millis() as u64;
        if self.live {
            let clocks = self.times(now).1.map(|clocks| self.record.settings.clocks_across(clocks, self.made(), ply));
            wanted.clocks_ms = clocks.map(|clocks| clocks.map(ms));
        } else {
            // A game that was lost on time starts again with full clocks.
            wanted.clocks_ms =
                self.record.clocks.filter(|clocks| !clocks.contains(&Duration::ZERO)).map(|clocks| clocks.map(ms));
            wanted.elapsed_ms = Some(ms(self.record.elapsed));
        }
        Some(Request::SetPosition(wanted))
    }
}

/// `None` for a seat that no program plays.
pub(crate) fn opponent_of(kind: PlayerKind) -> Option<Opponent> {
    match kind {
        PlayerKind::Computer { level } => Some(Opponent::Level(level)),
        PlayerKind::Engine => Some(Opponent::Engine),
        PlayerKind::Person | PlayerKind::Shared | PlayerKind::Ghost => None,
    }
}
