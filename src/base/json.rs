//! The JSON that scripts read. `docs/command-line.md` lists its keys.

use serde::Serialize;
use siphasher::sip::SipHasher13;

/// Keys may be added under the same version, and are never taken away.
pub const VERSION: u32 = 1;

/// On one line.
pub fn text(value: &impl Serialize) -> String {
    // Only a map with keys that are no strings can fail, and we have none.
    serde_json::to_string(value).unwrap_or_default()
}

/// A short text that tells a value from others, and is the same on any computer.
pub fn fingerprint(value: &impl Serialize) -> String {
    let hash = SipHasher13::new().hash(text(value).as_bytes());
    format!("{hash:016x}")
}
