"""Every benchmark but `bench.gsl`, which runs a whole pipeline."""

from bench import commands, extraction, few_shot, files, networks, recipes, search, studio
from bench.timing import main

if __name__ == "__main__":
    topics = (extraction, networks, recipes, few_shot, search, files, commands, studio)
    main(*(topic.rows for topic in topics))
