//! How long the rest of a sweep should take.

use std::collections::HashSet;

use super::{
    boards::Boards,
    budget::Budget,
    sampler::{INTERVAL_RESERVE, SELF_WARMING_SECONDS},
    schedule::{MOST_SAMPLES, OpenRow, Schedule},
};
use crate::{notice::SweepForecast, plan::Plan, stats::FEWEST_FOR_INTERVAL};

pub(super) struct Outlook<'a> {
    plan: &'a Plan,
    budget: Budget,
    rows: Vec<OpenRow>,
    /// What the right final boards and the runs that will time out should take.
    other_seconds: f64,
}

impl<'a> Outlook<'a> {
    pub(super) fn new(
        plan: &'a Plan,
        schedule: &Schedule,
        boards: &Boards,
        budget: Budget,
        timeout: Option<f64>,
    ) -> Self {
        let timeout = timeout.unwrap_or(f64::INFINITY);
        let will_time_out = |row: &OpenRow| row.is_cold && row.cost > timeout;
        let (too_long, rows): (Vec<OpenRow>, Vec<OpenRow>) =
            schedule.open_rows().partition(will_time_out);
        // After a timeout, nothing larger is tried on as many threads.
        let timeouts: HashSet<_> = too_long
            .iter()
            .map(|row| (row.configuration.entrant, row.configuration.threads))
            .collect();
        let references = rows.iter().map(|OpenRow { configuration, .. }| {
            (plan.reference_game(configuration.entrant), plan.workload(*configuration))
        });
        let other_seconds =
            boards.seconds_to_reach_all(references) + timeouts.iter().map(|_| timeout).sum::<f64>();
        Self { plan, budget, rows, other_seconds }
    }

    fn warm_up_seconds(&self) -> f64 {
        let cold = self.rows.iter().filter(|row| row.is_cold);
        self.other_seconds + cold.map(|row| row.cost).sum::<f64>()
    }

    /// What it takes after the warm-up to bring every row up to `samples`.
    fn sampling_seconds(&self, samples: usize) -> f64 {
        let samples = self.plan.samples.map_or(samples, |fixed| samples.min(fixed as usize));
        let seconds = |row: &OpenRow| {
            let from_warm_up = usize::from(row.is_cold && row.cost >= SELF_WARMING_SECONDS);
            row.cost * samples.saturating_sub(row.samples + from_warm_up) as f64
        };
        self.rows.iter().map(seconds).sum()
    }

    fn seconds_to_reach(&self, samples: usize) -> f64 {
        self.warm_up_seconds() + self.sampling_seconds(samples)
    }

    /// A sweep whose times are all precise ends sooner.
    pub(super) fn seconds_left(&self) -> f64 {
        let mut budget = self.budget;
        budget.stretch_after(self.warm_up_seconds(), self.sampling_seconds(FEWEST_FOR_INTERVAL));
        let most_samples = self.plan.samples.map_or(MOST_SAMPLES, |samples| samples as usize);
        let unavoidable = if budget.is_strict() { 0.0 } else { self.seconds_to_reach(1) };
        self.seconds_to_reach(most_samples).min(budget.seconds_left()).max(unavoidable)
    }

    pub(super) fn forecast(&self, is_resumed: bool) -> SweepForecast {
        let spent = self.budget.seconds_spent();
        let size = self.plan.sizes[0];
        let of_size = self.rows.iter().filter(|row| row.configuration.base.size == size);
        let smallest_size = (size, of_size.map(|row| row.cost).sum());
        SweepForecast {
            whole: spent + self.seconds_left(),
            one_run_each: spent + self.seconds_to_reach(1),
            smallest_size: if self.plan.sizes.len() > 1 { Some(smallest_size) } else { None },
            skips_the_largest: self.budget.is_strict()
                && self.warm_up_seconds()
                    > (1.0 - INTERVAL_RESERVE) * self.budget.most_seconds_left(),
            is_resumed,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::made_up;

    /// For runs of 10, 20 and 70 times `unit` seconds, after the first.
    fn seconds_left(unit: f64, samples: Option<u32>, limits: [Option<f64>; 2]) -> f64 {
        let [budget, timeout] = limits;
        let plan = Plan { samples, ..made_up::plan("100", &[10, 20, 70], &[1]) };
        let mut schedule = Schedule::new(&plan, &[]);
        schedule.add_cost(plan.configurations()[0], 10.0 * unit);
        let (boards, budget) =
            (Boards::new(&plan, Vec::new()), Budget::start(&plan, false, budget));
        Outlook::new(&plan, &schedule, &boards, budget, timeout).seconds_left()
    }

    #[test]
    fn the_time_left_follows_the_samples_the_budget_and_the_timeout() {
        for (unit, samples, limits, seconds) in [
            // The usual minute, and that stretched for six samples, of which the warm-up gives two.
            (0.01, None, [None, None], 60.0),
            (0.5, None, [None, None], 45.0 + 1.2 * (6.0 * 5.0 + 5.0 * 45.0)),
            // It is not stretched beyond ten minutes, but every row runs once.
            (2.0, None, [None, None], 600.0),
            (100.0, None, [None, None], 10_000.0),
            (100.0, Some(2), [None, None], 20_000.0),
            (100.0, None, [Some(300.0), None], 300.0),
            (100.0, None, [None, Some(2500.0)], 1000.0 + 2000.0 + 2500.0),
        ] {
            // The budget's own clock runs during the test.
            let left = seconds_left(unit, samples, limits);
            assert!((left - seconds).abs() < 5.0, "{left} is not {seconds}");
        }
    }
}
