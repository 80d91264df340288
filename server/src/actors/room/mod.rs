//! A room: an actor that carries out what its pure [`Machine`] decides.

mod absence;
mod opening;
mod storing;
#[cfg(test)]
mod tests;

use std::{
    collections::HashMap,
    mem,
    panic::{self, AssertUnwindSafe},
    sync::{Arc, OnceLock},
    time::{Duration, Instant},
};

use actix::prelude::*;
use hoilang_common::{
    ErrorCode, Reason, Refusal, RoomCode,
    protocol::{Event, MatchResult, Voided},
};
use hoilang_core::{
    AccountId, CLAIM_AFTER,
    play::{Match, MatchAction, PositionId, Ticket},
    room::{Action, Effect, Input, Machine, Parked, Summary},
};
pub use opening::{RoomParts, Rooms};
use tokio::sync::oneshot;

use crate::bus::{LobbyMessage, Output, RoomAddress, RoomMessage, RoomRequest, SessionHandle, lobby};

/// With the delay of a race's `progress`, it must stay within the protocol's 200 ms.
const BEAT: Duration = Duration::from_millis(12);

struct Room {
    code: RoomCode,
    machine: Machine,
    parts: Arc<RoomParts>,
    sessions: HashMap<AccountId, SessionHandle>,
    unanswered: HashMap<Ticket, oneshot::Sender<Result<(), Refusal>>>,
    last_ticket: Ticket,
    /// What the Lobby was last told.
    summary: Summary,
    /// The match's id, which a room that has failed must not ask its machine for.
    running: Option<String>,
    /// Whose next match the store was last asked about.
    ranked_people: Option<Vec<AccountId>>,
    timer: Option<(Instant, SpawnHandle)>,
    search: Option<(PositionId, SpawnHandle)>,
    /// What is left of a room that has closed under its players.
    parked: Option<Box<Parked>>,
}

impl Actor for Room {
    type Context = Context<Self>;

    fn started(&mut self, ctx: &mut Context<Self>) {
        self.set_timer(ctx);
    }
}

/// Not `stopped`, which a panic would skip, leaving the room's seats reserved for ever.
impl Drop for Room {
    fn drop(&mut self) {
        self.parts.bus.registry.remove_room(self.code, self.parked.take().map(|parked| *parked));
        self.report(lobby::RoomClosed(self.code));
    }
}

impl Handler<RoomMessage> for Room {
    type Result = ();

    fn handle(&mut self, message: RoomMessage, ctx: &mut Context<Self>) {
        match message {
            RoomMessage::Request(request) => self.take_request(request, ctx),
            RoomMessage::Input(input)
                if matches!(*input, Input::Drain) && self.parts.bus.outlives_its_node(self.machine.game()) => {}
            RoomMessage::Input(input) => self.feed(*input, ctx),
            RoomMessage::HungUp(account, connection) => self.hung_up(account, connection, ctx),
            RoomMessage::LinkBroke(node, since) => self.link_broke(node, since, ctx),
            RoomMessage::Report(done) => {
                // This closes a room whose first player never arrived.
                self.feed(Input::Wake, ctx);
                self.report(self.description());
                drop(done);
            }
        }
    }
}

impl Room {
    fn new(code: RoomCode, machine: Machine, parts: Arc<RoomParts>) -> Self {
        Self {
            code,
            summary: machine.summary(),
            running: machine.running_match().map(|running| running.id().to_owned()),
            machine,
            parts,
            sessions: HashMap::new(),
            unanswered: HashMap::new(),
            last_ticket: Ticket(0),

            ranked_people: None,
            timer: None,
            search: None,
            parked: None,
        }
    }

    fn description(&self) -> lobby::RoomFound {
        lobby::RoomFound {
            address: RoomAddress { node: self.parts.bus.node, code: self.code },
            game: self.machine.game(),
            summary: self.summary,
            preview: self.machine.preview(),
            players: self.machine.players(),
            spectators: self.machine.spectators(),
        }
    }

    /// A room that closes with its node keeps its seats in the Lobby, until it is reopened on another.
    fn report(&self, news: impl LobbyMessage) {
        if !self.parts.bus.registry.is_closed() {
            self.parts.bus.tell_lobby(news);
        }
    }

    fn take_request(&mut self, request: RoomRequest, ctx: &mut Context<Self>) {
        let RoomRequest { from, action, session, answer } = request;
        if let Err(refusal) = self.check_request(from, &action) {
            let _ = answer.send(Err(refusal));
            return;
        }
        if let Some(session) = session {
            self.sessions.insert(from, session);
        }
        self.last_ticket.0 += 1;
        self.unanswered.insert(self.last_ticket, answer);
        self.feed(Input::Request { ticket: self.last_ticket, from, action }, ctx);
    }

    /// The refusals that the machine cannot know of.
    fn check_request(&self, from: AccountId, action: &Action) -> Result<(), Refusal> {
        // Whoever is away may be trying to come back through a part of the hall that is cut off.
        if matches!(action, Action::Play(MatchAction::Claim)) && self.parts.bus.was_split_within(CLAIM_AFTER) {
            return Err(ErrorCode::CannotClaim.into());
        }
        match u32::try_from(self.machine.bytes_to_store(action)).unwrap_or(u32::MAX) {
            0 => Ok(()),
            bytes => self.parts.limits.stored_bytes.take_several(from, bytes, "games and positions"),
        }
    }

