"""The picture and the sound. Nothing here changes a match."""
