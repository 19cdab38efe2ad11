"""The public functions. Each takes its deal and game in any form, and passes them on."""
