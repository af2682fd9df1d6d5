"""`tui2048 serve`: SSH, a process for each player, and the leaderboard."""
