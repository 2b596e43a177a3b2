//! Hands the target that `FREEHOLD_FUZZ` names to libFuzzer.
#![no_main]

use std::path::Path;
use std::sync::LazyLock;
use std::{env, fs};

use freehold_fuzz::{TARGETS, Target};

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let name = env::var("FREEHOLD_FUZZ").unwrap_or_default();
    TARGETS.iter().find(|target| target.name == name).expect("FREEHOLD_FUZZ names a target")
});

/// Making the seeds also sets the target's scene, which would otherwise count against its first input.
fn plant_seeds() {
    for (index, seed) in (TARGET.seeds)().into_iter().enumerate() {
        if let Some(corpus) = env::var_os("FREEHOLD_CORPUS") {
            fs::write(Path::new(&corpus).join(format!("seed-{index}")), seed)
                .expect("the corpus is writable");
        }
    }
}

libfuzzer_sys::fuzz_target!(init: plant_seeds(), |input| {
    (TARGET.run)(input);
});
