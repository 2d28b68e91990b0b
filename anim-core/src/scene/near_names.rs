/// The least likeness, from 0 to 1, of a name that is worth offering.
const ALIKE: f64 = 0.7;
const MOST_NAMES: usize = 5;

/// Those of the known names that a wrong one is most like, as a list for a message.
pub(super) fn near_names<'a>(wrong: &str, known: impl Iterator<Item = &'a str>) -> Option<String> {
    let wrong: String = wrong.chars().take(100).flat_map(char::to_lowercase).collect();
    let likeness = |name: &str| strsim::jaro_winkler(&wrong, &name.to_lowercase());
    let mut near: Vec<_> = known.map(|name| (likeness(name), name)).collect();
    near.retain(|&(likeness, _)| likeness >= ALIKE);
    near.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(b.1)));
    near.dedup();
    let quoted = near.iter().take(MOST_NAMES).map(|(_, name)| format!("{name:?}"));
    quoted.reduce(|list, name| format!("{list}, {name}"))
}
