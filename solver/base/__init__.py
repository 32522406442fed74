"""The base game: manual version 1, verification code 241, with no rule seed."""
