//! The C interface: a thin shell over scenes, scene files and the renderer.
