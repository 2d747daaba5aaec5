"""The match itself: no clock, file, window or port, and only the standard library.

Positions are centres, measured from the centre of the court, with y pointing down. Only
+ - * /, sqrt and a seeded Random.random() are used: they give the same bits on every machine,
so a seed and the commands reproduce a match.
"""
