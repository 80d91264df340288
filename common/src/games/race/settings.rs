use derive_new::new;
use serde::Deserialize;
use strum::IntoStaticStr;

use super::{GRAINS, SECONDS};
use crate::{SettingsError, SettingsMap, settings};

/// The setting that holds the date of a day's deal. Only the hall sets it.
pub const DAILY_KEY: &str = "daily";

/// When a race ends, if its time does not run out first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Until {
    /// At the first finish.
    #[default]
    First,
    /// Once everyone has finished. The first still wins.
    All,
}

/// The host's choices, as far as they have been made. A race cannot start without the first two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, new)]
pub struct RaceSettings {
    pub grains: Option<u32>,
    pub seconds: Option<u32>,
    #[new(default)]
    pub until: Option<Until>,
}

impl RaceSettings {
    /// These settings with `changes` laid over them. Unknown keys are ignored.
    pub fn merged(self, changes: &SettingsMap) -> Result<Self, SettingsError> {
        Ok(Self {
            grains: settings::number(changes, "grains", GRAINS)?.or(self.grains),
            seconds: settings::number(changes, "seconds", SECONDS)?.or(self.seconds),
            until: settings::read(changes, "until", "first or all", |_| true)?.or(self.until),
        })
    }

    /// Whether it allows under a second a grain, which is about what the fastest hands need.
    pub fn is_hopeless(self) -> bool {
        self.grains.zip(self.seconds).is_some_and(|(grains, seconds)| seconds < grains)
    }

    /// The choices made so far, as they travel.
    pub fn to_map(self) -> SettingsMap {
        [("grains", self.grains), ("seconds", self.seconds)]
            .into_iter()
            .filter_map(|(key, value)| Some((key.to_owned(), value?.into())))
            .chain(self.until.map(|until| ("until".to_owned(), <&str>::from(until).into())))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn merge(settings: RaceSettings, changes: Value) -> Result<RaceSettings, SettingsError> {
        settings.merged(changes.as_object().unwrap())
    }

    #[test]
    fn changes_are_merged_and_unknown_keys_ignored() {
        let half = merge(RaceSettings::default(), json!({"grains": 4, "colour": "red"})).unwrap();
        assert_eq!(Value::from(half.to_map()), json!({"grains": 4}));
        assert_eq!(merge(half, json!({"seconds": 600})), Ok(RaceSettings::new(Some(4), Some(600))));
    }

    #[test]
    fn a_bad_value_is_refused_by_name() {
        for bad in [json!(3), json!(201), json!(-4), json!(4.5), json!("10"), json!(null), json!(4_294_967_300_u64)] {
            let error = merge(RaceSettings::default(), json!({"seconds": 30, "grains": bad})).unwrap_err();
            assert_eq!(error.to_string(), "grains must be a whole number from 4 to 200.");
        }
    }
}
