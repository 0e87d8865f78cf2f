//! How two plans differ.

use super::{contestant::Contestant, table::Plan};

/// A key of the plan in `run.json`, which is also the name of its flag.
pub type PlanPart = &'static str;

impl Plan {
    pub fn differences(&self, other: &Self) -> Vec<PlanPart> {
        let board = |plan: &Self| plan.input.as_ref().map(|input| input.sha256.clone());
        let are_same = |(a, b): (&Contestant, &Contestant)| a.is_same(b);
        let parts = [
            ("sizes", self.sizes == other.sizes),
            ("generations", self.generations == other.generations),
            ("threads", self.threads == other.threads),
            ("kernels", self.kernels == other.kernels),
            ("syncs", self.syncs == other.syncs),
            ("boundary", self.boundary == other.boundary),
            ("rule", self.rule == other.rule),
            ("seed", self.seed == other.seed),
            ("density", self.density == other.density),
            ("input", board(self) == board(other)),
            ("weak", self.weak == other.weak),
            ("quick", self.quick == other.quick),
            ("alone", self.alone == other.alone),
            ("samples", self.samples == other.samples),
            (
                "contestants",
                self.contestants.len() == other.contestants.len()
                    && self.contestants.iter().zip(&other.contestants).all(are_same),
            ),
        ];
        parts.into_iter().filter(|(_, is_equal)| !is_equal).map(|(name, _)| name).collect()
    }
}
