//! Tries conventions, the likeliest first, until a probe comes back.

use std::{
    panic, thread,
    time::{Duration, Instant},
};

use lifebench_engine::{Board, Size, usable_cores};
use lifebench_formats::Reader;
use lifebench_programs::{Error, Profile, Result};

use super::{
    names,
    prober::{Found, Prober, Progress},
    probes,
    queue::Queue,
    tries::{Batch, Response, Try},
    undetected::Undetected,
};

/// Divisible by 1 to 4, 6 and 8 threads.
const SIDE: usize = 24;
/// Two threads suit the most programs: a lone MPI rank may wait for itself, and three often hang.
const THREADS: [usize; 3] = [2, 1, 4];
const FIRST_TRY_SECONDS: f64 = 3.0;
const TIME_ALLOWED: Duration = Duration::from_secs(95);
/// The likeliest conventions, which are worth more runs each.
const EARLY_TRIES: usize = 12;
/// Enough for the common conventions, once there is a clue to the right one.
const TRIES_AFTER_A_CLUE: usize = 60;
const MOST_TRIES_AT_ONCE: usize = 6;
/// Each name costs every try a file.
const MOST_OTHER_NAMES: usize = 50;

struct Search<'a> {
    prober: &'a Prober<'a>,
    probe: Board,
    /// `None` if the command takes the input's name.
    other_names: Option<Vec<String>>,
    queue: Queue,
    tries: Vec<Try>,
}

pub(super) fn search<'a>(prober: &'a Prober<'a>) -> Result<Result<Found<'a>, Undetected>> {
    let request = prober.request;
    let deadline = Instant::now() + TIME_ALLOWED;
    let threads = if request.threads.is_empty() { &THREADS[..] } else { &request.threads };
    let size = match request.sizes.first() {
        Some(&size) => size,
        None => probes::square_for(SIDE, threads[0])?,
    };
    let mut search = Search::new(prober, size, threads)?;
    let mut may_change_size = request.sizes.is_empty();
    search.try_some(FIRST_TRY_SECONDS)?;
    while search.goes_on(deadline) {
        search.try_some(search.time_limit())?;
        if may_change_size && let Some(size) = search.fixed_size() {
            may_change_size = false;
            let mut at_its_size = Search::new(prober, size, threads)?;
            while at_its_size.tries.len() < TRIES_AFTER_A_CLUE && at_its_size.goes_on(deadline) {
                at_its_size.try_some(search.time_limit())?;
            }
            if at_its_size.has_found() {
                return at_its_size.conclude();
            }
        }
    }
    search.conclude()
}

impl<'a> Search<'a> {
    fn new(prober: &'a Prober<'a>, size: Size, threads: &[usize]) -> Result<Self> {
        let bare = prober.bare_profile();
        let mut other_names = None;
        if !bare.passes("{input}") {
            other_names = Some(names::built_in(&bare.command()?, &prober.request.program_texts));
        }
        let queue = Queue::new(&bare, threads);
        Ok(Self { prober, probe: probes::still(size)?, other_names, queue, tries: Vec::new() })
    }

    fn goes_on(&self, deadline: Instant) -> bool {
        let can_start = self.tries.iter().all(|each| each.response != Response::NotStarted);
        can_start && !self.queue.is_empty() && !self.has_found() && Instant::now() < deadline
    }

    fn has_found(&self) -> bool {
        // A spoilt probe is the best that some bugs allow, so the search does not go on long after one.
        let first_spoilt =
            self.tries.iter().position(|each| matches!(each.response, Response::Spoilt(_)));
        self.tries.iter().any(|each| each.response == Response::Probe)
            || first_spoilt.is_some_and(|first| self.tries.len() > first + TRIES_AFTER_A_CLUE)
    }

    /// Wrong input makes programs wait for ever, so a try gets a few times what others have needed.
    fn time_limit(&self) -> f64 {
        const FLOOR_SECONDS: f64 = 0.7;
        const MARGIN: f64 = 3.0;
        /// If none of the first has finished, one batch gets the whole timeout for a slow start.
        const PATIENT_TRIES: std::ops::Range<usize> = 4..6;

        let finished = self.tries.iter().filter(|each| each.response > Response::OutOfTime);
        match finished.map(|each| each.seconds).reduce(f64::max) {
            Some(slowest) => FLOOR_SECONDS + MARGIN * slowest,
            None if PATIENT_TRIES.contains(&self.tries.len()) => self.prober.request.timeout,
            None => FIRST_TRY_SECONDS,
        }
    }

