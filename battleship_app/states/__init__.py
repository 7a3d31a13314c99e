"""Reflex States: each handler asks one service and shows the answer."""
