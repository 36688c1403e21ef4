//! Tests of the real binary, as one program so that they link once.

mod bundled;
mod check;
mod ci;
mod course;
mod diagnoses;
mod grade;
mod hunt;
mod import;
mod keyboard;
mod mutate;
mod new;
mod pack;
mod sandbox;
mod schema;
mod shards;
mod snapshots;
mod support;
mod terminal;
mod validators;
mod docs;
mod layers;
