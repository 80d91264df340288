//! Gomocup's `.psq`: a header, then `x,y,milliseconds` counted from 1, then optional trailing lines.

use std::time::Duration;

use serde_json::json;

use super::{Cause, ReadError, Reading, Record, WriteError};
use crate::{
    Game, Reason,
    games::{
        BoardSettings, Options, Position,
        caro::{Cell, Rule},
    },
    rules::{MoveError, Side, Verdict},
};

/// A file's last line may name its tournament, whose name starts with its rule. The longest come first.
const TOURNAMENTS: [(&str, Rule); 4] =
    [("Freestyle", Rule::Free), ("Standard", Rule::Exact), ("Caro8", Rule::Blocked), ("Caro", Rule::ExactBlocked)];

pub fn has_header(text: &str) -> bool {
    text.trim_start().get(..7).is_some_and(|start| start.eq_ignore_ascii_case("piskvor"))
}

pub fn read(text: &str) -> Result<Reading, ReadError> {
    let mut lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
    let (header_line, header) = lines.next().ok_or(Cause::NoGame)?;
    let lines: Vec<(usize, &str)> = lines.collect();
    // A move line follows no trailing line, so all before the last of them must be moves too.
    let (moves, trailing) =
        lines.split_at(lines.iter().rposition(|(_, line)| looks_like_a_move(line)).map_or(0, |last| last + 1));

    let with_rule = |rule: Rule| -> Result<Reading, ReadError> {
        let mut record = Record::new(settings(header, rule).ok_or(Cause::PsqHeader.at(header_line))?);
        let mut position = Position::new(record.settings.options);
        let played = moves.iter().try_for_each(|&(line, text)| {
            // The file counts from 1, so it is quoted as it stands.
            let refused = |error| Cause::of_move(record.ply, text, error).at(line);
            let (cell, time) = one_move(text).map_err(refused)?;
            record.moves.push(position.play(&cell.to_string()).map_err(refused)?);
            record.ply += 1;
            record.elapsed += time;
            Ok(())
        });
        Ok(Reading { record, fault: played.err() })
    };
    let named = trailing.iter().filter_map(|(_, line)| line.split_once(',')).find_map(|(_, tournament)| {
        TOURNAMENTS.iter().find(|(name, _)| tournament.trim().starts_with(name)).map(|&(_, rule)| rule)
    });
    let mut reading = with_rule(named.unwrap_or(Rule::Free))?;
    // An older file names no rule. If its game went on past six in a row, it was played under `exact`.
    if named.is_none() && reading.fault.is_some() {
        reading = Some(with_rule(Rule::Exact)?).filter(|exact| exact.fault.is_none()).unwrap_or(reading);
    }
    if let [(_, first), (_, second), _, ..] = trailing {
        reading.record.names =
            [first, second].map(|name| if *name == "?" { String::new() } else { (*name).to_owned() });
    }
    let winner = trailing.iter().rev().find_map(|(_, line)| match line.split_once(',')?.0.trim() {
        "1" => Some(Side::First),
        "2" => Some(Side::Second),
        _ => None,
    });
    reading.record.decide(winner.filter(|_| reading.fault.is_none()).map(|side| (Verdict::Win(side), Reason::Other)));
    Ok(reading)
}

fn settings(header: &str, rule: Rule) -> Option<BoardSettings> {
    let (width, height) = header.split([' ', ',']).filter(|word| !word.is_empty()).nth(1)?.split_once(['x', 'X'])?;
    let size = width.parse::<u32>().ok().filter(|_| width == height && has_header(header))?;
    BoardSettings::of(Game::Caro)?.merged(json!({"size": size, "rule": <&str>::from(rule)}).as_object()?).ok()
}

/// A number and a comma, and then no tournament's name.
fn looks_like_a_move(line: &str) -> bool {
    line.split_once(',')
        .is_some_and(|(x, rest)| x.trim().parse::<i64>().is_ok() && !rest.trim_start().starts_with(char::is_alphabetic))
}

fn one_move(line: &str) -> Result<(Cell, Duration), MoveError> {
    let numbers: Result<Vec<i64>, _> = line.split(',').map(|number| number.trim().parse()).collect();
    let (x, y, ms) = match numbers.as_deref() {
        Ok(&[x, y]) => (x, y, 0),
        Ok(&[x, y, ms]) => (x, y, ms),
        _ => return Err(MoveError::Notation),
    };
    let from_zero =
        |number: i64| u8::try_from(number).ok().and_then(|number| number.checked_sub(1)).ok_or(MoveError::OffBoard);
    Ok((Cell::new(from_zero(x)?, from_zero(y)?), Duration::from_millis(u32::try_from(ms).unwrap_or(0).into())))
}

pub fn write(record: &Record) -> Result<String, WriteError> {
    let Options::Caro(options) = record.settings.options else { return Err(WriteError) };
    let cells = record.moves.iter().map(|text| text.parse::<Cell>().map_err(|_| WriteError));
    let mut lines = vec![format!("Piskvorky {0}x{0}, 11:11, 0", options.size())];
    // Only the whole game's time is known, so it is shared out evenly.
    let ms = record.elapsed.as_millis() / record.moves.len().max(1) as u128;
    for cell in cells {
        lines.push(cell.map(|Cell { x, y }| format!("{},{},{ms}", u16::from(x) + 1, u16::from(y) + 1))?);
    }
    // A comma could make a name look like a move.
    let name = |name: &String| {
        if name.trim().is_empty() { "?".to_owned() } else { name.replace(|c: char| c == ',' || c.is_control(), " ") }
    };
    lines.extend(record.names.iter().map(name));
    let winner = match record.verdict() {
        Some(Verdict::Win(Side::First)) => 1,
        Some(Verdict::Win(Side::Second)) => 2,
        _ => 0,
    };
    let tournament = TOURNAMENTS.iter().find(|(_, rule)| *rule == options.rule()).ok_or(WriteError)?.0;
    lines.extend(["-1".to_owned(), format!("{winner},{tournament}"), String::new()]);
    Ok(lines.join("\r\n"))
}
