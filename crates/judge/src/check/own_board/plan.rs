//! The sizes, generations and thread counts on which a program with its own board is run.

use lifebench_engine::Size;
use lifebench_programs::{
    Error, Profile, Result,
    profile::{MOST_BUILT_IN_GENERATIONS, Start, Verification},
};

use crate::check::{case::Setting, sizes::Sizes};

/// By then the gliders of the Brazilian courses' start have crossed every row of a board of 128².
const GENERATIONS_OF_COUNTS: u64 = 1000;
/// A random board has thinned out by then, and shows little that is new.
const GENERATIONS_OF_BOARDS: u64 = 60;

pub(super) struct Plan {
    /// The program's, and perhaps with fewer sizes or thread counts.
    profile: Profile,
    usual_size: Size,
}

impl Plan {
    pub(super) fn of(profile: &Profile) -> Result<Self> {
        let lacks = |key: &str| {
            let cause =
                format!("the program is not told its {key}, so its profile must state `{key}`");
            Err(Error::BadRequest(cause))
        };
        if profile.sizes.is_empty() && !profile.sets("{rows}") {
            return lacks("sizes");
        }
        let shows_them = profile.verify != Verification::Population || profile.endless;
        if !profile.knows_its_generations() && !shows_them {
            return lacks("generations");
        }
        let side = if profile.verify == Verification::Population { 128 } else { 48 };
        Ok(Self {
            profile: profile.clone(),
            usual_size: profile.test_size.unwrap_or(Size::new(side, side)?),
        })
    }

    /// Keeps to what `own` has in the place of `ours`.
    pub(super) fn keep_to(&mut self, own: Setting, ours: Setting) {
        if own.size != ours.size {
            self.profile.sizes = vec![own.size];
        }
        if own.threads != ours.threads {
            self.profile.threads = vec![own.threads];
        }
    }

    /// Only the first, unless the program is known to take a count.
    pub(super) fn thread_counts(&self) -> Vec<usize> {
        let mut counts = self.profile.thread_counts();
        if !self.profile.sets_threads() && self.profile.threads.is_empty() {
            counts.truncate(1);
        }
        counts
    }

    pub(super) fn generations(&self) -> u64 {
        match (self.profile.generations, self.profile.verify) {
            (Some(built_in), _) => built_in,
            (None, _) if !self.profile.sets_generations() => MOST_BUILT_IN_GENERATIONS,
            (None, Verification::Population) => GENERATIONS_OF_COUNTS,
            (None, _) => GENERATIONS_OF_BOARDS.max(4 * self.profile.output.every.unwrap_or(1)),
        }
    }

    /// A repeatable start is itself a run of one generation.
    pub(super) fn generations_of_one_step(&self) -> u64 {
        if self.profile.start == Some(Start::Repeatable) { 2 } else { 1 }
    }

    /// A size whose rows the threads divide, if the program takes one.
    pub(super) fn even(&self, threads: usize) -> Option<Size> {
        if self.profile.sizes.is_empty() {
            return self.at_least_the_usual(|rows| rows.is_multiple_of(threads));
        }
        self.stated(threads).even(0, threads)
    }

    pub(super) fn uneven(&self, threads: usize) -> Option<Size> {
        if threads == 1 || self.profile.threads_divide_rows {
            return None;
        }
        if self.profile.sizes.is_empty() {
            return self.at_least_the_usual(|rows| !rows.is_multiple_of(threads));
        }
        self.stated(threads).uneven(0, threads).filter(|&size| Some(size) != self.even(threads))
    }

    fn stated(&self, base_threads: usize) -> Sizes<'_> {
        Sizes { profile: &self.profile, base_threads }
    }

    /// Never a smaller one, on which its start might not fit.
    fn at_least_the_usual(&self, fits: impl Fn(usize) -> bool) -> Option<Size> {
        let usual = self.usual_size;
        let rows = (usual.rows()..).find(|&rows| fits(rows))?;
        let columns = if usual.rows() == usual.columns() { rows } else { usual.columns() };
        Size::new(rows as u64, columns as u64).ok()
    }
}
