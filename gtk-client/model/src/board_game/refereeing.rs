//! Following the hall as it referees a game.

use std::time::{Duration, Instant};

use hoilang_common::{
    Outcome, PlayerKind, Reason,
    games::BoardSettings,
    protocol::{GameState, MatchResult, Moved, OfferKind, Request, Room, Throwing},
    record::{Opponent, Record},
    rules::{Side, Verdict},
};

use super::{BoardGame, Company, Throw, timing::Turn};
use crate::Kept;

impl BoardGame {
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
        game.review = None;
        game.continuing = false;
        game.stale = false;
        Some(game)
    }

    /// Adds what only Continue knows to a local game that the hall has kept, with the moves `made`.
    pub fn take_up(&mut self, kept: Kept, made: &[String]) {
        if !self.is_local() || kept.record.settings != self.record.settings {
            return;
        }
        self.is_guided = kept.is_guided;
        if kept.record.moves.get(..kept.record.ply) == Some(made) {
            self.record = kept.record;
            self.saved = false;
        }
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
                player.name.trim_end_matches(PlayerKind::SHARED_SUFFIX).clone_into(name);
            }
            if let Some(opponent) = Opponent::of(player.kind()) {
                self.record.computer = Some(side_of(&player.name));
                self.record.opponent = opponent;
            }
        }
        if let Company::Online(side) = &mut self.company {
            *side = side_of(me);
        }
        self.first = Some(state.first);
        self.premove.take_if(|_| state.moves.len() < self.record.ply);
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
        self.premove = None;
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
}
