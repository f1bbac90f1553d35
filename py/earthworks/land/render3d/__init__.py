"""The geometry and the data of a Land's picture in 3D. `views.relief.ui` hands them to WebGL."""
