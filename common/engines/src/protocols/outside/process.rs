//! Another program's pipes.

use std::{
    io::{BufRead, BufReader, Read, Write},
    path::Path,
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread,
    time::Instant,
};

use super::EngineFault;

/// A longer line is read in pieces.
const LONGEST_LINE: u64 = 4096;

/// It is killed when this is dropped.
pub struct Process {
    child: Child,
    /// Both pipes have threads of their own, so that an engine which neither reads nor writes holds nothing up.
    orders: Sender<String>,
    lines: Receiver<String>,
}

impl Process {
    pub fn start(path: &Path) -> Result<Self, EngineFault> {
        let mut command = Command::new(path);
        // Engines look for their data beside themselves.
        if let Some(folder) = path.parent().filter(|folder| folder.is_dir()) {
            command.current_dir(folder);
        }
        let started = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut child = started.map_err(|error| EngineFault::CannotStart(error.to_string()))?;
        let (mut input, output) = child.stdin.take().zip(child.stdout.take()).ok_or(EngineFault::Died)?;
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
        Ok(Self { child, orders, lines })
    }

    pub fn tell(&self, order: &str) {
        let _ = self.orders.send(order.to_owned());
    }

    /// The first line that is `wanted`, which is shown each line before it too.
    pub fn hear(&self, deadline: Instant, mut wanted: impl FnMut(&str) -> bool) -> Result<String, EngineFault> {
        loop {
            match self.lines.recv_timeout(deadline.checked_duration_since(Instant::now()).ok_or(EngineFault::Hung)?) {
                Ok(line) if wanted(&line) => return Ok(line),
                Ok(_) => {}
                Err(RecvTimeoutError::Timeout) => return Err(EngineFault::Hung),
                Err(RecvTimeoutError::Disconnected) => return Err(EngineFault::Died),
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
