"""The rules of the tank battle. Commands go in and events come out, in exact arithmetic on a fixed step."""
