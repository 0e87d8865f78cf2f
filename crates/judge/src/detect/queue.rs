//! The conventions that are still to be tried, and how each try changes their order.

use lifebench_programs::{Profile, profile::Input};

use super::conventions;

/// The rarities of the first thread counts that are tried.
const THREAD_RARITIES: [f64; 3] = [0.0, 2.2, 3.2];

/// Each of these changes a rarity. The first outweighs every header and symbol, and the second
/// every thread count, so that the search moves on only when those have been tried.
const SAME_INPUT_AS_A_RARE_HANG: f64 = -10.0;
const SAME_THREADS_AS_A_BOARD: f64 = -6.0;
const SAME_HEADER_AS_A_BOARD: f64 = -1.0;
const SAME_HEADER_AND_THREADS_AS_A_HANG: f64 = 0.7;
/// A program that has hung this often hangs at any wrong input.
const MOST_RARE_HANGS: usize = 4;

#[derive(Clone)]
pub(super) struct Candidate {
    pub(super) input: Input,
    pub(super) threads: usize,
    rarity: f64,
}

pub(super) struct Queue {
    waiting: Vec<Candidate>,
    headers_that_gave_a_board: Vec<Option<String>>,
    hangs: usize,
}

impl Queue {
    /// `threads` has the likeliest first.
    pub(super) fn new(bare: &Profile, threads: &[usize]) -> Self {
        let threads = if bare.passes("{threads}") { threads } else { &threads[..1] };
        let mut waiting = Vec::new();
        for convention in conventions::all(bare) {
            for (&threads, thread_rarity) in threads.iter().zip(THREAD_RARITIES) {
                let rarity = convention.rarity + thread_rarity;
                waiting.push(Candidate { input: convention.input.clone(), threads, rarity });
            }
        }
        Self { waiting, headers_that_gave_a_board: Vec::new(), hangs: 0 }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    /// The likeliest first.
    pub(super) fn take(&mut self, count: usize) -> Vec<Candidate> {
        self.waiting.sort_by(|a, b| b.rarity.total_cmp(&a.rarity));
        self.waiting.drain(self.waiting.len().saturating_sub(count)..).rev().collect()
    }

    pub(super) fn put_back(&mut self, candidate: Candidate) {
        self.waiting.push(candidate);
    }

    /// A board of the right size speaks for the header and the thread count, the first time.
    pub(super) fn learn_from_board(&mut self, tried: &Candidate) {
        if self.headers_that_gave_a_board.contains(&tried.input.header) {
            return;
        }
        let is_first_board = self.headers_that_gave_a_board.is_empty();
        self.headers_that_gave_a_board.push(tried.input.header.clone());
        for other in &mut self.waiting {
            let mut change = 0.0;
            if other.input.header == tried.input.header {
                change += SAME_HEADER_AS_A_BOARD;
            }
            if is_first_board && other.threads == tried.threads {
                change += SAME_THREADS_AS_A_BOARD;
            }
            other.rarity += change;
        }
    }

    pub(super) fn learn_from_hang(&mut self, tried: &Candidate) {
        self.hangs += 1;
        for other in &mut self.waiting {
            // The input may be right and the thread count wrong: a rank that sends itself a band
            // stands still if the band is large.
            if self.hangs <= MOST_RARE_HANGS && other.input == tried.input {
                other.rarity += SAME_INPUT_AS_A_RARE_HANG;
            }
            // A hang is costly, and likely to come again.
            if other.input.header == tried.input.header && other.threads == tried.threads {
                other.rarity += SAME_HEADER_AND_THREADS_AS_A_HANG;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The next `count` candidates after one try, each as its header, its separator and its threads.
    fn next_after(learn: fn(&mut Queue, &Candidate), count: usize) -> Vec<String> {
        let mut queue = Queue::new(&Profile::of_command("a {generations} {threads}"), &[2, 1, 4]);
        let first = queue.take(1).remove(0);
        assert_eq!((&first.input, first.threads), (&Input::default(), 2));
        learn(&mut queue, &first);
        let describe = |Candidate { input, threads, .. }| {
            format!("{}|{}|{threads}", input.header.as_deref().unwrap_or("size"), input.separator)
        };
        queue.take(count).into_iter().map(describe).collect()
    }

    #[test]
    fn the_commonest_come_first_and_each_try_reorders_the_rest() {
        assert_eq!(next_after(|_, _| {}, 3), ["size| |2", "||2", "{rows} {columns}||2"]);
        assert_eq!(next_after(Queue::learn_from_hang, 3), ["size||1", "size||4", "||2"]);
        let after_a_board = next_after(Queue::learn_from_board, 60);
        assert!(after_a_board.iter().all(|each| each.ends_with("|2")), "{after_a_board:?}");
        assert_eq!(after_a_board[1..3], ["||2", "size||2"]);
    }
}
