"""Makes a Land from outside data: repairs measured heights, and invents the layers that they lack."""
