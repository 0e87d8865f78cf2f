//! `grade` from a platform's download to the roster that goes back, with the teacher's own marks.

use std::{env::consts::EXE_SUFFIX, fs};

use crate::{
    archives::{tar_gz_of, zip_of},
    support::{Finished, Sandbox, student},
};

const COURSE: &str = "sizes = [24]\nthreads = [1]\n[points.speedup]\ngenerations = 2\n";
const ROSTER: &str = "Identifier;Full name;Grade;Maximum Grade
Participant 1;João;;10,00
Participant 2;Bo Beta;;10,00
Participant 3;Bo Beta;;10,00
Participant 4;Cy;;10,00
";

/// A program with these traits, in an archive beside a report.
fn work(sandbox: &Sandbox, student_and_id: &str, traits: &str) -> Vec<(String, Vec<u8>)> {
    let name = format!("student{EXE_SUFFIX}");
    let code = tar_gz_of(&[
        (format!("code/{name}"), fs::read(sandbox.path(&name)).unwrap()),
        ("code/lifebench.toml".to_owned(), format!("run = '{}'", student(traits)).into_bytes()),
    ]);
    let folder = format!("{student_and_id}_assignsubmission_file");
    vec![(format!("{folder}/code.tar.gz"), code), (format!("{folder}/report.pdf"), Vec::new())]
}

/// João is right unless he has `traits`. One Bo wraps, the other is absent, Cy has only a report, and Di is
/// not on the roster.
fn download(sandbox: &Sandbox, traits: &str) {
    let mut files = work(sandbox, "João_1", traits);
    files.extend(work(sandbox, "Bo Beta_2", "wraps"));
    files.extend(work(sandbox, "Cy_4", "none").pop());
    files.extend(work(sandbox, "Di_5", "none").pop());
    sandbox.write("download.zip", zip_of(&files));
}

fn class() -> Sandbox {
    let sandbox = Sandbox::with_student();
    sandbox.write("course.toml", COURSE);
    sandbox.write("grades.csv", ROSTER);
    download(&sandbox, "none");
    sandbox
}

fn grade(sandbox: &Sandbox, flags: &str) -> Finished {
    sandbox.run(&format!("grade download.zip --roster grades.csv --profile course.toml {flags}"))
}

/// These columns of each row of the gradebook.
fn book(sandbox: &Sandbox, columns: &str) -> Vec<String> {
    let rows = sandbox.csv("grades/gradebook.csv");
    let cells = |row: &crate::support::CsvRow| {
        columns.split(' ').map(|column| row[column].as_str()).collect::<Vec<_>>().join("|")
    };
    rows.iter().map(cells).collect()
}

fn handed_back(sandbox: &Sandbox) -> Vec<String> {
    let roster = sandbox.read("grades/roster.csv");
    roster.lines().skip(1).map(|line| line.split(';').nth(2).unwrap().to_owned()).collect()
}

#[test]
fn nobody_is_merged_or_lost_and_only_real_marks_go_back() {
    let sandbox = class();
    grade(&sandbox, "").exits(0).says("4 students, 3 of them with work");
    assert_eq!(
        book(&sandbox, "submission id status score rule_points edges_points"),
        [
            "Bo Beta (2)|2|fail|80|33.33|0",
            "Bo Beta (3)|3|missing|0|0|0",
            "Cy|4|error|||",
            "Di|5|error|||",
            "João|1|pass|100|33.33|20",
        ]
    );
    assert_eq!(handed_back(&sandbox), ["10,00", "8,00", "", ""]);
    assert!(sandbox.read("grades/gradebook.csv").starts_with('\u{FEFF}'));

    let page = sandbox.read("grades/index.html");
    let first_part = page.split("<h2>").nth(1).unwrap();
    for words in ["What to look at", "no mark yet: no program", "matches no single student"] {
        assert!(first_part.contains(words) && !first_part.contains("João"), "{first_part}");
    }
    let feedback = sandbox.read("grades/Bo Beta_2/feedback.html");
    assert!(feedback.contains("is in code/code") && feedback.contains("<td>Sum</td>"));
}

