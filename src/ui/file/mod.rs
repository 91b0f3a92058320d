//! Scene files, and the updates that change them.
