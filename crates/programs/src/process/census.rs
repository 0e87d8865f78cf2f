//! Counts the threads of a run, from many looks at its processes.

use std::collections::{HashMap, HashSet};

use super::order::Snapshot;

/// With fewer, threads may have come and gone unseen.
const FEWEST_LOOKS: usize = 12;

#[derive(Default)]
pub(super) struct Census {
    looks: usize,
    threads: HashSet<u32>,
    parents: HashMap<u32, ParentsLooks>,
}

/// The looks at which a process of one thread had children.
#[derive(Default)]
struct ParentsLooks {
    all: usize,
    working: usize,
}

impl Census {
    pub(super) fn add(&mut self, snapshot: &Snapshot) {
        self.looks += usize::from(!snapshot.threads.is_empty());
        self.threads.extend(&snapshot.threads);
        for &(thread, is_working) in &snapshot.parents {
            let looks = self.parents.entry(thread).or_default();
            looks.all += 1;
            looks.working += usize::from(is_working);
        }
    }

    /// A shell or a sandbox only waits for its child, and is no thread of the program's.
    pub(super) fn count(&self) -> Option<usize> {
        if self.looks < FEWEST_LOOKS {
            return None;
        }
        let only_waits = |thread: &u32| {
            self.parents.get(thread).is_some_and(|looks| 4 * looks.working < looks.all)
        };
        Some(self.threads.iter().filter(|thread| !only_waits(thread)).count())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn count_after(looks: usize, is_parent_working: fn(usize) -> bool) -> Option<usize> {
        let mut census = Census::default();
        for look in 0..looks {
            let parents = vec![(1, is_parent_working(look))];
            census.add(&Snapshot { threads: vec![1, 2], parents, ..Snapshot::default() });
        }
        census.count()
    }

    #[test]
    fn a_parent_counts_only_if_it_works_beside_its_child() {
        assert_eq!(count_after(20, |look| look < 2), Some(1));
        assert_eq!(count_after(20, |look| look % 2 == 0), Some(2));
        assert_eq!(count_after(11, |_| true), None);
    }
}
