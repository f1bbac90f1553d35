"""Autosave, My worlds and backups, written against a store and a page that tests can stand in for."""
