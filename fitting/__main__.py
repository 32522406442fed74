"""`python -m fitting` writes every fitted table anew. It takes about a quarter of an hour."""

from fitting import prices
from fitting.moves import fitted_table
from fitting.neighbours import neighbours
from grammar.dialogue.language import classifier, strangers


def main() -> None:
    strangers.NEIGHBOURS.write_text(neighbours(), encoding="utf-8", newline="\n")
    classifier.TABLE.write_text(fitted_table(), encoding="utf-8", newline="\n")
    classifier.fitted.cache_clear()
    prices.fit()


if __name__ == "__main__":
    main()
