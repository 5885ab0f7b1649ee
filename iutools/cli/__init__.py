"""One thin module a command. Nothing outside this package imports it."""
