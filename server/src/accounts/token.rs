use rand::RngExt;
use sha2::{Digest, Sha256};

/// All that the hall keeps of a token. A token is 256 random bits, so a fast hash is enough.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TokenHash(pub String);

impl TokenHash {
    pub fn of(token: &str) -> Self {
        Self(hex::encode(Sha256::digest(token)))
    }
}

pub fn new_token() -> (String, TokenHash) {
    let token = hex::encode(rand::rng().random::<[u8; 32]>());
    let hash = TokenHash::of(&token);
    (token, hash)
}
