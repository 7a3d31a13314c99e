"""What a worker runs on: pub/sub, presence, other workers, rate limits, mail and process pools."""
