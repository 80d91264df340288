//! A Vietnamese name ends in the given name, by which a person is called and a class is listed.

use unicode_normalization::UnicodeNormalization;

/// In a dictionary's order, after the level tone.
const TONES: [char; 5] = ['\u{300}', '\u{309}', '\u{303}', '\u{301}', '\u{323}'];
/// The marks of ă, â and ơ, in the alphabet's order.
const VOWEL_MARKS: [char; 3] = ['\u{306}', '\u{302}', '\u{31b}'];

/// Middle names that nobody is called by.
const PARTICLES: [&str; 2] = ["Thị", "Văn"];

/// The words before the given name, and then that. A number or a bracket after it is a part of it.
fn split(name: &str) -> (Vec<&str>, Vec<&str>) {
    let mut words = Vec::from_iter(name.split_whitespace());
    let bracket = words.iter().position(|word| word.starts_with('(')).unwrap_or(words.len());
    let given = words[..bracket].iter().rposition(|word| word.starts_with(char::is_alphabetic)).unwrap_or(0);
    // The words of "Chim sẻ" are one name.
    let start = match words.get(given).is_some_and(|word| word.starts_with(char::is_lowercase)) {
        true => words[..given].iter().rposition(|word| word.starts_with(char::is_uppercase)).unwrap_or(given),
        false => given,
    };
    let given = words.split_off(start);
    (words, given)
}

/// Ever shorter ways to write a name, from the whole of it to the given name alone.
pub fn shortenings(name: &str) -> Vec<String> {
    let (before, given) = split(name);
    let written = |dropped: usize, whole_from: usize| {
        let initials = before[dropped..whole_from].iter().filter_map(|word| word.chars().next());
        let whole = before[whole_from..].iter().chain(&given).map(|&word| word.to_owned());
        Vec::from_iter(initials.map(|letter| format!("{letter}.")).chain(whole)).join(" ")
    };
    let count = before.len();
    let last = count.saturating_sub(1);
    let mut ways = Vec::from_iter((0..=last).map(|whole_from| written(0, whole_from)));
    if before.last().is_some_and(|middle| !PARTICLES.contains(middle)) {
        ways.push(written(last, last));
    }
    ways.extend([written(last, count), written(count, count)]);
    ways.dedup();
    ways
}

/// Those of a name's [`shortenings`] that fit none of these others. If the shortest do, all its initials come last.
pub fn distinct_shortenings<'a>(name: &str, company: impl Iterator<Item = &'a str>) -> Vec<String> {
    let (before, given) = split(name);
    let namesakes = company.filter(|&other| other != name && split(other).1 == given);
    let shared = Vec::from_iter(namesakes.flat_map(shortenings));
    let mut ways = shortenings(name);
    ways.retain(|way| way == name || !shared.contains(way));
    if !shared.is_empty() && before.len() > 1 {
        let initials = String::from_iter(before.iter().filter_map(|word| word.chars().next()));
        ways.push(format!("{initials} {}", given.join(" ")));
    }
    ways
}

/// How a person is called among these others: by their last two words, or more if another's are the same.
pub fn call_name<'a>(name: &str, company: impl Iterator<Item = &'a str> + Clone) -> String {
    let ways = shortenings(name);
    let is_shared = |way: &String| company.clone().any(|other| other != name && shortenings(other).contains(way));
    // The last two ways are an initial with the given name, and that name alone.
    let fuller = ways.iter().rev().skip(2).find(|way| !is_shared(way));
    fuller.map_or_else(|| name.to_owned(), String::clone)
}

/// A name's place in a class's list: by its given name and then by the rest, in the Vietnamese alphabet.
pub fn class_order(name: &str) -> impl Ord + use<> {
    let (before, given) = split(name);
    [given, before].map(|words| Vec::from_iter(words.into_iter().map(Spelling::of)))
}

#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Spelling {
    /// So that 9 comes before 10.
    number: Option<u64>,
    /// Each plain letter, and which of its marked forms it is.
    letters: Vec<(char, usize)>,
    tone: usize,
}

impl Spelling {
    fn of(word: &str) -> Self {
        let mut spelling = Self { number: word.parse().ok(), ..Self::default() };
        for sign in word.to_lowercase().nfd() {
            let among = |marks: &[char]| marks.iter().position(|&mark| mark == sign).map(|at| at + 1);
            match (among(&TONES), among(&VOWEL_MARKS).zip(spelling.letters.last_mut())) {
                (Some(tone), _) => spelling.tone = tone,
                (_, Some((form, letter))) => letter.1 = form,
                _ if sign == 'đ' => spelling.letters.push(('d', 1)),
                _ => spelling.letters.push((sign, 0)),
            }
        }
        spelling
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_loses_its_family_name_first_and_its_given_name_never() {
        assert_eq!(
            shortenings("Nguyễn Hoàng Minh Khôi"),
            ["Nguyễn Hoàng Minh Khôi", "N. Hoàng Minh Khôi", "N. H. Minh Khôi", "Minh Khôi", "M. Khôi", "Khôi"]
        );
        assert_eq!(shortenings("Lê An 2 (bóng)"), ["Lê An 2 (bóng)", "L. An 2 (bóng)", "An 2 (bóng)"]);
        assert_eq!(shortenings("lê an"), ["lê an", "l. an", "an"]);
        for whole in ["Tấm", "Chim sẻ (máy)", "Học trò 12", "007", "(deleted)", ""] {
            assert_eq!(shortenings(whole), [whole]);
        }
    }

    #[test]
    fn two_pupils_of_one_name_are_called_apart() {
        let class = ["Nguyễn Hoàng Minh Khôi", "Trần Minh Khôi", "Lê Thị Ngọc Ánh", "Lê Thị Vy", "Tấm"];
        let called = class.map(|name| call_name(name, class.into_iter()));
        assert_eq!(called, ["N. H. Minh Khôi", "T. Minh Khôi", "Ngọc Ánh", "L. Thị Vy", "Tấm"]);
        let shortest = class.map(|name| distinct_shortenings(name, class.into_iter()).pop().unwrap());
        assert_eq!(shortest, ["NHM Khôi", "TM Khôi", "Ánh", "Vy", "Tấm"]);
    }

    #[test]
    fn a_class_is_listed_by_given_name_in_the_vietnamese_alphabet() {
        let listed = [
            "Lê An",
            "Trần An",
            "Trần An 9",
            "Trần An 10",
            "Vũ Anh",
            "Bùi Ánh",
            "Đỗ Ân",
            "Vũ Dũng",
            "An Đạt",
            "Mai Hoà",
            "Mai Hoả",
            "Mai Hoá",
            "Lý Hồng",
            "Lý Hợp",
        ];
        let mut names = listed;
        names.reverse();
        names.sort_by_key(|name| class_order(name));
        assert_eq!(names, listed);
    }
}
