//! Advice is true, specific and said once, or it is not given.
