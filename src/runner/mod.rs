//! The command line and main loop of a game.
