/// A place in a move's text.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    rest: &'a str,
    length: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, length: text.len() }
    }

    /// How many bytes have been read.
    pub fn taken(&self) -> usize {
        self.length - self.rest.len()
    }

    /// Takes the next character, if it means something.
    pub fn take<T>(&mut self, meaning: impl FnOnce(char) -> Option<T>) -> Option<T> {
        let mut characters = self.rest.chars();
        meaning(characters.next()?).inspect(|_| self.rest = characters.as_str())
    }

    /// Takes one character of a table's.
    pub fn letter<T: Copy>(&mut self, table: &[(T, &str)]) -> Option<T> {
        self.take(|letter| table.iter().find(|(_, letters)| letters.contains(letter)).map(|(meaning, _)| *meaning))
    }

    /// Takes the longest of a table's words, in either case.
    pub fn word<T: Copy>(&mut self, table: &[(T, &[&str])]) -> Option<T> {
        let after = |word: &str| {
            let mut characters = self.rest.chars();
            let same = |wanted: char| match characters.next() {
                Some(next) if next.is_ascii() || wanted.is_ascii() => next.eq_ignore_ascii_case(&wanted),
                next => next.is_some_and(|next| next.to_lowercase().eq(wanted.to_lowercase())),
            };
            word.chars().all(same).then_some(characters.as_str())
        };
        let matches = table.iter().flat_map(|(meaning, words)| words.iter().map(move |word| (*meaning, *word)));
        let found = matches.filter_map(|(meaning, word)| Some((meaning, after(word)?)));
        let (meaning, rest) = found.min_by_key(|(_, rest)| rest.len())?;
        self.rest = rest;
        Some(meaning)
    }

    /// Takes a digit from 1 to 9.
    pub fn digit(&mut self) -> Option<u8> {
        self.take(|digit| digit.to_digit(10).filter(|&digit| digit > 0).map(|digit| digit as u8))
    }

    /// Passes over a space, which people put inside a move.
    pub fn gap(&mut self) -> &mut Self {
        self.rest = self.rest.strip_prefix(' ').unwrap_or(self.rest);
        self
    }

    /// Reads on if `read` finds something, and otherwise stays put.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        read(&mut ahead).inspect(|_| *self = ahead)
    }
}

/// The first spelling that a table gives, which is the one that is written.
pub fn spelling<T: PartialEq, S: Copy + Default>(table: &[(T, S)], wanted: T) -> S {
    table.iter().find(|(meaning, _)| *meaning == wanted).map(|(_, spelling)| *spelling).unwrap_or_default()
}
