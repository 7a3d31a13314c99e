"""What every page needs: HTTP, the socket, the base State and the shared components."""
