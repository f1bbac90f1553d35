"""The DOM, the frame loop, canvases, audio, widgets and IndexedDB. It knows no view and no app."""
