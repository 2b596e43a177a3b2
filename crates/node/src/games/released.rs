//! The built-in games as each release has had them, which its peers still host and its saved matches still hold.

use freehold_engine::Ruleset;

/// A folder of `rules/`, and a hash that its rules have been released with. Lines are only ever added.
const RELEASED: [(&str, &str); 10] = [
    // 0.1.0
    ("five-elements", "c56b1b2632fd40731ae09f254203ddf1dc5f44f65138d5f5e857f0ec3d8e09c4"),
    ("hearsay", "b48207f73f1312753e8bd3f5a9db32509634fe8242ead8b09bc396ab69f06d52"),
    ("mau-mau", "1e528cfce60e13fd27c3e4aedcafe5676618caea2a69b1b5cfb87aa1d19c401f"),
    ("spades", "084428cd6f896c563f271b929cfd0681f9c8f2fcc1154040681dd803eee73579"),
    ("tarokk", "0d21b0a6193f0c28226c6bd7a69b325f6f09079c3951c19cbfaf88732462bfec"),
    ("veiled-duel", "8bf75f3409ff6d872af4abfa44b30b186bed0c14102013496e57fec46f9f50d4"),
    // 0.2.0
    ("five-elements", "b31213b84c79c1c5d6e4b34261467aadff1d899d63a5d00547e00c4618830c81"),
    ("hearsay", "d55254f3c8e3d3902a1a64e7b47a5d677e1af4d884c78cc8a96cd8d8d4b3be8e"),
    ("open-table", "d149c981e339d9ef6c437c1063a3ee56035750a7bf605d796ee98e2e51ef5f29"),
    ("tarokk", "46b6403d32bdf8cf8c433886b19f25ef361869e9fae78596302ed91e3e82c722"),
];

/// The folder that these very rules were released in.
pub(super) fn folder_of(rules: &Ruleset) -> Option<&'static str> {
    let hash = hex::encode(rules.hash());
    RELEASED.iter().find(|(_, released)| *released == hash).map(|(folder, _)| *folder)
}

#[cfg(test)]
mod tests {
    use super::super::library::BUILT_IN;
    use super::*;

    #[test]
    fn todays_rules_are_listed_so_that_a_later_release_will_know_them() {
        let unlisted = BUILT_IN.iter().filter(|known| folder_of(&known.game.ruleset) != Some(&known.id));
        let lines = unlisted.map(|known| (known.id.as_str(), hex::encode(known.game.ruleset.hash())));
        assert_eq!(Vec::from_iter(lines), []);
    }
}
