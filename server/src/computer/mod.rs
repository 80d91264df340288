//! Computer players. They are pure: a room asks what they do next, and when.

mod racer;

pub use racer::{ComputerRacer, Step};

/// The first name for a computer of this level that is not `taken`.
///
/// No account's name can hold a bracket, so a computer cannot be mistaken for a person.
pub fn name(level: u8, taken: impl Fn(&str) -> bool) -> String {
    // The turtle, the hen, and the sparrow that sorts Tấm's grain in the tale.
    let animal = match level {
        ..=1 => "Rùa",
        2 => "Gà",
        3.. => "Chim sẻ",
    };
    let mut name = format!("{animal} (máy)");
    let mut number = 1;
    while taken(&name) {
        number += 1;
        name = format!("{animal} {number} (máy)");
    }
    name
}
