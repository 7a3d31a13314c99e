"""The application's logic, by feature. Nothing here imports Reflex."""
