//! What the checkout is compared with.

use super::{NOTHING, branched, changes};
use crate::support::Project;

const PATH: &str = "fix_plan.md";

fn clone_of(origin: &Project, options: &str) -> Project {
    let clone = Project::new(&[]);
    clone.git(&format!("clone -q --no-local {options} '{}' .", origin.root.display()));
    clone
}

#[test]
fn what_the_main_branch_has_gained_is_not_lost_here() {
    let project = branched(&[(PATH, "- [ ] Count the owls\n")]);
    project.git("checkout -q main");
    project.write(PATH, "- [ ] Count the owls\n- [ ] Ring the swifts\n");
    project.commit();
    project.git("checkout -q work");
    project.write(PATH, "- [x] Count the owls\n");
    project.commit();
    assert_eq!(changes(&project), ["done Count the owls"]);
    project.run("diff HEAD").exits(0).prints("no change of scope\n");
}

#[test]
fn a_local_main_branch_that_lags_is_passed_over() {
    let origin = branched(&[(PATH, "- [ ] Count the owls\n- [ ] Ring the swifts\n")]);
    origin.git("checkout -q main");
    let clone = clone_of(&origin, "");
    origin.write(PATH, "- [ ] Count the owls\n");
    origin.commit();
    clone.git("fetch -q");
    clone.git("checkout -qb work origin/main");
    assert_eq!(changes(&clone), NOTHING);
}

#[test]
fn on_the_main_branch_it_shows_what_is_not_pushed() {
    let origin = branched(&[(PATH, "- [ ] Count the owls\n")]);
    origin.git("checkout -q main");
    let clone = clone_of(&origin, "--depth 1");
    clone.write(PATH, "- [x] Count the owls\n");
    clone.commit();
    assert_eq!(changes(&clone), ["done Count the owls"]);
}

#[test]
fn a_shallow_clone_is_told_to_fetch() {
    let origin = branched(&[(PATH, "- [ ] Count the owls\n")]);
    origin.commit();
    origin.git("checkout -q main");
    let clone = clone_of(&origin, "--depth 1 --branch work");
    clone.run("diff").exits(2).complains("has no main branch").complains("fetch-depth: 0");
    clone.run("diff origin/main").exits(2).complains("not a commit of this shallow clone");
    clone.git("fetch -q --depth 1 origin main:refs/remotes/origin/main");
    clone.run("diff").exits(2).complains("have no commit in common").complains("git fetch --unshallow");
}

#[test]
fn a_bad_revision_or_place_is_explained() {
    let project = Project::new(&[(PATH, "- [ ] Count the owls\n")]);
    project.run("diff").exits(2).complains("`diff` needs a git repository");
    project.git("init -q -b main");
    project.run("diff").exits(2).complains("no commit to compare with yet");
    project.commit();
    project.run("diff mian").exits(2).complains("“mian” is not a commit");
    project.run("diff main..HEAD").exits(2).complains("is a range");
    project.run("diff -- --output=stolen").exits(2).complains("starts with a dash");
}
