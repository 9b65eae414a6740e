//! What every stage shares: text and places in it, messages, limits, and Russian wording.

pub mod diagnostic;
pub mod html;
pub mod json;
pub mod limits;
pub mod link;
pub mod random;
pub mod russian;
pub mod sliced;
pub mod source;
pub mod spelling;
pub mod xml;
