"""The view, lobby and panels that Battle and Campaign build on."""
