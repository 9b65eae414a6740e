//! Cargo notices only changes to files that are already embedded, and not new ones.

fn main() {
    println!("cargo::rerun-if-changed=programs");
    println!("cargo::rerun-if-changed=docs/guide");
}
