"""My worlds, backups and links. They load with the formats."""
