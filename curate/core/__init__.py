"""What a family's author reads: items, the protocols, and what they are handed."""
