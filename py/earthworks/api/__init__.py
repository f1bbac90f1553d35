"""What `import earthworks` offers, and what the command shares with it. It is not shipped to the page."""
