"""The computer at Connect Four. docs/connect-four.md tells how it plays."""
