//! Another program that plays Cờ tướng, over UCCI or UCI. It runs here, and the hall hears only its moves.

use std::{
    io::{BufRead, BufReader, Read, Write},
    path::Path,
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread,
    time::{Duration, Instant},
};

use hoilang_common::games::co_tuong::{Layout, Move};

/// How long an engine has to answer a greeting, or a `stop`.
const PATIENCE: Duration = Duration::from_secs(4);
/// A longer line is read in pieces.
const LONGEST_LINE: u64 = 4096;

#[derive(Clone, Debug, PartialEq)]
pub enum EngineFault {
    CannotStart(String),
    NotAnEngine,
    Hung,
    Died,
    Illegal(String),
}

/// Every call blocks. The program is killed when this is dropped.
pub struct OutsideEngine {
    pub name: String,
    ucci: bool,
    process: Child,
    /// Both pipes have threads of their own, so that an engine which neither reads nor writes holds nothing up.
    orders: Sender<String>,
    lines: Receiver<String>,
}

impl OutsideEngine {
    /// UCCI is tried first, since an engine that speaks both may play chess under UCI.
    pub fn start(path: &Path) -> Result<Self, EngineFault> {
        let mut command = Command::new(path);
        // Engines look for their data beside themselves.
        if let Some(folder) = path.parent().filter(|folder| folder.is_dir()) {
            command.current_dir(folder);
        }
        let started = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut process = started.map_err(|error| EngineFault::CannotStart(error.to_string()))?;
        let (mut input, output) = process.stdin.take().zip(process.stdout.take()).ok_or(EngineFault::Died)?;
        let (orders, ordered) = mpsc::channel::<String>();
        let (heard, lines) = mpsc::sync_channel(256);
        thread::spawn(move || ordered.iter().try_for_each(|order| writeln!(input, "{order}")));
        thread::spawn(move || {
            let mut output = BufReader::new(output);
            let mut line = Vec::new();
            while output.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line).is_ok_and(|length| length > 0)
                && heard.send(String::from_utf8_lossy(&line).trim().to_owned()).is_ok()
            {
                line.clear();
            }
        });
        let mut engine = Self {
            name: path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned(),
            ucci: true,
            process,
            orders,
            lines,
        };
        engine.ucci = engine.greet("ucci").is_ok();
        if !engine.ucci {
            engine.greet("uci").map_err(|_| EngineFault::NotAnEngine)?;
        }
        engine.tell(if engine.ucci { "setoption usemillisec true" } else { "ucinewgame" });
        Ok(engine)
    }

    fn greet(&mut self, protocol: &str) -> Result<(), EngineFault> {
        self.tell(protocol);
        let deadline = Instant::now() + PATIENCE;
        loop {
            let line = self.hear(deadline, |line| !line.is_empty())?;
            match line.strip_prefix("id name ") {
                Some(name) => self.name = name.chars().take(24).collect(),
                None if line.strip_suffix("ok") == Some(protocol) => return Ok(()),
                None if line.starts_with("Unknown command") => return Err(EngineFault::NotAnEngine),
                None => {}
            }
        }
    }

    fn tell(&self, order: &str) {
        let _ = self.orders.send(order.to_owned());
    }

    fn hear(&self, deadline: Instant, wanted: impl Fn(&str) -> bool) -> Result<String, EngineFault> {
        loop {
            match self.lines.recv_timeout(deadline.checked_duration_since(Instant::now()).ok_or(EngineFault::Hung)?) {
                Ok(line) if wanted(&line) => return Ok(line),
                Ok(_) => {}
                Err(RecvTimeoutError::Timeout) => return Err(EngineFault::Hung),
                Err(RecvTimeoutError::Disconnected) => return Err(EngineFault::Died),
            }
        }
    }

    /// Its move in the layout `now`, which `moves` have led to from `start`.
    pub fn choose(&self, start: &Layout, moves: &[String], now: &Layout, time: Duration) -> Result<Move, EngineFault> {
        let history = if moves.is_empty() { String::new() } else { format!(" moves {}", moves.join(" ")) };
        self.tell(&format!("position fen {start}{history}"));
        // UCCI has no time for one move, so that search is given more and stopped.
        let ms = time.as_millis();
        self.tell(&if self.ucci { format!("go time {} movestogo 1", 3 * ms) } else { format!("go movetime {ms}") });
        let is_answer = |line: &str| line.starts_with("bestmove") || line.starts_with("nobestmove");
        let answer = self.hear(Instant::now() + time, is_answer).or_else(|_| {
            self.tell("stop");
            self.hear(Instant::now() + PATIENCE, is_answer)
        })?;
        let text = answer.split_whitespace().nth(1).unwrap_or(&answer);
        let legal = text.parse().ok().filter(|&next| now.allows(next).is_ok());
        legal.ok_or_else(|| EngineFault::Illegal(text.chars().take(16).collect()))
    }
}

impl Drop for OutsideEngine {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

#[cfg(test)]
mod tests {
    use std::{fs, os::unix::fs::PermissionsExt};

    use super::*;

    /// What a shell script that answers orders with these cases plays at the start.
    fn first_move(cases: &str) -> Result<(String, String), EngineFault> {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("engine");
        let start = Layout::default();
        // Written by another process, since a file that this one holds open for writing cannot be run.
        let script = format!("#!/bin/sh\nwhile read -r order; do case $order in {cases} esac; done\n");
        Command::new("sh").args(["-c", "printf %s \"$0\" > \"$1\"", &script]).arg(&path).status().unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o700)).unwrap();
        let engine = OutsideEngine::start(&path)?;
        Ok((engine.name.clone(), engine.choose(&start, &[], &start, Duration::from_millis(10))?.to_string()))
    }

    #[test]
    fn an_engine_plays_by_either_protocol_and_each_way_of_failing_is_told_apart() {
        let ucci = "ucci) echo 'id name Voi'; echo ucciok;;";
        let uci = "ucci) echo 'Unknown command';; uci) echo uciok;; 'go movetime'*) echo 'bestmove b2e2 ponder h9g7';;";
        let plays = |name: &str, text: &str| Ok((name.to_owned(), text.to_owned()));
        for (cases, wanted) in [
            (format!("{ucci} stop) echo bestmove h2e2;;"), plays("Voi", "h2e2")),
            (uci.to_owned(), plays("engine", "b2e2")),
            (format!("{ucci} go*) echo bestmove h2h8;;"), Err(EngineFault::Illegal("h2h8".to_owned()))),
            (format!("{ucci} go*) exit 1;;"), Err(EngineFault::Died)),
            (ucci.to_owned(), Err(EngineFault::Hung)),
            ("*) exit;;".to_owned(), Err(EngineFault::NotAnEngine)),
        ] {
            assert_eq!(first_move(&cases), wanted, "{cases}");
        }
        assert!(matches!(OutsideEngine::start(Path::new("/no/such/engine")), Err(EngineFault::CannotStart(_))));
    }
}
