//! What users stored with a release opens whole. Format version 1 of a sweep is in `sweeps.rs`.

mod support;

use std::fs;

use lifebench_grade::Grade;
use serde_json::Value;
use support::{Sandbox, csv_rows, fixture};

#[test]
fn a_version_2_folder_gives_the_table_that_it_gave() {
    let sandbox = Sandbox::new();
    for file in ["run.json", "samples.csv"] {
        fs::copy(fixture("stored/v2").join(file), sandbox.path(file)).unwrap();
    }
    sandbox.run("report .").exits(0);
    let (table, then) = (sandbox.csv("table.csv"), csv_rows(&fixture("stored/v2/table.csv")));
    assert_eq!(table.len(), then.len());
    for (row, then) in table.iter().zip(&then) {
        assert!(then.iter().all(|(column, value)| row[column] == *value), "{row:?}");
    }
}

#[test]
fn a_version_1_grade_loses_nothing() {
    for file in ["pass.json", "fail.json"] {
        let text = fs::read_to_string(fixture("stored/grade-v1").join(file)).unwrap();
        let grade: Grade = serde_json::from_str(&text).unwrap();
        let stored: Value = serde_json::from_str(&text).unwrap();
        assert_eq!(serde_json::to_value(grade).unwrap(), stored, "{file}");
    }
}
