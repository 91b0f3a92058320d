//! Shapes, gradients, nine-slice pictures and SVG icons: components built on the public canvas.
