//! What a program takes to lie beyond each edge and corner, given the function that it computes.

use lifebench_engine::{Boundary, Size};

use super::{
    Diagnosis,
    function::{Function, Step},
};
use crate::{check::Bug, units};

const SIDES: [&str; 4] = ["top", "bottom", "left", "right"];
const CORNERS: [&str; 4] = ["upper-left", "upper-right", "lower-left", "lower-right"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Behaviour {
    SeesDead,
    Wraps,
    /// The index of a flat array runs on into the next row.
    RunsOn,
    SeesItself,
    SeesLive,
    Frozen,
    Wiped,
}

impl Behaviour {
    // A corner that sees live cells always dies too, so the plainer reading comes first.
    const ALL: [Self; 7] = [
        Self::SeesDead,
        Self::Wraps,
        Self::RunsOn,
        Self::SeesItself,
        Self::Frozen,
        Self::Wiped,
        Self::SeesLive,
    ];

    /// The cell that a place stands for, or its fixed state.
    fn locate(self, size: Size, row: isize, column: isize) -> Result<(usize, usize), bool> {
        let (rows, columns) = (size.rows() as isize, size.columns() as isize);
        let flat = row * columns + column;
        let (row, column) = match self {
            Self::Wraps => (row.rem_euclid(rows), column.rem_euclid(columns)),
            Self::RunsOn => (flat.div_euclid(columns), flat.rem_euclid(columns)),
            Self::SeesItself => (row.clamp(0, rows - 1), column.clamp(0, columns - 1)),
            _ => (row, column),
        };
        let is_inside = (0..rows).contains(&row) && (0..columns).contains(&column);
        is_inside.then_some((row as usize, column as usize)).ok_or(self == Self::SeesLive)
    }

    fn explains(
        self,
        function: &Function,
        steps: &[Step],
        cells: impl Fn(Size) -> Vec<(usize, usize)>,
    ) -> bool {
        let view = function.view;
        steps.iter().all(|step| {
            let size = step.before.size();
            cells(size).into_iter().filter(|&cell| view.covers(step, cell)).all(|cell| {
                let predicted = match self {
                    Self::Frozen => Some(step.before.get(cell.0, cell.1)),
                    Self::Wiped => Some(false),
                    _ => {
                        function.table[view.neighbourhood(step, cell, |row, column| {
                            self.locate(size, row, column)
                        })]
                    }
                };
                predicted.is_none_or(|state| state == view.result(step, cell))
            })
        })
    }

    fn words(behaviour: Option<Self>) -> &'static str {
        match behaviour {
            Some(Self::SeesDead) => "sees dead cells beyond it",
            Some(Self::Wraps) => "sees the opposite edge",
            Some(Self::RunsOn) => "sees the far end of the next row",
            Some(Self::SeesItself) => "sees copies of itself beyond it",
            Some(Self::SeesLive) => "sees live cells beyond it",
            Some(Self::Frozen) => "never changes",
            Some(Self::Wiped) => "is always dead",
            None => "is wrong",
        }
    }
}

/// A side's cells, without those that a corner or the ring beside it can reach.
fn side_cells(side: usize, size: Size) -> Vec<(usize, usize)> {
    let (rows, columns) = (size.rows(), size.columns());
    match side {
        0 | 1 => (2..columns.saturating_sub(2)).map(|column| (side * (rows - 1), column)).collect(),
        _ => (2..rows.saturating_sub(2)).map(|row| (row, (side - 2) * (columns - 1))).collect(),
    }
}

/// `when` goes before the evidence.
pub(super) fn diagnose(
    steps: &[Step],
    function: &Function,
    boundary: Boundary,
    when: &str,
    diagnosis: &mut Diagnosis,
) {
    let right = if boundary == Boundary::Torus { Behaviour::Wraps } else { Behaviour::SeesDead };
    let find = |first: Behaviour, cells: &dyn Fn(Size) -> Vec<(usize, usize)>| {
        [first]
            .into_iter()
            .chain(Behaviour::ALL)
            .find(|behaviour| behaviour.explains(function, steps, cells))
    };
    let mut sides = [0, 1, 2, 3].map(|side| find(right, &|size| side_cells(side, size)));
    let all = |behaviour: Behaviour| sides == [Some(behaviour); 4];
    let whole_ring =
        [Behaviour::SeesDead, Behaviour::Wraps].into_iter().find(|&behaviour| all(behaviour));
    if all(Behaviour::Frozen) {
        return diagnosis
            .add(Bug::FrozenRing, format!("{when}no cell of the outer ring ever changes"));
    }
    if all(Behaviour::Wiped) {
        return diagnosis
            .add(Bug::WipedRing, format!("{when}every cell of the outer ring comes back dead"));
    }
    if sides[2..].contains(&Some(Behaviour::RunsOn)) {
        diagnosis.add(Bug::JoinedRows, format!("{when}a cell at the end of a row counts the cells at the far end of the rows beside it"));
        // An index that goes round the whole array joins the top to the bottom too.
        sides = sides.map(|side| {
            side.map(|each| {
                if matches!(each, Behaviour::RunsOn | Behaviour::Wraps) { right } else { each }
            })
        });
    }
    let wrapping =
        [(0, "the top edge sees the bottom one"), (2, "the left edge sees the right one")]
            .into_iter();
    let wrapping: Vec<_> = wrapping
        .filter(|&(first, _)| {
            right != Behaviour::Wraps && sides[first..first + 2] == [Some(Behaviour::Wraps); 2]
        })
        .collect();
    if !wrapping.is_empty() {
        diagnosis.add(
            Bug::WrappedEdges,
            format!("{when}{}", units::listed(wrapping.iter().map(|(_, words)| words))),
        );
        wrapping.iter().for_each(|&(first, _)| sides[first..first + 2].fill(Some(right)));
    }

    let wrong_sides = SIDES.iter().zip(sides).filter(|&(_, side)| side != Some(right));
    let mut faults: Vec<String> = wrong_sides
        .map(|(name, side)| format!("the {name} edge {}", Behaviour::words(side)))
        .collect();
    if whole_ring == Some(Behaviour::SeesDead) && right == Behaviour::Wraps {
        faults = vec![
            "the program has dead edges, but on a torus each edge must join the opposite one"
                .to_owned(),
        ];
    }
    for (index, (name, ring)) in CORNERS.iter().zip([whole_ring; 4]).enumerate() {
        let Some(ring) = ring else { break };
        let corner = find(ring, &|size| {
            vec![(index / 2 * (size.rows() - 1), index % 2 * (size.columns() - 1))]
        });
        let plainly =
            corner.filter(|behaviour| matches!(behaviour, Behaviour::Frozen | Behaviour::Wiped));
        faults.extend(
            (corner != Some(ring))
                .then(|| format!("the {name} corner {}", Behaviour::words(plainly))),
        );
    }
    if !faults.is_empty() {
        diagnosis.add(Bug::EdgeCells, format!("{when}{}", units::listed(faults)));
    }
}
