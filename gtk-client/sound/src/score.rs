//! Reading a score. `docs/sound.md` describes the format.

use crate::instrument::Instrument;

#[derive(Clone, Debug, Default)]
pub struct Score {
    /// In the order in which they begin.
    pub notes: Vec<Note>,
    pub seconds: f32,
    /// How much of the courtyard's echo is heard, from 0 to 1.
    pub echo: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Note {
    pub instrument: Instrument,
    /// As MIDI numbers it: 69 is the A of 440 Hz.
    pub key: u8,
    pub start: f32,
    pub seconds: f32,
    pub loudness: f32,
    /// From -1, left, to 1.
    pub pan: f32,
    pub ornament: Option<Ornament>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ornament {
    /// Rung: the note shakes once it has settled.
    Shake,
    /// Nhấn: it is pressed up from the tone below.
    Press,
    /// Láy: a flick from above.
    Flick,
    /// It sinks away at its end.
    Sink,
}

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("line {line}: {fault}")]
pub struct ScoreError {
    line: usize,
    fault: String,
}

/// One instrument's line. Its notes are timed in beats until the whole score has been read.
struct Part {
    /// What the next note inherits.
    next: Note,
    notes: Vec<Note>,
    repeats: bool,
}

struct Reader {
    tempo: f32,
    bar: f32,
    echo: f32,
    parts: Vec<Part>,
}

impl std::str::FromStr for Score {
    type Err = ScoreError;

    fn from_str(text: &str) -> Result<Self, ScoreError> {
        let mut reader = Reader { tempo: 60.0, bar: 4.0, echo: 0.0, parts: Vec::new() };
        for (text, line) in text.lines().zip(1..).filter(|(text, _)| !text.starts_with('#')) {
            reader.read(&text.split_whitespace().collect::<Vec<_>>()).map_err(|fault| ScoreError { line, fault })?;
        }
        Ok(reader.finish())
    }
}

impl Reader {
    fn read(&mut self, words: &[&str]) -> Result<(), String> {
        match *words {
            [] => {}
            ["tempo", tempo] => self.tempo = positive(tempo)?,
            ["bar", beats] => self.bar = positive(beats)?,
            ["echo", echo] => self.echo = number(echo)?,
            ["part", instrument, loudness, pan] => {
                let instrument = instrument.parse().map_err(|_| format!("no instrument is called {instrument}"))?;
                let loudness = number(loudness)?;
                let pan = number(pan)?;
                let next = Note { instrument, key: 0, start: 0.0, seconds: 1.0, loudness, pan, ornament: None };
                self.parts.push(Part { next, notes: Vec::new(), repeats: false });
            }
            _ => {
                let part = self.parts.last_mut().ok_or("notes come before any part")?;
                words.iter().try_for_each(|word| part.read(word, self.bar))?;
            }
        }
        Ok(())
    }

    fn finish(self) -> Score {
        let beat = 60.0 / self.tempo;
        let beats = self.parts.iter().map(|part| part.next.start).fold(0.0, f32::max);
        let mut notes = Vec::new();
        for part in &self.parts {
            let rounds = if part.repeats { (beats / part.next.start).round() as u16 } else { 1 };
            for offset in (0..rounds).map(|round| f32::from(round) * part.next.start) {
                let timed =
                    |&note: &Note| Note { start: (offset + note.start) * beat, seconds: note.seconds * beat, ..note };
                notes.extend(part.notes.iter().map(timed));
            }
        }
        notes.sort_by(|one, other| one.start.total_cmp(&other.start));
        Score { notes, seconds: beats * beat, echo: self.echo }
    }
}

impl Part {
    fn read(&mut self, word: &str, bar: f32) -> Result<(), String> {
        let bars = self.next.start / bar;
        match word {
            "|" if (bars - bars.round()).abs() > 0.001 => return Err(format!("a bar ends after {bars} bars")),
            "|" => {}
            "..." => self.repeats = true,
            _ => {
                let plain = word.trim_end_matches(['~', '/', '^', '\\', '?']);
                let (pitch, beats) = plain.split_once(':').map_or((plain, None), |(pitch, beats)| (pitch, Some(beats)));
                self.next.seconds = beats.map_or(Ok(self.next.seconds), positive)?;
                if pitch != "-" {
                    let key = key(pitch).ok_or_else(|| format!("{word} is not a note"))?;
                    let signs = [
                        ('~', Ornament::Shake),
                        ('/', Ornament::Press),
                        ('^', Ornament::Flick),
                        ('\\', Ornament::Sink),
                    ];
                    let ornament =
                        signs.into_iter().find(|&(sign, _)| word.contains(sign)).map(|(_, ornament)| ornament);
                    let loudness = self.next.loudness * if word.contains('?') { 0.5 } else { 1.0 };
                    self.notes.push(Note { key, ornament, loudness, ..self.next });
                }
                self.next.start += self.next.seconds;
            }
        }
        Ok(())
    }
}

/// `A4`, or `F#3`.
fn key(pitch: &str) -> Option<u8> {
    let (name, octave) = pitch.split_at_checked(pitch.len().checked_sub(1)?)?;
    let names = ["C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B"];
    Some(12 * (octave.parse::<u8>().ok()? + 1) + names.iter().position(|&known| known == name)? as u8)
}

fn number(word: &str) -> Result<f32, String> {
    word.parse().map_err(|_| format!("{word} is not a number"))
}

fn positive(word: &str) -> Result<f32, String> {
    number(word).ok().filter(|&number| number > 0.0).ok_or_else(|| format!("{word} is not a positive number"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lengths_carry_on_and_a_short_part_repeats() {
        let score: Score =
            "tempo 120\nbar 2\npart flute 1 0\nA4:.5~ C#5 -:1 | D5:2?\npart drum 1 0\nC2:2 ...".parse().unwrap();
        let notes: Vec<_> =
            score.notes.iter().map(|note| (note.key, note.start, note.seconds, note.loudness)).collect();
        assert_eq!(
            notes,
            [
                (69, 0.0, 0.25, 1.0),
                (36, 0.0, 1.0, 1.0),
                (73, 0.25, 0.25, 1.0),
                (74, 1.0, 1.0, 0.5),
                (36, 1.0, 1.0, 1.0)
            ]
        );
        assert_eq!((score.seconds, score.notes[0].ornament), (2.0, Some(Ornament::Shake)));
    }

    #[test]
    fn a_mistake_is_reported_with_its_line() {
        let fault = |text: &str| text.parse::<Score>().unwrap_err().to_string();
        assert_eq!(fault("part flute 1 0\nA4:3 |"), "line 2: a bar ends after 0.75 bars");
        assert_eq!(fault("part flute 1 0\n\nH4"), "line 3: H4 is not a note");
        assert_eq!(fault("part tuba 1 0"), "line 1: no instrument is called tuba");
    }
}
