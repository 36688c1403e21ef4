//! `shards`
