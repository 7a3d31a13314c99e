"""Web Push: telling a player who is away that a game waits for them."""
