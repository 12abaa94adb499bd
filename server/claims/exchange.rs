//! Keeps the ledger in step with a remote's. A claim counts only once the remote has it.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use super::site::{Site, clear_ended_records_of};
use super::survey::Ids;
use super::transaction::{perform_and_record, refusal, require_survey};
use crate::analysis::operation::{Operation, Selector};
use crate::git::{self, Checkout, GitFailure, RemoteBlob};
use crate::model::{Fact, LedgerEdit, Record, VerbKind};
use crate::text::words::{excerpt, quoted};
use crate::workspace::ledger::{self, IfDamaged, LaterVersion, Ledger};
use crate::workspace::{Performed, Refusal, Workspace};

const LEDGER_REF: &str = "refs/planls/claims";
const MOST_RACE_TIME: Duration = Duration::from_secs(60);
const FIRST_PAUSE: Duration = Duration::from_millis(40);
const LONGEST_PAUSE: Duration = Duration::from_secs(2);
/// A push can also fail while a rival's holds the ref's lock, and before the ref moves.
const MOST_REJECTIONS: usize = 3;

/// The tries of one command. Each pause is random and may be twice as long as the last, so rivals part.
struct Race {
    started: Instant,
    longest_pause: Duration,
    rejections: usize,
}

impl Race {
    fn start() -> Self {
        Self { started: Instant::now(), longest_pause: FIRST_PAUSE, rejections: 0 }
    }

    fn back_off(&mut self) -> Result<()> {
        if self.started.elapsed() > MOST_RACE_TIME {
            bail!(
                "other machines kept changing the claims there for {} s; try again",
                MOST_RACE_TIME.as_secs()
            );
        }
        let share = RandomState::new().hash_one(self.started) as f64 / u64::MAX as f64;
        thread::sleep(self.longest_pause.mul_f64(share));
        self.longest_pause = LONGEST_PAUSE.min(self.longest_pause * 2);
        Ok(())
    }
}

/// Fetches the claims of the repository that holds `folder`, and pushes what is waiting.
pub fn fetch(workspace: &Workspace, folder: &Path) -> Result<()> {
    let Some(checkout) = Checkout::around(folder) else { return Ok(()) };
    let Some(exchange) = Exchange::of(workspace, &checkout)? else { return Ok(()) };
    let mut race = Race::start();
    let received = exchange.receive(&mut race).and_then(|ledger| exchange.review_own_records(&ledger));
    let ledger = received.and_then(|()| exchange.publish(ledger::read(&checkout)?, &mut race));
    ledger.with_context(|| format!("can't exchange claims with the remote {}", exchange.name()))?;
    Ok(())
}

pub struct Exchange<'a> {
    workspace: &'a Workspace,
    checkout: &'a Checkout,
    shared: RemoteBlob<'a>,
}

impl<'a> Exchange<'a> {
    /// `None` where the repository names no remote for its claims.
    pub fn of(workspace: &'a Workspace, checkout: &'a Checkout) -> Result<Option<Self>> {
        let Some(remote) = git::claims_remote(&checkout.top)? else { return Ok(None) };
        let shared = RemoteBlob { folder: &checkout.top, remote, reference: LEDGER_REF };
        Ok(Some(Self { workspace, checkout, shared }))
    }

    fn name(&self) -> String {
        excerpt(&self.shared.remote)
    }

    pub fn claim(&self, site: Site, claim: &Operation) -> Result<Performed> {
        let planned = match self.win(site, claim) {
            Ok(planned) => planned,
            Err(error) if error.is::<Refusal>() => return Err(error),
            Err(error) => {
                let mut message =
                    format!("nothing is claimed, since the remote {} can't be reached", self.name());
                if let Some(option) = self.workspace.claims.local_option {
                    message += &format!(" (pass {option} to claim on this machine alone)");
                }
                return Err(refusal(&message, &error));
            }
        };
        let Some(record) = planned.decision.ledger.claim() else {
            return self.workspace.perform_on_file(site.place, claim, false);
        };
        let pinned = Operation {
            selector: Selector::Recorded(Box::new(record.task.clone())),
            verb: claim.verb.clone(),
        };
        match self.workspace.perform_on_file(site.place, &pinned, false) {
            Ok(performed) => Ok(Performed { decision: planned.decision, ..performed }),
            Err(error) => {
                self.withdraw(record);
                Err(error)
            }
        }
    }

    /// The plan is written whether or not the remote answers.
    pub fn perform_and_push(&self, site: Site, operation: &Operation) -> Result<Performed> {
        let mut race = Race::start();
        let received = self.receive(&mut race);
        let mut performed = perform_and_record(site, operation)?;
        let pushed = received.and_then(|_| self.publish(ledger::read(self.checkout)?, &mut race));
        if let Err(error) = pushed {
            let name = self.name();
            let warning = format!(
                "the remote {name} does not know of this change yet; the next command that reaches it will send it"
            );
            performed.unshared.get_or_insert(format!("{warning}: {error:#}"));
        }
        Ok(performed)
    }

