//! What all paged lists share: a bounded limit and an opaque cursor.

use hoilang_common::{ErrorCode, Refusal};
use serde::{Serialize, de::DeserializeOwned};

pub fn limit(asked: Option<u32>) -> Result<usize, Refusal> {
    match asked.unwrap_or(50) {
        limit @ 1..=200 => Ok(limit as usize),
        _ => Err(Refusal::new(ErrorCode::BadRequest, "limit must be from 1 to 200.")),
    }
}

/// Writes the place where a page ended. It is plain letters and digits, safe in any URL.
pub fn cursor(place: &impl Serialize) -> Option<String> {
    serde_json::to_vec(place).ok().map(hex::encode)
}

/// Reads what [`cursor`] wrote.
pub fn read_cursor<T: DeserializeOwned>(cursor: Option<&str>) -> Result<Option<T>, Refusal> {
    let read = |cursor: &str| serde_json::from_slice(&hex::decode(cursor).ok()?).ok();
    let refusal = || Refusal::new(ErrorCode::BadRequest, "cursor must be a next_cursor of this list.");
    cursor.map(|cursor| read(cursor).ok_or_else(refusal)).transpose()
}

/// Cuts rows that were fetched one beyond `limit`, and gives the last one kept if there were more.
pub fn cut<T>(rows: &mut Vec<T>, limit: usize) -> Option<&T> {
    let more = rows.len() > limit;
    rows.truncate(limit);
    rows.last().filter(|_| more)
}
