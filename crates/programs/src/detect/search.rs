//! Tries conventions, the likeliest first, until a probe comes back.

use std::{
    thread,
    time::{Instant, SystemTime},
};

use lifebench_engine::{Board, Size, usable_cores};

use super::{
    Prober, Undetected,
    conventions::{self, Convention},
    names, probes,
    sighting::{self, Sighting},
};
use crate::{
    Error, Profile, Progress, Result, Task,
    process::Ending,
    profile::{Input, Layout},
    program, text, units,
};

/// Divisible by 1 to 4, 6 and 8 threads.
const SIDE: usize = 24;
/// Even, so that a program which prints the wrong buffer or skips a write is still right.
const GENERATIONS: u64 = 2;
const FIRST_TRY_SECONDS: f64 = 3.0;
const SEARCH_SECONDS: f64 = 95.0;

pub(super) struct Found {
    /// With the input that was understood.
    pub(super) profile: Profile,
    /// Further names that the input was given under.
    pub(super) other_names: Vec<String>,
    pub(super) size: Size,
    pub(super) threads: usize,
    /// The count for which the probe came back.
    pub(super) generations: u64,
    /// A time limit that suits the program.
    pub(super) seconds: f64,
    pub(super) tries: usize,
}

#[derive(Clone)]
struct Candidate {
    convention: Convention,
    threads: usize,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Response {
    NotStarted,
    OutOfTime,
    Failed,
    NoBoard,
    OtherBoard,
    /// Like the probe by this much, and spoilt as a bug would spoil it.
    Spoilt(f64),
    Probe,
}

struct Try {
    candidate: Candidate,
    generations: u64,
    response: Response,
    seconds: f64,
    ending: String,
    came_back: Vec<u8>,
    stderr: Vec<u8>,
}

struct Search<'a> {
    prober: &'a Prober<'a>,
    probe: Board,
    other_names: Vec<String>,
    /// The unlikeliest first.
    waiting: Vec<Candidate>,
    tries: Vec<Try>,
}

pub(super) fn search(prober: &Prober<'_>) -> Result<Result<Found, Undetected>> {
    let (request, started) = (prober.request, Instant::now());
    // Two threads suit the most programs: a lone MPI rank may wait for itself, and three often hang.
    let threads = if request.threads.is_empty() {
        vec![(2, 0.0), (1, 2.2), (4, 3.2)]
    } else {
        request.threads.iter().copied().zip([0.0, 2.2, 3.2]).collect()
    };
    let side = SIDE.max(3 * threads[0].0).next_multiple_of(threads[0].0) as u64;
    let mut search = Search::new(
        prober,
        request.sizes.first().copied().map_or_else(|| Size::new(side, side), Ok)?,
        &threads,
    )?;
    let mut may_change_size = request.sizes.is_empty();
    search.try_some(FIRST_TRY_SECONDS)?;
    while search.goes_on(started) {
        search.try_some(search.time_limit())?;
        if let Some(size) = search.fixed_size().filter(|_| may_change_size) {
            may_change_size = false;
            let mut other = Search::new(prober, size, &threads)?;
            while other.tries.len() < 60 && other.goes_on(started) {
                other.try_some(search.time_limit())?;
            }
            if other.has_found() {
                return other.conclude();
            }
        }
    }
    search.conclude()
}

impl<'a> Search<'a> {
    fn new(prober: &'a Prober<'a>, size: Size, threads: &[(usize, f64)]) -> Result<Self> {
        let command = &prober.program.command;
        let threads = &threads[..if command.mentions("{threads}") { threads.len() } else { 1 }];
        let waiting = conventions::all(command).into_iter().flat_map(|convention| {
            threads.iter().map(move |&(threads, rarity)| Candidate {
                convention: Convention { rarity: convention.rarity + rarity, ..convention.clone() },
                threads,
            })
        });
        let other_names =
            if command.mentions("{input}") { Vec::new() } else { names::built_in(&prober.program) };
        Ok(Self {
            prober,
            probe: probes::still(size)?,
            other_names,
            waiting: waiting.collect(),
            tries: Vec::new(),
        })
    }

    fn goes_on(&self, started: Instant) -> bool {
        let can_start = self.tries.iter().all(|each| each.response != Response::NotStarted);
        can_start
            && !self.waiting.is_empty()
            && !self.has_found()
            && started.elapsed().as_secs_f64() < SEARCH_SECONDS
    }

    fn has_found(&self) -> bool {
        // A spoilt probe is the best that some bugs allow, so the search does not go on long after one.
        let first_spoilt =
            self.tries.iter().position(|each| matches!(each.response, Response::Spoilt(_)));
        self.tries.iter().any(|each| each.response == Response::Probe)
            || first_spoilt.is_some_and(|first| self.tries.len() > first + 60)
    }

