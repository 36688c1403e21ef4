//! The marking desk's server.
