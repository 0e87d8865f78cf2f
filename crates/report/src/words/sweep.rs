//! What a sweep or a comparison has to say beside its times.

use lifebench_engine::Boundary;
use lifebench_harness::{
    Refusal, Wording,
    compare::{Difference, Incomparable, Side},
    environment::{Build, Hazard, Machine},
    plan::{Label, RunName},
    store::{Failure, Status},
};
use lifebench_programs::{Fault, FaultKind};

use crate::{Language, Words, say};

impl Language {
    /// A sweep's `timeout` is either a hang or mere slowness, so the reason says which.
    pub(crate) fn fault(self, fault: &Fault) -> String {
        if fault.kind() == FaultKind::Hung && !fault.is_of_build {
            return say!(self, "it-hangs", fault);
        }
        fault.words(self)
    }
}

/// What a sweep stores is in English, for scripts. What it tells the user is in this language.
pub struct SweepWording(pub Language);

impl Wording for SweepWording {
    fn fault(&self, fault: &Fault) -> String {
        Language::english().fault(fault)
    }

    fn hazard(&self, hazard: &Hazard) -> String {
        hazard.words(Language::english())
    }

    fn refusal(&self, refusal: &Refusal) -> String {
        let language = self.0;
        match refusal {
            Refusal::PlanDiffers { parts, command } => {
                say!(language, "resume-other-plan", parts = language.all_of(parts), command)
            }
            Refusal::InputIsMissing { command } => say!(language, "resume-no-input", command),
            Refusal::OtherMachine(machine) => say!(language, "resume-other-machine", machine),
            Refusal::OtherBuild(build) => say!(language, "resume-other-build", build),
            Refusal::ProgramChanged { name } => say!(language, "resume-other-program", name),
        }
    }
}

impl Words for Failure {
    fn words(&self, language: Language) -> String {
        self.fault.as_ref().map_or_else(|| self.reason.clone(), |fault| language.fault(fault))
    }
}

impl Words for Status {
    fn words(&self, language: Language) -> String {
        match self {
            Self::Ok => say!(language, "status-ok"),
            Self::Wrong => say!(language, "status-wrong"),
            Self::Failed => say!(language, "status-failed"),
            Self::Timeout => say!(language, "status-timeout"),
            Self::Skipped => say!(language, "status-skipped"),
        }
    }
}

impl Words for Hazard {
    fn words(&self, language: Language) -> String {
        let tenths = |cores: &f64| language.number(format_args!("{cores:.1}"));
        match self {
            Self::DebugBuild => say!(language, "hazard-debug-build"),
            Self::BusyAtStart { cores } => {
                say!(language, "hazard-busy-at-start", cores = tenths(cores))
            }
            Self::BusyDuringSweep { cores } => say!(language, "hazard-busy", cores = tenths(cores)),
            Self::Governor(name) => say!(language, "hazard-governor", name),
            Self::Other(sentence) => sentence.clone(),
        }
    }
}

impl Words for Label {
    fn words(&self, language: Language) -> String {
        let mut own = Vec::from_iter(self.rule.map(|rule| rule.to_string()));
        match self.boundary {
            Some(Boundary::Dead) => own.push(say!(language, "label-dead-edges")),
            Some(_) => own.push(say!(language, "label-torus")),
            None => {}
        }
        if self.is_unverified {
            own.push(say!(language, "label-not-verified"));
        }
        if own.is_empty() {
            self.name.clone()
        } else {
            format!("{} ({})", self.name, own.join(", "))
        }
    }
}

impl Words for RunName {
    fn words(&self, language: Language) -> String {
        let run = say!(language, "configuration", workload = self.workload, threads = self.threads);
        format!("{}, {run}", self.label.words(language))
    }
}

impl Words for Machine {
    fn words(&self, language: Language) -> String {
        say!(language, "machine-summary", cpu = self.cpu, cores = self.usable_cores, os = self.os)
    }
}

impl Words for Build {
    fn words(&self, language: Language) -> String {
        let Self { version, commit, profile, .. } = self;
        say!(language, "build-summary", version, commit, profile)
    }
}

impl Words for Difference {
    fn words(&self, language: Language) -> String {
        let is_old = |side: &Side| matches!(side, Side::Old);
        match self {
            Self::Machines(both) => say!(language, "differ-machines", old = both[0], new = both[1]),
            Self::Builds(both) => {
                let [old, new] = both
                    .each_ref()
                    .map(|build| format!("{}, {}", build.words(language), build.compiler));
                say!(language, "differ-builds", is_only_by_hash = old == new, old, new)
            }
            Self::Plans(parts) => say!(language, "differ-plans", parts = language.all_of(parts)),
            Self::Unfinished(side) => say!(language, "differ-unfinished", is_old = is_old(side)),
            Self::Hazard(side, hazard) => {
                say!(language, "differ-hazard", is_old = is_old(side), hazard)
            }
            Self::Unmatched { configurations } => {
                say!(language, "differ-unmatched", configurations)
            }
        }
    }
}

impl Words for Incomparable {
    fn words(&self, language: Language) -> String {
        match self {
            Self::OtherClocks => say!(language, "incomparable-clocks"),
            Self::NothingInCommon(differences) => {
                let each: Vec<String> =
                    differences.iter().map(|each| each.words(language)).collect();
                say!(language, "incomparable-plans", differences = each.join("; "))
            }
        }
    }
}
