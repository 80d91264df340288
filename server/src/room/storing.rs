//! A room's errands to the store. The room goes on answering while they run.

use std::time::Duration;

use actix::prelude::*;
use hoilang_common::protocol::{Event, Reason};
use uuid::Uuid;

use super::{Input, Note, Room};
use crate::{
    journal::Entry,
    record::{MatchEnd, MatchStart},
    store::{self, Store},
};

const VOID_RETRY: Duration = Duration::from_secs(4);

impl Room {
    pub(super) fn store_start(&mut self, start: MatchStart, ctx: &Context<Self>) {
        let (id, ranking) = (self.running.insert(Uuid::now_v7().to_string()).clone(), self.services.config.ranking);
        self.send_errand(ctx, async move |store| {
            let started = store.start_match(&id, start, ranking).await;
            if started.as_ref().is_err_and(store::StoreError::leaves_doubt) {
                // Or a game that nobody saw begin would be reopened at the next start.
                actix::spawn(void(store.clone(), id.clone(), Reason::Abandoned, true));
            }
            Input::StartStored(started.map(|unranked| (id, unranked)).map_err(Into::into))
        });
    }

    pub(super) fn store_entry(&self, id: String, number: usize, entry: Entry, ctx: &Context<Self>) {
        self.send_errand(ctx, async move |store| {
            Input::EntryStored(logged(store.add_entry(&id, number, &entry).await).is_some())
        });
    }

    pub(super) fn store_end(&self, end: MatchEnd, ctx: &Context<Self>) {
        self.send_errand(ctx, async move |store| Input::EndStored(logged(store.end_match(end).await)));
    }

    pub(super) fn store_void(&self, id: String, reason: Reason, told: bool) {
        self.services.send_errand(async move |services| {
            void(services.store.clone(), id, reason, told).await;
        });
    }

    /// Finds out whether the next match would be ranked, whenever that may have changed.
    pub(super) fn keep_rating(&mut self, ctx: &Context<Self>) {
        let ranking = self.services.config.ranking;
        let people = if ranking.ranks_all() { None } else { self.machine.people_to_rate() };
        if std::mem::replace(&mut self.rated, people.clone()) != people
            && let Some(people) = people
        {
            self.send_errand(ctx, async move |store| match store.unranked(ranking, &people).await {
                Ok(unranked) => Input::Rated(people, unranked),
                // The match's start asks again, and has the last word.
                Err(_) => Input::Wake,
            });
        }
    }

    /// The outcome joins the mailbox behind all that came meanwhile.
    fn send_errand(&self, ctx: &Context<Self>, errand: impl AsyncFnOnce(&Store) -> Input + Send + 'static) {
        let room = ctx.address();
        self.services.send_errand(async move |services| room.do_send(Note(errand(&services.store).await)));
    }
}

/// Tries until the store has taken it, and gives the event that says how the match ended.
pub async fn void(store: Store, id: String, reason: Reason, told: bool) -> Event {
    loop {
        match logged(store.void_match(&id, reason, told).await) {
            Some(ending) => return ending,
            None => tokio::time::sleep(VOID_RETRY).await,
        }
    }
}

fn logged<T>(outcome: store::Result<T>) -> Option<T> {
    outcome.inspect_err(|error| tracing::error!(%error, "a match could not be stored")).ok()
}