#[test]
fn the_teachers_marks_outlast_every_run_until_they_are_taken_back() {
    let sandbox = class();
    sandbox.write(
        "marks.csv",
        "submission,score,comment\n4,70,<b>Oral exam\nJoão,,=Well done\n3,50,\n",
    );
    grade(&sandbox, "--marks marks.csv").exits(0);
    fs::remove_file(sandbox.path("marks.csv")).unwrap();
    download(&sandbox, "wraps");
    grade(&sandbox, "--again").exits(0).says("Bo Beta (2): fail").prints("changed since you gave");
    assert_eq!(handed_back(&sandbox), ["8,00", "8,00", "5,00", "7,00"]);
    let rows = book(&sandbox, "score marked_by comment review");
    assert_eq!([&*rows[2], &rows[4]], ["70|teacher|<b>Oral exam|", "80|lifebench|'=Well done|"]);
    let feedback = sandbox.read("grades/Cy_4/feedback.html");
    assert!(
        feedback.contains("70 of 100 points, given by your teacher")
            && feedback.contains("&lt;b&gt;Oral")
    );
    assert!(sandbox.read("grades/Cy_4/results.json").contains("\"score\": 70"));

    for (line, cause) in [
        ("Bo Beta,5", "several submissions"),
        ("Eve,5", "there is no submission named `Eve`"),
        ("Di,101", "the score `101` is not a number from 0 to 100"),
        ("Di,7,5,good", "a cell seems to be split"),
        ("Di,7,5", "a cell seems to be split"),
        ("4,2", "Cy has a mark on line 1 too"),
    ] {
        sandbox.write("marks.csv", format!("Cy,1\n{line}\n"));
        grade(&sandbox, "--marks marks.csv").exits(1).says(&format!("line 2: {cause}"));
    }
    sandbox.write("marks.csv", "submission,score,comment\n3,\n4,,Still 70\n");
    grade(&sandbox, "--marks marks.csv").exits(0);
    assert_eq!(handed_back(&sandbox), ["8,00", "8,00", "", "7,00"]);
}

#[test]
fn a_mark_follows_a_late_student_and_a_partial_download_destroys_nothing() {
    let sandbox = class();
    sandbox.write("grades.csv", "name\nJoão\nEve Late\n");
    sandbox.write("marks.csv", "Eve Late,60\nDi,10\n");
    grade(&sandbox, "--marks marks.csv --only João").exits(0);
    sandbox.write("download.zip", zip_of(&work(&sandbox, "Eve Late_9", "none")));
    grade(&sandbox, "").exits(0).prints("which nobody in this run has");
    assert_eq!(book(&sandbox, "submission score marked_by")[0], "Eve Late|60|teacher");

    sandbox.write("grades.csv", format!("{ROSTER}Participant 9;Eve Late;;10,00\n"));
    grade(&sandbox, "").exits(0).prints("its earlier grade is kept");
    assert!(sandbox.read("grades/João_1/feedback.html").contains("100 of 100"));
    assert!(!sandbox.read("grades/index.html").contains("the release have changed"));
    grade(&sandbox, "--again").exits(0).says("João: missing");
}

#[test]
fn what_a_submission_claims_of_the_machine_is_its_own_matter() {
    let sandbox = Sandbox::new();
    sandbox.put(
        "class/full/lifebench.toml",
        "run = './a'\nbuild = 'echo No space left on device && exit 1'",
    );
    sandbox.put("class/huge/lifebench.toml", "run = './a'\nsizes = [60000]");
    sandbox
        .run("grade class")
        .exits(0)
        .says("full: build-failed, 0")
        .prints("larger than the 4096²");
}

#[test]
fn grades_of_an_earlier_profile_are_marked_and_do_not_go_back() {
    let sandbox = class();
    grade(&sandbox, "").exits(0);
    sandbox.write("course.toml", format!("{COURSE}[points]\nrule = 125"));
    grade(&sandbox, "--only João").exits(0);
    let rows = book(&sandbox, "max_score stale");
    assert_eq!([&*rows[0], &rows[4]], ["100|yes", "200|no"]);
    assert_eq!(handed_back(&sandbox), ["10,00", "", "", ""]);
    assert!(sandbox.read("grades/index.html").contains("stale, out of 100"));
}

#[test]
fn the_assignment_decides_the_boundary() {
    let sandbox = class();
    grade(&sandbox, "--boundary torus").exits(0).says("Bo Beta (2): pass").says("João: fail");

    let sandbox = Sandbox::new();
    sandbox.put("class/ana/lifebench.toml", "run = './absent'");
    for flag in ["--boundary torus", "--rule B36/S23", "--profile course.toml"] {
        sandbox.write("course.toml", "");
        sandbox.run(&format!("grade class --again {flag}")).exits(0);
        sandbox.run("grade class").exits(1).says(&format!("it was graded with `{flag}`"));
    }
}

