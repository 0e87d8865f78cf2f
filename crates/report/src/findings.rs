//! The one writer of a study's findings, for the first page and the hand-in.

use lifebench_harness::{
    findings::{Finding, LargestRun},
    losses::Loss,
    shown::Speedups,
};
use lifebench_programs::profile::Verification;

use crate::{
    Language,
    document::Document,
    figures::{self, Unit},
    headings,
    plan::EntrantId,
    ranking::{Caveat, Ranking},
    say,
    stats::{Estimate, FEWEST_FOR_INTERVAL},
    study::Study,
};

/// More would not fit one plain sentence.
const MOST_THREAD_COUNTS: usize = 3;

/// How the times of a program that is not held against the sweep's boards were verified, if at all.
pub(crate) fn own_verification(
    plan: &crate::plan::Plan,
    id: EntrantId,
    language: Language,
) -> Option<String> {
    let program = plan.name(id);
    match plan.verification(id) {
        Verification::None => Some(say!(language, "verified-not-at-all", program)),
        Verification::Frames => Some(say!(language, "verified-by-frames", program)),
        Verification::Population => Some(say!(language, "verified-by-counts", program)),
        _ if plan.has_own_board(id) => Some(say!(language, "verified-from-its-start", program)),
        _ => None,
    }
}

/// Goes under each table of ranks, where the ranks would otherwise seem to contradict it.
pub(crate) fn write_caveats(document: &mut Document, study: &Study, ranking: &Ranking<'_>) {
    let (language, plan) = (document.language, study.plan());
    for (caveat, programs) in ranking.caveats() {
        let [first, second] = programs.map(|id| plan.label(id));
        document.paragraph(match caveat {
            Caveat::Chained => say!(language, "caveat-chained", first, second),
            Caveat::Paired => say!(language, "caveat-paired", first, second),
            Caveat::OtherWorkloads => say!(language, "caveat-other-workloads", first, second),
        });
    }
}

pub(crate) struct Writer<'a> {
    study: &'a Study,
    id: EntrantId,
    /// That of the program's table.
    unit: Unit,
    language: Language,
}

impl<'a> Writer<'a> {
    pub(crate) fn new(study: &'a Study, id: EntrantId, language: Language) -> Self {
        Self { study, id, unit: Unit::for_rows(study.rows_of(id)), language }
    }

    fn factor(&self, value: f64) -> String {
        figures::factor(value, self.language)
    }

    pub(crate) fn finding(&self, finding: &Finding<'_>) -> String {
        let language = self.language;
        match finding {
            Finding::FixedCoreUse(own) => {
                let (cores, threads) =
                    (language.number(format_args!("{:.1}", own.busy_cores)), own.most_threads);
                if own.is_several() {
                    say!(language, "finding-several-cores", cores, threads)
                } else {
                    say!(language, "finding-one-core", cores, threads)
                }
            }
            Finding::LargestRun(run) => self.largest_run(run),
            Finding::NoSequentialRun => say!(language, "finding-no-sequential-run"),
            Finding::Speedup(speedups) => self.speedup(speedups) + &self.doubt(&[*speedups]),
            Finding::BeyondTheCores { each_count, is_no_help } => {
                self.beyond_the_cores(each_count, *is_no_help)
            }
            &Finding::Efficiency(Speedups { threads, median, .. }) => {
                let efficiency = figures::percent(median / threads as f64);
                say!(language, "finding-efficiency", threads, efficiency)
            }
            Finding::Extremes(Speedups { threads, lowest, highest, .. }) => {
                let (lowest, highest) = (lowest.1.workload, highest.1.workload);
                say!(language, "finding-extremes", threads, lowest, highest)
            }
            Finding::ClearlySlower { rows, of } => say!(language, "finding-slower", rows, of),
            Finding::Failures { rows, of } => say!(language, "finding-failures", rows, of),
            Finding::NotRun { rows, of } => say!(language, "finding-not-run", rows, of),
        }
    }

