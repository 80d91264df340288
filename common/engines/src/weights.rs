//! The numbers that `hoilang-workshop tune` has fitted.

/// The first `count` whole numbers of a text, made up with zeros so that a new term can be tuned from nothing.
pub fn read(text: &str, count: usize) -> Vec<i32> {
    let numbers = text.split_whitespace().filter_map(|word| word.parse().ok());
    numbers.chain(std::iter::repeat(0)).take(count).collect()
}
