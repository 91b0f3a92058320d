//! The `repaint` command.

fn main() {}
