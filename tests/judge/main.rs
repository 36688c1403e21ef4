//! Tests of the real binary, as one program so that they link once.

mod check;
mod ci;
mod grade;
mod hunt;
mod import;
mod mutate;
mod new;
mod pack;
mod sandbox;
mod schema;
mod shards;
mod support;
