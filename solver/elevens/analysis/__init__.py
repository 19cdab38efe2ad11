"""What is built on the search: batches, hints, reviews, grades and odds."""
