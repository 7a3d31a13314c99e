"""Invite links, and challenges between friends."""
