//! Brings an older `run.json` up to today's form.

use serde_json::{Value, json};

use crate::environment::Hazard;

/// Version 1 knew only Conway's rule and `ghost`, and described a contestant by one of three protocols.
pub(super) fn from_version_1(record: &mut Value) -> Option<()> {
    let plan = record.get_mut("plan")?.as_object_mut()?;
    let boundary = plan.get("boundary")?.clone();
    plan.insert("rule".to_owned(), json!("B3/S23"));
    plan.insert("syncs".to_owned(), json!(["ghost"]));
    for contestant in plan.get_mut("contestants")?.as_array_mut()? {
        let contestant = contestant.as_object_mut()?;
        let (verify, layout, threads) = match contestant.get("protocol")?.as_str()? {
            "cropped_rle" => ("cropped", "rle", json!([1])),
            "unbounded_rle" => ("unbounded", "rle", json!([1])),
            _ => ("exact", "grid", json!([])),
        };
        // Its command had its paths cut short, so it is kept for people and never run.
        let profile = json!({ "shapes": "any", "verify": verify, "threads": threads, "input": { "layout": layout } });
        contestant.extend(
            [("profile", profile), ("folder", json!(".")), ("origin", json!("command"))]
                .map(|(key, value)| (key.to_owned(), value)),
        );
    }
    for board in record.get_mut("final_boards")?.as_array_mut()? {
        board.as_object_mut()?.extend([
            ("rule".to_owned(), json!("B3/S23")),
            ("boundary".to_owned(), boundary.clone()),
        ]);
    }
    record["format_version"] = json!(2);
    Some(())
}

/// Earlier releases stored a warning only as a sentence. These are their words, which no longer change.
pub(super) fn hazard_in(sentence: &str) -> Hazard {
    let between = |start: &str, end: &str| Some(sentence.strip_prefix(start)?.split_once(end)?.0);
    let cores = |when: &str| between("Other programs kept ", when)?.parse().ok();
    if sentence == "This is a debug build; measure with a release build." {
        Hazard::DebugBuild
    } else if let Some(cores) = cores(" cores busy at the start") {
        Hazard::BusyAtStart { cores }
    } else if let Some(cores) = cores(" cores busy") {
        Hazard::BusyDuringSweep { cores }
    } else if let Some(name) = between("The CPU's frequency governor is ", ", so the clock") {
        Hazard::Governor(name.to_owned())
    } else {
        Hazard::Other(sentence.to_owned())
    }
}
