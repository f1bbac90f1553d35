"""The rules of Campaign: turns on a Land, with shots fought in its cross-sections. Start at `campaign.py`."""
