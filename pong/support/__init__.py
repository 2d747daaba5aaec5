"""Files and threads: what every other folder may use. Nothing here knows about Pong."""
