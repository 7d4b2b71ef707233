//! The hash that tells two runs apart.

use serde::{Deserialize, Serialize};
use std::{fmt, num::ParseIntError};

const PRIME: u64 = 0x0100_0000_01b3;

/// A 64-bit FNV-1a hash, shown as 16 hexadecimal digits. Files hold it, so unlike the standard
/// library's it must never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct StateHash(u64);

impl Default for StateHash {
    fn default() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }
}

impl StateHash {
    /// Adds these to what has been hashed.
    #[doc(hidden)]
    pub fn add_bytes(&mut self, bytes: impl IntoIterator<Item = u8>) {
        bytes.into_iter().for_each(|byte| self.add_slice(&[byte]));
    }

    /// The same as [`Self::add_bytes`], and several times as fast in a development build.
    pub(super) fn add_slice(&mut self, mut bytes: &[u8]) {
        while let [byte, rest @ ..] = bytes {
            self.0 = (self.0 ^ u64::from(*byte)).wrapping_mul(PRIME);
            bytes = rest;
        }
    }

    pub(super) fn add_numbers<'a>(&mut self, numbers: impl IntoIterator<Item = &'a f32>) {
        // Adding zero turns -0 into 0. Processors differ on which of the two `max` returns.
        self.add_bytes(numbers.into_iter().flat_map(|number| (number + 0.0).to_le_bytes()));
    }

    /// The few bits that are kept for every tick.
    pub(super) fn check(self) -> u16 {
        (self.0 >> 32) as u16 ^ self.0 as u16
    }
}

impl fmt::Display for StateHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl From<StateHash> for String {
    fn from(hash: StateHash) -> Self {
        hash.to_string()
    }
}

impl TryFrom<String> for StateHash {
    type Error = ParseIntError;

    fn try_from(digits: String) -> Result<Self, ParseIntError> {
        u64::from_str_radix(&digits, 16).map(Self)
    }
}
