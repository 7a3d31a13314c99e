"""Every use of Reflex's internals. README.md gives the reason and the test for each."""
