//! planls checks and edits plan and tracker Markdown, as a language server and on the command line.
//!
//! The program's interface is its commands and the protocol. This library only starts it.

mod analysis;
mod checks;
mod claims;
mod cli;
mod commands;
mod compare;
mod dialects;
mod disk;
mod git;
mod github;
mod identity;
mod lsp;
mod mcp;
mod merge;
mod model;
mod rules;
mod syntax;
#[cfg(test)]
mod tests;
mod text;
mod workspace;

/// Runs the command line with the arguments of this process.
pub fn run() -> std::process::ExitCode {
    cli::run()
}
