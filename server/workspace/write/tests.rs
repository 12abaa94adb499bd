use std::io::Write;
use std::path::PathBuf;

use super::*;

const WRITER: Writer = Writer { dry_run: false, warn: |message| panic!("{message}") };

struct Scratch {
    folder: tempfile::TempDir,
    path: PathBuf,
}

impl Scratch {
    fn holding(text: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("tasks.md");
        fs::write(&path, text).unwrap();
        Self { folder, path }
    }

    fn appender(&self) -> File {
        File::options().append(true).open(&self.path).unwrap()
    }

    /// Adds the line `ours`, and calls `interfere` with the number of each attempt after its read.
    fn add_line(&self, mut interfere: impl FnMut(usize)) -> Result<String> {
        let mut attempt = 0;
        WRITER.update(&self.path, |text| {
            attempt += 1;
            interfere(attempt);
            Ok((format!("{text}ours\n"), ()))
        })?;
        assert_eq!(fs::read_dir(self.folder.path())?.count(), 1);
        Ok(fs::read_to_string(&self.path)?)
    }
}

#[test]
fn a_change_by_a_writer_without_the_lock_is_decided_on_again() {
    for theirs in ["a\ntheirs\n", "b\n", ""] {
        let scratch = Scratch::holding("a\n");
        let text = scratch.add_line(|attempt| {
            if attempt == 1 {
                fs::write(&scratch.path, theirs).unwrap();
            }
        });
        assert_eq!(text.unwrap(), format!("{theirs}ours\n"));
    }
}

#[test]
fn a_file_that_was_renamed_into_place_is_decided_on_again() {
    let scratch = Scratch::holding("a\n");
    let text = scratch.add_line(|attempt| {
        if attempt == 1 {
            let saved = scratch.path.with_extension("new");
            fs::write(&saved, "b\n").unwrap();
            fs::rename(&saved, &scratch.path).unwrap();
        }
    });
    assert_eq!(text.unwrap(), "b\nours\n");
}

#[test]
fn an_appender_that_never_pauses_loses_nothing_and_holds_nothing_up() {
    let scratch = Scratch::holding("a\n");
    let text = scratch.add_line(|attempt| writeln!(scratch.appender(), "{attempt}").unwrap());
    assert_eq!(text.unwrap(), "a\n1\n2\nours\n3\n");
}

#[cfg(unix)]
#[test]
fn a_line_that_reaches_the_replaced_file_is_copied_and_a_rewrite_of_it_is_reported() {
    let scratch = Scratch::holding("a\n");
    let mut late = scratch.appender();
    let mut original = Original::lock(&scratch.path, &mut Wait::new(&scratch.path, WRITER.warn)).unwrap();
    original.read().unwrap();
    let mut replacement = Replacement::write(&scratch.path, "edited\n").unwrap();
    assert!(replacement.try_rename().unwrap());

    writeln!(late, "to the old file").unwrap();
    writeln!(scratch.appender(), "to the new file").unwrap();
    settle(&mut original, &mut replacement, GRACE).unwrap();
    assert_eq!(fs::read_to_string(&scratch.path).unwrap(), "edited\nto the new file\nto the old file\n");

    late.set_len(0).unwrap();
    let error = settle(&mut original, &mut replacement, GRACE).unwrap_err();
    assert_eq!(error.to_string(), "what another program saved to it in the same instant is lost");
}

#[test]
fn a_missing_file_counts_as_empty_and_a_dry_run_does_not_create_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new");
    let add = |text: &str| Ok((format!("{text}line\n"), ()));
    let (change, ()) = Writer { dry_run: true, ..WRITER }.update_or_create(&path, add).unwrap();
    assert_eq!(change.new, "line\n");
    assert!(!path.exists());
    WRITER.update_or_create(&path, add).unwrap();
    WRITER.update_or_create(&path, add).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "line\nline\n");
}

/// NFS refuses an exclusive lock to any other handle.
#[cfg(unix)]
#[test]
fn the_locked_handle_is_open_for_writing() {
    let scratch = Scratch::holding("a\n");
    let mut file = lock::lock_file(&scratch.path, &mut Wait::new(&scratch.path, WRITER.warn)).unwrap();
    assert!(scratch.appender().try_lock().is_err());
    file.write_all(b"b").unwrap();
}

#[test]
fn a_file_that_is_a_mount_point_is_named_as_one() {
    let message = replacement::explain_rename(ErrorKind::ResourceBusy.into()).to_string();
    assert!(message.ends_with("mount its folder instead"), "{message}");
}
