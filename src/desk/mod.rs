//! The marking desk: a server on loopback, and the pages where a person finishes the marks.
