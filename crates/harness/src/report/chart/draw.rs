//! Line charts in panels, as SVG. An opaque white card keeps them legible on dark pages.

use plotters::{
    coord::Shift,
    prelude::*,
    style::text_anchor::{HPos, Pos, VPos},
};
use unicode_width::UnicodeWidthStr;

use super::{Line, axis::Axis};

/// Okabe and Ito's palette for colour-blind readers, without its yellow, which is faint on white.
const COLOURS: [RGBColor; 7] = [
    RGBColor(0x00, 0x72, 0xB2),
    RGBColor(0xE6, 0x9F, 0x00),
    RGBColor(0x00, 0x9E, 0x73),
    RGBColor(0xD5, 0x5E, 0x00),
    RGBColor(0x56, 0xB4, 0xE9),
    RGBColor(0xCC, 0x79, 0xA7),
    RGBColor(0x00, 0x00, 0x00),
];
pub(super) const MOST_SERIES: usize = COLOURS.len();
const INK: RGBColor = RGBColor(0x22, 0x22, 0x22);
const GUIDE: RGBColor = RGBColor(0x77, 0x77, 0x77);
const GRID: RGBColor = RGBColor(0xE6, 0xE6, 0xE6);

const WIDTH: i32 = 960;
const PANELS_PER_ROW: usize = 3;
const PANEL_HEIGHT: i32 = 300;
const TITLE_HEIGHT: i32 = 42;
const LEGEND_ROW_HEIGHT: i32 = 22;
const MARGIN: i32 = 10;
const Y_LABELS_WIDTH: i32 = 72;
/// No font is at hand to measure, so this is a generous width for the labels' size.
const CHARACTER_WIDTH: f64 = 7.4;
const LABEL_SIZE: i32 = 15;
const SAMPLE_WIDTH: i32 = 26;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

pub(super) struct Chart {
    pub(super) title: String,
    pub(super) x: Axis,
    pub(super) y: Axis,
    /// The name of each panel's first line, second line and so on.
    pub(super) series: Vec<String>,
    pub(super) panels: Vec<Panel>,
    /// Whether to draw y = x.
    pub(super) has_ideal_line: bool,
    /// Where the x axis runs out of cores.
    pub(super) cores: Option<usize>,
}

pub(super) struct Panel {
    pub(super) title: String,
    pub(super) lines: Vec<Line>,
}

#[derive(Clone, Copy)]
enum Stroke {
    Series(usize),
    /// Grey, with this dash length.
    Guide(i32),
}

const IDEAL: Stroke = Stroke::Guide(7);
const CORES: Stroke = Stroke::Guide(2);

pub(super) fn shortened(name: &str) -> String {
    const LONGEST: usize = 32;
    if name.chars().count() <= LONGEST {
        name.to_owned()
    } else {
        name.chars().take(LONGEST - 1).chain(['…']).collect()
    }
}

fn font(size: i32) -> TextStyle<'static> {
    ("sans-serif", size).into_font().color(&INK)
}

