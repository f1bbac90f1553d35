"""What shells do. A weapon is a few of these, each handing the shell on to the next."""
