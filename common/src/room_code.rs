use std::{fmt, str::FromStr};

use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

const DIGITS: usize = 6;

/// The six digits that name a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct RoomCode(u32);

/// The text is not six digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("A room code has six digits.")]
pub struct RoomCodeError;

impl RoomCode {
    /// A code that is easy to read aloud: no leading zero, and no digit twice in a row.
    pub fn random(rng: &mut impl Rng) -> Self {
        let code = (0..DIGITS).fold(0, |code, _| code * 10 + (code % 10 + rng.random_range(1..10)) % 10);
        Self(code)
    }

    /// The code in two groups, as it is said: `123 456`.
    pub fn grouped(self) -> String {
        format!("{:03} {:03}", self.0 / 1000, self.0 % 1000)
    }
}

impl FromStr for RoomCode {
    type Err = RoomCodeError;

    /// Spaces, dots and hyphens between the digits are ignored.
    fn from_str(text: &str) -> Result<Self, RoomCodeError> {
        let digits: String = text.chars().filter(|&c| !c.is_whitespace() && !matches!(c, '-' | '.')).collect();
        if digits.len() != DIGITS || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(RoomCodeError);
        }
        digits.parse().map(Self).map_err(|_| RoomCodeError)
    }
}

impl fmt::Display for RoomCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:06}", self.0)
    }
}

impl From<RoomCode> for String {
    fn from(code: RoomCode) -> Self {
        code.to_string()
    }
}

impl TryFrom<String> for RoomCode {
    type Error = RoomCodeError;

    fn try_from(text: String) -> Result<Self, RoomCodeError> {
        text.parse()
    }
}

#[cfg(test)]
mod tests {
    use rand::{SeedableRng, rngs::StdRng};

    use super::*;

    #[test]
    fn random_codes_never_stutter_or_start_with_zero() {
        let mut rng = StdRng::seed_from_u64(1);
        for _ in 0..1000 {
            let code = RoomCode::random(&mut rng).to_string();
            assert_eq!(code.len(), 6);
            assert!(!code.starts_with('0'));
            assert!(code.as_bytes().windows(2).all(|pair| pair[0] != pair[1]), "{code}");
        }
    }

    #[test]
    fn a_code_may_be_typed_with_spaces() {
        for text in ["012345", " 012 345\n", "0 1 2 3 4 5", "012-345", "012\u{a0}345"] {
            assert_eq!(text.parse::<RoomCode>().unwrap().grouped(), "012 345");
        }
        for text in ["", "12345", "1234567", "+12345", "12345x"] {
            assert_eq!(text.parse::<RoomCode>(), Err(RoomCodeError), "{text}");
        }
    }
}
