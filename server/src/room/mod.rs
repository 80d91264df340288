//! A room: an actor that carries out what its pure [`machine`] decides.

mod handle;
mod machine;

use std::{
    collections::HashMap,
    time::{Duration, Instant},
};

use actix::prelude::*;
use hoilang_common::{Game, RoomCode, protocol::Event};
use tokio::sync::oneshot;

use handle::{Answer, Ask, Note};
pub use handle::{Pending, RoomHandle};
pub use machine::{Access, Action, BoardAction, Summary};
use machine::{Effect, Input, Machine, Moment, Ticket};

use crate::{
    directory,
    identity::AccountId,
    lobby,
    record::Unfinished,
    services::Services,
    session::{Link, Output},
};

struct Room {
    code: RoomCode,
    machine: Machine,
    services: Services,
    links: HashMap<AccountId, Link>,
    unanswered: HashMap<Ticket, oneshot::Sender<Answer>>,
    last_ticket: Ticket,
    /// What the Lobby was last told.
    summary: Summary,
    timer: Option<(Instant, SpawnHandle)>,
    search: Option<(Moment, SpawnHandle)>,
}

/// Starts an empty room on `arbiter`. It closes unless its first message seats someone.
pub fn open(code: RoomCode, game: Game, access: Access, services: Services, arbiter: &ArbiterHandle) -> RoomHandle {
    start(
        code,
        Machine::new(code, game, services.config.timeouts.seat, rand::make_rng()).with_access(access),
        services,
        arbiter,
    )
}

/// Starts the room of a game that an earlier run left unfinished. `None` if its moves are no game.
pub fn restore(game: Unfinished, services: Services) -> Option<(RoomHandle, Summary)> {
    let code = game.code;
    let machine = Machine::restore(game, Instant::now(), services.config.timeouts.seat, rand::make_rng())?;
    let summary = machine.summary();
    Some((start(code, machine, services, &Arbiter::current()), summary))
}

fn start(code: RoomCode, machine: Machine, services: Services, arbiter: &ArbiterHandle) -> RoomHandle {
    let room = Room {
        code,
        summary: machine.summary(),
        machine,
        services,
        links: HashMap::new(),
        unanswered: HashMap::new(),
        last_ticket: Ticket(0),
        timer: None,
        search: None,
    };
    RoomHandle::new(code, Room::start_in_arbiter(arbiter, |_| room))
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
        self.services.lobby.do_send(lobby::RoomClosed(self.code));
    }
}

impl Handler<Ask> for Room {
    type Result = ();

    fn handle(&mut self, ask: Ask, ctx: &mut Context<Self>) {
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
        if let Input::Disconnected(account) = &input {
            self.links.remove(account);
        }
        self.feed(input, ctx);
    }
}

impl Room {
    fn feed(&mut self, input: Input, ctx: &mut Context<Self>) {
        let effects = self.machine.handle(Instant::now(), input);
        // The Lobby hears first, so that it already knows whatever a player has been told.
        let summary = self.machine.summary();
        if summary != self.summary {
            self.summary = summary;
            self.services.lobby.do_send(lobby::RoomChanged { code: self.code, summary, names: self.machine.names() });
        }
        for effect in effects {
            self.carry_out(effect, ctx);
        }
        self.set_timer(ctx);
        self.keep_thinking(ctx);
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
                if let Event::Result(result) = &event {
                    let names = result.players.iter().map(|player| player.name.clone());
                    self.services.directory.do_send(directory::Changed(names.collect()));
                }
                let output = Output::event(&event);
                for link in to.iter().filter_map(|account| self.links.get(account)) {
                    link.send(output.clone());
                }
            }
            Effect::Vacate(account) => {
                self.links.remove(&account);
                self.services.lobby.do_send(lobby::Vacated { account, code: self.code });
            }
            Effect::StoreStart(start) => {
                let store = self.services.store.clone();
                report(ctx, async move { Input::StartStored(logged(store.start_match(&start).await)) });
            }
            Effect::StoreEnd(end) => {
                let store = self.services.store.clone();
                report(ctx, async move { Input::EndStored(logged(store.end_match(&end).await)) });
            }
            Effect::StoreEntry { id, number, entry } => {
                let store = self.services.store.clone();
                report(
                    ctx,
                    async move { Input::EntryStored(logged(store.add_entry(&id, number, &entry).await).is_some()) },
                );
            }
            Effect::StoreVoid { id, told } => {
                let store = self.services.store.clone();
                actix::spawn(async move { logged(store.void_match(&id, told).await) });
            }
            Effect::Close => ctx.stop(),
        }
    }

    /// The timer only wakes the room: the machine checks its own deadlines at every input.
    fn set_timer(&mut self, ctx: &mut Context<Self>) {
        let Some(deadline) = self.machine.next_deadline() else { return };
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

/// Runs `work` beside the room. Its outcome joins the mailbox behind all that came meanwhile.
fn report(ctx: &Context<Room>, work: impl Future<Output = Input> + 'static) {
    let room = ctx.address();
    actix::spawn(async move { room.do_send(Note(work.await)) });
}

fn logged<T>(outcome: crate::store::Result<T>) -> Option<T> {
    outcome.inspect_err(|error| tracing::error!(%error, "a match could not be stored")).ok()
}
