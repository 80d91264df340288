//! A room: an actor that carries out what its pure [`machine`] decides.

mod handle;
mod machine;
mod opening;
mod storing;

use std::{
    collections::HashMap,
    mem,
    panic::{self, AssertUnwindSafe},
    sync::OnceLock,
    time::{Duration, Instant},
};

use actix::prelude::*;
use hoilang_common::{
    ErrorCode, Game, RoomCode,
    protocol::{Event, MatchResult, Reason, Voided},
};
use tokio::sync::oneshot;

use handle::{Answer, Ask, HungUp, LineBroke, Note, Recall};
pub use handle::{LocalRoom, Pending, RoomAddress, RoomHandle};
pub use machine::{Access, Action, BoardAction, Poster, RESERVED_FOR, Summary};
use machine::{CLAIM_AFTER, Effect, Input, Machine, Moment, Ticket};
pub use opening::{open, reopen};
pub use storing::void;

use crate::{
    identity::AccountId,
    lobby::{self, Question},
    record::Parked,
    services::Services,
    session::{Link, Output},
};

/// With the delay of a race's `progress`, it must stay within the protocol's 200 ms.
const BEAT: Duration = Duration::from_millis(12);
/// A broken line is noted once a second.
const LATELY: Duration = Duration::from_secs(3);

struct Room {
    code: RoomCode,
    game: Game,
    machine: Machine,
    services: Services,
    links: HashMap<AccountId, Link>,
    unanswered: HashMap<Ticket, oneshot::Sender<Answer>>,
    last_ticket: Ticket,
    /// What the Lobby was last told.
    summary: Summary,
    /// The match's id, which a room that has failed must not ask its machine for.
    running: Option<String>,
    /// Whom the store was last asked to rate.
    rated: Option<Vec<AccountId>>,
    timer: Option<(Instant, SpawnHandle)>,
    search: Option<(Moment, SpawnHandle)>,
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
        self.services.residents.remove_room(self.code, self.parked.take().map(|parked| *parked));
        self.report(lobby::RoomClosed(self.code));
    }
}

impl Handler<Ask> for Room {
    type Result = ();

    fn handle(&mut self, ask: Ask, ctx: &mut Context<Self>) {
        // Whoever is away may be trying to come back through a part of the hall that is cut off.
        if matches!(ask.action, Action::Board(BoardAction::Claim)) && self.services.was_split_within(CLAIM_AFTER) {
            return drop(ask.answer.send(Err(ErrorCode::CannotClaim.into())));
        }
        let bytes = u32::try_from(self.machine.bytes_to_store(&ask.action)).unwrap_or(u32::MAX);
        if bytes > 0
            && let Err(refusal) = self.services.limits.stored_bytes.take_several(ask.from, bytes, "games and positions")
        {
            return drop(ask.answer.send(Err(refusal)));
        }
        if let Some(link) = ask.link {
            self.links.insert(ask.from, link);
        }
        self.last_ticket.0 += 1;
        self.unanswered.insert(self.last_ticket, ask.answer);
        self.feed(Input::Request { ticket: self.last_ticket, from: ask.from, action: ask.action }, ctx);
    }
}

impl Handler<Note> for Room {
    type Result = ();

    fn handle(&mut self, Note(input): Note, ctx: &mut Context<Self>) {
        self.feed(input, ctx);
    }
}

impl Handler<HungUp> for Room {
    type Result = ();

    fn handle(&mut self, HungUp(account, generation): HungUp, ctx: &mut Context<Self>) {
        if generation.is_none() || generation == self.links.get(&account).map(|link| link.generation) {
            self.links.remove(&account);
            let input =
                if self.is_split() { Input::CutOff(account, Instant::now()) } else { Input::Disconnected(account) };
            self.feed(input, ctx);
        }
    }
}

impl Handler<LineBroke> for Room {
    type Result = ();

    fn handle(&mut self, LineBroke(node, since): LineBroke, ctx: &mut Context<Self>) {
        let is_split = self.is_split();
        for account in self.machine.players().into_iter().chain(self.machine.spectators()) {
            if self.links.get(&account).map_or(is_split, |link| link.generation.node == node) {
                let input = self.cut_off(account, since);
                self.feed(input, ctx);
            }
        }
    }
}

impl Handler<Recall> for Room {
    type Result = ();

    fn handle(&mut self, _: Recall, ctx: &mut Context<Self>) {
        // This closes a room whose first player never arrived.
        self.feed(Input::Wake, ctx);
        self.report(self.description());
    }
}

impl Room {
    fn new(code: RoomCode, game: Game, machine: Machine, services: Services) -> Self {
        Self {
            code,
            game,
            summary: machine.summary(),
            machine,
            services,
            links: HashMap::new(),
            unanswered: HashMap::new(),
            last_ticket: Ticket(0),
            running: None,
            rated: None,
            timer: None,
            search: None,
            parked: None,
        }
    }

