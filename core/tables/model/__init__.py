"""kNN: the metric, the search, the vote, and their tuning."""
