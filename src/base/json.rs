//! The JSON that scripts read. `docs/command-line.md` lists its keys.

use serde::Serialize;

/// Keys may be added under the same version, and are never taken away.
pub const VERSION: u32 = 1;

/// On one line.
pub fn text(value: &impl Serialize) -> String {
    // Only a map with keys that are no strings can fail, and we have none.
    serde_json::to_string(value).unwrap_or_default()
}
