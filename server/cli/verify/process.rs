//! A check's processes. They all end with the check, and also when planls itself is killed.

use std::env;
use std::io::{self, PipeReader};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};

use anyhow::{Context, Result, ensure};
use process_wrap::std::{ChildWrapper, CommandWrap};

use crate::model::checks::Program;
use crate::text::words::excerpt;

/// Each run has a variable of its own that starts like this. Its value is the folder that the check runs in.
const MARK: &str = "PLANLS_CHECK_";

pub struct ProcessTree {
    leader: Box<dyn ChildWrapper>,
    /// It does its work when it is dropped.
    #[cfg(unix)]
    _watchdog: watchdog::Watchdog,
}

impl ProcessTree {
    /// The pipe has standard output and standard error together. There is no input and no terminal to ask at.
    pub fn start(program: &Program, folder: &Path) -> Result<(Self, PipeReader)> {
        ensure!(
            !is_inside_check_of(folder),
            "planls was itself started by a check of this project, so the check would start itself for ever"
        );
        let mark = format!("{MARK}{}_{}", std::process::id(), jiff::Timestamp::now().as_nanosecond());
        let (output, writer) = io::pipe()?;
        let mut command = Command::new(find(program.name(), folder)?);
        command.args(program.arguments()).current_dir(folder).env(&mark, folder);
        command.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer);
        let mut command = CommandWrap::from(command);
        #[cfg(windows)]
        let tree = Self { leader: command.wrap(process_wrap::std::JobObject).spawn()? };
        #[cfg(unix)]
        let tree = {
            let mut watchdog = watchdog::Watchdog::start(&find("sh", folder)?, &mark)?;
            let leader = command.wrap(process_wrap::std::ProcessSession).spawn()?;
            watchdog.guard(leader.id());
            Self { leader, _watchdog: watchdog }
        };
        Ok((tree, output))
    }

    /// What the check has left running does not delay this answer.
    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        self.leader.inner_mut().try_wait()
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        _ = self.leader.start_kill();
        _ = self.leader.inner_mut().wait();
    }
}

fn is_inside_check_of(folder: &Path) -> bool {
    env::vars_os().any(|(name, value)| name.to_string_lossy().starts_with(MARK) && value == folder)
}

/// An entry of `PATH` such as `.` would let a file of the repository pass for an allowed program.
fn find(name: &str, folder: &Path) -> Result<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    let fixed = env::join_paths(env::split_paths(&path).filter(|entry| entry.is_absolute()))?;
    let found = which::which_in(name, Some(fixed).filter(|fixed| !fixed.is_empty()), folder).ok();
    found.with_context(|| format!("there is no program `{}` that can be run", excerpt(name)))
}

#[cfg(unix)]
mod watchdog {
    use std::io::{self, Write};
    use std::path::Path;
    use std::process::{Command, Stdio};

    use process_wrap::std::{ChildWrapper, CommandWrap, ProcessSession};

    /// Its input ends when planls closes it or dies. Then it kills the check's process group, and on Linux also
    /// the processes that have left the group, which it knows by the run's variable.
    const SCRIPT: &str = r#"
        read -r group; read -r rest
        [ -z "$group" ] || kill -s KILL -- "-$group"
        for round in 1 2 3 4 5 6 7 8 9; do
            marked=$(grep -lsF -e "$1=" /proc/[0-9]*/environ)
            [ -n "$marked" ] || break
            for file in $marked; do file=${file#/proc/}; kill -s KILL "${file%/environ}"; done
        done"#;

    /// A process of its own, since no handler in planls would run on `SIGKILL`.
    pub struct Watchdog(Box<dyn ChildWrapper>);

    impl Watchdog {
        pub fn start(shell: &Path, mark: &str) -> io::Result<Self> {
            let mut command = Command::new(shell);
            command.args(["-c", SCRIPT, "planls-watchdog", mark]).current_dir("/");
            command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
            Ok(Self(CommandWrap::from(command).wrap(ProcessSession).spawn()?))
        }

        pub fn guard(&mut self, group: u32) {
            if let Some(input) = self.0.stdin() {
                _ = writeln!(input, "{group}");
            }
        }
    }

    impl Drop for Watchdog {
        fn drop(&mut self) {
            self.0.stdin().take();
            _ = self.0.inner_mut().wait();
        }
    }
}
