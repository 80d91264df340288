//! What a room asks of the store. The room goes on answering meanwhile.

use std::mem;

use actix::{AsyncContext, Context};
use hoilang_common::{Reason, protocol::Event};
use hoilang_core::{
    matches::{Ending, Entry, MatchEnd, MatchStart},
    room::Input,
};
use hoilang_store::{Ranking, StoreError};
use tokio::task::JoinHandle;
use uuid::Uuid;

use super::{Room, opening::RoomParts};
use crate::bus::RoomMessage;

impl Room {
    /// A contest chooses who meets whom, so the daily cap does not hold there.
    fn ranking(&self) -> Ranking {
        let halls = self.parts.ranking;
        if self.machine.is_in_a_contest() { Ranking { daily_cap: None, ..halls } } else { halls }
    }

    pub(super) fn store_start(&mut self, start: MatchStart, ctx: &Context<Self>) {
        let id = Uuid::now_v7().to_string();
        self.running = Some(id.clone());
        let ranking = self.ranking();
        self.ask_store(ctx, async move |parts| {
            let started = parts.queue.start_match(&id, start, ranking).await;
            if started.as_ref().is_err_and(StoreError::leaves_doubt) {
                // Or a game that nobody saw begin would be reopened at the next start.
                parts.void(id.clone(), Reason::Abandoned, true);
            }
            Input::StartStored(started.map(|unranked| (id, unranked)).map_err(Into::into))
        });
    }

    pub(super) fn store_entry(&self, id: String, number: usize, entry: Entry, ctx: &Context<Self>) {
        self.ask_store(ctx, async move |parts| {
            Input::EntryStored(logged(parts.queue.add_entry(&id, number, &entry).await).is_some())
        });
    }

    pub(super) fn store_end(&self, end: MatchEnd, ctx: &Context<Self>) {
        self.ask_store(ctx, async move |parts| {
            let ending = logged(parts.queue.end_match(end).await);
            if let Some(ending) = &ending {
                parts.bus.publish(&ending.into());
            }
            Input::EndStored(ending.map(Event::from))
        });
    }

    /// Finds out whether the next match would be ranked, whenever that may have changed.
    pub(super) fn check_ranking(&mut self, ctx: &Context<Self>) {
        let ranking = self.ranking();
        let people = if ranking.ranks_all() { None } else { self.machine.people_to_rank() };
        if mem::replace(&mut self.ranked_people, people.clone()) != people
            && let Some(people) = people
        {
            self.ask_store(ctx, async move |parts| match parts.standings.unranked(ranking, &people).await {
                Ok(unranked) => Input::Ranked(people, unranked),
                // The match's start asks again, and has the last word.
                Err(_) => Input::Wake,
            });
        }
    }

    /// The outcome joins the mailbox behind all that came meanwhile.
    fn ask_store(&self, ctx: &Context<Self>, asking: impl AsyncFnOnce(&RoomParts) -> Input + 'static) {
        let room = ctx.address();
        let parts = self.parts.clone();
        actix::spawn(async move { room.do_send(RoomMessage::Input(Box::new(asking(&parts).await))) });
    }
}

impl RoomParts {
    /// Voids a match as soon as the store can, and then tells the followers. Nobody has to wait for it.
    pub(super) fn void(&self, id: String, reason: Reason, told: bool) -> JoinHandle<Option<Ending>> {
        let voiding = self.matches.void_when_possible(id, reason, told);
        let bus = self.bus.clone();
        actix::spawn(async move { logged(voiding.await).inspect(|ending| bus.publish(&ending.into())) })
    }
}

fn logged<T>(outcome: Result<T, StoreError>) -> Option<T> {
    outcome.inspect_err(|error| tracing::error!(%error, "a match could not be stored")).ok()
}
