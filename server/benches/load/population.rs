//! Made-up players with Vietnamese names and a long tail of scores, written straight into a database.

use std::ops::Range;

use hoilang_common::{Name, Search};
use rand::{RngExt, SeedableRng, rngs::SmallRng, seq::IndexedRandom};
use sea_orm::{ConnectOptions, ConnectionTrait, DatabaseConnection, DbBackend};

use crate::{Outcome, hall::Database};

/// Nguyễn is as common as it is in Vietnam.
const FAMILY: &str = "Nguyễn Nguyễn Nguyễn Nguyễn Nguyễn Nguyễn Trần Trần Lê Phạm Hoàng Phan Vũ Đặng Bùi Đỗ";
const MIDDLE: &str = "Văn Văn Văn Thị Thị Thị Minh Ngọc Hữu Đức Gia Kim";
const GIVEN: &str = "An Anh Bình Châu Chi Dũng Giang Hà Hải Hoa Hùng Huy Khoa Lan Linh Long Mai Nam Nga Oanh Phúc \
    Quân Sơn Tâm Thảo Thu Trang Tuấn Uyên Vân Việt Xuân Yến";
const ROWS_A_STATEMENT: usize = 5000;

/// The same for the same number, and different for any other.
pub fn name(number: usize) -> String {
    let mut rng = SmallRng::seed_from_u64(number as u64);
    let [family, middle, given] = [FAMILY, MIDDLE, GIVEN]
        .map(|words| Vec::from_iter(words.split(' ')).choose(&mut rng).copied().unwrap_or_default());
    format!("{family} {middle} {given} {number:x}")
}

/// Most have played a match or two, and a few some thousands.
fn score(number: usize) -> [u32; 4] {
    let mut rng = SmallRng::seed_from_u64(!(number as u64));
    let matches = rng.random_range(0.0001..1.0_f64).powf(-1.0);
    let wins = (matches * rng.random_range(0.0..0.8)).round();
    let draws = (matches * rng.random_range(0.0..0.2)).round();
    [5.0 * wins + draws, wins, draws, (matches - wins - draws).max(0.0)].map(|count| count as u32)
}

/// One connection, since the statements below share a transaction.
pub async fn connect(database: &Database) -> Outcome<DatabaseConnection> {
    let mut options = ConnectOptions::new(&database.url);
    options.max_connections(1);
    let connection = sea_orm::Database::connect(options).await?;
    if connection.get_database_backend() == DbBackend::Sqlite {
        connection.execute_unprepared("PRAGMA cache_size = -2000000").await?;
    }
    Ok(connection)
}

/// Adds ranked accounts to the overall leaderboard and to this month's. They have no matches behind them.
pub async fn add(database: &DatabaseConnection, numbers: Range<usize>) -> Outcome {
    let month = jiff::tz::TimeZone::system().to_datetime(jiff::Timestamp::now()).date().to_string()[..7].to_owned();
    let mut sql = String::from("BEGIN; CREATE TEMPORARY TABLE words (word text, sort_key text);");
    for first in numbers.clone().step_by(ROWS_A_STATEMENT) {
        let mut accounts = Vec::new();
        let mut words = Vec::new();
        let mut standings = Vec::new();
        for number in first..numbers.end.min(first + ROWS_A_STATEMENT) {
            let id = number + 1;
            let name = name(number).parse::<Name>()?;
            let [points, wins, draws, losses] = score(number);
            let plain = Search::new(name.as_str());
            let key = name.key();
            let sort_key = format!("{}\u{1}{key}", plain.words().join(" "));
            accounts.push(format!("({id}, '{name}', '{key}', '{sort_key}', '{}', 0)", name.likeness()));
            words.extend(plain.words().iter().map(|word| format!("('{word}', '{sort_key}')")));
            standings.extend(
                ["all", &month].map(|period| format!("({id}, 'all/{period}', {points}, {wins}, {draws}, {losses})")),
            );
        }
        sql += &format!(
            "INSERT INTO accounts (id, name, name_key, sort_key, likeness, created_at) VALUES {}; \
             INSERT INTO words VALUES {}; INSERT INTO standings VALUES {};",
            accounts.join(","),
            words.join(","),
            standings.join(","),
        );
        database.execute_unprepared(&std::mem::take(&mut sql)).await?;
    }
    let derived = r#"
        WITH RECURSIVE lengths(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM lengths WHERE n < 12)
        INSERT INTO name_starts SELECT DISTINCT substr(word, 1, n) COLLATE "C", sort_key COLLATE "C"
        FROM words JOIN lengths ON n <= length(word) ORDER BY 1, 2;
        INSERT INTO tallies SELECT board, 1, points, wins, COUNT(*), 0 FROM standings GROUP BY 1, 3, 4;
        INSERT INTO tallies SELECT board, 32, points / 32 * 32, 0, COUNT(*), 0 FROM standings GROUP BY 1, 3;
        DROP TABLE words; COMMIT"#;
    if database.get_database_backend() == DbBackend::Postgres {
        database.execute_unprepared(&format!("SET work_mem = '1GB'; {derived}")).await?;
        // What PostgreSQL would have done by itself as the hall grew.
        for chore in [
            "SELECT setval(pg_get_serial_sequence('accounts', 'id'), MAX(id)) FROM accounts",
            "VACUUM ANALYZE",
            "CHECKPOINT",
        ] {
            database.execute_unprepared(chore).await?;
        }
    } else {
        database.execute_unprepared(&derived.replace(r#" COLLATE "C""#, "")).await?;
    }
    Ok(())
}
