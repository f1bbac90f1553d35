"""Relief: the editor that shows a Land in 3D and sculpts it."""
