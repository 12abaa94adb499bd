//! The text and the Markdown.

use indoc::indoc;
use pulldown_cmark::{Event, Options, Parser, Tag};

use super::{branched, replace};

const SPEC: &str = "specs/001-birds/spec.md";
const TASKS: &str = "specs/001-birds/tasks.md";

fn numbered_tasks(count: usize, mark: char) -> String {
    (1..=count)
        .map(|number| format!("- [{mark}] T{number:03} Count the birds of square {number}\n"))
        .collect()
}

#[test]
fn changes_of_scope_come_first() {
    let project =
        branched(&[(SPEC, "## Needs\n- **FR-001**: It MUST hide nests\n"), (TASKS, "- [ ] T001 Hide\n")]);
    replace(&project, SPEC, "MUST", "MAY");
    replace(&project, TASKS, "[ ]", "[x]");
    let base = project.git("rev-parse --short=7 main");
    let printed =
        |format| project.run(&format!("diff --format {format}")).exits(0).out.replace(base.trim(), "BASE");
    let text = indoc! {"
        Since main (BASE): 1 change of scope, 1 done

        Changes of scope
          specs/001-birds/spec.md
              2  requirement changed: FR-001 Needs
                 - It MUST hide nests
                 + It MAY hide nests

        Tasks
          specs/001-birds/tasks.md
              1  done: T001 Hide
    "};
    assert_eq!(printed("text"), text);
    let markdown = indoc! {"
        ## Plans

        Since `main` (`BASE`): 1 change of scope, 1 done.

        ### Changes of scope

        `specs/001-birds/spec.md`

        - **requirement changed**, line 2: `FR-001 Needs`
          - before: `It MUST hide nests`
          - after: `It MAY hide nests`

        ### Tasks

        `specs/001-birds/tasks.md`

        - **done**, line 1: `T001 Hide`
    "};
    assert_eq!(printed("markdown"), markdown);
}

#[test]
fn a_plans_text_has_no_effect_in_markdown_or_a_terminal() {
    let odd = "` <img src=x> ![a](b) `` [c](d) @ann #123 | www.example.com \u{1b}[2J \u{9b} \u{202e} \\`";
    let path = "specs/001-`@ann #1/spec.md";
    let project = branched(&[
        (path, &format!("## {odd}\n- FR-001: It MUST show {odd}\n")),
        ("TODO.md", "- [ ] Feed\n"),
    ]);
    replace(&project, path, "MUST", "MAY");
    project.write("TODO.md", format!("- [ ] Feed (BLOCKED - @ann #1)\n- [ ] # {odd}\n"));
    let markdown = project.run("diff --format markdown").exits(0).prints("<img src=x>").out;
    let mut headings = 0;
    for event in Parser::new_ext(&markdown, Options::all()) {
        match event {
            Event::Start(Tag::Heading { .. }) => headings += 1,
            Event::Text(text) => assert!(!text.contains(['@', '#', '<', '|', '`', '[']), "{text}"),
            Event::Start(Tag::Paragraph | Tag::List(_) | Tag::Item | Tag::Strong)
            | Event::End(_)
            | Event::Code(_) => {}
            other => panic!("{other:?} in {markdown}"),
        }
    }
    assert_eq!(headings, 3);
    for format in ["text", "markdown", "json"] {
        let mut command = project.command(&format!("diff --format {format}"));
        let output = command.env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1").output().unwrap();
        let printed = String::from_utf8(output.stdout).unwrap();
        assert!(
            printed.contains("MAY")
                && !printed.contains("\u{1b}[2J")
                && !printed.contains(['\u{9b}', '\u{202e}'])
        );
    }
}

#[test]
fn a_new_plan_takes_one_line() {
    let project = branched(&[]);
    project.write(TASKS, numbered_tasks(100, ' '));
    let run = project.run("diff --format markdown").exits(0);
    assert_eq!(
        run.prints("- New plan `specs/001-birds/tasks.md`: 100 tasks, 100 open\n").out.lines().count(),
        7
    );
}

#[test]
fn the_markdown_has_a_limit_and_says_what_it_left_out() {
    let project = branched(&[]);
    for number in 0..40 {
        project.write(&format!("specs/{number:03}-a/tasks.md"), numbered_tasks(50, ' '));
    }
    project.commit();
    project.git("rm -rq specs");
    let run = project.run("diff HEAD --format markdown").exits(0).prints("2000 changes of scope");
    let listed = run.out.matches("**removed**").count();
    assert!(run.prints(&format!("And {} more", 2000 - listed)).out.len() < 65_536);
}

#[test]
fn a_long_requirement_is_shown_where_it_differs() {
    let project =
        branched(&[(SPEC, &format!("- FR-001: {}it MUST rest\n", "When a bird lands, ".repeat(40)))]);
    replace(&project, SPEC, "MUST", "MAY");
    project.run("diff --format markdown").exits(0).prints("it MUST rest`").prints("it MAY rest`");
}
