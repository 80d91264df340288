//! Answers that a cache may keep, but must ask about before each use: a result shows as soon as it is announced.

use std::{
    collections::HashMap,
    hash::Hash,
    sync::Arc,
    time::{Duration, Instant},
};

use actix_web::{
    HttpMessage, HttpRequest, HttpResponse, HttpResponseBuilder,
    body::MessageBody,
    http::{
        StatusCode,
        header::{self, ETag, EntityTag, HeaderValue, IfNoneMatch},
    },
    web::{Bytes, Data},
};
use hoilang_common::{ErrorCode, api::Readers};
use parking_lot::Mutex;
use serde::Serialize;
use sha2::{Digest, Sha256};

use super::{access::AccessRules, problem::Problem};

/// The hall knows when it has changed a standing itself. What an admin or the calendar changes shows within this time.
pub const FIRST_PAGE_LASTS: Duration = Duration::from_millis(100);

#[derive(Clone)]
pub struct Tagged {
    body: Bytes,
    tag: EntityTag,
}

impl Tagged {
    pub fn new(body: Vec<u8>) -> Self {
        Self { tag: tag_of(Sha256::new_with_prefix(&body)), body: body.into() }
    }

    pub fn send(self, request: &HttpRequest, response: &mut HttpResponseBuilder) -> HttpResponse {
        send(request, response, self.tag, self.body)
    }
}

/// Sends JSON with its ETag, or 304 if the caller has it already.
pub fn json(request: &HttpRequest, body: &impl Serialize) -> Result<HttpResponse, Problem> {
    let body = serde_json::to_vec(body).map_err(|_| ErrorCode::Internal)?;
    Ok(Tagged::new(body).send(request, HttpResponse::Ok().insert_header(header::ContentType::json())))
}

pub fn tag_of(body: Sha256) -> EntityTag {
    EntityTag::new_strong(hex::encode(&body.finalize()[..12]))
}

/// Sends a body with its ETag, or 304 if the caller has it already.
pub fn send(
    request: &HttpRequest,
    response: &mut HttpResponseBuilder,
    tag: EntityTag,
    body: impl MessageBody + 'static,
) -> HttpResponse {
    let held = match request.get_header() {
        Some(IfNoneMatch::Items(tags)) => tags.iter().any(|held| held.weak_eq(&tag)),
        Some(IfNoneMatch::Any) => true,
        None => false,
    };
    let is_public = request.app_data::<Data<AccessRules>>().is_some_and(|access| access.readers == Readers::Anyone);
    // A token may have been shown what only its player is.
    let is_anonymous = !request.headers().contains_key(header::AUTHORIZATION);
    let caching = if is_public && is_anonymous { "public, no-cache" } else { "private, no-cache" };
    response.insert_header(ETag(tag)).insert_header((header::CACHE_CONTROL, HeaderValue::from_static(caching)));
    if held { response.status(StatusCode::NOT_MODIFIED).finish() } else { response.body(body) }
}

/// The pages that everyone asks for. However many ask at once, each is loaded once for each change.
pub struct Recent<K, V>(Mutex<HashMap<K, Arc<Slot<V>>>>);

type Slot<V> = tokio::sync::Mutex<Option<Loaded<V>>>;

struct Loaded<V> {
    version: u64,
    began: Instant,
    page: V,
}

impl<K, V> Default for Recent<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Eq + Hash, V: Clone> Recent<K, V> {
    pub async fn get<E>(
        &self,
        key: K,
        version: impl Fn() -> u64,
        load: impl AsyncFnOnce() -> Result<V, E>,
    ) -> Result<V, E> {
        let wanted = version();
        let asked = Instant::now();
        let slot = self.slot(key);
        let mut slot = slot.lock().await;
        match &*slot {
            Some(loaded) if loaded.version >= wanted && asked < loaded.began + FIRST_PAGE_LASTS => {
                Ok(loaded.page.clone())
            }
            _ => {
                let version = version();
                let began = Instant::now();
                Ok(slot.insert(Loaded { version, began, page: Box::pin(load()).await? }).page.clone())
            }
        }
    }

    fn slot(&self, key: K) -> Arc<Slot<V>> {
        let mut slots = self.0.lock();
        if !slots.contains_key(&key) {
            let is_fresh = |loaded: &Loaded<V>| loaded.began.elapsed() < FIRST_PAGE_LASTS;
            slots.retain(|_, slot| slot.try_lock().map_or(true, |slot| slot.as_ref().is_some_and(is_fresh)));
        }
        slots.entry(key).or_default().clone()
    }
}
