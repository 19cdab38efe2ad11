"""Build and test for other machines, from Linux. docs/install.md says what that can show.

`targets` fetches each machine's Python and compiles for it. `emulators` runs that Python, for the
tests in `__main__`. `wheels` packs the same modules for release.
"""
