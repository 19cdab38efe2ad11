"""The `elevens` command. Nothing here is a public Python interface."""
