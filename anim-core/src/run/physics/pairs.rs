//! The pairs that are in contact, so that a contact which lasts is reported only once.

use rustc_hash::FxHashMap;

use super::proxies::{Proxies, Round};
use crate::run::hit::{Collider, Hit, HitSerial, WatchId};
use crate::value::{Moment, Vec2};

/// Two that have met and not yet parted. It lapses when either gets a sweep that does not confirm it.
#[derive(Clone, Copy)]
pub(super) struct ContactPair {
    /// The older first.
    pub pair: [Collider; 2],
    pub at: Moment,
    pub normal: Vec2,
    pub confirmed: Round,
    /// Watches up to this one have had their chance to hear of it.
    pub told: WatchId,
    /// The hit that reported it, or 0.
    pub hit: HitSerial,
    pub depth: f64,
    pub bounced: bool,
}

/// Those of the two shapes, the lower first.
type Serials = [u64; 2];

#[derive(Clone, Default)]
pub(super) struct ContactPairs {
    /// Most lapse at once, and so never get into the table.
    latest: Option<(Serials, ContactPair)>,
    by_serials: FxHashMap<Serials, ContactPair>,
    len_after_pruning: usize,
}

impl ContactPairs {
    fn get_mut(&mut self, serials: Serials) -> Option<&mut ContactPair> {
        match &mut self.latest {
            Some((of_latest, contact)) if *of_latest == serials => Some(contact),
            _ => self.by_serials.get_mut(&serials),
        }
    }

    /// Unless it had lapsed before the round under way.
    pub fn get(&mut self, pair: [Collider; 2], proxies: &Proxies) -> Option<ContactPair> {
        let contact = *self.get_mut(pair.map(|collider| proxies[collider].serial))?;
        pair.into_iter()
            .all(|id| contact.confirmed >= proxies.planned_earlier(id))
            .then_some(contact)
    }

    #[inline]
    pub fn insert(&mut self, contact: ContactPair, proxies: &Proxies) {
        let serials = [proxies[contact.pair[0]].serial, proxies[contact.pair[1]].serial];
        if let Some((serials, earlier)) = self.latest.replace((serials, contact)) {
            self.by_serials.insert(serials, earlier);
        }
    }

    pub fn note_bounce(&mut self, hit: &Hit) {
        let [a, b] = hit.ends.map(|end| end.serial);
        if let Some(contact) = self.get_mut([a.min(b), a.max(b)]) {
            contact.bounced = true;
        }
    }

    /// Drops some of those that have lapsed. For the end of a round.
    #[inline]
    pub fn prune(&mut self, proxies: &Proxies) {
        let lasts = |contact: &ContactPair| {
            contact.pair.iter().all(|&id| contact.confirmed >= proxies.planned(id))
        };
        self.latest.take_if(|(_, contact)| !lasts(contact));
        if self.by_serials.len() > 2 * self.len_after_pruning + 100 {
            self.by_serials.retain(|_, contact| lasts(contact));
            self.by_serials.shrink_to(self.by_serials.len() * 2 + 200);
            self.len_after_pruning = self.by_serials.len();
        }
    }

    /// Panics unless each that has not lapsed is filed under the serials of its two.
    pub fn validate(&self, proxies: &Proxies) {
        for (serials, contact) in
            self.by_serials.iter().chain(self.latest.iter().map(|(key, contact)| (key, contact)))
        {
            let has_lapsed = contact.pair.iter().any(|&id| contact.confirmed < proxies.planned(id));
            assert!(
                has_lapsed
                    || *serials == contact.pair.map(|id| proxies[id].serial) && serials.is_sorted()
            );
        }
    }
}
