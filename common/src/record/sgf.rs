//! SGF for Caro, which it calls gomoku: `(;GM[4]SZ[15];B[hh];W[ig])`. Black moves first.

use serde_json::json;

use super::{
    Cause, ReadError, Reading, Record, WriteError, tags,
    tree::{NodeId, ROOT, Tree},
};
use crate::{
    Game, Reason,
    games::{BoardSettings, Options, caro::Cell},
    rules::{Side, Verdict},
};

const LETTERS: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const USUAL_SIZE: u32 = 15;
const COLOURS: [&str; 2] = ["B", "W"];
const ABOUT: [(&str, &str); 6] =
    [("GN", "Title"), ("EV", "Event"), ("RO", "Round"), ("DT", "Date"), ("PC", "Site"), ("AN", "Annotator")];
const REASONS: [(&str, Reason); 2] = [("R", Reason::Resigned), ("T", Reason::Timeout)];

pub fn holds(tag: &str) -> bool {
    ABOUT.iter().any(|(_, held)| held.eq_ignore_ascii_case(tag))
}

pub fn has_header(text: &str) -> bool {
    text.trim_start().strip_prefix('(').is_some_and(|rest| rest.trim_start().starts_with(';'))
}

/// One game, as it is being read.
struct Draft {
    record: Record,
    tree: Tree,
    at: NodeId,
    /// Where each open bracket began.
    forks: Vec<NodeId>,
    /// The stones that are set up, and not yet in the tree.
    stones: [Vec<String>; 2],
    /// A comment that may stand before its node's move.
    comment: String,
    decision: Option<(Verdict, Reason)>,
    fault: Option<ReadError>,
}

fn cell(value: &str) -> String {
    let indexes: Option<Vec<_>> = value.trim().chars().map(|letter| LETTERS.find(letter)).collect();
    if let Some(&[x, y]) = indexes.as_deref() { format!("{x},{y}") } else { value.to_owned() }
}

impl Draft {
    fn new() -> Option<Self> {
        let settings = BoardSettings::of(Game::Caro)?.merged(json!({"size": USUAL_SIZE}).as_object()?).ok()?;
        Some(Self {
            record: Record::new(settings),
            tree: Tree::default(),
            at: ROOT,
            forks: Vec::new(),
            stones: Default::default(),
            comment: String::new(),
            decision: None,
            fault: None,
        })
    }

    /// `None` if the value is not one that the property can have.
    fn take(&mut self, name: &str, value: String) -> Option<()> {
        let mut configure = |changes: serde_json::Value| {
            self.record.settings.merged(changes.as_object()?).ok().map(|merged| self.record.settings = merged)
        };
        match name {
            "GM" => (value.trim() == "4").then_some(())?,
            "SZ" => configure(json!({"size": value.trim().parse::<u32>().ok()?}))?,
            // Other programs name rules that this game does not have.
            "RU" => drop(configure(json!({"rule": value}))),
            "PB" | "PW" => self.record.names[usize::from(name == "PW")] = value.replace(char::is_control, " "),
            "RE" => self.decision = decision(&value),
            "C" | "GC" | "N" => self.comment += &format!("{value}\n"),
            "AB" | "AW" => self.stones[usize::from(name == "AW")].push(cell(&value)),
            "AE" => return None,
            "B" | "W" => {
                (COLOURS[self.tree[self.at].ply % 2] == name).then_some(())?;
                self.at = self.tree.add(self.at, cell(&value));
            }
            _ => {
                let tag = ABOUT.iter().find(|(property, _)| *property == name);
                self.record.about.extend(tag.map(|(_, tag)| ((*tag).to_owned(), value.replace(char::is_control, " "))));
            }
        }
        Some(())
    }

    /// Stones that are set up become moves in turn. `None` if one side has too many for that.
    fn end_node(&mut self) -> Option<()> {
        let mut stones = std::mem::take(&mut self.stones).map(Vec::into_iter);
        loop {
            let mover = self.tree[self.at].ply % 2;
            let Some(stone) = stones[mover].next() else { break };
            self.at = self.tree.add(self.at, stone);
        }
        self.tree.remark(self.at, &std::mem::take(&mut self.comment));
        stones.iter().all(|left| left.len() == 0).then_some(())
    }

    fn finish(self) -> Reading {
        let Reading { mut record, fault } = Reading::of_tree(self.record, &self.tree, None, None);
        let fault = fault.or(self.fault);
        record.decide(self.decision.filter(|_| fault.is_none()));
        Reading { record, fault }
    }
}

