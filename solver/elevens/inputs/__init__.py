"""What an argument names: settle its game, then check its deals."""
