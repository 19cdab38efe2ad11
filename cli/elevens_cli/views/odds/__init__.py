"""What `elevens odds` shows: text, JSON fields and figures."""