    fn beyond_the_cores(&self, each_count: &[Speedups<'_>], is_no_help: bool) -> String {
        let language = self.language;
        let named = figures::spread(each_count, MOST_THREAD_COUNTS).into_iter().map(|each| {
            say!(
                language,
                "speedup-on-threads",
                speedup = self.factor(each.median),
                threads = each.threads
            )
        });
        let sentence = say!(
            language,
            "finding-beyond-the-cores",
            is_no_help,
            speedups = language.all_of(named)
        );
        // The finding on the threads with a core each comes before, and has any doubt already.
        match self.study.most_threads_with_a_core_each(self.id) {
            Some(_) => sentence,
            None => sentence + &self.doubt(each_count),
        }
    }

    /// A further sentence with its blank, if some of these speedups have no intervals.
    fn doubt(&self, all: &[Speedups<'_>]) -> String {
        match all
            .iter()
            .filter(|each| !each.has_intervals && each.fewest_samples < FEWEST_FOR_INTERVAL)
            .map(|each| each.most_samples)
            .max()
        {
            None => String::new(),
            Some(runs) => {
                format!(" {}", say!(self.language, "finding-in-doubt", is_single = runs == 1))
            }
        }
    }

    fn largest_run(&self, run: &LargestRun) -> String {
        let language = self.language;
        let time_on = |(threads, time): (usize, Estimate)| {
            say!(language, "time-on-threads", time = self.unit.with_symbol(time, language), threads)
        };
        let times = [run.fewest].into_iter().chain(run.most_with_a_core_each).map(time_on);
        say!(
            language,
            "finding-largest-run",
            is_largest_of_all = run.is_largest_of_all,
            board = headings::board(self.study, run.base.size, language),
            generations = run.base.generations,
            times = language.all_of(times),
            is_unsure = run.has_too_few_samples,
        )
    }

    fn speedup(&self, speedups: &Speedups<'_>) -> String {
        let (language, threads) = (self.language, speedups.threads);
        let typical = self.factor(speedups.median);
        let gain = if self.study.plan().weak {
            say!(language, "gain-weak", typical)
        } else if speedups.is_mostly_slower && speedups.median < 1.0 {
            say!(language, "gain-slower", typical)
        } else {
            say!(language, "gain-faster", typical)
        };
        let (lowest, highest) = (self.factor(speedups.lowest.0), self.factor(speedups.highest.0));
        if lowest == highest {
            say!(language, "finding-speedup", threads, gain)
        } else {
            say!(language, "finding-typical-speedup", threads, gain, lowest, highest)
        }
    }

    pub(crate) fn loss(&self, loss: &Loss) -> String {
        let language = self.language;
        match *loss {
            Loss::OutsideTheLoop(shares) => {
                say!(language, "loss-outside-the-loop", shares = figures::percent_range(shares))
            }
            Loss::ThreadStart { time, share_of_shortest, is_on_idle_core } => {
                let time = self.unit.at_most_milliseconds().with_symbol(time, language);
                let comparison = match share_of_shortest {
                    ..0.01 => say!(language, "under-one-percent-of"),
                    share @ ..1.0 => say!(language, "percent-of", share = figures::percent(share)),
                    factor => self.factor(factor),
                };
                say!(language, "loss-thread-start", is_on_idle_core, time, comparison)
            }
            Loss::Meetings { shares, generations, threads } => {
                let shares = figures::percent_range(shares);
                say!(language, "loss-meetings", shares, generations, threads)
            }
            Loss::SharedCores { physical } => say!(language, "loss-shared-cores", physical),
            Loss::TakingTurns { cores, waiting: None } => {
                say!(language, "loss-turns", threads = cores)
            }
            Loss::TakingTurns { cores, waiting: Some((shares, generations)) } => {
                let shares = figures::percent_range(shares);
                say!(language, "loss-turns-and-waiting", threads = cores, shares, generations)
            }
            Loss::OtherPrograms => say!(language, "loss-other-programs"),
            Loss::Machine { threads, speedup } => {
                say!(language, "loss-machine", threads, speedup = self.factor(speedup))
            }
        }
    }
}
