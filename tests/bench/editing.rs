//! What typing in a large plan costs.

use std::time::Duration;

use crate::generate::{self, LINES_PER_TASK, Shape, TASKS};
use crate::support::client::range;
use crate::support::{PLANLS, Project};
use crate::typist::{Typist, processor_ticks};
use crate::{is_installed, median, median_of, milliseconds};

const SIZES: [usize; 2] = [1000, 10_000];

struct Cost {
    time: f64,
    megabytes: f64,
}

fn cost_of_an_edit(program: &str, project: &Project, runs: usize) -> Cost {
    let mut typist = Typist::start(program, project);
    let time = median(runs, |_| typist.edit());
    Cost { time, megabytes: typist.peak_megabytes() }
}

pub fn against_peers() {
    let peers: Vec<&str> = ["rumdl", "marksman"].into_iter().filter(|peer| is_installed(peer)).collect();
    print!("| Tasks | Shape | planls |");
    for peer in &peers {
        print!(" {peer} | Times faster | Share of its memory |");
    }
    println!("\n|---|---|---|{}", "---|---|---|".repeat(peers.len()));
    for tasks in SIZES {
        for shape in [Shape::Phases, Shape::OneList] {
            let project = generate::project(tasks, shape);
            let ours = cost_of_an_edit(PLANLS, &project, 201);
            print!("| {tasks} | {} | {:.2} ms, {:.0} MB |", shape.name(), ours.time, ours.megabytes);
            for peer in &peers {
                let theirs = cost_of_an_edit(peer, &project, 11);
                print!(" {:.0} ms, {:.0} MB |", theirs.time, theirs.megabytes);
                print!(" {:.0} | {:.2} |", theirs.time / ours.time, ours.megabytes / theirs.megabytes);
            }
            println!();
        }
    }
}

/// An agent has ticked tasks all over the file, while the buffer has unsaved text.
pub fn behind_the_disk() {
    const TICKS: usize = 20;
    println!(
        "| Tasks | Shape | Without the agent's write | With it | Ratio of times | Ratio of memory |\n\
        |---|---|---|---|---|---|"
    );
    for tasks in SIZES {
        for shape in [Shape::Phases, Shape::OneList] {
            let projects = [(); 2].map(|()| generate::project(tasks, shape));
            let [mut plain, mut behind] = projects.each_ref().map(|project| Typist::start(PLANLS, project));
            plain.type_a_letter();
            behind.type_a_letter();
            let mut ticked = String::new();
            for (number, piece) in behind.clean_text.split_inclusive("\n- [ ").enumerate() {
                let is_ticked = number % (tasks / TICKS) == TICKS && piece.ends_with("[ ");
                ticked +=
                    &if is_ticked { format!("{}x", &piece[..piece.len() - 1]) } else { piece.to_owned() };
            }
            assert_ne!(ticked, behind.clean_text);
            projects[1].write(TASKS, ticked);
            behind.client.published(TASKS, |params| params.to_string().contains("changed-on-disk"));
            // In turn, so that both meet the same load on the machine.
            let (mut plain_times, mut behind_times) = (Vec::new(), Vec::new());
            for _ in 0..201 {
                plain_times.push(milliseconds(|| plain.type_a_letter()));
                behind_times.push(milliseconds(|| behind.type_a_letter()));
            }
            let plain = Cost { time: median_of(plain_times), megabytes: plain.peak_megabytes() };
            let behind = Cost { time: median_of(behind_times), megabytes: behind.peak_megabytes() };
            print!("| {tasks} | {} | {:.2} ms, {:.0} MB |", shape.name(), plain.time, plain.megabytes);
            print!(" {:.2} ms, {:.0} MB |", behind.time, behind.megabytes);
            println!(" {:.2} | {:.2} |", behind.time / plain.time, behind.megabytes / plain.megabytes);
        }
    }
}

pub fn requests() {
    println!("| Tasks | Shape | Edit | Edit / opening | Hover / edit | Code actions / edit |");
    println!("|---|---|---|---|---|---|");
    for tasks in SIZES {
        for shape in Shape::ALL {
            let project = generate::project(tasks, shape);
            let mut typist = Typist::start(PLANLS, &project);
            let edit = median(200, |_| typist.edit());
            let hover = request_after_an_edit(&mut typist, "hover", tasks);
            let actions = request_after_an_edit(&mut typist, "codeAction", tasks);
            let opening = median(5, |_| {
                typist.client.open(TASKS, &typist.clean_text);
                typist.client.diagnostics(TASKS, 1);
            });
            print!("| {tasks} | {} | {edit:.2} ms |", shape.name());
            println!(" {:.3} | {:.2} | {:.2} |", edit / opening, hover / edit, actions / edit);
        }
    }
}

/// The edit keeps the request from finding what an earlier one cached.
fn request_after_an_edit(typist: &mut Typist, method: &str, tasks: usize) -> f64 {
    let near_the_end = (((tasks - 1) * LINES_PER_TASK + 2) as u64, 4);
    let mut times = Vec::new();
    for _ in 0..100 {
        typist.edit();
        times.push(milliseconds(|| _ = typist.client.ask(method, TASKS, near_the_end)));
    }
    median_of(times)
}

pub fn endurance() {
    let project = generate::project(10_000, Shape::Phases);
    let mut typist = Typist::start(PLANLS, &project);
    let early = megabytes_after(&mut typist, 100);
    let late = megabytes_after(&mut typist, 9900);
    println!("- Memory at 10,000 tasks: {early:.1} MB after 100 edits, {late:.1} MB after 10,000.");
    println!("- Analyses for a burst of 200 edits: {}.", analyses_of_a_burst(&mut typist, 200));

    std::thread::sleep(Duration::from_secs(1));
    let before = processor_ticks(&typist.client);
    std::thread::sleep(Duration::from_secs(5));
    println!("- Clock ticks used in 5 idle seconds: {}.", processor_ticks(&typist.client) - before);
}

fn megabytes_after(typist: &mut Typist, edits: usize) -> f64 {
    for _ in 0..edits {
        typist.edit();
    }
    typist.present_megabytes()
}

fn analyses_of_a_burst(typist: &mut Typist, edits: usize) -> usize {
    let end_of_title = (0, 99);
    let mut burst = String::new();
    for _ in 0..edits {
        typist.version += 1;
        burst += &typist.client.change_message(TASKS, typist.version, range(end_of_title, end_of_title), "a");
    }
    typist.client.send_raw(&burst);
    let mut analyses = 1;
    while typist.client.published(TASKS, |_| true)["version"] != typist.version {
        analyses += 1;
    }
    analyses
}
