"""What every feature needs and no player sees: settings, the database, pub/sub and limits."""
