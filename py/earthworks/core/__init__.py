"""What every kind of world is built from: geometry, chance, parameters, history, drawing."""
