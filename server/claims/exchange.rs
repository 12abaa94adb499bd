//! Keeps the ledger in step with a remote's. A claim counts only once the remote has it.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail};

use super::record::signed;
use super::transaction::perform_and_record;
use crate::analysis::operation::{Operation, Selector};
use crate::git::{Checkout, GitFailure, RemoteBlob, repository_holding};
use crate::model::{Place, Record, RecordState};
use crate::text::words::{excerpt, quoted};
use crate::workspace::ledger::{self, IfDamaged, LaterVersion, Ledger};
use crate::workspace::{Performed, Refusal, Workspace};

const REMOTE_SETTING: &str = "planls.remote";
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
            bail!("others have kept changing its ledger for {} s", MOST_RACE_TIME.as_secs());
        }
        let share = RandomState::new().hash_one(self.started) as f64 / u64::MAX as f64;
        thread::sleep(self.longest_pause.mul_f64(share));
        self.longest_pause = LONGEST_PAUSE.min(self.longest_pause * 2);
        Ok(())
    }
}

/// The remote that the repository's own configuration names for its claims.
pub fn remote_name(checkout: &Checkout) -> Result<Option<String>> {
    Ok(checkout.local_setting(REMOTE_SETTING)?.filter(|name| !name.is_empty()))
}

/// Fetches the claims of the repository that holds `folder`, and pushes what is waiting.
pub fn fetch(workspace: &Workspace, folder: &Path) -> Result<()> {
    let Some(checkout) = repository_holding(folder).and_then(Checkout::at) else { return Ok(()) };
    let Some(exchange) = Exchange::of(workspace, &checkout)? else { return Ok(()) };
    let mut race = Race::start();
    let ledger = exchange.receive(&mut race).and_then(|ledger| exchange.publish(ledger, &mut race));
    ledger.with_context(|| format!("can't exchange claims with {}", exchange.name()))?;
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
        let Some(remote) = remote_name(checkout)? else { return Ok(None) };
        let shared = RemoteBlob { folder: &checkout.top, remote, reference: LEDGER_REF };
        Ok(Some(Self { workspace, checkout, shared }))
    }

    fn name(&self) -> String {
        excerpt(&self.shared.remote)
    }

    pub fn claim(&self, place: &Place, claim: &Operation) -> Result<Performed> {
        let planned = match self.win(place, claim) {
            Ok(planned) => planned,
            Err(error) if error.is::<Refusal>() => return Err(error),
            Err(error) => {
                let name = self.name();
                let advice = "pass --local to claim on this machine alone";
                let refusal = Refusal(format!("nothing is claimed, since {name} can't be asked ({advice})"));
                return Err(anyhow!(Unreachable(format!("{error:#}"))).context(refusal));
            }
        };
        let Some(record) = planned.record.clone() else {
            return self.workspace.perform_on_file(place, claim, false);
        };
        let pinned =
            Operation { selector: Selector::Recorded(Box::new(record.clone())), verb: claim.verb.clone() };
        match self.workspace.perform_on_file(place, &pinned, false) {
            Ok(performed) => {
                Ok(Performed { decision: planned.decision, record: planned.record, ..performed })
            }
            Err(error) => {
                self.withdraw(&record);
                Err(error)
            }
        }
    }

    /// The plan is written whether or not the remote answers.
    pub fn perform_and_push(&self, place: &Place, operation: &Operation) -> Result<Performed> {
        let mut race = Race::start();
        let received = self.receive(&mut race);
        let mut performed = perform_and_record(self.workspace, self.checkout, place, operation)?;
        let pushed = received.and_then(|_| self.publish(ledger::read(self.checkout)?, &mut race));
        if let Err(error) = pushed {
            let name = self.name();
            let warning = format!("{name} is not told yet; the next command that reaches it will do so");
            performed.unshared.get_or_insert(format!("{warning}: {error:#}"));
        }
        Ok(performed)
    }

    /// Decides on the remote's latest ledger until it takes the claim. The plan is not written.
    fn win(&self, place: &Place, claim: &Operation) -> Result<Performed> {
        let mut race = Race::start();
        loop {
            let received = self.receive(&mut race)?;
            let mut ledger = self.publish(received, &mut race)?;
            let planned = self.workspace.perform_on_file(place, claim, true)?;
            let Some(record) = planned.record.clone() else { return Ok(planned) };
            // The claim must hold before its mark is written.
            ledger.put(signed(self.checkout, Record { is_marked: false, ..record })?);
            if self.send(&ledger, &mut race)?.is_some() {
                return Ok(planned);
            }
        }
    }

    /// Frees a claim whose plan could not be written. If that fails too, the claim lapses.
    fn withdraw(&self, claim: &Record) {
        let free = || -> Result<Ledger> {
            let mut locked = self.workspace.lock_ledger(self.checkout, IfDamaged::Fail)?;
            locked.ledger.put(Record {
                state: RecordState::Free,
                time: jiff::Timestamp::now(),
                ..claim.clone()
            });
            self.workspace.save_ledger(&mut locked)?;
            Ok(locked.ledger)
        };
        if let Err(error) = free().and_then(|ledger| self.publish(ledger, &mut Race::start())) {
            tracing::warn!("{error:#}");
        }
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
                        let (owner, title) = (excerpt(&lost.owner), quoted(&lost.item.title));
                        (self.workspace.warn)(&format!(
                            "the local claim of {owner} on {title} is void: another was first"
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
                    "the ledger on {} is damaged, and is started anew",
                    self.name()
                ));
                Ok(Ledger::default())
            }
            result => result.context("can't read its ledger"),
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

/// Why the remote did not take a claim. No other plan would fare better.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Unreachable(String);
