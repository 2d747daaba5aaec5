"""Who plays what: the table of games, the referee, courts from files, and users' programs."""
