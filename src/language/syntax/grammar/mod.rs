//! The grammar, from tokens to clauses and from clauses to a tree.

pub(super) mod breaks;
pub(super) mod clause;
mod expression;
#[cfg(test)]
mod tests;
pub(super) mod tree;
