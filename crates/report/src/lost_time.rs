//! Why the speedup is not the thread count, for the first page and the hand-in.

use lifebench_harness::{
    core_use,
    limits::{self, Limit, Part, Split, Verdict},
    losses,
};

use crate::{
    Language, chart,
    document::{Block, Document},
    figures,
    findings::Writer,
    plan::EntrantId,
    ranking::Clock,
    say,
    stats::FEWEST_FOR_INTERVAL,
    study::Study,
};

/// The details have them all.
const MOST_CAUSES: usize = 3;

/// What usually causes it, and what to try.
fn advice(study: &Study, limit: Limit, language: Language) -> String {
    match limit {
        Limit::StartUp if study.clock() == Clock::Loop => say!(language, "advice-on-warm-up"),
        Limit::StartUp => say!(language, "advice-on-start-up"),
        Limit::Meetings => say!(language, "advice-on-meetings"),
        Limit::UnevenWork => say!(language, "advice-on-uneven-work"),
        Limit::Contention => say!(language, "advice-on-contention"),
        Limit::TooFewCores => {
            let machine = &study.record.machine;
            let has_hyperthreads = machine.whole_cores() < machine.usable_cores;
            say!(
                language,
                "advice-on-too-few-cores",
                cores = machine.whole_cores(),
                has_hyperthreads
            )
        }
    }
}

pub(crate) fn write(document: &mut Document, study: &Study, id: EntrantId, chart_file: &str) {
    let language = document.language;
    let splits = limits::of(study, id);
    let writer = Writer::new(study, id, language);
    let losses: Vec<String> = losses::of(study, id).iter().map(|loss| writer.loss(loss)).collect();
    if splits.is_empty() && losses.is_empty() {
        return;
    }
    document.heading(2, say!(language, "losses-heading"));
    let mut items = Vec::new();
    if let Some(focus) = limits::focus(study, &splits) {
        document.sentences(lead(study, focus, language));
        document.chart(chart_file, Some(chart::lost_time(study, &splits, focus, language)));
        items = causes(study, &splits, focus, language);
    }
    items.extend(losses);
    if !items.is_empty() {
        document.blocks.push(Block::List(items));
    }
}

/// The findings have said so already.
fn has_fixed_core_use(study: &Study, focus: &Split<'_>) -> bool {
    core_use::of(study, focus.row.configuration.entrant).is_some()
}

fn lead(study: &Study, focus: &Split<'_>, language: Language) -> Vec<String> {
    /// A little above it is still close to it.
    const ABOVE_THE_IDEAL: f64 = 1.1;

    let row = focus.row;
    let speedup = study.shown_speedup(row).unwrap_or_default();
    let mut sentences = vec![say!(
        language,
        "lost-time",
        workload = row.workload,
        threads = row.configuration.threads,
        speedup = figures::factor(speedup, language),
        is_any_lost = focus.ideal < 0.995,
        lost = figures::percent(1.0 - focus.ideal),
    )];
    match &focus.verdict {
        Verdict::Nothing if speedup > ABOVE_THE_IDEAL * row.configuration.threads as f64 => {
            sentences.push(say!(language, "above-the-ideal-run"))
        }
        Verdict::Nothing => sentences.push(say!(language, "lost-to-nothing")),
        Verdict::Unclear if has_fixed_core_use(study, focus) => {
            sentences.push(say!(language, "lost-to-fixed-core-use"))
        }
        Verdict::Unclear if !focus.had_whole_cores => {
            sentences.push(say!(language, "lost-on-shared-cores"))
        }
        Verdict::Unclear => sentences.push(say!(language, "lost-unclear")),
        Verdict::LimitedBy(parts) => {
            let share = |part: &Part| {
                let (share, cause) = (figures::percent(part.share), language.any_of(&part.limits));
                say!(language, "share-to-cause", share, cause)
            };
            sentences.push(say!(
                language,
                "lost-to",
                shares = language.all_of(parts.iter().map(share))
            ));
            if parts[0].limits.len() > 1 {
                sentences.push(say!(language, "lost-to-either"));
            }
        }
    }
    if row.timings.len() < FEWEST_FOR_INTERVAL {
        sentences.push(say!(language, "lost-from-few-runs"));
    }
    let is_open =
        focus.verdict == Verdict::Unclear || focus.named().iter().any(|part| part.limits.len() > 1);
    if is_open && focus.lacks_other_runs {
        sentences.push(say!(language, "lost-needs-other-runs"));
    }
    sentences
}

/// A cause, with the runs that it limits.
struct Tally<'a> {
    limits: &'a [Limit],
    runs: usize,
    /// The run that it costs the most, and that share.
    worst: (&'a Split<'a>, f64),
}

/// Those of the `focus` come first, and then the commonest.
fn causes(
    study: &Study,
    splits: &[Split<'_>],
    focus: &Split<'_>,
    language: Language,
) -> Vec<String> {
    let mut tallies: Vec<Tally<'_>> = Vec::new();
    for split in splits {
        for Part { share, limits } in split.named() {
            match tallies.iter_mut().find(|tally| tally.limits == limits) {
                Some(tally) if *share > tally.worst.1 => {
                    *tally = Tally { runs: tally.runs + 1, worst: (split, *share), ..*tally }
                }
                Some(tally) => tally.runs += 1,
                None => tallies.push(Tally { limits, runs: 1, worst: (split, *share) }),
            }
        }
    }
    let place_in_focus =
        |tally: &Tally<'_>| focus.named().iter().position(|part| part.limits == tally.limits);
    tallies.sort_by_key(|tally| {
        (place_in_focus(tally).unwrap_or(usize::MAX), usize::MAX - tally.runs)
    });

    let mut advised: Vec<Limit> = Vec::new();
    let mut items = Vec::new();
    for Tally { limits, runs, worst: (split, share) } in tallies {
        let new: Vec<Limit> =
            limits.iter().copied().filter(|limit| !advised.contains(limit)).collect();
        if new.is_empty() || items.len() == MOST_CAUSES {
            continue;
        }
        let (workload, threads) = (split.row.workload, split.row.configuration.threads);
        let mut sentences = vec![say!(
            language,
            "cause-in-runs",
            cause = language.any_of(limits),
            runs,
            all = splits.len(),
            share = figures::percent(share),
            run = say!(language, "configuration", workload, threads),
        )];
        sentences.extend(new.iter().map(|&limit| advice(study, limit, language)));
        advised.extend(new);
        items.push(sentences.join(" "));
    }
    // That the threads outnumber the cores is worth knowing even where something else costs more.
    let is_crowded =
        |split: &Split<'_>| split.row.configuration.threads > study.record.machine.whole_cores();
    if splits.iter().any(is_crowded)
        && !advised.contains(&Limit::TooFewCores)
        && !has_fixed_core_use(study, focus)
    {
        items.push(advice(study, Limit::TooFewCores, language));
    }
    items
}
