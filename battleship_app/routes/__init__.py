"""Plain HTTP, and what every request passes before it reaches Reflex."""
