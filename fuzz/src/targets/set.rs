//! A set folder: the sheet, `set.toml`, and a file that the sheet may name as `a`.

use std::collections::BTreeSet;

use freehold_formats::{Look, SetFolder};

use crate::input::{assert_printable, join, parts, sample, samples};

const MANIFEST: &[u8] = b"name = 'Test'";

pub(super) fn seeds() -> Vec<Vec<u8>> {
    let folders = ["crates/formats/tests/data/odd-names", "rules/five-elements"]
        .map(|folder| join(["cards.csv", "set.toml"].map(|file| sample(&format!("{folder}/{file}")))));
    let png = b"\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR\0\0\0\x09\0\0\0\x09\x08\x06\0\0\0";
    let illustrated = join([b"id,name,image,script\n1,Fox,./a,fn play() {}\n", MANIFEST, png]);
    let sheets = samples("crates/formats/tests/data/sheets").into_iter().map(|(_, sheet)| sheet);
    sheets.chain(folders).chain([illustrated]).collect()
}

pub(super) fn run(input: &[u8]) -> Option<()> {
    read(&parts(input))
}

pub(super) fn read(contents: &[&[u8]]) -> Option<()> {
    let given = ["cards.csv", "set.toml", "a"].into_iter().zip(contents.iter().copied());
    let files = [("set.toml", MANIFEST)].into_iter().chain(given);
    let files = files.map(|(name, bytes)| (name.to_owned(), bytes.to_vec())).collect();
    let set = SetFolder::from_files(&files).inspect_err(assert_printable).ok()?;

    set.warnings.iter().chain([&set.name, &set.edition, &set.summary]).for_each(assert_printable);
    assert_eq!(Look::from_stored(&set.look.to_stored()), set.look);
    let (mut names, mut ids) = (BTreeSet::new(), BTreeSet::new());
    for card in &set.cards {
        [&card.name, &card.id, &card.rarity].into_iter().for_each(assert_printable);
        assert!(!card.name.is_empty() && names.insert(&card.name) && ids.insert(&card.id));
        assert!(
            set.look.face(&card.name, &card.rarity, &card.text, &card.values, None).look.badges.len() <= 4
        );
    }
    for rarity in set.booster.iter().flat_map(|slot| slot.weights.keys()) {
        assert!(set.cards.iter().any(|card| card.rarity == *rarity));
    }
    for starter in &set.starters {
        assert!(!starter.cards.is_empty() && starter.cards.iter().all(|&card| card < set.cards.len()));
    }
    Some(())
}