    /// Decides on the remote's latest ledger until it takes the claim. The plan is not written.
    fn win(&self, site: Site, claim: &Operation) -> Result<Performed> {
        let mut race = Race::start();
        loop {
            self.receive(&mut race)?;
            let mut locked = self.workspace.lock_ledger(self.checkout, IfDamaged::Fail)?;
            require_survey(site.survey(), VerbKind::Claim)?;
            site.record(&mut locked, &LedgerEdit::default())?;
            let planned = match self.workspace.perform_on_file(site.place, claim, true) {
                Ok(planned) if planned.decision.ledger.claim().is_some() => planned,
                outcome => {
                    self.publish(locked.unlock(), &mut race)?;
                    return outcome;
                }
            };
            let mut edit = planned.decision.ledger.clone();
            // The claim must hold before its mark is written.
            for record in edit.added.iter_mut().filter(|record| record.is_claim()) {
                record.fact = Fact::Claim { is_marked: false };
            }
            site.apply(&mut locked, &edit);
            if self.send(&locked.unlock(), &mut race)?.is_some() {
                return Ok(planned);
            }
        }
    }

    /// Frees a claim whose plan could not be written. If that fails too, the claim lapses.
    fn withdraw(&self, claim: &Record) {
        let free = || -> Result<Ledger> {
            let mut locked = self.workspace.lock_ledger(self.checkout, IfDamaged::Fail)?;
            let is_it = |known: &&Record| known.worktree == locked.worktree && known.is_rival_of(claim);
            if let Some(fingerprint) = locked.ledger.records.iter().find(is_it).map(Record::fingerprint) {
                locked.ledger.end(&fingerprint);
            }
            self.workspace.save_ledger(&mut locked)?;
            Ok(locked.unlock())
        };
        if let Err(error) = free().and_then(|ledger| self.publish(ledger, &mut Race::start())) {
            tracing::warn!("{error:#}");
        }
    }

    /// Brings up to date what this clone has said of any plan.
    fn review_own_records(&self, ledger: &Ledger) -> Result<()> {
        let (workspace, checkout) = (self.workspace, self.checkout);
        let ids = Ids::read(checkout, &workspace.store.ledgers.git.refs(checkout).refs);
        let own = ledger.records.iter().filter(|record| ids.is_of_this_clone(record));
        let names = own.flat_map(|record| [&record.plan].into_iter().chain(&record.other_names));
        for name in BTreeSet::from_iter(names) {
            clear_ended_records_of(workspace, checkout, name)?;
        }
        Ok(())
    }

    /// Pushes until no record waits, and returns the ledger as it then is.
    fn publish(&self, mut ledger: Ledger, race: &mut Race) -> Result<Ledger> {
        while ledger.has_unpushed() {
            match self.send(&ledger, race)? {
                Some(sent) => return Ok(sent),
                None => ledger = self.receive(race)?,
            }
        }
        Ok(ledger)
    }

    /// Takes in the remote's ledger. The lock is not held while the network is asked.
    fn receive(&self, race: &mut Race) -> Result<Ledger> {
        loop {
            let known = ledger::read(self.checkout).unwrap_or_default().synced;
            let tip = self.shared.tip()?;
            let text = match &tip {
                Some(blob) if tip != known => self.shared.fetch(blob)?,
                _ => Some(String::new()),
            };
            let mut locked = self.workspace.lock_ledger(self.checkout, IfDamaged::StartAnew)?;
            // If `synced` has changed, another worktree has meanwhile stored a ledger that may be later.
            if let Some(text) = text
                && locked.ledger.synced == known
            {
                if tip != known {
                    for lost in locked.ledger.absorb(self.parse_remote(&text)?, tip) {
                        let (owner, title) = (excerpt(&lost.owner), quoted(&lost.task.title));
                        (self.workspace.warn)(&format!(
                            "{owner} has lost the claim on {title}: someone in another clone claimed it first"
                        ));
                    }
                }
                self.workspace.save_ledger(&mut locked)?;
                return Ok(locked.ledger);
            }
            drop(locked);
            race.back_off()?;
        }
    }

    fn parse_remote(&self, text: &str) -> Result<Ledger> {
        match Ledger::parse(text) {
            Err(error) if !error.is::<LaterVersion>() => {
                (self.workspace.warn)(&format!(
                    "the list of claims on the remote {} is damaged, so planls starts a new one",
                    self.name()
                ));
                Ok(Ledger::default())
            }
            result => result.context("can't read its list of claims"),
        }
    }

    /// Pushes `ledger` over the blob that it came from. `None`, after a pause, if another was first.
    fn send(&self, ledger: &Ledger, race: &mut Race) -> Result<Option<Ledger>> {
        let shared = ledger.for_remote();
        let blob = Some(self.shared.store(&shared.text()?)?);
        if let Err(error) = self.shared.push(blob.as_deref().unwrap_or_default(), ledger.synced.as_deref()) {
            if !error.is::<GitFailure>() {
                return Err(error);
            }
            // A push may have arrived although its answer did not.
            let tip = self.shared.tip()?;
            if tip != blob {
                race.rejections = if tip == ledger.synced { race.rejections + 1 } else { 0 };
                if race.rejections >= MOST_REJECTIONS {
                    return Err(error);
                }
                race.back_off()?;
                return Ok(None);
            }
        }
        let mut locked = self.workspace.lock_ledger(self.checkout, IfDamaged::StartAnew)?;
        if locked.ledger.synced == ledger.synced {
            locked.ledger.absorb(shared, blob);
            self.workspace.save_ledger(&mut locked)?;
        }
        Ok(Some(locked.ledger))
    }
}
