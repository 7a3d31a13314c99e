"""Battleship in the browser. docs/architecture.md is the map."""

from battleship_app.legacy.importer import install

install()
