//! Answers that a cache may keep, but must ask about before each use: a result shows as soon as it is announced.

use actix_web::{
    HttpMessage, HttpRequest, HttpResponse, HttpResponseBuilder,
    http::{
        StatusCode,
        header::{self, ETag, EntityTag, IfNoneMatch},
    },
};
use sha2::{Digest, Sha256};

/// Sends `body` with its ETag, or 304 if the caller has it already.
pub fn tagged(request: &HttpRequest, response: &mut HttpResponseBuilder, body: Vec<u8>) -> HttpResponse {
    let tag = EntityTag::new_strong(hex::encode(&Sha256::digest(&body)[..12]));
    let held = match request.get_header() {
        Some(IfNoneMatch::Items(tags)) => tags.iter().any(|held| held.weak_eq(&tag)),
        Some(IfNoneMatch::Any) => true,
        None => false,
    };
    response.insert_header(ETag(tag)).insert_header((header::CACHE_CONTROL, "public, no-cache"));
    if held { response.status(StatusCode::NOT_MODIFIED).finish() } else { response.body(body) }
}
