//! The timing tables as LaTeX that needs no package.

use crate::{
    Language,
    details::timing,
    headings,
    render::{latex, latex_text::escape},
    study::Study,
};

/// Each speedup goes under its time, so that five thread counts fit an article's narrow page.
fn stacked(cell: &timing::Cell) -> String {
    let Some(speedup) = &cell.speedup else { return escape(&cell.text) };
    let (time, speedup) = (escape(&cell.text), escape(speedup));
    format!("\\begin{{tabular}}[t]{{@{{}}r@{{}}}}{time} \\\\ ({speedup})\\end{{tabular}}")
}

pub fn latex_tables(study: &Study, language: Language) -> String {
    let key = timing::key(study, language).join(" ");
    let mut text = String::new();
    for entrant in study.plan().entrants() {
        let program = headings::program(study, entrant, language);
        for (title, mut table) in timing::tables(study, entrant, stacked, language) {
            table.lines[0] = table.lines[0].iter().map(|heading| escape(heading)).collect();
            let lines = latex::lines(&table, str::to_owned);
            text +=
                "\\begin{table}[htbp]\n  \\centering\\scriptsize\\setlength{\\tabcolsep}{2pt}\n";
            text += &format!("  \\caption{{{}}}\n", escape(&format!("{program}, {title}. {key}")));
            text += &format!("  \\begin{{tabular}}{{{}}}\n", latex::columns(&table));
            text += &format!("    \\hline\n{}    \\hline\n{}", lines[0], lines[1..].concat());
            text += "    \\hline\n  \\end{tabular}\n\\end{table}\n\n";
        }
    }
    text
}
