//! The built program, from outside: its commands and its protocol.

mod board;
mod check;
mod claims;
mod commands;
mod current_plan;
mod diff;
mod faults;
mod features;
mod finding;
mod handles;
mod hook;
mod init;
mod isolation;
mod lockless;
mod log;
mod manual;
mod maybe_done;
mod merging;
mod nested_checkouts;
mod next;
mod placement;
mod plain_files;
mod plans;
mod protocol;
mod reading;
mod remote_access;
mod restoring;
mod same_task;
mod showing;
mod since;
mod spec_folders;
mod states;
mod stopped_edits;
#[path = "../support/mod.rs"]
mod support;
mod taken_back;
mod tidy;
mod tutorial;
mod upgrade;
#[cfg(unix)]
mod verifying;
mod watching;
mod writers;
mod writing;
