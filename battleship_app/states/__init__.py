"""Reflex States: each handler calls one service and shows its result."""
