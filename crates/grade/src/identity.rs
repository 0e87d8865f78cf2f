//! How a student is known again, when the roster or the download has changed since a mark was given.

/// What one student has, and no other of the roster.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Identity {
    /// Numbers, logins and addresses, which never pass to somebody else.
    pub(crate) ids: Vec<String>,
    /// Whole names, which a namesake may have in another roster.
    pub(crate) names: Vec<String>,
    /// A first or a last name. The student is known by one, but it is too common to be remembered.
    pub(crate) parts_of_names: Vec<String>,
}

impl Identity {
    pub(crate) fn add_id(&mut self, id: &str) {
        // A folder or a key may be no more than the student's name.
        if !self.names.iter().any(|name| name == id) {
            self.ids.push(id.to_owned());
        }
    }

    pub(crate) fn to_remember(&self) -> Vec<String> {
        let mut all = [self.ids.as_slice(), &self.names].concat();
        all.sort();
        all.dedup();
        all
    }

    /// A name is enough only if nothing speaks against it, as two different addresses do.
    pub(crate) fn fits(&self, remembered: &[String]) -> bool {
        let own = self.to_remember();
        if own.is_empty() || remembered.is_empty() {
            return false;
        }
        let shares_an_id = self.ids.iter().any(|id| remembered.contains(id));
        let has_all_of_them =
            remembered.iter().all(|each| own.contains(each) || self.parts_of_names.contains(each));
        let has_nothing_else = own.iter().all(|each| remembered.contains(each));
        shares_an_id || has_all_of_them || has_nothing_else
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_counts_only_where_no_id_differs() {
        let list = |text: &str| Vec::from_iter(text.split_terminator(',').map(String::from));
        let ana = Identity {
            ids: list("a1@x"),
            names: list("Ana Silva"),
            parts_of_names: list("Ana,Silva"),
        };
        for (remembered, fits) in [
            ("a1@x,Ana Sliva", true),
            ("Ana Silva", true),
            ("Silva", true),
            ("101,a1@x,Ana Silva", true),
            ("a2@x,Ana Silva", false),
            ("Ana Souza", false),
            ("", false),
        ] {
            assert_eq!(ana.fits(&list(remembered)), fits, "{remembered}");
        }
    }
}
