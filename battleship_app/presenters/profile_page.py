"""What the profile page says after a change."""

CHANGE_NOTICES = {
    "username": "Your username has been changed.",
    "email": "Your email has been changed.",
    "password": "Your password has been changed, and other devices are logged out.",
}
ACCOUNT_DELETED = "Your account has been deleted."
