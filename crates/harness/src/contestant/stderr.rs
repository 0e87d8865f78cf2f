//! A contestant's standard error, of which only the end and the loop time are kept.

use std::{
    io::Read,
    sync::{Arc, Mutex, PoisonError, mpsc},
    thread,
    time::Duration,
};

use super::paths;

/// What a program prints before its loop time.
pub const SECONDS_LABEL: &str = "lifebench-seconds:";
const TAIL_BYTES: usize = 4096;

#[derive(Default)]
struct Seen {
    tail: Vec<u8>,
    loop_seconds: Option<f64>,
}

impl Seen {
    fn add(&mut self, bytes: &[u8]) {
        self.tail.extend_from_slice(bytes);
        // The tail comes along, so a label that straddles two reads is found whole in the second.
        if let Some((_, rest)) = String::from_utf8_lossy(&self.tail).rsplit_once(SECONDS_LABEL) {
            let number = rest.split_whitespace().next().unwrap_or_default().trim_end_matches('s');
            // Java and C# print a decimal comma in many locales.
            self.loop_seconds =
                number.replace(',', ".").parse().ok().filter(|s| (1e-9..1e9).contains(s));
        }
        self.tail.drain(..self.tail.len().saturating_sub(TAIL_BYTES));
    }
}

pub(super) struct Listener {
    seen: Arc<Mutex<Seen>>,
    ended: mpsc::Receiver<()>,
}

impl Listener {
    pub(super) fn start(mut stream: impl Read + Send + 'static) -> std::io::Result<Self> {
        let seen = Arc::<Mutex<Seen>>::default();
        let (shared, (alive, ended)) = (Arc::clone(&seen), mpsc::channel());
        thread::Builder::new().spawn(move || {
            let (_alive, mut buffer) = (alive, vec![0; 1 << 16]);
            while let Ok(length @ 1..) = stream.read(&mut buffer) {
                shared.lock().unwrap_or_else(PoisonError::into_inner).add(&buffer[..length]);
            }
        })?;
        Ok(Self { seen, ended })
    }

    /// The loop time, and the last lines as one.
    pub(super) fn finish(self) -> (Option<f64>, String) {
        const LINES: usize = 5;
        const CHARACTERS: usize = 400;
        // A process that has escaped its group may hold the pipe open for ever.
        let _ = self.ended.recv_timeout(Duration::from_secs(1));
        let seen = self.seen.lock().unwrap_or_else(PoisonError::into_inner);
        let text = paths::redact(&String::from_utf8_lossy(&seen.tail));
        let lines = text
            .lines()
            .map(str::trim)
            .filter(|line| !line.is_empty() && !line.starts_with(SECONDS_LABEL));
        let lines: Vec<&str> = lines.collect();
        let joined = lines[lines.len().saturating_sub(LINES)..].join(" / ");
        let surplus = joined.chars().count().saturating_sub(CHARACTERS);
        let tail = joined.chars().skip(surplus).map(|c| if c.is_control() { ' ' } else { c });
        (seen.loop_seconds, tail.collect::<String>().trim().to_owned())
    }
}

/// A failure's cause, with the end of standard error if there is any.
pub(super) fn explain(cause: &str, tail: &str) -> String {
    if tail.is_empty() { cause.to_owned() } else { format!("{cause}; standard error ends: {tail}") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_loop_time_survives_split_reads_and_later_chatter() {
        let mut seen = Seen::default();
        for piece in ["lifebench-sec", "onds: 1,", "25\n", &"x".repeat(100_000)] {
            seen.add(piece.as_bytes());
        }
        assert_eq!((seen.loop_seconds, seen.tail.len()), (Some(1.25), TAIL_BYTES));
    }
}
