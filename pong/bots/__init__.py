"""Computer players that users write, and the tournaments in which they play each other."""