#[test]
fn a_late_student_of_canvas_keeps_one_name_and_one_folder() {
    let sandbox = Sandbox::new();
    sandbox.write("grades.csv", "Student,ID\n\"Alfa, Ana\",101\n\"Beta, Bo\",102\n");
    for file in ["alfaana_101_1_report.pdf", "betabo_LATE_102_2_life.c.txt"] {
        sandbox.put(&format!("class/{file}"), "");
        sandbox.run("grade class --roster grades.csv").exits(0);
    }
    assert_eq!(
        book(&sandbox, "submission status late"),
        ["Alfa, Ana|error|no", "Beta, Bo|error|yes"]
    );
    assert!(sandbox.read("grades/Beta, Bo_102/feedback.html").contains("life.c.txt"));
    assert!(!sandbox.path("grades/betabo_102").exists());
}

#[test]
fn an_unclear_grade_column_is_asked_for_and_costs_no_grading() {
    let sandbox = class();
    sandbox.write("grades.csv", "Student;ID;Quiz;Life\nJoão;1;;\n");
    grade(&sandbox, "--only João").exits(0);
    assert!(sandbox.read("grades/index.html").contains("--grade-column"));
    assert!(!sandbox.path("grades/roster.csv").exists());
    grade(&sandbox, "--only João --grade-column life").exits(0).says("had not changed");
    assert_eq!(sandbox.read("grades/roster.csv"), "Student;ID;Quiz;Life\nJoão;1;;100\n");
}

#[cfg(unix)]
#[test]
fn a_missing_compiler_costs_nobody_a_point() {
    let sandbox = Sandbox::new();
    sandbox.put("class/ana/life.c", "int main() {}");
    sandbox.put("class/bo/report.pdf", "");
    sandbox.shell("mkdir tools && ln -s /bin/sh /bin/chmod tools").exits(0);
    let mut without_compilers = sandbox.command("grade class");
    let running =
        crate::support::Running::new(without_compilers.env("PATH", sandbox.path("tools")));
    running.finish().exits(1).says("a C compiler is missing");
    assert!(!sandbox.path("grades/ana").exists() && sandbox.path("grades/bo/grade.json").exists());
    assert!(sandbox.read("grades/index.html").contains("a C compiler is missing"));

    // Nor does one who was absent before stay so.
    sandbox.write("grades.csv", "ana\nbo\n");
    sandbox.put("early/bo/report.pdf", "");
    sandbox.run("grade early --roster grades.csv").exits(0).says("ana: missing");
    let mut later = sandbox.command("grade class --roster grades.csv");
    crate::support::Running::new(later.env("PATH", sandbox.path("tools"))).finish().exits(1);
    assert_eq!(book(&sandbox, "submission status score")[0], "ana|error|");
    assert!(!sandbox.read("grades/ana/feedback.html").contains("no submission"));
}

#[test]
fn a_tool_or_a_sandbox_that_the_teacher_lacks_records_nothing() {
    for (keys, cause) in [
        ("prefix = 'no-such-sandbox'", "cannot start"),
        ("prefix = 'sh -c false'", "cannot start"),
        ("build = 'no-such-compiler life.c'", "`no-such-compiler` is missing"),
        #[cfg(unix)]
        ("build = 'env A=1 no-such-compiler life.c'", "`no-such-compiler` is missing"),
        ("", "`no-such-runtime` is missing"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.put("class/ana/life.c", "int main() {}");
        sandbox.write(
            "course.toml",
            format!("run = 'no-such-runtime {{input}} {{generations}}'\n{keys}"),
        );
        sandbox.run("grade class --profile course.toml").exits(1).says(cause);
        assert!(!sandbox.path("grades/ana").exists(), "{keys}");
    }
}

#[cfg(unix)]
#[test]
fn a_program_that_may_now_be_run_is_graded_anew() {
    let sandbox = Sandbox::with_student();
    sandbox.write("course.toml", format!("run = '{}'\n{COURSE}", student("none")));
    sandbox.put("class/ana/student", fs::read(sandbox.path("student")).unwrap());
    sandbox.run("grade class --profile course.toml").exits(0).says("ana: error");
    sandbox.shell("chmod +x class/ana/student").exits(0);
    sandbox.run("grade class --profile course.toml").exits(0).says("ana: pass");
}

#[cfg(unix)]
#[test]
fn an_argument_of_the_teachers_command_is_no_tool_that_the_machine_lacks() {
    let sandbox = Sandbox::new();
    sandbox.put("class/ana/build.sh", "life");
    sandbox
        .write("course.toml", "build = 'sh build.sh life'\nrun = './life {input} {generations}'");
    sandbox.run("grade class --profile course.toml").exits(0).says("ana: build-failed");
}
