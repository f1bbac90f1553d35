"""Heights as pictures and RAW, and the grids that engines want them on."""
