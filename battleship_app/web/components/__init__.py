"""Components that more than one feature draws."""
