//! A teacher's own mark stays with its student, while rosters and downloads change.

use std::fs;

use crate::support::{Finished, Sandbox};

const BO: &str = "Bo Kim_102_assignsubmission_file";

/// Grades a download in which each of the `works` is only a report, and adds any `marks`.
fn grade(sandbox: &Sandbox, roster: &str, works: &[&str], marks: &str) -> Finished {
    _ = fs::remove_dir_all(sandbox.path("class"));
    for work in works {
        sandbox.put(&format!("class/{work}/report.pdf"), "");
    }
    sandbox.write("grades.csv", roster);
    sandbox.write("marks.csv", marks);
    let flag = if marks.is_empty() { "" } else { "--marks marks.csv" };
    sandbox.run(&format!("grade class --roster grades.csv {flag}"))
}

fn handed_back(sandbox: &Sandbox) -> Vec<String> {
    sandbox.csv("grades/roster.csv").iter().map(|row| row["grade"].clone()).collect()
}

#[test]
fn whatever_each_download_holds() {
    let sandbox = Sandbox::new();
    let roster = "name,email\nAna Silva,a1@x\nAna Silva,a2@x\nBo Kim,bo@x\nCy Wu,cy@x\n";
    grade(&sandbox, roster, &[BO], "Ana Silva,80\n").exits(1).says("several submissions");
    grade(&sandbox, roster, &[BO], "a1@x,80\nBo Kim,70\nCy Wu,60\n").exits(0);
    for work in [BO, "Cy Wu_103_assignsubmission_file", "a1"] {
        grade(&sandbox, roster, &[work], "").exits(0);
        assert_eq!(handed_back(&sandbox), ["80", "", "70", "60"], "{work}");
    }
}

#[test]
fn when_namesakes_swap_rows_or_one_leaves() {
    let sandbox = Sandbox::new();
    grade(&sandbox, "name,email\nAna,a1@x\nBo Kim,bo@x\n", &[BO], "a1@x,80\n").exits(0);
    grade(&sandbox, "name,email\nAna,a2@x\nAna,a1@x\nBo Kim,bo@x\n", &[BO], "").exits(0);
    assert_eq!(handed_back(&sandbox), ["", "80", ""]);
    let finished = grade(&sandbox, "name,email\nAna,a2@x\nBo Kim,bo@x\n", &[BO], "");
    finished.exits(0).prints("which nobody in this run has");
    assert_eq!(handed_back(&sandbox), ["", ""]);
}

#[test]
fn when_a_name_has_two_columns() {
    let sandbox = Sandbox::new();
    let roster = "First name,Last name\nAna,Silva\nAna,Souza\nBo,Kim\n";
    grade(&sandbox, roster, &[BO], "Ana Silva,80\n").exits(0);
    let late = grade(&sandbox, roster, &["Ana Silva_101_assignsubmission_file"], "");
    late.exits(0).prints("its work is not in this download");
    assert_eq!(handed_back(&sandbox), ["80", "", ""]);
}

#[test]
fn when_only_an_address_under_an_unknown_heading_tells_namesakes_apart() {
    let sandbox = Sandbox::new();
    let roster = |first: &str, second: &str| {
        format!(
            "First name,Last name,Email address\nAna,Silva,{first}\nAna,Silva,{second}\nBo,Kim,bo@x\n"
        )
    };
    grade(&sandbox, &roster("a1@x", "a2@x"), &[BO], "a2@x,80\n").exits(0);
    grade(&sandbox, &roster("a2@x", "a1@x"), &[BO], "").exits(0);
    assert_eq!(handed_back(&sandbox), ["80", "", ""]);
}

#[test]
fn when_the_rows_are_numbered_anew() {
    let sandbox = Sandbox::new();
    grade(&sandbox, "id,login\n1,ana\n2,bo\n3,cy\n", &["ana", "bo", "cy"], "bo,15\n").exits(0);
    let finished = grade(&sandbox, "id,login\n1,ana\n2,cy\n", &["ana", "cy"], "");
    finished.exits(0).prints("which nobody in this run has").prints("has an earlier grade");
    assert_eq!(handed_back(&sandbox), ["", ""]);
}

#[test]
fn when_a_whole_team_is_absent() {
    let sandbox = Sandbox::new();
    let roster = "name,team\nAna,red\nBo,red\nCy,blue\nDi,green\nEve,green\n";
    grade(&sandbox, roster, &["red", "blue"], "red,70\ngreen,10\n").exits(0);
    grade(&sandbox, roster, &["blue"], "").exits(0);
    assert_eq!(handed_back(&sandbox), ["70", "70", "", "10", "10"]);
}

#[test]
fn a_score_that_is_given_again_is_out_of_the_new_total() {
    let sandbox = Sandbox::new();
    grade(&sandbox, "name,grade,Max\nana,,10\n", &["ana"], "ana,80,Tidy\n").exits(0);
    sandbox.write("course.toml", "[points]\nrule = 125");
    sandbox.write("marks.csv", "submission,score\nana,80\n");
    let line = "grade class --roster grades.csv --profile course.toml --marks marks.csv";
    sandbox.run(line).exits(0).prints("marked by you, out of 200");
    assert_eq!(handed_back(&sandbox), ["4.00"]);
    assert_eq!(sandbox.csv("grades/gradebook.csv")[0]["comment"], "Tidy");
}

#[test]
fn a_file_that_would_give_or_lose_marks_unseen_is_refused() {
    let sandbox = Sandbox::new();
    let with = |marks: &str| grade(&sandbox, "ana\nbo\n", &["ana", "bo"], marks);
    with("ana,80\nsubmission,score\nbo,70\n").exits(1).says("line 1: a mark stands above");
    with("Lab 3\nsubmission,score\nbo,70\n").exits(0);
    with(&sandbox.read("grades/gradebook.csv")).exits(1).says("it is a gradebook");
}
