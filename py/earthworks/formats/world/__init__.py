"""The stored forms of whole worlds: files, backups and thumbnails."""
