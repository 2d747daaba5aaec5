"""Draws two paddles and a ball at 60 frames per second, and does nothing else.

This is about the smallest pygame program that has a window and sound. cost.py and cpu.py compare
the game with it. The window's width and height can be given on the command line.
"""

import sys

import pygame

LEFT_PADDLE = (32, 260, 12, 80)  # where the game has it, so that cost.py can find it
RIGHT_PADDLE = (756, 260, 12, 80)
BALL = (394, 294, 12, 12)

pygame.display.init()
pygame.mixer.init()
size = [int(number) for number in sys.argv[1:]] or (800, 600)
window = pygame.display.set_mode(size)
clock = pygame.time.Clock()
while not any(event.type == pygame.QUIT for event in pygame.event.get()):
    window.fill("black")
    for rect in (LEFT_PADDLE, RIGHT_PADDLE, BALL):
        window.fill("white", rect)
    pygame.display.flip()
    clock.tick(60)
