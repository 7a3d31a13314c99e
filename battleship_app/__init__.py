"""Battleship in the browser. docs/architecture.md is the map."""
