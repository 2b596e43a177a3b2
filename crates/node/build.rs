fn main() {
    // The games are embedded, and cargo cannot see into the macro that reads them.
    println!("cargo::rerun-if-changed=../../rules");
}
