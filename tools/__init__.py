"""Programs for working on the project. Run each from its top as `python -m tools.NAME`."""
