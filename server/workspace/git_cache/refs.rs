//! A repository's branches and worktrees. Git is asked again only when the files that hold them have changed.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Result;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{Digest, Slot, Stamps, sweep};
use crate::git::{Ahead, Checkout, Refs, Worktree};

#[derive(Serialize, Deserialize)]
pub struct KnownRefs {
    pub refs: Refs,
    /// Why git could not be asked. The worktrees are known even so.
    pub fault: Option<String>,
    stamps: Stamps,
}

/// The locks are held while git is asked, so that all plans of one command share an answer.
#[derive(Default)]
pub struct GitMemory {
    refs: Mutex<FxHashMap<PathBuf, Arc<KnownRefs>>>,
    ahead: Mutex<Option<(Digest, Arc<Ahead>)>>,
}

impl GitMemory {
    /// The answer that was given last, which may be out of date.
    pub fn last_refs(&self, checkout: &Checkout) -> Arc<KnownRefs> {
        self.find_refs(checkout, |_| true)
    }

    pub fn refs(&self, checkout: &Checkout) -> Arc<KnownRefs> {
        self.find_refs(checkout, |known| known.stamps.are_current())
    }

    fn find_refs(&self, checkout: &Checkout, will_do: impl Fn(&KnownRefs) -> bool) -> Arc<KnownRefs> {
        let mut by_repository = self.refs.lock().unwrap_or_else(PoisonError::into_inner);
        let fits = |known: &Arc<KnownRefs>| known.own(checkout).is_some() && will_do(known);
        if let Some(known) = by_repository.get(&checkout.common).filter(|known| fits(known)) {
            return known.clone();
        }
        let slot = Slot::new(checkout, ("refs", &checkout.common));
        let known = slot.get(()).map(Arc::new).filter(fits).unwrap_or_else(|| {
            let known = KnownRefs::ask(checkout);
            if known.fault.is_none() {
                sweep(checkout);
                slot.put((), &known);
            }
            Arc::new(known)
        });
        by_repository.insert(checkout.common.clone(), known.clone());
        known
    }

    pub fn ahead(&self, checkout: &Checkout, head: &str, tips: &[&str]) -> Result<Arc<Ahead>> {
        let mut latest = self.ahead.lock().unwrap_or_else(PoisonError::into_inner);
        let basis = Digest::of((&checkout.common, head, tips));
        if let Some((_, ahead)) = latest.as_ref().filter(|(known, _)| *known == basis) {
            return Ok(ahead.clone());
        }
        let is_alone = tips.iter().all(|&tip| tip == head);
        let ahead =
            Arc::new(if is_alone { Ahead::default() } else { Ahead::ask(&checkout.top, head, tips)? });
        *latest = Some((basis, ahead.clone()));
        Ok(ahead)
    }
}

impl KnownRefs {
    fn ask(checkout: &Checkout) -> Self {
        let with_siblings = || [vec![checkout.clone()], checkout.siblings()].concat();
        let mut stamps = Stamps::default();
        for path in Refs::storage(&with_siblings()) {
            stamps.add(path);
        }
        // A worktree that was added before the stamps were taken must be in the answer.
        let mut checkouts = with_siblings();
        checkouts.sort_by(|one, other| one.own.cmp(&other.own));
        match Refs::ask(&checkout.top, &checkouts) {
            Ok(refs) => Self { refs, fault: None, stamps },
            Err(error) => {
                let worktrees = checkouts.into_iter().map(Worktree::without_head).collect();
                Self {
                    refs: Refs { branches: Vec::new(), worktrees },
                    fault: Some(format!("{error:#}")),
                    stamps,
                }
            }
        }
    }

    /// How `checkout` stands.
    pub fn own(&self, checkout: &Checkout) -> Option<&Worktree> {
        self.refs.worktrees.iter().find(|worktree| worktree.checkout.own == checkout.own)
    }
}
