//! Keeps an actor for each running contest, on the node whose Lobby is in use.

use std::{collections::HashMap, sync::Arc, time::Duration};

use actix::{Actor, ActorFutureExt, Addr, AsyncContext, Context, Handler, WrapFuture};
use hoilang_store::Contests;

use super::ContestActor;
use crate::bus::{Bus, ContestChanged};

/// How soon it finds a contest that it was not told of, as after another node's death.
const LOOK: Duration = Duration::from_secs(3);

pub struct Supervisor {
    store: Contests,
    bus: Arc<Bus>,
    actors: HashMap<i64, Addr<ContestActor>>,
    is_looking: bool,
}

impl Actor for Supervisor {
    type Context = Context<Self>;

    fn started(&mut self, ctx: &mut Context<Self>) {
        self.look(ctx);
        ctx.run_interval(LOOK, Self::look);
    }
}

impl Handler<ContestChanged> for Supervisor {
    type Result = ();

    fn handle(&mut self, ContestChanged(id): ContestChanged, _: &mut Context<Self>) {
        self.wake(id);
    }
}

impl Supervisor {
    pub fn new(store: Contests, bus: Arc<Bus>) -> Self {
        Self { store, bus, actors: HashMap::new(), is_looking: false }
    }

    fn wake(&mut self, id: i64) {
        self.actors.retain(|_, actor| actor.connected());
        let actor = self
            .actors
            .entry(id)
            .or_insert_with(|| ContestActor::new(id, self.store.clone(), self.bus.clone()).start());
        // A full mailbox has cues enough.
        let _ = actor.try_send(ContestChanged(id));
    }

    fn look(&mut self, ctx: &mut Context<Self>) {
        if self.bus.lobby_node() != self.bus.node || std::mem::replace(&mut self.is_looking, true) {
            return;
        }
        let store = self.store.clone();
        ctx.spawn(async move { store.running().await }.into_actor(self).map(|running, supervisor, _| {
            supervisor.is_looking = false;
            for id in running.unwrap_or_default() {
                if !supervisor.actors.get(&id).is_some_and(Addr::connected) {
                    supervisor.wake(id);
                }
            }
        }));
    }
}
