"""What a worker runs on: pub/sub, presence, Redis, rate limits, mail and process pools."""
