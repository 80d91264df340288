//! Reading one key of a room's settings.

use std::ops::RangeInclusive;

use serde::de::DeserializeOwned;

use crate::error::{ErrorCode, Refusal};

/// A room's settings as they travel. Each game reads its own keys.
pub type SettingsMap = serde_json::Map<String, serde_json::Value>;

/// A setting has a value that it cannot take.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{key} must be {allowed}.")]
pub struct SettingsError {
    key: &'static str,
    allowed: String,
}

impl From<SettingsError> for Refusal {
    fn from(error: SettingsError) -> Self {
        Self::new(ErrorCode::InvalidSettings, error.to_string())
    }
}

/// The value under `key`, if there is one. `allowed` says in words what `valid` accepts.
pub(crate) fn read<T: DeserializeOwned>(
    map: &SettingsMap,
    key: &'static str,
    allowed: &str,
    valid: impl Fn(&T) -> bool,
) -> Result<Option<T>, SettingsError> {
    let Some(value) = map.get(key) else { return Ok(None) };
    T::deserialize(value).ok().filter(valid).map(Some).ok_or_else(|| SettingsError { key, allowed: allowed.to_owned() })
}

pub(crate) fn number(
    map: &SettingsMap,
    key: &'static str,
    range: RangeInclusive<u32>,
) -> Result<Option<u32>, SettingsError> {
    let allowed = format!("a whole number from {} to {}", range.start(), range.end());
    read(map, key, &allowed, |number| range.contains(number))
}
