use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::Value;

use crate::generate::{self, FAULTY_ITEM, NEAR_TOP, Shape, TASKS};
use crate::support::client::{Client, full_capabilities, range};
use crate::support::{PLANLS, Project};
use crate::{is_installed, median};

const WARM_UP_EDITS: usize = 4;

/// A server with the plan open, into which the faulty item is typed and from which it is removed in turn.
pub struct Typist {
    client: Client,
    text: String,
    version: i64,
}

impl Typist {
    pub fn start(program: &str, project: &Project) -> Self {
        let mut command = Command::new(program);
        command
            .arg(if program == PLANLS { "lsp" } else { "server" })
            .current_dir(&project.root)
            .stderr(Stdio::null());
        let mut typist = Self {
            client: Client::start(command, &project.root, true, full_capabilities()),
            text: project.read(TASKS),
            version: 1,
        };
        typist.client.open(TASKS, &typist.text);
        for _ in 0..WARM_UP_EDITS {
            typist.edit();
        }
        typist
    }

    fn type_next(&mut self) {
        self.version += 1;
        let (inserts, sync) = (self.version % 2 == 0, &self.client.capabilities["textDocumentSync"]);
        if *sync == 2 || sync["change"] == 2 {
            let edited = range((NEAR_TOP, 0), (NEAR_TOP + u64::from(!inserts), 0));
            self.client.change(TASKS, self.version, edited, if inserts { FAULTY_ITEM } else { "" });
        } else {
            let at = self.text.split_inclusive('\n').take(NEAR_TOP as usize).map(str::len).sum::<usize>();
            self.text.replace_range(
                at..at + if inserts { 0 } else { FAULTY_ITEM.len() },
                if inserts { FAULTY_ITEM } else { "" },
            );
            self.client.change(TASKS, self.version, Value::Null, &self.text);
        }
    }

    /// From an edit to the diagnostics that show it.
    pub fn edit(&mut self) {
        self.type_next();
        let is_faulty = self.version % 2 == 0;
        self.client.published(TASKS, |params| {
            params["diagnostics"]
                .as_array()
                .unwrap()
                .iter()
                .any(|found| found["range"]["start"]["line"] == NEAR_TOP)
                == is_faulty
        });
    }

    fn proc_file(&self, name: &str) -> String {
        std::fs::read_to_string(format!("/proc/{}/{name}", self.client.server.id())).unwrap_or_default()
    }

    /// `VmHWM` is the peak and `VmRSS` the present. Only Linux tells.
    fn megabytes(&self, field: &str) -> f64 {
        let status = self.proc_file("status");
        status
            .lines()
            .find_map(|line| line.strip_prefix(field)?.split_whitespace().nth(1)?.parse::<f64>().ok())
            .unwrap_or(f64::NAN)
            / 1024.0
    }

    fn processor_ticks(&self) -> u64 {
        self.proc_file("stat").split(' ').skip(13).take(2).filter_map(|ticks| ticks.parse::<u64>().ok()).sum()
    }
}

pub fn against_peers() {
    let peers: Vec<&str> = ["rumdl", "marksman"].into_iter().filter(|peer| is_installed(peer)).collect();
    println!(
        "| Tasks | Shape | planls |{}",
        peers
            .iter()
            .map(|peer| format!(" {peer} | Times faster | Share of its memory |"))
            .collect::<String>()
    );
    println!("|---|---|---|{}", "---|---|---|".repeat(peers.len()));
    for (tasks, shape) in
        [1000, 10_000].into_iter().flat_map(|tasks| [(tasks, Shape::Phases), (tasks, Shape::OneList)])
    {
        let project = generate::project(tasks, shape);
        let measure = |program, runs| {
            let mut typist = Typist::start(program, &project);
            (median(runs, |_| typist.edit()), typist.megabytes("VmHWM"))
        };
        let (time, memory) = measure(PLANLS, 201);
        print!("| {tasks} | {} | {time:.2} ms, {memory:.0} MB |", shape.name());
        for (their_time, their_memory) in peers.iter().map(|peer| measure(peer, 11)) {
            print!(
                " {their_time:.0} ms, {their_memory:.0} MB | {:.0} | {:.2} |",
                their_time / time,
                memory / their_memory
            );
        }
        println!();
    }
}

pub fn requests() {
    println!(
        "| Tasks | Shape | Edit | Edit / opening | Hover / edit | Code actions / edit |\n|---|---|---|---|---|---|"
    );
    for (tasks, shape) in [1000, 10_000].into_iter().flat_map(|tasks| Shape::ALL.map(|shape| (tasks, shape)))
    {
        let project = generate::project(tasks, shape);
        let mut typist = Typist::start(PLANLS, &project);
        let edit = median(200, |_| typist.edit());
        // Each request follows an edit, so it finds nothing cached by an earlier one.
        let [hover, actions] = ["hover", "codeAction"].map(|method| {
            let last_task = (tasks as u64 * 7 - 5, 4);
            let mut times = Vec::new();
            for _ in 0..100 {
                typist.edit();
                times.push(median(1, |_| _ = typist.client.ask(method, TASKS, last_task)));
            }
            times.sort_by(f64::total_cmp);
            times[50]
        });
        let opening = median(5, |_| {
            typist.client.open(TASKS, &typist.text);
            typist.client.diagnostics(TASKS, 1);
        });
        println!(
            "| {tasks} | {} | {edit:.2} ms | {:.3} | {:.2} | {:.2} |",
            shape.name(),
            edit / opening,
            hover / edit,
            actions / edit
        );
    }
}

pub fn endurance() {
    let project = generate::project(10_000, Shape::Phases);
    let mut typist = Typist::start(PLANLS, &project);
    let [early, late] = [100, 9900].map(|edits| {
        for _ in 0..edits {
            typist.edit();
        }
        typist.megabytes("VmRSS")
    });
    println!("- Memory at 10,000 tasks: {early:.1} MB after 100 edits, {late:.1} MB after 10,000.");
    let versions = typist.version + 1..=typist.version + 200;
    let burst: String = versions
        .clone()
        .map(|version| typist.client.change_message(TASKS, version, range((0, 99), (0, 99)), "a"))
        .collect();
    typist.client.send_raw(&burst);
    let mut analyses = 1;
    while typist.client.published(TASKS, |_| true)["version"] != *versions.end() {
        analyses += 1;
    }
    println!("- Analyses for a burst of 200 edits: {analyses}.");
    std::thread::sleep(Duration::from_secs(1));
    let before = typist.processor_ticks();
    std::thread::sleep(Duration::from_secs(5));
    println!("- Processor ticks in 5 idle seconds: {}.", typist.processor_ticks() - before);
}
