"""The dialogs for files coming in and going out. They load with the formats."""
