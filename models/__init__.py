"""Speech models: finding, fetching, running and training them. Private."""
