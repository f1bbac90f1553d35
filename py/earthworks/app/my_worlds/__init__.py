"""My worlds: the dialog that lists, backs up and restores what the browser has stored."""
