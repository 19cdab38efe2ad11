"""The browser: the app (app/), its JSON interface, a local server, and the `--html` page.

The app is plain ES modules, with no build step and no third-party script. It holds no rules, and
reaches `interface.answer` only through app/engine.js, which the static site replaces. Its first
screen needs only `opening.json`, so taps show at once, and are played when an engine has loaded.
"""
