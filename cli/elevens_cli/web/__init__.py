"""The browser app: its files (app/), its JSON interface to the library, and a local server."""
