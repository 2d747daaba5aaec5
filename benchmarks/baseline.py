"""The least pygame program: display, mixer, and three rectangles at 60 frames a second."""

import pygame

pygame.display.init()
pygame.mixer.init()
window = pygame.display.set_mode((800, 600))
clock = pygame.time.Clock()
while not any(event.type == pygame.QUIT for event in pygame.event.get()):
    window.fill("black")
    for box in ((32, 260, 12, 80), (756, 260, 12, 80), (394, 294, 12, 12)):
        window.fill("white", box)
    pygame.display.flip()
    clock.tick(60)
