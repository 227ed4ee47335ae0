//! A match's rules, and the form in which they travel from a room's host.

use std::collections::BTreeMap;
use std::sync::Arc;

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use serde::{Deserialize, Serialize};

use super::online::{MAX_RULES_BYTES, decode, encode};
use crate::bounded::at_most;
use crate::script::{Bundle, Echo, PackOption};
use crate::{Choice, Error, Opening, Pack, Result, Setup};

const MAX_UNPACKED_BYTES: usize = 8 << 20;
const MAX_OPTIONS: usize = 1000;

#[derive(Clone, Debug)]
pub(crate) struct MatchRules {
    pub bundle: Arc<Bundle>,
    /// The first round's. Each later round has the next seed.
    setup: Setup,
    pub options: Vec<PackOption>,
}

#[derive(Serialize, Deserialize)]
struct WireRules {
    bundle: Arc<Bundle>,
    #[serde(deserialize_with = "at_most::<MAX_OPTIONS, _, _>")]
    options: BTreeMap<String, String>,
    size: Option<(u32, u32)>,
    level: Option<i64>,
    seed: u64,
}

impl MatchRules {
    pub fn new(pack: &Pack) -> Self {
        let (setup, options) = (pack.setup.clone(), pack.options.clone());
        Self { bundle: Arc::clone(&pack.bundle), setup, options }
    }

    /// Loads the scripts for a round, numbered from 1. They may be a stranger's, so what they print
    /// goes nowhere.
    pub fn load(&self, round: u32) -> Result<Pack> {
        let setup = self.setup.clone();
        let seed = setup.seed.wrapping_add(round.into()).wrapping_sub(1);
        self.bundle.load(&Setup { seed, ..setup }, Echo::Quiet).map_err(Error::blame_file)
    }

    /// Returns these rules as a choice, by their scripts' names.
    pub fn choice(&self) -> Choice {
        self.bundle.spec(Setup { seed: 0, ..self.setup.clone() }, Opening::default()).choice
    }

    /// Returns whether two are the same but for their seeds.
    pub fn is_like(&self, other: &Self) -> bool {
        self.bundle == other.bundle && self.choice() == other.choice()
    }

    pub(super) fn encode(&self) -> Result<Vec<u8>> {
        let Self { bundle, setup: Setup { options, size, level, seed, .. }, .. } = self.clone();
        let wire = WireRules { bundle, options, size, level, seed };
        let packed = compress_to_vec(&encode(&wire), 9);
        if packed.len() > MAX_RULES_BYTES {
            return Err(Error::new(format!(
                "the pack and its mods take {} KiB compressed, and a room's limit is {}",
                packed.len().div_ceil(1024),
                MAX_RULES_BYTES >> 10
            )));
        }
        Ok(packed)
    }

    /// Reads the rules, and loads their first round.
    pub(super) fn decode(packed: &[u8]) -> Result<Pack> {
        let unpacked = decompress_to_vec_with_limit(packed, MAX_UNPACKED_BYTES).ok();
        let WireRules { bundle, options, size, level, seed } = unpacked
            .and_then(|bytes| decode::<WireRules>(&bytes))
            .ok_or_else(|| Error::new("the room's rules are damaged, or past a limit"))?;
        let setup = Setup { options, size, level, seed, ..Setup::default() };
        bundle.load(&setup, Echo::Quiet).map_err(Error::blame_file)
    }
}
