//! What holds an outside program's threads back, from its wall and CPU times alone.

mod doubt;
mod readings;
mod split;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use doubt::Cores;
use split::Basis;

use crate::{
    core_use::LEAST_CORES_OF_SEVERAL,
    plan::{Configuration, EntrantId},
    study::{Row, Study},
};

pub const UNCLEAR: &str = "unclear";
/// A run that loses a smaller share of its time is limited by nothing.
const LEAST_LOST_SHARE: f64 = 0.2;
/// A cause is named only if it costs this share of the run's time, and a third of what the first costs.
const LEAST_NAMED_SHARE: f64 = 0.15;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Limit {
    StartUp,
    Meetings,
    UnevenWork,
    Contention,
    TooFewCores,
}

impl Limit {
    pub const ALL: [Self; 5] =
        [Self::StartUp, Self::Meetings, Self::UnevenWork, Self::Contention, Self::TooFewCores];

    /// Its name for scripts.
    pub fn key(self) -> &'static str {
        match self {
            Self::StartUp => "start-up",
            Self::Meetings => "meetings",
            Self::UnevenWork => "uneven-work",
            Self::Contention => "contention",
            Self::TooFewCores => "too-few-cores",
        }
    }
}

/// A share of a run's time that was surely lost, and each cause that fits it, the likeliest first.
#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    pub share: f64,
    pub limits: Vec<Limit>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    Nothing,
    /// The largest first. They have one cause between them, or two.
    LimitedBy(Vec<Part>),
    Unclear,
}

/// Where the time of one run on several threads went.
pub struct Split<'a> {
    pub row: &'a Row,
    /// What it would have taken with a perfect speedup, as a share of its time. It is at most 1.
    pub ideal: f64,
    /// The largest first.
    pub parts: Vec<Part>,
    pub verdict: Verdict,
    /// Whether a second size or generation count would tell more causes apart.
    pub lacks_other_runs: bool,
    /// Otherwise no wait is held against the program.
    pub had_whole_cores: bool,
}

impl Split<'_> {
    /// They add up to 1: the ideal, what is surely lost to each of [`Limit::ALL`] and no other, and the rest.
    pub fn shares(&self) -> Vec<f64> {
        let share_of = |limit: Limit| {
            let own = self.parts.iter().filter(|part| part.limits == [limit]);
            own.fold(0.0, |sum, part| sum + part.share)
        };
        let mut shares = vec![self.ideal];
        shares.extend(Limit::ALL.map(share_of));
        shares.push((1.0 - shares.iter().sum::<f64>()).max(0.0));
        shares
    }

    pub fn named(&self) -> &[Part] {
        if let Verdict::LimitedBy(parts) = &self.verdict { parts } else { &[] }
    }

    /// The `limited_by` of `table.csv`.
    pub fn key(&self) -> String {
        let limits = self.named().iter().flat_map(|part| &part.limits);
        match self.verdict {
            Verdict::Nothing => "nothing".to_owned(),
            Verdict::Unclear => UNCLEAR.to_owned(),
            Verdict::LimitedBy(_) => limits.map(|limit| limit.key()).collect::<Vec<_>>().join(" "),
        }
    }
}

/// Of each row of an outside program that has a speedup.
pub fn of(study: &Study, id: EntrantId) -> Vec<Split<'_>> {
    if study.plan().contestant(id).is_none() {
        return Vec::new();
    }
    let all = readings::of(study, id);
    let cores = study.record.machine.whole_cores().max(1);
    let mut machine_on: HashMap<usize, Cores> = HashMap::new();
    let mut splits = Vec::new();
    for row in study.rows_of(id).filter(|row| row.is_scaled()) {
        let threads = row.configuration.threads;
        let mut basis =
            Basis::new(&all, (row.configuration.base, threads), cores, study.plan().weak);
        let machine = *machine_on
            .entry(threads.min(cores))
            .or_insert_with_key(|&count| Cores::of(study, count));
        let mut parts = doubt::sure_parts(&mut basis, machine);
        // Then the losses are over a sequential run that was none.
        let is_baseline_parallel =
            study.sequential(row).and_then(Row::busy_cores) >= Some(LEAST_CORES_OF_SEVERAL);
        if !machine.are_whole || study.compares_two_sweeps(row) || is_baseline_parallel {
            // Waiting for another program's turn, or a slower night, looks like every other loss.
            parts.retain(|part| matches!(part.limits[..], [Limit::StartUp | Limit::TooFewCores]));
        }
        let efficiency = study.shown_speedup(row).unwrap_or_default() / threads as f64;
        // The speedup is that of the rounded times, and the parts must not pass what it leaves.
        let excess = parts.iter().map(|part| part.share).sum::<f64>() / (1.0 - efficiency).max(0.0);
        if excess > 1.0 {
            parts.iter_mut().for_each(|part| part.share /= excess);
        }
        let verdict = verdict(1.0 - efficiency, &parts);
        splits.push(Split {
            row,
            ideal: efficiency.min(1.0),
            parts,
            verdict,
            lacks_other_runs: basis.lacks_other_runs(),
            had_whole_cores: machine.are_whole,
        });
    }
    splits
}

/// The run that says most of the program: the largest, on the most threads that had a core each.
pub fn focus<'a, 'b>(study: &Study, splits: &'a [Split<'b>]) -> Option<&'a Split<'b>> {
    let cores = study.record.machine.whole_cores();
    splits.iter().max_by_key(|split| {
        let Configuration { base, threads, .. } = split.row.configuration;
        (threads <= cores, base.updates() as u128, threads)
    })
}

fn verdict(lost_share: f64, parts: &[Part]) -> Verdict {
    if lost_share < LEAST_LOST_SHARE {
        return Verdict::Nothing;
    }
    // The largest part must be a good deal of the loss, or the real cause may be among the unsure ones.
    let is_leading = |part: &&Part| part.share >= LEAST_NAMED_SHARE.max(lost_share / 3.0);
    let Some(first) = parts.first().filter(is_leading) else { return Verdict::Unclear };
    let is_second = |part: &&Part| {
        part.share >= LEAST_NAMED_SHARE.max(first.share / 3.0)
            && part.limits.len() == 1
            && part.limits != first.limits
    };
    match first.limits.len() {
        1 => Verdict::LimitedBy(
            [first].into_iter().chain(parts.iter().find(is_second)).cloned().collect(),
        ),
        2 => Verdict::LimitedBy(vec![first.clone()]),
        _ => Verdict::Unclear,
    }
}
