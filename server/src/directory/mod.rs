//! The Directory: keeps each watched page of the player list up to date.
//!
//! The cost follows what is visible. Those who watch the same page share one load and one
//! serialised event, changes are merged, and a page that came out the same is not sent.

mod page;

use std::{collections::HashMap, time::Duration};

use actix::prelude::*;
use hoilang_common::{
    Search,
    api::PlayerPage,
    protocol::{Event, Refusal},
};

pub use page::PageQuery;

use crate::{
    services::Services,
    session::{Generation, Link, Output},
};

const REFRESH_DELAY: Duration = Duration::from_millis(250);

pub struct Directory {
    services: Services,
    pages: HashMap<PageQuery, Watched>,
    watching: HashMap<Generation, PageQuery>,
    refresh_is_due: bool,
}

#[derive(Default)]
struct Watched {
    watchers: HashMap<Generation, Link>,
    last_sent: Option<Output>,
    stale: bool,
    loading: Option<SpawnHandle>,
}

impl Actor for Directory {
    type Context = Context<Self>;
}

impl Directory {
    pub fn new(services: Services) -> Self {
        Self { services, pages: HashMap::new(), watching: HashMap::new(), refresh_is_due: false }
    }

    fn unwatch(&mut self, generation: Generation, ctx: &mut Context<Self>) {
        let Some(query) = self.watching.remove(&generation) else { return };
        let Some(watched) = self.pages.get_mut(&query) else { return };
        watched.watchers.remove(&generation);
        if watched.watchers.is_empty() {
            watched.loading.map(|loading| ctx.cancel_future(loading));
            self.pages.remove(&query);
        }
    }

    fn refresh_soon(&mut self, ctx: &mut Context<Self>) {
        if std::mem::replace(&mut self.refresh_is_due, true) {
            return;
        }
        ctx.run_later(REFRESH_DELAY, |directory, ctx| {
            directory.refresh_is_due = false;
            for (query, watched) in &mut directory.pages {
                if watched.stale && watched.loading.is_none() {
                    watched.load(query.clone(), directory.services.clone(), ctx);
                }
            }
        });
    }

    fn loaded(&mut self, query: &PageQuery, page: Result<PlayerPage, Refusal>, ctx: &mut Context<Self>) {
        let Some(watched) = self.pages.get_mut(query) else { return };
        watched.loading = None;
        match page.map(|page| Output::event(&Event::Players(page))) {
            Ok(output) if watched.last_sent.as_ref() == Some(&output) => {}
            Ok(output) => {
                watched.watchers.values().for_each(|link| link.send(output.clone()));
                watched.last_sent = Some(output);
            }
            Err(_) => watched.stale = true,
        }
        if watched.stale {
            self.refresh_soon(ctx);
        }
    }
}

impl Watched {
    fn load(&mut self, query: PageQuery, services: Services, ctx: &mut Context<Directory>) {
        let loading = fut::wrap_future(async move { (query.load(&services).await, query) });
        self.stale = false;
        self.loading = Some(ctx.spawn(loading.map(|(page, query), directory: &mut Directory, ctx| {
            directory.loaded(&query, page, ctx);
        })));
    }
}

/// Sends this connection the page now and whenever it changes, in place of any that it watched.
#[derive(Message)]
#[rtype(result = "()")]
pub struct Watch {
    pub link: Link,
    pub query: PageQuery,
}

impl Handler<Watch> for Directory {
    type Result = ();

    fn handle(&mut self, Watch { link, query }: Watch, ctx: &mut Context<Self>) {
        self.unwatch(link.generation, ctx);
        self.watching.insert(link.generation, query.clone());
        let watched = self.pages.entry(query.clone()).or_default();
        match &watched.last_sent {
            Some(output) => link.send(output.clone()),
            None if watched.loading.is_none() => watched.load(query, self.services.clone(), ctx),
            None => {}
        }
        watched.watchers.insert(link.generation, link);
    }
}

#[derive(Message)]
#[rtype(result = "()")]
pub struct Unwatch(pub Generation);

impl Handler<Unwatch> for Directory {
    type Result = ();

    fn handle(&mut self, Unwatch(generation): Unwatch, ctx: &mut Context<Self>) {
        self.unwatch(generation, ctx);
    }
}

/// The players with these names are new, or their status or totals have changed.
#[derive(Message)]
#[rtype(result = "()")]
pub struct Changed(pub Vec<String>);

impl Handler<Changed> for Directory {
    type Result = ();

    fn handle(&mut self, Changed(names): Changed, ctx: &mut Context<Self>) {
        if self.pages.is_empty() {
            return;
        }
        let names: Vec<Search> = names.iter().map(|name| Search::new(name)).collect();
        for (query, watched) in &mut self.pages {
            watched.stale |= names.iter().any(|name| query.search.finds(name));
        }
        self.refresh_soon(ctx);
    }
}

/// Something has changed that the hall did not do itself.
#[derive(Message)]
#[rtype(result = "()")]
pub struct AllChanged;

impl Handler<AllChanged> for Directory {
    type Result = ();

    fn handle(&mut self, _: AllChanged, ctx: &mut Context<Self>) {
        self.pages.values_mut().for_each(|watched| watched.stale = true);
        self.refresh_soon(ctx);
    }
}
