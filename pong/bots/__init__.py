"""Computer players that users write, and the tournaments in which they play each other.

Start with bot.py, which finds a bot and lets it move a paddle.

Every program runs in a process of its own, so that it cannot change another program's result.
program_process.py is the game's end of that. At the other end, program_main.py answers the game,
and programs.py loads and calls the user's code. child.py and pipe.py do the plumbing.

The command `pong duel` plays a tournament. schedule.py lists the matches, tournament.py hands them
to workers.py, duel.py plays each one, and standings.py adds up the results.
"""
