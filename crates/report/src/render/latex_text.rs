//! Text that stays text in LaTeX.

use lifebench_programs::text::printable;

pub(crate) fn escape(text: &str) -> String {
    let spell = |character: char| match character {
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => format!("\\{character}"),
        '\\' => "\\textbackslash{}".to_owned(),
        '~' => "\\textasciitilde{}".to_owned(),
        '^' => "\\textasciicircum{}".to_owned(),
        '<' => "\\textless{}".to_owned(),
        '>' => "\\textgreater{}".to_owned(),
        '|' => "\\textbar{}".to_owned(),
        // Braces keep these from joining a neighbour, or from starting an option.
        '[' | ']' | '-' | '`' | '\'' => format!("{{{character}}}"),
        '×' => "$\\times$".to_owned(),
        '÷' => "$\\div$".to_owned(),
        '±' => "$\\pm$".to_owned(),
        '≈' => "$\\approx$".to_owned(),
        '²' => "$^2$".to_owned(),
        'µ' => "$\\mu$".to_owned(),
        '†' => "$^\\dagger$".to_owned(),
        '–' | '—' | '‘' | '’' | '“' | '”' | '…' | '€' => character.to_string(),
        // pdfLaTeX stops at a letter that it has no font for.
        _ if character > '\u{17E}' || "ĦħĸĿŀŉŦŧ".contains(character) => {
            format!("{{[}}U+{:04X}{{]}}", u32::from(character))
        }
        _ => character.to_string(),
    };
    printable(text).chars().map(spell).collect()
}
