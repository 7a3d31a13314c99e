"""Battleship's words, and its boards as data."""
