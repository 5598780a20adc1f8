"""What games have come to: the winner, the ranking and everyone's wins."""