    /// Several at once, since most of a try is spent waiting.
    fn try_some(&mut self, seconds: f64) -> Result<()> {
        self.prober.listener.progress(&|| Progress::Searching { tries: self.tries.len() });
        let at_once = if self.tries.is_empty() { 1 } else { usable_cores() + 1 };
        let candidates = self.queue.take(at_once.min(MOST_TRIES_AT_ONCE));
        let batch = Batch {
            prober: self.prober,
            probe: &self.probe,
            other_names: self.other_names.as_deref().unwrap_or_default(),
            seconds,
            is_early: self.tries.len() < EARLY_TRIES,
        };
        let tries: Result<Vec<Try>> = thread::scope(|scope| {
            let mut running = Vec::new();
            for candidate in &candidates {
                let started =
                    thread::Builder::new().spawn_scoped(scope, || batch.try_one(candidate));
                running.push(started.map_err(|cause| Error::cannot("start", "a thread", cause))?);
            }
            let ended = running.into_iter().map(thread::ScopedJoinHandle::join);
            ended.map(|each| each.unwrap_or_else(|cause| panic::resume_unwind(cause))).collect()
        });
        for each in tries? {
            self.learn_from(&each);
            self.tries.push(each);
        }
        Ok(())
    }

    fn learn_from(&mut self, latest: &Try) {
        if latest.response >= Response::OtherBoard {
            return self.queue.learn_from_board(&latest.candidate);
        }
        if latest.response == Response::OutOfTime {
            self.queue.learn_from_hang(&latest.candidate);
        }
        // A program that cannot open its input usually says which file it wanted.
        if let Some(known) = &mut self.other_names {
            let mut named =
                names::names_in(&[&latest.stderr[..], b" ", &latest.came_back].concat());
            named.retain(|name| !known.contains(name));
            if !named.is_empty() && known.len() < MOST_OTHER_NAMES {
                known.extend(named);
                self.queue.put_back(latest.candidate.clone());
            }
        }
    }

    /// The size of a board that came back from each of the first tries, and is not the probe's.
    fn fixed_size(&self) -> Option<Size> {
        const FIRST_TRIES: usize = 8;
        const FEWEST_WITNESSES: usize = 4;
        /// A smaller one is more likely a few lines of numbers, and could not hold the still lifes.
        const FEWEST_ROWS: usize = 6;

        let reader = Reader::new().most_cells(1 << 20);
        let sizes: Vec<Size> = (self.tries.iter().take(FIRST_TRIES))
            .filter(|each| each.response == Response::NoBoard)
            .filter_map(|each| Some(reader.read(&each.came_back[..]).ok()?.board.size()))
            .collect();
        let size = *sizes.first()?;
        let is_constant = sizes.len() >= FEWEST_WITNESSES && sizes.iter().all(|&each| each == size);
        if is_constant && size != self.probe.size() && size.rows() >= FEWEST_ROWS {
            return Some(size);
        }
        None
    }

    fn conclude(self) -> Result<Result<Found<'a>, Undetected>> {
        /// The further questions have larger boards and more generations than the search.
        const FLOOR_SECONDS: f64 = 2.0;
        const MARGIN: f64 = 8.0;

        let tries = self.tries.len();
        let best = (self.tries.into_iter())
            .reduce(|best, each| if each.response > best.response { each } else { best })
            .expect("there is a first try");
        let profile = Profile { input: best.candidate.input.clone(), ..self.prober.bare_profile() };
        if best.response <= Response::OtherBoard {
            return Undetected::of(best, tries, &profile, &self.probe, self.prober.request)
                .map(Err);
        }
        Ok(Ok(Found {
            prober: self.prober,
            profile,
            other_names: self.other_names.unwrap_or_default(),
            size: self.probe.size(),
            threads: best.candidate.threads,
            generations: best.generations,
            seconds: FLOOR_SECONDS + MARGIN * best.seconds,
            tries,
        }))
    }
}
