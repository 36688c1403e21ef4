//! Why it failed, from what can be seen without running anything. A diagnosis is given only when
//! it is true: where the mistake can be undone, undoing it must make the output pass.

pub mod output;
pub mod trace;
pub mod unset;
