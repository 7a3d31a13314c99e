"""Other people's programs in the arena. docs/bots.md is the author's guide.

This is in `cli`, which nothing in the server may import, so that the server cannot run a bot.
"""
