/* Creatures and their growth, items and money. */
#include "game.h"

#define LEVEL_COST 4 /* experience to leave a level, for each level so far */
#define MAX_MONEY 9999

static u8 stat(u8 base, u8 level)
{
    return (u16)base * level / 10 + 5;
}

/* Brings stats and moves up to the creature's level, and returns the last move learnt. */
static u8 grow(Creature *creature)
{
    const Species *species = &world.species[creature->species];
    u8 level = creature->level, max_hp = 2 * stat(species->hp, level), learnt = 0;
    creature->hp += max_hp - creature->max_hp;
    creature->max_hp = max_hp;
    creature->attack = stat(species->attack, level);
    creature->defense = stat(species->defense, level);
    creature->speed = stat(species->speed, level);
    for (u8 i = 0; i < KNOWN_MOVES; i++) {
        if (!creature->moves[i] && species->moves[i] && species->learnt_at[i] <= level) {
            learnt = creature->moves[i] = species->moves[i];
            creature->pp[i] = world.moves[learnt].pp;
        }
    }
    return learnt;
}

void create(Creature *creature, u8 species, u8 level)
{
    for (u8 i = 0; i < sizeof(Creature); i++)
        ((u8 *)creature)[i] = 0;
    creature->species = species;
    creature->level = level;
    grow(creature);
    game.seen |= 1 << species;
}

void copy_creature(Creature *to, const Creature *from)
{
    for (u8 i = 0; i < sizeof(Creature); i++)
        ((u8 *)to)[i] = ((const u8 *)from)[i];
}

void join_party(const Creature *creature)
{
    copy_creature(&game.party[game.party_count++], creature);
    game.owned |= 1 << creature->species;
}

void gain_experience(Creature *creature, u8 points)
{
    if (creature->level == MAX_LEVEL)
        return;
    creature->experience += points;
    word_a = NAME_OF(creature);
    number_n = points;
    say("%a gains\n%n experience.");
    while (creature->level < MAX_LEVEL && creature->experience >= creature->level * LEVEL_COST) {
        creature->experience -= creature->level * LEVEL_COST;
        number_n = ++creature->level;
        word_b = world.moves[grow(creature)].name;
        say("%a grows to\nlevel %n!");
        if (*word_b)
            say("%a learns\n%b!");
    }
}

void heal_party(void)
{
    for (Creature *member = game.party; member < game.party + game.party_count; member++) {
        member->hp = member->max_hp;
        for (u8 i = 0; i < KNOWN_MOVES; i++)
            member->pp[i] = world.moves[member->moves[i]].pp;
    }
}

/* Returns the first member that can fight, or CANCELLED. */
u8 first_standing(void)
{
    for (u8 i = 0; i < game.party_count; i++)
        if (game.party[i].hp)
            return i;
    return CANCELLED;
}

u8 choose_member(void)
{
    for (u8 i = 0; i < game.party_count; i++) {
        number_n = game.party[i].hp;
        number_m = game.party[i].max_hp;
        add_entry(NAME_OF(&game.party[i]), "%n/%m");
    }
    return choose(MENU_PARTY);
}

/* Returns the item chosen from the bag, or 0. */
u8 choose_item(void)
{
    u8 listed[ITEM_COUNT], count = 0, choice;
    for (u8 item = 1; item < ITEM_COUNT; item++) {
        if ((number_n = game.bag[item])) {
            listed[count++] = item;
            add_entry(world.items[item].name, "x%n");
        }
    }
    add_entry("CANCEL", "");
    choice = choose(MENU_BAG);
    return choice < count ? listed[choice] : 0;
}

/* Asks who gets a potion, and returns whether one was used. */
u8 use_potion(void)
{
    u8 slot = choose_member(), missing;
    Creature *member;
    if (slot == CANCELLED)
        return 0;
    member = &game.party[slot];
    missing = member->max_hp - member->hp;
    if (!member->hp || !missing) {
        say("It would not help.");
        return 0;
    }
    number_n = missing < world.items[POTION].heals ? missing : world.items[POTION].heals;
    member->hp += number_n;
    game.bag[POTION]--;
    word_a = NAME_OF(member);
    say("%a gets\n%n HP back.");
    return 1;
}

void earn(u16 money)
{
    game.money = game.money + money < MAX_MONEY ? game.money + money : MAX_MONEY;
}