fn decision(text: &str) -> Option<(Verdict, Reason)> {
    let Some((colour, how)) = text.split_once('+') else {
        return ["0", "Draw"].contains(&text).then_some((Verdict::Draw, Reason::Other));
    };
    let reason =
        REASONS.iter().find(|(letter, _)| how.starts_with(letter)).map_or(Reason::Other, |&(_, reason)| reason);
    Some((Verdict::Win(Side::at(COLOURS.iter().position(|known| *known == colour)?)), reason))
}

/// Up to the closing bracket, which `None` says is missing.
fn value(signs: &mut impl Iterator<Item = (usize, char)>) -> Option<String> {
    let mut value = String::new();
    loop {
        match signs.next()?.1 {
            ']' => return Some(value),
            '\\' => value.extend(Some(signs.next()?.1).filter(|&escaped| escaped != '\n')),
            other => value.push(other),
        }
    }
}

pub fn read(text: &str, mut take: impl FnMut(usize, Reading) -> Result<(), ReadError>) -> Result<(), ReadError> {
    let mut signs =
        (1..).zip(text.split_inclusive('\n')).flat_map(|(line, text)| text.chars().map(move |sign| (line, sign)));
    let mut draft = Draft::new().ok_or(Cause::NoGame)?;
    let mut name = String::new();
    let mut has_value = false;
    while let Some((line, sign)) = signs.next() {
        if "();".contains(sign) && draft.fault.is_none() && draft.end_node().is_none() {
            draft.fault = Some(tags::refusal("AB", "AW").at(line));
        }
        match sign {
            '(' => draft.forks.push(draft.at),
            _ if draft.forks.is_empty() => {}
            ')' if draft.forks.len() == 1 => {
                take(line, std::mem::replace(&mut draft, Draft::new().ok_or(Cause::NoGame)?).finish())?
            }
            ')' => draft.at = draft.forks.pop().unwrap_or(ROOT),
            '[' => {
                let Some(value) = value(&mut signs) else { break };
                let refusal = tags::refusal(&name, &value).at(line);
                if draft.fault.is_none() && draft.take(&name, value).is_none() {
                    draft.fault = Some(refusal);
                }
                has_value = true;
            }
            'A'..='Z' if std::mem::take(&mut has_value) => name = sign.into(),
            'A'..='Z' => name.push(sign),
            _ => {}
        }
    }
    if !draft.forks.is_empty() {
        draft.fault.get_or_insert(Cause::CutShort.into());
        take(usize::MAX, draft.finish())?;
    }
    Ok(())
}

fn property(name: &str, value: &str) -> String {
    if value.is_empty() {
        String::new()
    } else {
        format!("{name}[{}]", value.replace('\\', "\\\\").replace(']', "\\]"))
    }
}

pub fn write(record: &Record) -> Result<String, WriteError> {
    let Options::Caro(options) = record.settings.options else { return Err(WriteError) };
    let how = REASONS.iter().find(|(_, reason)| record.decision.is_some_and(|(_, given)| given == *reason));
    let result = record.verdict().map(|verdict| match verdict {
        Verdict::Win(side) => format!("{}+{}", COLOURS[side.index()], how.map_or("", |(letter, _)| letter)),
        Verdict::Draw => "0".to_owned(),
    });
    let mut text = format!("(;FF[4]GM[4]CA[UTF-8]SZ[{}]RU[{}]", options.size(), <&str>::from(options.rule()));
    text.extend([
        property("PB", &record.names[0]),
        property("PW", &record.names[1]),
        property("RE", &result.unwrap_or_default()),
    ]);
    text.extend(ABOUT.map(|(name, tag)| property(name, record.tag(tag).unwrap_or_default())));

    let tree = record.tree();
    // Each is a node that is still to be written, or else a closing bracket.
    let mut due = vec![None, Some(ROOT)];
    while let Some(next) = due.pop() {
        let Some(id) = next else {
            text += ")";
            continue;
        };
        if id != ROOT {
            let Cell { x, y } = tree[id].text.parse().map_err(|_| WriteError)?;
            let [x, y] = [x, y].map(|index| LETTERS.chars().nth(index.into()).unwrap_or_default());
            let fork = if tree[tree[id].parent].children.len() > 1 { "\n(" } else { "" };
            text += &format!("{fork};{}[{x}{y}]", COLOURS[(tree[id].ply - 1) % 2]);
        }
        text += &property("C", &tree[id].comment);
        match tree[id].children[..] {
            [only] => due.push(Some(only)),
            ref several => due.extend(several.iter().rev().flat_map(|&child| [None, Some(child)])),
        }
    }
    Ok(text + "\n")
}
