//! Making the tokens that players and readers sign in with.

use hoilang_store::TokenHash;
use rand::RngExt;

/// The token, to be shown once, and its hash, to be stored.
pub fn new_token() -> (String, TokenHash) {
    let token = hex::encode(rand::rng().random::<[u8; 32]>());
    let hash = TokenHash::of(&token);
    (token, hash)
}
