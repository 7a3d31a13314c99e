"""What the coach says and draws for Connect Four."""
