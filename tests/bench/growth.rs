//! Tables of what ten times the input costs.

use crate::support::Project;

/// Writes a plan that has so many of one thing.
pub type Generator = fn(usize) -> Project;

pub fn print_heading() {
    println!("| Ten times the | Measured | Small | Large | Ratio |\n|---|---|---|---|---|");
}

pub fn print_row(what: &str, measured: &str, times: [f64; 2]) {
    println!("| {what} | {measured} | {} |", cells(times));
}

/// A table in which every row measures the same thing, from the same size.
pub fn print_cases(small: usize, cases: &[(&str, Generator)], time: impl Fn(&Project) -> f64) {
    println!("| Ten times the (from {small}) | Small | Large | Ratio |\n|---|---|---|---|");
    for (what, generate) in cases {
        println!("| {what} | {} |", cells([small, 10 * small].map(|size| time(&generate(size)))));
    }
}

fn cells([small, large]: [f64; 2]) -> String {
    format!("{small:.2} ms | {large:.2} ms | {:.1}", large / small)
}
