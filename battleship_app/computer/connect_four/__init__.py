"""The computer at Connect Four. docs/computer.md tells how it plays."""
