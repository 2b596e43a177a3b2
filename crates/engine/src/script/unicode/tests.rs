use sha2::{Digest, Sha256};

use super::*;

#[test]
fn the_tables_never_change() {
    let hex: String =
        Sha256::digest(SOURCE.replace('\r', "")).iter().map(|byte| format!("{byte:02x}")).collect();
    assert_eq!(hex, "322b5393dc03a215d5176205da0db5eb40b9d57143b56e8e14e3ef183f9ed2a1");
}

#[test]
fn letters_map_as_in_unicode_17_whatever_the_compiler() {
    assert_eq!(to_upper("straße ŉ \u{16ebb}"), "STRASSE ʼN \u{16ea0}");
    assert_eq!(to_lower("İ ΟΔΟΣ ΣΑΣ\u{301}Α Σ"), "i\u{307} οδος σασ\u{301}α σ");
    assert_eq!(quoted("é'\"\n\u{301}\u{378}"), r#""é'\"\n\u{301}\u{378}""#);
}

/// Release 0.1.0 calls the standard library, and was built with a compiler that has these tables.
#[test]
fn every_letter_maps_as_in_a_compiler_of_unicode_17() {
    if char::UNICODE_VERSION != (17, 0, 0) {
        return;
    }
    let letters = String::from_iter('\0'..=char::MAX);
    assert!(to_upper(&letters) == letters.to_uppercase() && to_lower(&letters) == letters.to_lowercase());
    assert!(quoted(&letters) == format!("{letters:?}"));
    let edges = [&TABLES.cased, &TABLES.ignorable].into_iter().flat_map(|ranges| &ranges.0);
    let edges =
        edges.flat_map(|(&first, &last)| [first as u32 - 1, first as u32, last as u32, last as u32 + 1]);
    for letter in edges.filter_map(char::from_u32) {
        let sigmas = format!("AΣ{letter} AΣ{letter}A {letter}Σ A{letter}Σ");
        assert_eq!(to_lower(&sigmas), sigmas.to_lowercase());
    }
}
