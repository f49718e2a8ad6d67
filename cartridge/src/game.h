/* What the parts of the game offer each other. */
#ifndef GAME_H
#define GAME_H

#include "art.h"
#include "state.h"

/* main.c: time, keys and chance. */
extern u8 held, pressed;
void frame(void);
void wait(u8 frames);
u8 await_key(u8 keys);
u8 roll(u8 sides);

/* colours.c */
enum Outdoors { PAPER, GREEN, SAND, BLUE, RED, GOLD, PLASTER, PLUM };
enum Indoors { WOOD = 1, FABRIC, FOLIAGE, WALLPAPER, ROCK };
enum Portraits { HEALTH = SPECIES_COUNT }; /* before it, a species' number is its palette */
enum Clothes { IN_RED, IN_BLUE, IN_GREEN, IN_PINK, IN_GREY, IN_GOLD };
extern const Palette outdoor_palettes[], indoor_palettes[], portrait_palettes[], dark_palettes[],
    sprite_palettes[];

/* panel.c: text and menus. In any text, %a, %b, %n and %m stand for these four. */
#define CANCELLED 255
extern const char *word_a, *word_b;
extern u16 number_n, number_m;
void print(u8 x, u8 y, const char *text);
void clear_rows(u8 top, u8 end);
void open_page(void);
void close_page(void);
void draw_portrait(u8 x, u8 y, u8 species, u8 mirrored);
void show(const char *text);
void say(const char *text);
void hush(void);
void add_entry(const char *label, const char *note);
u8 choose(u8 menu);
u8 ask(u8 menu, const char *question);
u8 ask_quantity(u8 most, u8 price);

/* party.c: creatures and items. */
#define MAX_LEVEL 30
#define NAME_OF(creature) (world.species[(creature)->species].name)
void create(Creature *creature, u8 species, u8 level);
void copy_creature(Creature *to, const Creature *from);
void join_party(const Creature *creature);
void gain_experience(Creature *creature, u8 points);
void heal_party(void);
void earn(u16 money);
u8 first_standing(void);
u8 choose_member(void);
u8 choose_item(void);
u8 use_potion(void);

/* battle.c: both return whether the player is still standing. */
u8 wild_battle(void);
u8 leader_battle(void);

/* view.c: the picture of the map. */
const Tile *tile_at(u8 x, u8 y);
void draw_map(void);
void show_map(void);
void hide_people(void);
void draw_people(u8 lift);
void draw_person(u8 index);

/* field.c: walking. */
extern const Map *map;
void go_to(u8 map_id, u8 x, u8 y);
void dismiss_people(void);
void field(void);

/* story.c */
void title(void);
void run_script(u8 script, u8 species);
void start_menu(void);
void black_out(void);

#endif
