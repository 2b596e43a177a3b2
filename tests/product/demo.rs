//! The tour that a newcomer sees first.

use std::fs;

use crate::harness::{World, assert_mentions, success};

#[test]
fn the_demo_goes_through_every_flow_and_leaves_nothing_behind() {
    let world = World::new();
    let (nobody, scratch) = (world.vacant("nobody"), world.path("scratch"));
    fs::create_dir(&scratch).unwrap();
    let mut demo = nobody.command(&["demo"]);
    let printed = success(demo.env("TMPDIR", &scratch).env_remove("FREEHOLD_PASSPHRASE").output().unwrap());

    for words in ["Only an issuer that cheats", "Proof against Mallory", "Won by", "Owner   Alice", "Burnt"] {
        assert_mentions(&printed, words);
    }
    assert!(!nobody.folder.exists());
    assert_eq!(fs::read_dir(&scratch).unwrap().count(), 0);
}
