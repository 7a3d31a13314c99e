"""What people can do, with no Reflex in sight."""
