"""The static site's build, and the JavaScript kit."""
