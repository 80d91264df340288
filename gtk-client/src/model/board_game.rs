//! A board game on the screen: one that the hall is refereeing, or a record that is being viewed.

use std::time::{Duration, Instant};

use hoilang_common::{
    Game, Outcome,
    co_tuong::Illegal,
    protocol::{
        Clock, GameState, MatchResult, Moved, Offer, OfferKind, Reason, Request, Room, SetPosition, Throwing, Thrown,
    },
    record::{Lost, OUTSIDE_ENGINE, Record},
    turn::{Position, Settings, Side, Verdict},
};

use crate::failure::Failure;

/// How long both hands stay in sight before the board shows.
const REVEAL: Duration = Duration::from_millis(2200);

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
    pub offer: Option<Offer>,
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
    /// When the record's times were last right, while time runs.
    since: Option<Instant>,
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
            offer: None,
            points: None,
            saved: true,
            continuing: false,
            stale: false,
            first: None,
            since: None,
        }
    }

    /// The game that a match's event belongs to: the `shown` one, or else a new one in this room.
    pub fn for_match(shown: Option<Self>, id: &str, room: &Room, me: &str) -> Option<Self> {
        let mut game = match shown.filter(|game| game.continuing || game.id.as_deref() == Some(id)) {
            Some(game) => game,
            None => Self::viewing(Record::new(Settings::of(room.game)?.merged(&room.settings).ok()?)),
        };
        if room.players.iter().all(|player| player.name != me) {
            game.company = Company::Watching;
        } else if room.players.iter().all(|player| player.computer.is_none() && !player.shared) && game.is_local() {
            game.company = Company::Online(Side::First);
        }
        (game.id, game.live, game.continuing, game.stale) = (Some(id.to_owned()), true, false, false);
        Some(game)
    }

    pub fn throwing(&mut self, throwing: Throwing, now: Instant) {
        let (ends, hands) =
            (now + Duration::from_millis(throwing.ends_in_ms), self.throw.take().map(|throw| throw.hands));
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
            if let Some(level) = player.computer.or(player.engine.then_some(OUTSIDE_ENGINE)) {
                (self.record.computer, self.record.level) = (Some(side_of(&player.name)), level);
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
        (self.record.decision, self.offer) = (None, None);
        self.set_times(state.clocks, state.elapsed_ms, (!state.paused).then_some(now));
        self.look_at(ply);
        // A throw that was decided out of sight has nothing to show.
        self.throw =
            self.throw.take().filter(|throw| matches!(&throw.hands[..], [one, other] if one.hand != other.hand));
        self.throw.iter_mut().for_each(|throw| throw.decided_at = throw.decided_at.or(Some(now)));
        self.pending.take_if(|(pending, _)| *pending != ply);
        self.pending.clone().map(|(ply, text)| Request::Play { ply, text })
    }

    /// A new move drops the old future, unless it is the very move that was undone.
    pub fn moved(&mut self, moved: Moved, now: Instant) {
        if self.record.moves.get(moved.ply) != Some(&moved.text) {
            self.record.moves.truncate(moved.ply);
            self.record.moves.push(moved.text);
        }
        (self.pending, self.saved) = (None, false);
        self.set_times(moved.clocks, moved.elapsed_ms, Some(now));
        self.look_at(moved.ply + 1);
    }

    fn set_times(&mut self, clocks: Option<Vec<Clock>>, elapsed_ms: u64, since: Option<Instant>) {
        let left = |clocks: Vec<Clock>| Some([clocks.first()?.ms, clocks.get(1)?.ms].map(Duration::from_millis));
        (self.record.clocks, self.record.elapsed, self.since) =
            (clocks.and_then(left), Duration::from_millis(elapsed_ms), since);
    }

    /// The hall has stopped refereeing, so time stands still.
    pub fn halt(&mut self, now: Instant) {
        self.record = self.snapshot(now);
        (self.live, self.since, self.throw, self.pending) = (false, None, None, None);
        self.offer.take_if(|offer| offer.kind != OfferKind::Rematch);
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
        if let (Reason::Timeout, Verdict::Win(side), Some(clocks)) = (result.reason, verdict, &mut self.record.clocks) {
            clocks[side.other().index()] = Duration::ZERO;
        }
        self.points = result.players.iter().find(|player| result.ranked && player.name == me).map(|mine| mine.points);
    }

    /// Takes the stored moves of a game that ended out of sight.
    pub fn complete(&mut self, moves: Vec<String>) {
        (self.record.moves, self.stale) = (moves, false);
        self.look_at(self.record.moves.len());
        self.record.decision.take_if(|_| self.position.verdict().is_some());
    }

    pub fn look_at(&mut self, ply: usize) {
        let ply = ply.min(self.record.moves.len());
        if let Ok(position) = self.record.position_at(ply) {
            (self.record.ply, self.position) = (ply, position);
            (self.refusal, self.hint, self.engine_fault) = (None, None, None);
        }
    }

    /// Gives the computer the side that is not to move.
    pub fn seat_computer(&mut self, level: u8) {
        if !self.live {
            let side = self.mover().other();
            (self.record.computer, self.record.level) = (Some(side), level);
            self.record.names[side.index()].clear();
        }
    }

    /// The move that is on its way to the hall, if it follows the position in sight.
    pub fn pending_in_sight(&self) -> Option<&str> {
        self.pending.as_ref().filter(|(ply, _)| *ply == self.record.ply).map(|(_, text)| text.as_str())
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
            && self.record.level == OUTSIDE_ENGINE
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
        !undoes
            || (self.record.computer != Some(Side::at(ply))
                && (self.record.settings.game() != Game::CoTuong || goes_on()))
    }

    /// The request that puts the hall at `ply` of this record, in a local room.
    pub fn set_position(&self, ply: usize, room: &Room) -> Option<Request> {
        // The person sits first, and the computer or the partner second.
        let by_seat =
            room.players.get(usize::from(self.record.computer == Some(Side::First))).map(|player| &*player.name);
        let first = self.first.as_deref().filter(|_| self.live).or(by_seat)?;
        let mut wanted = SetPosition::new(self.record.moves.get(..ply)?.to_vec(), first.to_owned());
        if !self.live {
            let ms = |time: Duration| time.as_millis() as u64;
            // A game that was lost on time starts again with full clocks.
            wanted.clocks_ms =
                self.record.clocks.filter(|clocks| !clocks.contains(&Duration::ZERO)).map(|clocks| clocks.map(ms));
            wanted.elapsed_ms = Some(ms(self.record.elapsed));
        }
        Some(Request::SetPosition(wanted))
    }

    /// The record with its times as they are now.
    pub fn snapshot(&self, now: Instant) -> Record {
        let mut record = self.record.clone();
        (record.elapsed, record.clocks) = self.times(now);
        record
    }

    /// The elapsed time and the clocks.
    pub fn times(&self, now: Instant) -> (Duration, Option<[Duration; 2]>) {
        let used = self.since.map_or(Duration::ZERO, |since| now.saturating_duration_since(since));
        let mut clocks = self.record.clocks;
        if let Some(clocks) = &mut clocks {
            clocks[self.mover().index()] = clocks[self.mover().index()].saturating_sub(used);
        }
        (self.record.elapsed + used, clocks)
    }
}