impl Chart {
    pub(super) fn to_svg(&self) -> String {
        let legend = self.legend();
        let header = TITLE_HEIGHT + legend.last().map_or(0, |((_, y), ..)| y + LEGEND_ROW_HEIGHT);
        let rows = self.panels.len().div_ceil(PANELS_PER_ROW);
        let mut svg = String::new();
        let draw = |root: Area<'_>| -> Drawn {
            root.fill(&WHITE)?;
            let left = Pos::new(HPos::Left, VPos::Center);
            root.draw_text(&self.title, &font(22).pos(left), (2 * MARGIN, TITLE_HEIGHT / 2))?;
            for ((x, y), stroke, name) in &legend {
                let y = TITLE_HEIGHT + y + LEGEND_ROW_HEIGHT / 2;
                draw_path(&root, *stroke, &[(*x, y), (x + SAMPLE_WIDTH, y)])?;
                draw_marker(&root, *stroke, (x + SAMPLE_WIDTH / 2, y))?;
                root.draw_text(name, &font(LABEL_SIZE).pos(left), (x + SAMPLE_WIDTH + 5, y))?;
            }
            let areas = root
                .split_vertically(header)
                .1
                .split_evenly((rows, self.panels.len().min(PANELS_PER_ROW)));
            self.panels
                .iter()
                .zip(&areas)
                .try_for_each(|(panel, area)| self.draw_panel(panel, area, &root))?;
            root.present()
        };
        let size = (WIDTH as u32, (header + rows as i32 * PANEL_HEIGHT) as u32);
        draw(SVGBackend::with_string(&mut svg, size).into_drawing_area())
            .expect("memory takes every write");
        svg
    }

    fn shown_cores(&self) -> Option<usize> {
        self.cores.filter(|&cores| self.x.range.contains(&(cores as f64)))
    }

    /// Each entry with its place, flowing into rows.
    fn legend(&self) -> Vec<((i32, i32), Stroke, String)> {
        let series = self
            .series
            .iter()
            .enumerate()
            .map(|(index, name)| (Stroke::Series(index), shortened(name)));
        let ideal = self.has_ideal_line.then(|| (IDEAL, "ideal".to_owned()));
        let cores = self.shown_cores().map(|cores| (CORES, crate::units::count(cores, "core")));
        let (mut x, mut y) = (2 * MARGIN, 0);
        let entries = series.chain(ideal).chain(cores).map(|(stroke, name)| {
            // Capitals are the widest letters.
            let characters = name.width() as f64
                + 0.5 * name.chars().filter(|c| c.is_uppercase()).count() as f64;
            let width = SAMPLE_WIDTH + 12 + (characters * CHARACTER_WIDTH) as i32;
            if x + width > WIDTH {
                (x, y) = (2 * MARGIN, y + LEGEND_ROW_HEIGHT);
            }
            x += width;
            ((x - width, y), stroke, name)
        });
        entries.collect()
    }

    fn draw_panel(&self, panel: &Panel, area: &Area<'_>, root: &Area<'_>) -> Drawn {
        let plot_width = area.dim_in_pixel().0 as i32 - Y_LABELS_WIDTH - 2 * MARGIN;
        let x_axis = self.x.thinned(f64::from(plot_width) / CHARACTER_WIDTH);
        let mut plot = ChartBuilder::on(area)
            .caption(&panel.title, font(17))
            .margin(MARGIN)
            .x_label_area_size(42)
            .y_label_area_size(Y_LABELS_WIDTH)
            .build_cartesian_2d(x_axis, self.y.clone())?;
        plot.configure_mesh()
            .x_desc(&self.x.title)
            .y_desc(&self.y.title)
            .label_style(font(LABEL_SIZE))
            .axis_style(GUIDE)
            .bold_line_style(GRID)
            .draw()?;
        let at = |x: f64, y: f64| plot.backend_coord(&(x, y));

        if self.has_ideal_line {
            // In steps, since it curves on a logarithmic axis.
            const STEPS: u32 = 24;
            let end = self.x.range.end.min(self.y.range.end);
            let values =
                (0..=STEPS).map(|step| 1.0 + (end - 1.0) * f64::from(step) / f64::from(STEPS));
            draw_path(root, IDEAL, &values.map(|value| at(value, value)).collect::<Vec<_>>())?;
        }
        if let Some(cores) = self.shown_cores() {
            draw_path(
                root,
                CORES,
                &[at(cores as f64, self.y.range.start), at(cores as f64, self.y.range.end)],
            )?;
        }
        for (index, line) in panel.lines.iter().enumerate() {
            // A small sideways shift keeps the whiskers apart.
            let shift = 2 * index as i32 + 1 - panel.lines.len() as i32;
            let at = |x: f64, y: f64| (at(x, y).0 + shift, at(x, y).1);
            let points: Vec<(i32, i32)> =
                line.iter().map(|(x, estimate)| at(*x, estimate.value)).collect();
            draw_path(root, Stroke::Series(index), &points)?;
            for ((x, estimate), point) in line.iter().zip(points) {
                if let Some((low, high)) = estimate.interval {
                    root.draw(&PathElement::new([at(*x, low), at(*x, high)], COLOURS[index]))?;
                }
                draw_marker(root, Stroke::Series(index), point)?;
            }
        }
        Ok(())
    }
}

fn draw_path(root: &Area<'_>, stroke: Stroke, points: &[(i32, i32)]) -> Drawn {
    match stroke {
        Stroke::Series(index) => {
            root.draw(&PathElement::new(points, COLOURS[index].stroke_width(2)))
        }
        Stroke::Guide(dash) => root.draw(&plotters::element::DashedPathElement::new(
            points.iter().copied(),
            dash,
            3,
            GUIDE,
        )),
    }
}

/// Shapes tell the series apart in grey print too.
fn draw_marker(root: &Area<'_>, stroke: Stroke, (x, y): (i32, i32)) -> Drawn {
    let Stroke::Series(index) = stroke else { return Ok(()) };
    let style = COLOURS[index].filled();
    let corners: &[(i32, i32)] = match index {
        0 => return root.draw(&Circle::new((x, y), 4, style)),
        1 => &[(-3, -3), (4, -3), (4, 4), (-3, 4)],
        2 => &[(0, -5), (5, 4), (-5, 4)],
        3 => &[(0, -5), (5, 0), (0, 5), (-5, 0)],
        4 => &[(0, 5), (5, -4), (-5, -4)],
        5 => &[(5, 0), (-4, 5), (-4, -5)],
        _ => &[(-5, 0), (4, 5), (4, -5)],
    };
    root.draw(&Polygon::new(
        corners.iter().map(|(dx, dy)| (x + dx, y + dy)).collect::<Vec<_>>(),
        style,
    ))
}
