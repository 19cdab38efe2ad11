"""`python -m elevens_cli`."""

from elevens_cli.main import main

main()
