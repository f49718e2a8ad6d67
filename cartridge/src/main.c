/* Power-on, time, keys and chance. */
#include "game.h"

u8 held, pressed;

void frame(void)
{
    u8 before = held;
    held = console_frame();
    pressed = held & ~before;
    if (game.scene == SCENE_TITLE || ++game.frames < 60)
        return;
    game.frames = 0;
    if (++game.seconds < 60)
        return;
    game.seconds = 0;
    if (++game.minutes < 60)
        return;
    game.minutes = 0;
    if (game.hours < 255)
        game.hours++;
}

void wait(u8 frames)
{
    while (frames--)
        frame();
}

/* Waits until some of `keys` go down, and returns those. */
u8 await_key(u8 keys)
{
    game.listening = 1;
    do
        frame();
    while (!(pressed & keys));
    game.listening = 0;
    return pressed & keys;
}

/* Returns a number below `sides`, from a xorshift generator over four bytes. */
u8 roll(u8 sides)
{
    u8 *r = game.random;
    u8 t = r[0] ^ (u8)(r[0] << 4);
    r[0] = r[1];
    r[1] = r[2];
    r[2] = r[3];
    r[3] = r[2] ^ t ^ (r[2] >> 1) ^ (u8)(t << 1);
    return (u16)((u16)r[3] * sides) >> 8;
}

void main(void)
{
    for (u8 i = 0; i < sizeof game.signature; i++)
        game.signature[i] = game.random[i & 3] = "FERNWICK"[i];
    game.money = 300;
    console_start(sprite_palettes);
    title();
    game.player.facing = DOWN;
    go_to(BEDROOM, 2, 3);
    field();
}
