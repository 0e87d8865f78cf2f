//! The report from made-up samples.

use super::*;
use crate::{
    Protocol, made_up,
    store::{Record, Sample},
};

fn study((record, samples): (Record, Vec<Sample>)) -> Study {
    Study::new(record, &samples)
}

fn file(study: &Study, name: &str) -> String {
    let (_, content) = render(study).into_iter().find(|(found, _)| found == name).expect(name);
    String::from_utf8(content).unwrap()
}

fn page(flags: &str, cores: usize) -> String {
    file(&study(made_up::sweep(flags, cores, 1)), REPORT_FILE)
}

#[test]
fn sixteen_cores() {
    insta::assert_snapshot!(page(
        "--sizes 1000,3000 --generations 100,3000 --threads 1,2,4,8,16,32,64",
        16
    ));
}

#[test]
fn one_core() {
    insta::assert_snapshot!(page("--sizes 1000 --generations 100,200", 1));
}

#[test]
fn weak_scaling() {
    insta::assert_snapshot!(page("--weak --sizes 500x2000 --generations 100", 4));
}

#[test]
fn two_kernels_few_samples_and_no_sequential_run() {
    insta::assert_snapshot!(page(
        "--sizes 1000 --generations 100 --threads 2 --kernels avx512,bytes --samples 3",
        2
    ));
}

#[test]
fn race() {
    let study = study(made_up::race());
    insta::assert_snapshot!("race_page", file(&study, REPORT_FILE));
    insta::assert_snapshot!("race_csv", file(&study, "table.csv"));
    insta::assert_snapshot!("race_latex", latex::render(&study));
    let chart = file(&study, "programs.svg");
    assert!(chart.contains("=1+1|&lt;b&gt;é&amp;_x_") && !chart.contains("<b>"));
}

#[test]
fn an_unbounded_program_is_labelled_and_gets_no_rank_or_hash() {
    let (mut record, samples) = made_up::race();
    record.plan.contestants[0].protocol = Protocol::UnboundedRle;
    let study = study((record, samples));
    let page = file(&study, REPORT_FILE);
    assert!(
        page.contains("(unbounded, not verified)") && page.contains("| unbounded | =1+1"),
        "{page}"
    );
    let table = file(&study, "table.csv");
    assert_eq!(
        table
            .lines()
            .filter(|line| line.contains(",unbounded,") && line.contains(",ok,,,"))
            .count(),
        2
    );
}

#[test]
fn speedup_above_the_ideal_is_shown_and_explained() {
    let (record, mut samples) =
        made_up::sweep("--sizes 1000 --generations 100 --threads 1,2", 2, 1);
    for sample in samples.iter_mut().filter(|sample| sample.configuration.threads == 1) {
        sample.outcome.as_mut().unwrap().seconds *= 1.5;
    }
    let page = file(&study((record, samples)), REPORT_FILE);
    assert!(page.contains("(2.8") && page.contains("The usual cause is cache"), "{page}");
}

#[test]
fn any_plan_with_any_part_of_its_samples_gives_a_report() {
    let plans = [
        "--sizes 1x900 --generations 7 --threads 1",
        "--sizes 30 --generations 1,2,3,4,5,6,7,8,9,1000000 --threads 1,1024",
        "--sizes 100,200,300,400 --generations 10 --threads 3,5,64 --weak --kernels avx2,bytes",
    ];
    for flags in plans {
        let (record, samples) = made_up::sweep(flags, 4, 1);
        for kept in [0, 1, 3, samples.len()] {
            for (name, content) in render(&Study::new(record.clone(), &samples[..kept])) {
                let text = String::from_utf8(content).unwrap();
                let has_bad_number = text
                    .split(|c: char| !c.is_alphabetic())
                    .any(|word| word == "NaN" || word == "inf");
                assert!(!has_bad_number, "{name} of {flags}, {kept} samples:\n{text}");
            }
        }
    }
}
