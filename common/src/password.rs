use std::fmt;

use unicode_normalization::UnicodeNormalization;

/// A password in NFC, so that it matches however an input method composed it.
#[derive(Clone, PartialEq, Eq)]
pub struct Password(String);

impl Password {
    pub fn new(text: &str) -> Self {
        Self(text.nfc().collect())
    }

    /// Whether it has the 8 characters that a new password needs.
    pub fn is_long_enough(&self) -> bool {
        self.0.chars().count() >= 8
    }

    pub fn as_bytes(&self) -> &[u8] {
        self.0.as_bytes()
    }
}

impl fmt::Debug for Password {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Password(…)")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn length_counts_composed_characters() {
        assert!(!Password::new(&"a\u{302}\u{301}".repeat(7)).is_long_enough());
        assert!(Password::new(&"ấ".repeat(8)).is_long_enough());
    }
}