    fn feed(&mut self, input: Input, ctx: &mut Context<Self>) {
        if !self.parts.bus.owns_its_rooms() {
            ctx.stop();
        } else if panic::catch_unwind(AssertUnwindSafe(|| self.step(input, ctx))).is_err() {
            self.fail(ctx);
        }
    }

    /// After a panic the machine cannot be trusted. The match is void, and its players are free to go elsewhere.
    fn fail(&mut self, ctx: &mut Context<Self>) {
        tracing::error!(r#match = self.running, "a room has failed, and is closed");
        for (_, asker) in self.unanswered.drain() {
            let _ = asker.send(Err(ErrorCode::Internal.into()));
        }
        let voiding = self.running.take().map(|id| {
            self.parts.metrics.match_ended(self.machine.game(), Reason::ServerError);
            self.parts.void(id, Reason::ServerError, false)
        });
        let sessions = mem::take(&mut self.sessions);
        let left = Event::Left { code: self.code, kicked: false };
        actix::spawn(async move {
            let ending = match voiding {
                Some(voiding) => voiding.await.ok().flatten(),
                None => None,
            };
            for event in ending.map(Event::from).into_iter().chain([left]) {
                for session in sessions.values() {
                    session.send(Output::event(&event));
                }
            }
        });
        ctx.stop();
    }

    fn step(&mut self, input: Input, ctx: &mut Context<Self>) {
        if let Some(excuse) = self.spare_flag() {
            self.step(excuse, ctx);
        }
        let effects = self.machine.handle(Instant::now(), input);
        // The Lobby hears first, so that it already knows whatever a player has been told.
        let summary = self.machine.summary();
        if summary != self.summary {
            if mem::replace(&mut self.summary, summary).playing != summary.playing {
                self.parts.bus.registry.set_playing(self.code, summary.playing);
            }
            self.report(lobby::RoomChanged { code: self.code, summary, preview: self.machine.preview() });
        }
        for effect in effects {
            self.carry_out(effect, ctx);
        }
        self.running.take_if(|_| !summary.playing);
        self.set_timer(ctx);
        self.keep_searching(ctx);
        self.check_ranking(ctx);
    }

    /// Has the position on the board searched if the machine wants that, and calls any other search off.
    fn keep_searching(&mut self, ctx: &mut Context<Self>) {
        let wanted = self.machine.running_match().and_then(Match::position_to_search);
        if let Some((_, stale)) = self.search.take_if(|(position, _)| Some(*position) != wanted) {
            ctx.cancel_future(stale);
        }
        let Some(position) = wanted.filter(|_| self.search.is_none()) else { return };
        let Some(request) = self.machine.running_match().and_then(Match::search_request) else { return };
        let search = self.parts.engines.search(request).into_actor(self).map(move |text, room, ctx| {
            room.search = None;
            room.feed(Input::SearchDone(position, text), ctx);
        });
        self.search = Some((position, ctx.spawn(search)));
    }

    fn carry_out(&mut self, effect: Effect, ctx: &mut Context<Self>) {
        match effect {
            Effect::Answer(ticket, answer) => {
                if let Some(asker) = self.unanswered.remove(&ticket) {
                    let _ = asker.send(answer);
                }
            }
            Effect::Tell { to, event } => {
                if let Event::Result(MatchResult { match_id, reason, .. })
                | Event::Voided(Voided { match_id, reason, .. }) = &event
                {
                    self.parts.metrics.match_ended(self.machine.game(), *reason);
                    let (game, reason): (&str, &str) = (self.machine.game().into(), reason.into());
                    tracing::info!(r#match = match_id, game, reason, "a match has ended");
                }
                let output = Output::event(&event);
                for session in to.iter().filter_map(|account| self.sessions.get(account)) {
                    session.send(output.clone());
                }
            }
            Effect::Vacate(account) => {
                self.sessions.remove(&account);
                self.report(lobby::Vacated { account, code: self.code });
            }
            Effect::Uninvite(account) => self.report(lobby::Uninvited { account, code: self.code }),
            Effect::Seated(account) => self.report(lobby::Seated { account, code: self.code }),
            Effect::StoreStart(start) => self.store_start(start, ctx),
            Effect::StoreEnd(end) => self.store_end(end, ctx),
            Effect::StoreEntry { id, number, entry } => self.store_entry(id, number, entry, ctx),
            Effect::StoreVoid { id, reason, told } => drop(self.parts.void(id, reason, told)),
            Effect::Close => {
                self.parked = self.machine.parked().map(Box::new);
                ctx.stop();
            }
        }
    }

    /// The timer only wakes the room: the machine checks its own deadlines at every input.
    fn set_timer(&mut self, ctx: &mut Context<Self>) {
        let Some(deadline) = self.machine.next_deadline().map(on_the_beat) else { return };
        if let Some((due, handle)) = self.timer {
            if due <= deadline {
                return;
            }
            ctx.cancel_future(handle);
        }
        let wait: Duration = deadline.saturating_duration_since(Instant::now());
        let handle = ctx.run_later(wait, |room, ctx| {
            room.timer = None;
            room.feed(Input::Wake, ctx);
        });
        self.timer = Some((deadline, handle));
    }
}

/// All rooms wake on one beat, so that a thread wakes once for many of them and their writes go out together.
fn on_the_beat(deadline: Instant) -> Instant {
    static FIRST: OnceLock<Instant> = OnceLock::new();
    let first = *FIRST.get_or_init(Instant::now);
    let beats = deadline.saturating_duration_since(first).as_nanos().div_ceil(BEAT.as_nanos());
    first + Duration::from_nanos_u128(beats * BEAT.as_nanos())
}
