//! A contest's standings as rows of cells, for a spreadsheet or for print.

use hoilang_common::{
    ContestFormat,
    api::{Contest, EntrantState, Round, Standing},
};

use super::language::Language;

pub enum Cell {
    Text(String),
    Number(f64),
    Seconds(f64),
    Empty,
}

pub struct ResultTable {
    pub headers: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

impl Cell {
    /// To the hundredth that the screens show.
    pub fn time(ms: Option<u64>) -> Self {
        ms.map_or(Self::Empty, |ms| Self::Seconds((ms / 10) as f64 / 100.0))
    }

    fn number(number: Option<f64>) -> Self {
        number.map_or(Self::Empty, Self::Number)
    }

    pub fn text(&self, language: &Language) -> String {
        let decimal = |digits: String| if *language == Language::Vi { digits.replace('.', ",") } else { digits };
        match self {
            Self::Text(text) => text.clone(),
            Self::Number(number) => decimal(number.to_string()),
            Self::Seconds(seconds) => decimal(format!("{seconds:.2}")),
            Self::Empty => String::new(),
        }
    }
}

/// One column for each entrant's standing.
struct Columns<'a> {
    standings: &'a [Standing],
    table: ResultTable,
}

impl Columns<'_> {
    fn add(&mut self, header: String, cell: impl Fn(&Standing) -> Cell) {
        self.table.headers.push(header);
        for (row, standing) in self.table.rows.iter_mut().zip(self.standings) {
            row.push(cell(standing));
        }
    }
}

impl ResultTable {
    pub fn of(contest: &Contest, language: Language) -> Self {
        summary(contest, language).table
    }

    pub fn with_rounds(contest: &Contest, language: Language) -> Self {
        let mut columns = summary(contest, language);
        for (round, number) in contest.rounds.iter().zip(1..) {
            let header = |key: &str| format!("{}: {}", language.say_with("round", "number", number), language.say(key));
            if contest.summary.format == ContestFormat::Series {
                let run = |line: &Standing| round.run_of(&line.name);
                columns.add(header("column-rank"), |line| Cell::number(run(line).map(|run| run.place as f64)));
                columns.add(header("column-seconds"), |line| Cell::time(run(line).and_then(|run| run.time_ms)));
                columns.add(header("column-points"), |line| Cell::number(run(line).map(|run| run.score)));
            } else {
                let own =
                    |line: &Standing| round.pairing_of(&line.name).and_then(|pairing| pairing.seen_by(&line.name).1);
                columns.add(header("column-opponent"), |line| opponent(round, &line.name, language));
                columns.add(header("column-side"), |line| side(round, &line.name, language));
                columns.add(header("column-points"), |line| Cell::number(own(line)));
            }
        }
        columns.table
    }
}

fn summary(contest: &Contest, language: Language) -> Columns<'_> {
    let standings = &contest.standings;
    let table = ResultTable { headers: Vec::new(), rows: standings.iter().map(|_| Vec::new()).collect() };
    let mut columns = Columns { standings, table };
    columns.add(language.say("column-rank"), |line| Cell::Number(line.rank as f64));
    columns.add(language.say("column-name"), |line| Cell::Text(line.name.clone()));
    columns.add(language.say("column-points"), |line| Cell::Number(line.score));
    match contest.summary.format {
        ContestFormat::Swiss => columns.add(language.say("column-buchholz"), |line| Cell::number(line.buchholz)),
        ContestFormat::Series => columns.add(language.say("column-total-seconds"), |line| Cell::time(line.total_ms)),
        ContestFormat::RoundRobin | ContestFormat::Knockout => {}
    }
    let has_withdrawn = |line: &Standing| line.state == EntrantState::Withdrawn;
    if standings.iter().any(has_withdrawn) {
        let note = |line: &Standing| {
            if has_withdrawn(line) { Cell::Text(language.say("entrant-withdrawn")) } else { Cell::Empty }
        };
        columns.add(language.say("column-note"), note);
    }
    columns
}

fn opponent(round: &Round, name: &str, language: Language) -> Cell {
    let Some(pairing) = round.pairing_of(name) else { return Cell::Empty };
    Cell::Text(pairing.seen_by(name).0.map_or_else(|| language.say("bye"), str::to_owned))
}

fn side(round: &Round, name: &str, language: Language) -> Cell {
    let Some(pairing) = round.pairing_of(name).filter(|pairing| pairing.second.is_some()) else { return Cell::Empty };
    Cell::Text(language.say(match pairing.first == name {
        _ if pairing.forfeit => "by-forfeit",
        true => "side-first",
        false => "side-second",
    }))
}
