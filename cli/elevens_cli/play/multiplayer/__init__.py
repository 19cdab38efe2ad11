"""The table games, played by answering prompts."""
