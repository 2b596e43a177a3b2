use sha2::{Digest, Sha256};

use super::*;

fn hash(text: String) -> String {
    Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect()
}

#[test]
fn the_tables_never_change() {
    let hex = hash(SOURCE.replace('\r', ""));
    assert_eq!(hex, "322b5393dc03a215d5176205da0db5eb40b9d57143b56e8e14e3ef183f9ed2a1");
}

#[test]
fn letters_map_as_in_unicode_17_whatever_the_compiler() {
    assert_eq!(to_upper("straße ŉ \u{16ebb}"), "STRASSE ʼN \u{16ea0}");
    assert_eq!(to_lower("İ ΟΔΟΣ ΣΑΣ\u{301}Α Σ"), "i\u{307} οδος σασ\u{301}α σ");
    assert_eq!(quoted("é'\"\n\u{301}\u{378}"), r#""é'\"\n\u{301}\u{378}""#);
}

/// Release 0.1.0 calls the standard library of Rust 1.95. These are the hashes of what that gives.
#[test]
fn every_letter_maps_as_in_a_compiler_of_unicode_17() {
    let letters = String::from_iter('\0'..=char::MAX);
    let beside_sigmas = |letter| format!("AΣ{letter} AΣ{letter}A {letter}Σ A{letter}Σ ");
    let sigmas = String::from_iter(letters.chars().take(1 << 17).map(beside_sigmas));
    assert_eq!(
        [to_upper(&letters), to_lower(&letters), quoted(&letters), to_lower(&sigmas)].map(hash),
        [
            "5945fc0fb5ce57d0ff205ba28715ef9ae8d0cbad3aaf524d4c6467c5768ea61e",
            "9828b44a7387383e98a8c6a39f8fb4d4ba31189fc5e6113a439e72cd33fd9387",
            "29e7370e7288dc467d47b81d2b5c9740d2b48fd6b0903ea9786495ba18a04a32",
            "140c78db42ca0de8e5b0196544a92c1379336e123942c411b3ef9fc3f0deef60",
        ]
    );
}
