//! Programs: their text, their messages and their limits.

mod formatting;
mod imports;
mod limits;
mod messages;
mod repairs;
mod resaved;
