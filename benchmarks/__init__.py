"""Speed, measured on the production build. docs/speed.md has the method."""
