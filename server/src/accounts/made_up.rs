//! Passwords that the hall makes up.

use rand::seq::IndexedRandom;

/// About 50 bits. It has no vowel and none of Telex's keys, which a Vietnamese keyboard would turn into marks.
pub fn strong_password() -> String {
    let group = || -> String {
        (0..4).filter_map(|_| b"bcghkmnpqtv2346789".choose(&mut rand::rng())).map(|&sign| char::from(sign)).collect()
    };
    [group(), group(), group()].join("-")
}

/// Eight digits, which the limits on wrong passwords keep safe. The first is no 0, which a spreadsheet would drop.
pub fn childs_password() -> String {
    rand::random_range(10_000_000..100_000_000_u32).to_string()
}
