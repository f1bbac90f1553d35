"""What the suites share. It imports nothing itself, because the unit tests also run in Pyodide."""
