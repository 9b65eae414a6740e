//! Looks up the name that a pupil types into the page, as the register will when it is handed in.

use serde::Serialize;

use super::clues::Part;
use super::owner::{self, Owner, Person};
use super::roll::Roll;

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct NameMatch {
    /// The register would take it for the one name that is found, with no question.
    pub is_sure: bool,
    pub found: Vec<String>,
}

impl NameMatch {
    pub fn find(name: &str, names: &[String]) -> Self {
        let signature = Part::of_person(name);
        let labels = signature.labels.clone();
        let owner = owner::find(&[signature], &labels, &Roll::of_names(names.iter()));
        let listed = |person: &Person| match person {
            Person::Listed(index) => Some(*index),
            Person::Unlisted(_) => None,
        };
        let indices = match &owner {
            Owner::Sure(person) => Vec::from_iter(listed(person)),
            Owner::Doubtful(people) => people.iter().filter_map(listed).collect(),
            Owner::Lookalike(_, indices) => indices.clone(),
            Owner::Nickname(_) | Owner::File(_) | Owner::Unknown => Vec::new(),
        };
        Self {
            is_sure: matches!(owner, Owner::Sure(Person::Listed(_))),
            found: indices.iter().map(|&index| names[index].clone()).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_known_or_has_its_likely_owners() {
        let names = ["Иванов Иван", "Иванов Пётр", "Ким Юлия"].map(String::from);
        for (name, is_sure, found) in [
            ("юля ким", true, vec!["Ким Юлия"]),
            ("Ivanov Petr", true, vec!["Иванов Пётр"]),
            ("Иванов", false, vec!["Иванов Иван", "Иванов Пётр"]),
            ("Юлия", false, vec!["Ким Юлия"]),
            ("Орлов Олег", false, vec![]),
            ("?", false, vec![]),
        ] {
            let found = found.into_iter().map(String::from).collect();
            assert_eq!(NameMatch::find(name, &names), NameMatch { is_sure, found });
        }
    }
}
