//! The stream of results, as server-sent events.
//!
//! The store numbers them, so a reader can resume on any node and after a restart. One task reads each batch for all who
//! keep up. Whoever is further behind reads the store, as fast as their connection takes it, so nothing queues for anyone.

use std::{
    convert::Infallible,
    ops::RangeInclusive,
    time::{Duration, Instant},
};

use actix_web::{
    FromRequest, HttpMessage, HttpRequest, HttpResponse,
    http::header,
    web::{Bytes, Data},
};
use futures_util::{StreamExt, stream};
use hoilang_common::api::News;
use hoilang_store::{Matches, StoreError};
use prometheus::IntGauge;
use serde::Deserialize;
use tokio::{
    sync::watch,
    time::{sleep, timeout},
};
use utoipa::IntoParams;

use super::{
    address::Address,
    auth::Reader,
    gate::{self, HeadOnly},
    parameters::Query,
    problem::Problem,
};
use crate::{
    bus::{json, merge_delay},
    runtime::limits::{Limits, Pass, Source},
};

/// A reader who resumes is sent at most so many of the events that they missed.
const MOST_MISSED: i64 = 10_000;
const IN_A_BATCH: i64 = 200;
/// A comment then keeps a proxy from closing the connection, and finds a reader who has gone.
const LONGEST_SILENCE: Duration = Duration::from_secs(15);
/// A token that is revoked gets no event that is later than this.
const TRUST_LASTS: Duration = Duration::from_secs(5);
/// Each reader's share of the time over which a batch is written. All at once, it would hold up the players.
const WRITING_TIME: Duration = Duration::from_micros(400);

pub struct Feed {
    matches: Matches,
    newest: watch::Sender<Batch>,
    readers: IntGauge,
}

/// The events with numbers above `after`, up to `last`.
#[derive(Clone, Default)]
struct Batch {
    after: i64,
    last: i64,
    text: Bytes,
}

struct Listener {
    feed: Data<Feed>,
    newest: watch::Receiver<Batch>,
    /// The number of the last event that they have had.
    last: i64,
    request: HttpRequest,
    trusted_at: Instant,
    _pass: Option<Pass<Source>>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Resuming {
    /// The id of the last event that the reader has had. The header `Last-Event-ID` outranks it.
    after: Option<i64>,
}

impl Feed {
    pub fn start(matches: Matches, readers: IntGauge) -> Data<Self> {
        let feed = Data::new(Self { matches, newest: watch::Sender::default(), readers });
        let running = feed.clone();
        actix::spawn(async move {
            loop {
                sleep(merge_delay(running.newest.receiver_count())).await;
                if running.newest.receiver_count() > 0 {
                    // What could not be read is read at the next turn.
                    let _ = running.read_batch().await;
                }
            }
        });
        feed
    }

    async fn read_batch(&self) -> Result<(), StoreError> {
        let last = self.matches.last_news().await?;
        let after = self.newest.borrow().last.max(last - IN_A_BATCH);
        if last > after {
            self.newest.send_replace(Batch { after, last, text: self.text_of(after + 1..=last).await? });
        }
        Ok(())
    }

    async fn text_of(&self, numbers: RangeInclusive<i64>) -> Result<Bytes, StoreError> {
        let endings = self.matches.news(numbers).await?;
        Ok(String::from_iter(endings.into_iter().map(|(number, ending)| event(number, &ending.into()))).into())
    }
}

fn event(number: i64, news: &News) -> String {
    format!("id: {number}\ndata: {}\n\n", json(news))
}

impl Listener {
    /// `None` ends the stream. The reader then comes again, and is told what is wrong.
    async fn next(&mut self) -> Option<Bytes> {
        let after = self.last;
        let Ok(batch) = timeout(LONGEST_SILENCE, self.newest.wait_for(|batch| batch.last > after)).await else {
            return Some(Bytes::from_static(b":\n\n"));
        };
        let batch = Batch::clone(&*batch.ok()?);
        if self.trusted_at.elapsed() > TRUST_LASTS {
            Reader::extract(&self.request).await.ok()?;
            self.trusted_at = Instant::now();
        }
        if batch.after == after {
            self.last = batch.last;
            let crowd = self.feed.newest.receiver_count() as f64;
            sleep(WRITING_TIME.mul_f64(crowd * rand::random::<f64>())).await;
            return Some(batch.text);
        }
        self.last = batch.last.min(after + IN_A_BATCH);
        self.feed.text_of(after + 1..=self.last).await.ok()
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        self.feed.readers.dec();
    }
}

/// Each public match's ending, as it is stored. The stream goes on until the reader or the hall closes it.
#[utoipa::path(get, path = "/api/v1/events", operation_id = "events", params(Resuming), security((), ("bearer" = [])), responses(
    (status = 200, description = "Server-sent events, each with an id and a `News` as its data", content_type = "text/event-stream"),
    (status = 400, description = "`bad_request`"),
))]
pub async fn stream(
    _: Reader,
    request: HttpRequest,
    from: Address,
    limits: Data<Limits>,
    feed: Data<Feed>,
    Query(query): Query<Resuming>,
) -> Result<HttpResponse, Problem> {
    let mut response = HttpResponse::Ok();
    response.content_type("text/event-stream").insert_header((header::CACHE_CONTROL, "no-store"));
    response.insert_header(("X-Accel-Buffering", "no"));
    // Neither of these would ever be sent the body.
    if request.head().upgrade() || request.extensions().contains::<HeadOnly>() {
        return Ok(response.finish());
    }
    let told = request.headers().get("Last-Event-ID").filter(|id| !id.is_empty());
    let told = told.map(|id| id.to_str().ok().and_then(|id| id.parse().ok()));
    let told = told.map(|id| id.ok_or_else(|| Problem::bad_request("Last-Event-ID is not one of this hall's ids.")));
    let newest = feed.matches.last_news().await?;
    let asked = told.transpose()?.or(query.after).unwrap_or(newest).max(0);
    let last = asked.clamp(newest - MOST_MISSED, newest);
    // With an id from the start, a reader who is cut off before any event misses none.
    let opening = if last == asked { format!("id: {last}\n\n") } else { event(last, &News::Gap) };

    let _pass = gate::count_proxied(&limits, from)?;
    feed.readers.inc();
    let listener = Listener { newest: feed.newest.subscribe(), feed, last, request, trusted_at: Instant::now(), _pass };
    let events = stream::unfold(listener, async |mut listener| Some((listener.next().await?, listener)));
    let texts = stream::iter([opening.into()]).chain(events).filter(|text| std::future::ready(!text.is_empty()));
    Ok(response.streaming(texts.map(Ok::<_, Infallible>)))
}