    fn description(&self) -> lobby::RoomFound {
        lobby::RoomFound {
            address: RoomAddress { node: self.services.node, code: self.code },
            game: self.game,
            summary: self.summary,
            poster: self.machine.poster(),
            players: self.machine.players(),
            spectators: self.machine.spectators(),
        }
    }

    /// A room that closes with its node keeps its seats in the Lobby, until it is reopened on another.
    fn report(&self, news: impl Question) {
        if !self.services.residents.is_closed() {
            self.services.tell_lobby(news);
        }
    }

    /// While it is, a player who is away may have no way back.
    fn is_split(&self) -> bool {
        self.services.was_split_within(LATELY)
    }

    fn cut_off(&mut self, account: AccountId, since: Instant) -> Input {
        self.links.remove(&account).into_iter().for_each(|link| link.send(Output::ComeAgain));
        Input::CutOff(account, since)
    }

    /// No flag falls on a player whose move may be stuck on another node.
    fn spare_flag(&mut self) -> Option<Input> {
        self.services.post.as_ref()?;
        let account = self.machine.out_of_time(Instant::now())?;
        let since = self.services.faltering_since(self.links.get(&account)?.generation.node)?;
        Some(self.cut_off(account, since))
    }

    fn feed(&mut self, input: Input, ctx: &mut Context<Self>) {
        if !self.services.owns_its_rooms() {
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
        let (links, running) = (mem::take(&mut self.links), self.running.take());
        let (code, game) = (self.code, self.game);
        self.services.send_errand(async move |services| {
            let tell = |event: Event| links.values().for_each(|link| link.send(Output::event(&event)));
            if let Some(id) = running {
                services.metrics.match_ended(game, Reason::ServerError);
                tell(storing::void(services.store.clone(), id, Reason::ServerError, false).await);
            }
            tell(Event::Left { code, kicked: false });
        });
        ctx.stop();
    }

    fn step(&mut self, input: Input, ctx: &mut Context<Self>) {
        debug_assert!(!is_trapped(&input), "the trap has sprung");
        if let Some(excuse) = self.spare_flag() {
            self.step(excuse, ctx);
        }
        let effects = self.machine.handle(Instant::now(), input);
        // The Lobby hears first, so that it already knows whatever a player has been told.
        let summary = self.machine.summary();
        if summary != self.summary {
            if mem::replace(&mut self.summary, summary).playing != summary.playing {
                self.services.residents.set_playing(self.code, summary.playing);
            }
            self.report(lobby::RoomChanged { code: self.code, summary, poster: self.machine.poster() });
        }
        for effect in effects {
            self.carry_out(effect, ctx);
        }
        self.running.take_if(|_| !summary.playing);
        self.set_timer(ctx);
        self.keep_thinking(ctx);
        self.keep_rating(ctx);
    }

    /// Has the position on the board searched if the machine wants that, and calls any other search off.
    fn keep_thinking(&mut self, ctx: &mut Context<Self>) {
        let wanted = self.machine.moment_to_think();
        if let Some((_, stale)) = self.search.take_if(|(moment, _)| Some(*moment) != wanted) {
            ctx.cancel_future(stale);
        }
        let Some(moment) = wanted.filter(|_| self.search.is_none()) else { return };
        let Some(question) = self.machine.question() else { return };
        let search = self.services.thinkers.ask(question).into_actor(self).map(move |text, room, ctx| {
            room.search = None;
            room.feed(Input::Thought(moment, text), ctx);
        });
        self.search = Some((moment, ctx.spawn(search)));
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
                    self.services.metrics.match_ended(self.game, *reason);
                    let (game, reason): (&str, &str) = (self.game.into(), reason.into());
                    tracing::info!(r#match = match_id, game, reason, "a match has ended");
                }
                if let Event::Result(result) = &event {
                    let names = result.players.iter().map(|player| player.name.clone());
                    self.services.players_changed(names.collect());
                }
                let output = Output::event(&event);
                for link in to.iter().filter_map(|account| self.links.get(account)) {
                    link.send(output.clone());
                }
            }
            Effect::Vacate(account) => {
                self.links.remove(&account);
                self.report(lobby::Vacated { account, code: self.code });
            }
            Effect::StoreStart(start) => self.store_start(start, ctx),
            Effect::StoreEnd(end) => self.store_end(end, ctx),
            Effect::StoreEntry { id, number, entry } => self.store_entry(id, number, entry, ctx),
            Effect::StoreVoid { id, reason, told } => self.store_void(id, reason, told),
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

/// Lets a test make one room of a debug build panic.
fn is_trapped(input: &Input) -> bool {
    matches!(input, Input::Request { action: Action::Board(BoardAction::Claim), .. })
        && std::env::var_os("TEST_PANIC_ON_CLAIM").is_some()
}
