//! Putting a report into a folder that is the user's.

use std::{fs, path::Path};

use lifebench_harness::{
    files::{self, Named},
    pages::{Kept, Pages},
    plan::Plan,
    store::Folder,
};
use lifebench_programs::Result;

use crate::{
    chart,
    file_names::{DETAILS_FILE, PAGE_FILE, RANKING_FILE, REPORT_FILE, TABLE_FILE},
    mark::is_marked,
    render::markdown,
};

/// Fails if the report of this plan could not be written, or would replace somebody else's file.
pub fn admit(folder: &Path, plan: &Plan) -> Result<()> {
    let mut names = vec![REPORT_FILE, DETAILS_FILE, PAGE_FILE, TABLE_FILE];
    if plan.is_race() {
        names.push(RANKING_FILE);
    }
    names.extend(chart::file_names(plan));
    let pages = Pages::in_folder(folder);
    for name in names.into_iter().filter(|name| folder.join(name).exists()) {
        pages.refuse_foreign(name, is_marked)?;
        files::check_writable(&folder.join(name))?;
    }
    Ok(())
}

/// Replaces the folder's report, and removes what only the old one had.
pub fn publish(folder: &Folder, files: &[Named]) -> Result<Vec<Kept>> {
    let pages = Pages::in_folder(folder.path());
    for (name, _) in files {
        pages.refuse_foreign(name, is_marked)?;
    }
    let old_pages = [REPORT_FILE, DETAILS_FILE]
        .map(|name| fs::read_to_string(folder.path().join(name)).unwrap_or_default())
        .join("\n");
    let mut obsolete: Vec<&str> =
        markdown::image_names(&old_pages).filter(|name| chart::is_chart_name(name)).collect();
    obsolete.push(RANKING_FILE);
    obsolete.retain(|name| {
        let is_still_used = files.iter().any(|(used, _)| used == name);
        !is_still_used && pages.refuse_foreign(name, is_marked).is_ok()
    });
    obsolete.sort();
    obsolete.dedup();
    pages.replace(files, &obsolete, is_marked)
}
