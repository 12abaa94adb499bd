//! How git reaches the remote that holds the claims. Every remote is a folder, and ssh is a script.
#![cfg(unix)]

use std::fs::{self, Permissions};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use crate::support::{Project, Run, assert_contains};

const SSH_ADDRESS: &str = "127.0.0.1:../origin";
/// It notes how it was called, and runs the remote's command here. It refuses git's test for OpenSSH.
const SSH: &str = r#"
[ "$1" = -G ] && exit 1
echo "$0 $* askpass=$SSH_ASKPASS_REQUIRE" >> ../calls
for last; do :; done
exec sh -c "git ${last#git-}"
"#;

/// A clone of `../origin` that keeps its claims there.
fn clone() -> Project {
    let clone = Project::new(&[]).folder("clone");
    clone.write("fix_plan.md", "- [ ] Index\n- [ ] Rank\n- [ ] Show\n");
    clone.commit();
    clone.git("clone -q --bare . ../origin");
    clone.git("remote add origin ../origin");
    clone.git("config planls.remote origin");
    clone
}

/// Puts a script on the `PATH` of [`planls`], and returns its path.
fn install(clone: &Project, name: &str, script: &str) -> String {
    let bin = clone.sibling("bin");
    bin.write(name, format!("#!/bin/sh\n{script}\n"));
    fs::set_permissions(bin.root.join(name), Permissions::from_mode(0o755)).unwrap();
    bin.root.join(name).display().to_string()
}

/// It has nothing of the user's environment but the `PATH`.
fn planls(clone: &Project, line: &str) -> Command {
    let path = format!("{}:{}", clone.sibling("bin").root.display(), std::env::var("PATH").unwrap());
    let mut command = clone.command(line);
    command.env_clear().env("PATH", path).env("HOME", clone.sibling("home").root);
    command.envs([("GIT_CONFIG_NOSYSTEM", "1"), ("PLANLS_OWNER", "me")]);
    command
}

fn run(command: &mut Command) -> Run {
    command.output().unwrap().into()
}

#[test]
fn the_users_own_ssh_is_run_in_batch_mode() {
    for (variables, setting, start) in [
        (&[][..], None, "bin/ssh -o BatchMode=yes"),
        (&[("GIT_SSH", "../bin/my own/ssh")], None, "my own/ssh -o BatchMode=yes"),
        (&[("GIT_SSH", "absent")], Some("ssh -i set"), "ssh -i set -o BatchMode=yes"),
        (&[("GIT_SSH_COMMAND", "ssh -i given")], Some("absent"), "ssh -i given -o BatchMode=yes"),
        (&[("GIT_SSH", "wrapper")], None, "wrapper 127.0.0.1 git-"),
    ] {
        let clone = clone();
        clone.git(&format!("remote set-url origin {SSH_ADDRESS}"));
        for name in ["ssh", "my own/ssh", "wrapper"] {
            install(&clone, name, SSH);
        }
        if let Some(command) = setting {
            clone.git(&format!("config core.sshCommand '{command}'"));
        }
        run(planls(&clone, "claim Index").envs(variables.iter().copied())).exits(0);
        let calls = clone.read("../calls");
        assert_contains(&calls, "git-receive-pack");
        for call in calls.lines() {
            assert_contains(call, start);
            assert_contains(call, "askpass=never");
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn ssh_has_no_terminal_and_all_that_it_started_ends_with_the_time_limit() {
    let clone = clone();
    clone.git(&format!("remote set-url origin {SSH_ADDRESS}"));
    assert!(Command::new("mkfifo").arg(clone.sibling("alive").root).status().unwrap().success());
    install(
        &clone,
        "ssh",
        "cat /proc/$$/stat > ../ssh-stat; exec 3> ../alive; (sleep 100; echo late >&3) & wait",
    );
    let claim = planls(&clone, "claim Index").spawn().unwrap();
    // The pipe ends when the last process that holds it has ended.
    assert_eq!(clone.read("../alive"), "");
    Run::from(claim.wait_with_output().unwrap()).exits(1).complains("no answer within");

    let session = |stat: String| stat.rsplit_once(") ").unwrap().1.split(' ').nth(3).unwrap().to_owned();
    assert_ne!(session(clone.read("../ssh-stat")), session(fs::read_to_string("/proc/self/stat").unwrap()));
}

#[test]
fn a_remote_that_wants_a_password_opens_no_window() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let clone = clone();
    clone.git(&format!("remote set-url origin http://{}/origin", listener.local_addr().unwrap()));
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let mut request = BufReader::new(Read::by_ref(&mut stream)).lines();
            while request.next().is_some_and(|line| line.is_ok_and(|line| !line.is_empty())) {}
            _ = stream.write_all(b"HTTP/1.0 401 Unauthorized\r\nWWW-Authenticate: Basic realm=\"r\"\r\n\r\n");
        }
    });
    let askpass = install(&clone, "askpass", "echo askpass >> ../calls");
    let helper = install(&clone, "helper", r#"echo "helper $GCM_INTERACTIVE" >> ../calls"#);
    clone.git(&format!("config core.askPass '{askpass}'"));
    clone.git(&format!("config credential.helper '{helper}'"));
    let variables = [("GIT_ASKPASS", &askpass), ("SSH_ASKPASS", &askpass)];
    run(planls(&clone, "claim Index").envs(variables)).exits(1).complains("--local");
    assert_eq!(clone.read("../calls"), "helper never\n");
}

#[test]
fn claims_are_read_from_the_first_address_that_git_pushes_to() {
    for settings in [
        &["remote.origin.pushurl ../pushed"][..],
        &["remote.origin.pushurl ../pushed", "--add remote.origin.pushurl ../origin"],
        &["url.../pushed.pushInsteadOf ../origin"],
        &["remote.origin.url ../pushed", "--add remote.origin.url ../origin"],
    ] {
        let first = clone();
        first.git("clone -q --bare . ../pushed");
        first.git("clone -q -c planls.remote=origin ../origin ../second");
        let second = first.sibling("second");
        second.git("remote set-url origin ../origin");
        for setting in settings {
            first.git(&format!("config {setting}"));
            second.git(&format!("config {setting}"));
        }
        run(&mut planls(&first, "claim --next --as ann")).exits(0).prints("Index");
        run(&mut planls(&second, "claim --next --as bob")).exits(0).prints("Rank");
        run(&mut planls(&first, "claim --next --as cy")).exits(0).prints("Show");
        assert_ne!(first.git("ls-remote ../pushed refs/planls/*"), "", "{settings:?}");
        assert_eq!(first.git("ls-remote ../origin refs/planls/*"), "", "{settings:?}");
    }
}
