//! A git that reaches a remote with nobody there to answer it. It opens no prompt and no window.

use std::path::Path;
use std::process::Command;

use anyhow::Result;
use process_wrap::std::CommandWrap;

use super::setting;
use crate::text::words::shell_word;

/// An empty `GIT_ASKPASS` also overrules `core.askPass` and `SSH_ASKPASS`.
const NO_QUESTIONS: [(&str, &str); 3] =
    [("GIT_ASKPASS", ""), ("SSH_ASKPASS_REQUIRE", "never"), ("GCM_INTERACTIVE", "never")];

/// The command gets no terminal, whatever it starts, and a kill reaches all that it has started.
pub fn unattended(mut command: Command, folder: &Path) -> Result<CommandWrap> {
    command.envs(NO_QUESTIONS).env_remove("SSH_ASKPASS");
    if let Some(ssh) = in_batch_mode(&ssh_command(folder)?) {
        command.env("GIT_SSH_COMMAND", ssh);
    }
    let mut command = CommandWrap::from(command);
    #[cfg(unix)]
    command.wrap(process_wrap::std::ProcessSession);
    #[cfg(windows)]
    {
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        command.wrap(process_wrap::std::CreationFlags(CREATE_NO_WINDOW)).wrap(process_wrap::std::JobObject);
    }
    Ok(command)
}

/// The shell command that git would run for ssh, sought in git's own order.
fn ssh_command(folder: &Path) -> Result<String> {
    let variable = |name| Some(std::env::var_os(name)?.to_string_lossy().into_owned());
    if let Some(command) = variable("GIT_SSH_COMMAND") {
        return Ok(command);
    }
    if let Some(command) = setting(folder, "core.sshCommand")? {
        return Ok(command);
    }
    Ok(shell_word(&variable("GIT_SSH").unwrap_or("ssh".into())))
}

/// `None` for a program whose options are unknown. It is run as it is, and finds no terminal to ask at.
fn in_batch_mode(command: &str) -> Option<String> {
    let command = command.trim();
    let program = match command.strip_prefix(['"', '\'']) {
        Some(quoted) => quoted.split(['"', '\'']).next()?,
        None => command.split_whitespace().next()?,
    };
    let name = program.rsplit(['/', '\\']).next()?.to_lowercase();
    match name.trim_end_matches(".exe") {
        "ssh" => Some(format!("{command} -o BatchMode=yes")),
        "plink" => Some(format!("{command} -batch")),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_known_program_gets_an_option() {
        for (command, option) in [
            ("ssh -i 'my key'", Some("-o BatchMode=yes")),
            (r#""C:\Program Files\OpenSSH\SSH.exe" -v"#, Some("-o BatchMode=yes")),
            (r"'C:\Program Files\PuTTY\plink.exe'", Some("-batch")),
            ("/opt/ssh/wrapper ssh", None),
            ("", None),
        ] {
            assert_eq!(in_batch_mode(command), option.map(|option| format!("{command} {option}")));
        }
    }
}
