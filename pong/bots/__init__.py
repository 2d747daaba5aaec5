"""Computer players that users write, and the tournaments in which they play each other.

Start with bot.py, which finds a bot and lets it move a paddle. programs.py loads and calls a
program, environment.py gives each program its own imports, and seeding.py makes its random numbers
repeatable. time_limits.py says how long it may take, and watchdog.py notices one that hangs.

The command `pong duel` plays a tournament between bots. schedule.py lists the matches, duel.py
plays each one in its own process, standings.py adds up the results, and tournament.py joins those
three. The results are printed elsewhere, in cli/duel.py.
"""
