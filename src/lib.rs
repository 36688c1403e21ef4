//! The `judge` command. Its interface is the command line and the file formats, not this library.

mod disk;
mod model;
mod text;
