//! Accounts and players: what is asked of them over HTTP, over a socket and by an admin.

mod hasher;
mod keeping;
mod made_up;
mod manager;
pub mod notices;
mod player_list;
mod players;
mod token;

pub use hasher::{Hasher, hash_now};
pub use keeping::{Keeping, pupils};
pub use made_up::{childs_password, strong_password};
pub use manager::{AccountManager, InviteCode, SignUpRules};
pub use player_list::KeyRange;
pub use players::Players;
pub use token::new_token;