    /// Wrong input makes programs wait for ever, so a try gets a few times what others have needed.
    fn time_limit(&self) -> f64 {
        let finished = self
            .tries
            .iter()
            .filter(|each| each.response > Response::OutOfTime)
            .map(|each| each.seconds);
        match finished.reduce(f64::max) {
            Some(slowest) => 0.7 + 3.0 * slowest,
            // Once, in case the program is slow to start.
            None if (4..6).contains(&self.tries.len()) => self.prober.request.timeout,
            None => FIRST_TRY_SECONDS,
        }
    }

    /// Several at once, since most of a try is spent waiting.
    fn try_some(&mut self, seconds: f64) -> Result<()> {
        self.waiting.sort_by(|a, b| b.convention.rarity.total_cmp(&a.convention.rarity));
        let at_once = if self.tries.is_empty() { 1 } else { (usable_cores() + 1).min(6) };
        let batch = self.waiting.split_off(self.waiting.len().saturating_sub(at_once));
        let search = &*self;
        search.prober.caller.sink.progress(&|| Progress {
            task: format!("tried {}", units::count(search.tries.len(), "convention")),
            seconds_left: None,
        });
        let tries = thread::scope(|scope| {
            let spawn = |candidate| {
                thread::Builder::new()
                    .spawn_scoped(scope, move || search.try_one(candidate, seconds))
            };
            let handles: Vec<_> = batch.into_iter().rev().map(spawn).collect();
            let joined = handles.into_iter().map(|handle| {
                handle
                    .map_err(|cause| Error::cannot("start", "a thread", cause))?
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            });
            joined.collect::<Result<Vec<Try>>>()
        })?;
        for each in tries {
            self.learn_from(&each);
            self.tries.push(each);
        }
        Ok(())
    }

    fn learn_from(&mut self, latest: &Try) {
        let Candidate { convention: Convention { input, .. }, threads } = &latest.candidate;
        let is_first_board = |same: &dyn Fn(&Candidate) -> bool| {
            latest.response >= Response::OtherBoard
                && !self
                    .tries
                    .iter()
                    .any(|each| each.response >= Response::OtherBoard && same(&each.candidate))
        };
        // A board of the right size speaks for the header and the thread count.
        let (for_header, for_threads) = (
            is_first_board(&|other| other.convention.input.header == input.header),
            is_first_board(&|_| true),
        );
        // Where hangs are rare, the input may be right and the thread count wrong: a rank that sends
        // itself a band stands still if the band is large.
        let hangs = self.tries.iter().filter(|each| each.response == Response::OutOfTime).count();
        let is_rare_hang = latest.response == Response::OutOfTime && hangs < 4;
        for other in &mut self.waiting {
            if is_rare_hang && other.convention.input == *input {
                other.convention.rarity -= 10.0;
            }
            let same_header = other.convention.input.header == input.header;
            other.convention.rarity -= f64::from(u8::from(for_header && same_header))
                + if for_threads && other.threads == *threads { 6.0 } else { 0.0 };
            // A hang is costly, and likely to come again with the same header and threads.
            other.convention.rarity += if latest.response == Response::OutOfTime
                && same_header
                && other.threads == *threads
            {
                0.7
            } else {
                0.0
            };
        }
        // A program that cannot open its input usually says which file it wanted.
        if !self.prober.program.command.mentions("{input}")
            && latest.response < Response::OtherBoard
        {
            let named = names::names_in(&[&latest.stderr[..], b" ", &latest.came_back].concat());
            let new: Vec<String> =
                named.into_iter().filter(|name| !self.other_names.contains(name)).collect();
            if !new.is_empty() && self.other_names.len() < 50 {
                self.other_names.extend(new);
                self.waiting.push(latest.candidate.clone());
            }
        }
    }

    fn profile(&self, input: &Input) -> Profile {
        Profile { input: input.clone(), ..self.prober.program.profile.clone() }
    }

    fn try_one(&self, candidate: Candidate, seconds: f64) -> Result<Try> {
        let mut best = self.run(candidate.clone(), GENERATIONS, seconds)?;
        // A wrong rule spoils still lifes, but has no chance to in no generations at all.
        let is_cheap = best.seconds < 0.1 || self.tries.len() < 12;
        if matches!(best.response, Response::Spoilt(_))
            || best.response == Response::OtherBoard && is_cheap
        {
            for generations in [0, 1] {
                let other = self.run(candidate.clone(), generations, seconds)?;
                best = if other.response > best.response { other } else { best };
                if best.response == Response::Probe
                    || best.response == Response::OtherBoard && best.seconds >= 0.1
                {
                    break;
                }
            }
        }
        Ok(best)
    }

