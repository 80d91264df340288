//! The two languages.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Language {
    Vi,
    En,
}

impl Language {
    pub fn other(self) -> Self {
        if self == Self::Vi { Self::En } else { Self::Vi }
    }

    pub fn code(self) -> &'static str {
        if self == Self::Vi { "vi" } else { "en" }
    }
}
