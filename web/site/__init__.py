"""Builds the static site: the app, with the library compiled for a browser. See docs/site.md."""
