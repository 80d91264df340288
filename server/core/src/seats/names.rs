//! What the players who have no account are called. No account's name can hold a bracket, so none passes for a person.

use hoilang_common::{Name, PlayerKind};

const COMPUTER: &str = " (máy)";
const GHOST: &str = " (bóng)";
/// A ghost whose runner's name is no longer to be shown.
pub const NAMELESS_GHOST: &str = "? (bóng)";
const LONGEST_ENGINE: usize = 24;

/// The first name for a computer of this level that is not `taken`.
pub fn computer(level: u8, taken: impl Fn(&str) -> bool) -> String {
    // The turtle, the hen, the sparrow that sorts Tấm's grain in the tale, the tiger and the dragon.
    let animal = match level {
        ..=1 => "Rùa",
        2 => "Gà",
        3 => "Chim sẻ",
        4 => "Hổ",
        5.. => "Rồng",
    };
    let mut name = format!("{animal}{COMPUTER}");
    let mut number = 1;
    while taken(&name) {
        number += 1;
        name = format!("{animal} {number}{COMPUTER}");
    }
    name
}

/// From what the engine calls itself, which may be any text.
pub fn engine(own_name: &str) -> String {
    let plain = own_name.chars().filter(|&sign| sign.is_alphanumeric() || " .-_".contains(sign));
    plain.take(LONGEST_ENGINE).collect::<String>().trim().to_owned() + COMPUTER
}

pub fn partner(name: &Name) -> String {
    name.as_str().to_owned() + PlayerKind::SHARED_SUFFIX
}

/// The second player at someone's screen, until they are given a name.
pub fn shared(host: &str) -> String {
    format!("{host} (2)")
}

pub fn ghost(runner: &str) -> String {
    runner.trim_end_matches(GHOST).to_owned() + GHOST
}

/// The person whom a ghost of this name is named after.
pub fn runner_of(ghost: &str) -> Option<Name> {
    ghost.strip_suffix(GHOST)?.parse().ok()
}
