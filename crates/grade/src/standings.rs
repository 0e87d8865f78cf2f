//! Figures for the class as a whole.

use std::{cmp::Reverse, collections::BTreeMap};

use lifebench_harness::{
    compare::DRIFT,
    ranking::shared_ranks,
    stats::{Estimate, median},
};
use lifebench_judge::check::Bug;
use lifebench_programs::Workload;

use crate::record::{Grade, GradeStatus, to_hundredths};

/// A time of a few runs may be off by this factor.
pub const WITHOUT_INTERVAL: f64 = 1.5;

/// Of those that were handed in, and have a mark out of the same total as the first of them.
pub fn median_score(grades: &[Grade]) -> Option<(f64, f64)> {
    let is_counted = |grade: &&Grade| grade.status != GradeStatus::Missing && !grade.is_stale;
    let max_score = grades.iter().find(is_counted)?.max_score();
    let alike = grades.iter().filter(is_counted).filter(|grade| grade.max_score() == max_score);
    let score = median(&mut alike.filter_map(Grade::mark).collect::<Vec<_>>())?;
    Some((to_hundredths(score), max_score))
}

/// Each bug with the submissions that have it, the commonest first.
pub fn commonest_bugs(grades: &[Grade]) -> Vec<(Bug, usize)> {
    let mut counts: BTreeMap<Bug, usize> = BTreeMap::new();
    for check in grades.iter().filter_map(|grade| grade.check.as_ref()) {
        for &bug in &check.bugs {
            *counts.entry(bug).or_default() += 1;
        }
    }
    let mut counts: Vec<(Bug, usize)> = counts.into_iter().collect();
    counts.sort_by_key(|&(_, count)| Reverse(count));
    counts
}

/// The submissions that were timed on one machine and one workload, the fastest first.
pub struct Ranking<'a> {
    pub workload: Workload,
    pub places: Vec<Place<'a>>,
}

/// A submission at its faster thread count.
pub struct Place<'a> {
    pub rank: usize,
    pub grade: &'a Grade,
    pub time: Estimate,
    pub threads: usize,
}

impl Place<'_> {
    /// Submissions are timed one after another, so the interval allows for the machine's drift.
    fn range(&self) -> (f64, f64) {
        let Estimate { value, interval } = self.time;
        let (low, high) = interval.unwrap_or((value / WITHOUT_INTERVAL, value * WITHOUT_INTERVAL));
        (low / (1.0 + DRIFT), high * (1.0 + DRIFT))
    }
}

pub fn rankings(grades: &[Grade]) -> Vec<Ranking<'_>> {
    let mut groups: BTreeMap<_, Vec<Place<'_>>> = BTreeMap::new();
    for grade in grades {
        let Some(times) = &grade.times else { continue };
        let timed = times.rows.iter().filter_map(|row| Some((row.time()?, row.threads)));
        let Some((time, threads)) = timed.min_by(|a, b| a.0.value.total_cmp(&b.0.value)) else {
            continue;
        };
        let machine =
            (&grade.host, &grade.machine.cpu, grade.machine.usable_cores, &grade.machine.os);
        let place = Place { rank: 0, grade, time, threads };
        groups.entry((machine, times.workload())).or_default().push(place);
    }
    let mut rankings = Vec::new();
    for ((_, workload), mut places) in groups {
        places.sort_by(|a, b| a.time.value.total_cmp(&b.time.value));
        let ranks = shared_ranks(places.len(), |a, b| places[a].range().1 < places[b].range().0);
        for (place, rank) in places.iter_mut().zip(ranks) {
            place.rank = rank;
        }
        rankings.push(Ranking { workload, places });
    }
    rankings
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::made_up;

    #[test]
    fn times_within_the_drift_share_a_rank_and_each_machine_has_its_own() {
        let grade =
            |name: &str, cores: usize, seconds: f64| made_up::grade(name, cores, [seconds; 2]);
        let grades =
            [grade("c", 2, 0.64), grade("a", 2, 0.5), grade("b", 2, 0.56), grade("d", 4, 3.0)];
        let describe = |place: &Place<'_>| {
            format!("{} {} {}", place.rank, place.grade.submission, place.threads)
        };
        let ranked: Vec<Vec<String>> = rankings(&grades)
            .iter()
            .map(|each| each.places.iter().map(describe).collect())
            .collect();
        assert_eq!(ranked, [vec!["1 a 2", "1 b 2", "3 c 2"], vec!["1 d 1"]]);
    }
}
