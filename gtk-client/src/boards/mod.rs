//! The games' boards. A board is shown a state and emits intents, without knowing who rules on them.

mod race;

pub use race::RaceBoard;