    fn run(&self, candidate: Candidate, generations: u64, seconds: f64) -> Result<Try> {
        let (profile, started, program) =
            (self.profile(&candidate.convention.input), SystemTime::now(), &self.prober.program);
        let execution = self.prober.execute(
            &profile,
            &self.other_names,
            &Task::new(&self.probe, generations, candidate.threads),
            seconds,
        )?;
        // In the working folder, any name that the program makes of its input's can be written down.
        if profile.input.file.is_none() && sighting::has_nameless_file(&execution) {
            let mut candidate = candidate;
            candidate.convention.input.file = Some(format!("board.{}", profile.input.extension()));
            return self.run(candidate, generations, seconds);
        }
        let places = sighting::places(&execution, started, program.command.mentions("{output}"));
        let judge = |sighting: &Sighting| {
            let views = [Some(sighting.board.clone()), probes::transposed(&sighting.board)]
                .into_iter()
                .flatten();
            let responses = views.map(|board| match board == self.probe {
                true => Response::Probe,
                false if probes::is_near(&board, &self.probe, generations as usize + 1) => {
                    Response::Spoilt(probes::likeness(&board, &self.probe))
                }
                false => Response::OtherBoard,
            });
            responses.fold(Response::OtherBoard, |a, b| if b > a { b } else { a })
        };
        let ending = &execution.finished.ending;
        let response = match ending {
            Ending::NotStarted(_) => Response::NotStarted,
            Ending::OutOfTime { .. } => Response::OutOfTime,
            Ending::Succeeded => sighting::sightings(&places, self.probe.size(), &profile)
                .iter()
                .map(judge)
                .fold(Response::NoBoard, |a, b| if b > a { b } else { a }),
            _ => Response::Failed,
        };
        let words = program
            .describe(ending, seconds, execution.limits)
            .map_or("the program ended normally".to_owned(), |(_, cause)| cause);
        let mut came_back = places
            .into_iter()
            .map(|(_, bytes)| bytes)
            .find(|bytes| !bytes.is_empty())
            .unwrap_or(execution.finished.stdout);
        came_back.truncate(1 << 16);
        let stderr = execution.finished.stderr.into_iter().take(1 << 14).collect();
        Ok(Try {
            candidate,
            generations,
            response,
            seconds: execution.finished.usage.seconds,
            ending: words,
            came_back,
            stderr,
        })
    }

    /// The size of a board that came back from each of the first tries, and is not the probe's.
    fn fixed_size(&self) -> Option<Size> {
        let size_of = |each: &Try| {
            Some(
                lifebench_formats::Reader::new()
                    .most_cells(1 << 20)
                    .read(&each.came_back[..])
                    .ok()?
                    .board
                    .size(),
            )
        };
        let sizes: Vec<Size> = self
            .tries
            .iter()
            .take(8)
            .filter(|each| each.response == Response::NoBoard)
            .filter_map(size_of)
            .collect();
        let is_constant = sizes.len() >= 4 && sizes.iter().all(|&each| each == sizes[0]);
        sizes
            .first()
            .copied()
            .filter(|&size| is_constant && size != self.probe.size() && size.rows() >= 6)
    }

    fn conclude(self) -> Result<Result<Found, Undetected>> {
        let best = self
            .tries
            .iter()
            .reduce(|best, each| if each.response > best.response { each } else { best })
            .expect("there is a first try");
        let (profile, threads) =
            (self.profile(&best.candidate.convention.input), best.candidate.threads);
        if best.response > Response::OtherBoard {
            let seconds = 2.0 + 8.0 * best.seconds;
            return Ok(Ok(Found {
                profile,
                size: self.probe.size(),
                threads,
                generations: best.generations,
                seconds,
                tries: self.tries.len(),
                other_names: self.other_names,
            }));
        }
        let (task, mut sent) = (Task::new(&self.probe, best.generations, threads), Vec::new());
        profile
            .write_input(&mut sent, &task)
            .map_err(|cause| Error::cannot("write", "a board", cause))?;
        let (command, remark) = (&self.prober.program.command, program::cause_in(&best.stderr));
        let hints = [
            (
                !command.mentions("{input}"),
                "The command has no {input}, so the board came on standard input, and under each file name found in the program.",
            ),
            (
                !command.mentions("{generations}"),
                "The command has no {generations}, so only headers that hold the count were tried.",
            ),
            (
                !command.mentions("{rows}"),
                "If the program takes the size as arguments, add {rows} and {columns}.",
            ),
            (
                self.prober.request.sizes.is_empty(),
                "If it works only at one size or on certain thread counts, give --sizes or --threads.",
            ),
            (
                best.response == Response::OtherBoard,
                "A board of the right size came back, but not the one that was sent. A program that makes up its own starting board cannot be checked.",
            ),
            (
                best.response == Response::OutOfTime,
                "No try finished. The program may wait for a key, or need a longer --timeout.",
            ),
        ];
        let is_started = best.response != Response::NotStarted;
        Ok(Err(Undetected {
            tries: self.tries.len(),
            command: self.prober.program.shell_command(&task, "input.txt", "output.txt"),
            sent: if profile.input.layout == Layout::Pgm {
                "a raw PGM picture\n".to_owned()
            } else {
                text::excerpt(&sent, 8)
            },
            ending: if remark.is_empty() {
                best.ending.clone()
            } else {
                format!("{}; standard error ends: {remark}", best.ending)
            },
            came_back: text::excerpt(&best.came_back, 12),
            hints: hints
                .into_iter()
                .filter(|&(applies, _)| applies && is_started)
                .map(|(_, hint)| hint.to_owned())
                .collect(),
        }))
    }
}
