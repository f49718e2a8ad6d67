/* Turn-based battles. */
#include "game.h"

#define BAR_WIDTH 7 /* patterns */
#define MAX_POUTS 3
#define EXPERIENCE_PER_LEVEL 5 /* of the foe */
#define WILD_PRIZE 10          /* money */

enum Side { OURS, THEIRS };
enum Turn { UNDECIDED, ATTACK, SPENT, OVER };

static u8 pouts[2]; /* each one takes an eighth off that side's attack */

static Creature *fighter(u8 side)
{
    return side == OURS ? &game.party[game.slot] : &game.foe;
}

static void draw_status(u8 side)
{
    const Creature *creature = fighter(side);
    u8 x = side == OURS ? 10 : 1, y = side == OURS ? 7 : 1;
    u8 quarters = ((u16)creature->hp * (4 * BAR_WIDTH) + creature->max_hp - 1) / creature->max_hp;
    for (u8 row = 0; row < 4; row++)
        console_patterns(x, y + row, 9, ' ', PAPER);
    print(x, y, NAME_OF(creature));
    number_n = creature->level;
    print(x, y + 1, "Lv%n");
    console_patterns(x, y + 2, 1, PATTERN_BAR_END, HEALTH | MIRRORED);
    for (u8 i = 1; i <= BAR_WIDTH; i++) {
        u8 filled = quarters < 4 ? quarters : 4;
        console_patterns(x + i, y + 2, 1, PATTERN_BAR_0 + filled, HEALTH);
        quarters -= filled;
    }
    console_patterns(x + BAR_WIDTH + 1, y + 2, 1, PATTERN_BAR_END, HEALTH);
    number_n = creature->hp;
    number_m = creature->max_hp;
    print(x + 1, y + 3, "%n/%m");
    frame();
}

static void send_out(u8 side)
{
    u8 x = side == OURS ? 2 : 12, y = side == OURS ? 6 : 0;
    pouts[side] = 0;
    draw_portrait(x, y, fighter(side)->species, side == OURS ? MIRRORED : 0);
    frame();
    draw_status(side);
    word_a = NAME_OF(fighter(side));
}

static u8 damage(u8 side, const Move *move, u8 halves)
{
    const Creature *user = fighter(side);
    u8 attack = (u16)user->attack * (8 - pouts[side]) / 8;
    u16 points = (u16)move->power * attack / fighter(!side)->defense * (user->level + 5) / 150 + 2;
    if (move->type != PLAIN && move->type == world.species[user->species].type)
        points += points / 2;
    points = points * halves / 2;
    points -= points * roll(4) / 16;
    return points < fighter(!side)->hp ? points : fighter(!side)->hp;
}

/* Uses the move in `slot`; past the last slot lies FUMBLE. */
static void attack(u8 side, u8 slot)
{
    Creature *user = fighter(side), *target = fighter(!side);
    const Move *move = &world.moves[slot < KNOWN_MOVES ? user->moves[slot] : FUMBLE];
    u8 halves = world.chart[move->type][world.species[target->species].type];
    const char *remark = 0;
    if (slot < KNOWN_MOVES)
        user->pp[slot]--;
    if (roll(100) >= move->accuracy) {
        remark = "It misses!";
    } else if (move->power) {
        target->hp -= damage(side, move, halves);
        draw_status(!side);
        if (halves != 2)
            remark = halves > 2 ? "It hits a weak\nspot!" : "It barely leaves\na mark.";
    } else if (pouts[!side] < MAX_POUTS) {
        pouts[!side]++;
        remark = "%a goes\neasier on it.";
    } else {
        remark = "Nothing happens.";
    }
    word_a = NAME_OF(user);
    word_b = move->name;
    say(side == OURS ? "%a uses\n%b!" : "Foe %a uses\n%b!");
    word_a = NAME_OF(target);
    if (remark)
        say(remark);
}

static u8 has_pp(const Creature *creature)
{
    return creature->pp[0] | creature->pp[1] | creature->pp[2] | creature->pp[3];
}

static u8 foe_move(void)
{
    u8 slot;
    if (!has_pp(&game.foe))
        return KNOWN_MOVES;
    slot = roll(KNOWN_MOVES);
    while (!game.foe.pp[slot])
        slot = (slot + 1) % KNOWN_MOVES;
    return slot;
}

static u8 choose_move(void)
{
    const Creature *user = fighter(OURS);
    u8 slot;
    if (!has_pp(user))
        return KNOWN_MOVES;
    for (slot = 0; slot < KNOWN_MOVES && user->moves[slot]; slot++) {
        number_n = user->pp[slot];
        number_m = world.moves[user->moves[slot]].pp;
        add_entry(world.moves[user->moves[slot]].name, "%n/%m");
    }
    slot = choose(MENU_MOVES);
    if (slot == CANCELLED || user->pp[slot])
        return slot;
    say("That move has no\nPP left.");
    return CANCELLED;
}

/* Asks who fights next, and returns whether somebody came out. */
static u8 switch_member(void)
{
    u8 slot = choose_member();
    if (slot == CANCELLED)
        return 0;
    word_a = NAME_OF(&game.party[slot]);
    if (!game.party[slot].hp || slot == game.slot) {
        say(game.party[slot].hp ? "%a is\nalready out." : "%a is too\ntired to fight.");
        return 0;
    }
    game.slot = slot;
    send_out(OURS);
    say("Your turn,\n%a!");
    return 1;
}

/* The chance of a catch grows from 30% at full health towards 100%. */
static u8 throw_net(void)
{
    if (game.trainer || game.party_count == PARTY_SIZE) {
        say(game.trainer ? "That one has a\nfriend already!" : "Your party is\nfull.");
        return UNDECIDED;
    }
    game.bag[NET]--;
    word_a = NAME_OF(&game.foe);
    if (roll(100) < (u16)game.foe.hp * 70 / game.foe.max_hp) {
        say("You throw a NET.\f%a wriggles\nfree!");
        return SPENT;
    }
    join_party(&game.foe);
    game.events |= CAUGHT_ONE;
    say("You throw a NET.\f%a joins\nyour party!");
    return OVER;
}

static u8 use_item(void)
{
    u8 item = choose_item();
    if (item == NET)
        return throw_net();
    if (!item || !use_potion())
        return UNDECIDED;
    draw_status(OURS);
    return SPENT;
}

static u8 run_away(void)
{
    if (game.trainer) {
        say("You cannot walk\nout on a match!");
        return UNDECIDED;
    }
    if (fighter(OURS)->speed < game.foe.speed && roll(2)) {
        say("It blocks your\nway!");
        return SPENT;
    }
    say("You slip away.");
    return OVER;
}

/* Plays one turn, and returns whether the battle goes on. */
static u8 turn(void)
{
    u8 outcome = UNDECIDED, slot = 0, first;
    while (outcome == UNDECIDED) {
        add_entry("FIGHT", "");
        add_entry("BAG", "");
        add_entry("PARTY", "");
        add_entry("RUN", "");
        switch (choose(MENU_BATTLE)) {
        case 0: outcome = (slot = choose_move()) == CANCELLED ? UNDECIDED : ATTACK; break;
        case 1: outcome = use_item(); break;
        case 2: outcome = switch_member() ? SPENT : UNDECIDED; break;
        case 3: outcome = run_away(); break;
        }
    }
    if (outcome == OVER)
        return 0;
    first = fighter(OURS)->speed >= game.foe.speed;
    if (outcome == ATTACK && first)
        attack(OURS, slot);
    if (game.foe.hp)
        attack(THEIRS, foe_move());
    if (outcome == ATTACK && !first && fighter(OURS)->hp)
        attack(OURS, slot);
    return 1;
}

/* Fights one foe, and returns whether the player is still standing. */
static u8 fight(const char *greeting)
{
    send_out(THEIRS);
    say(greeting);
    while (turn()) {
        if (!game.foe.hp) {
            game.events |= WON_BATTLE;
            word_a = NAME_OF(&game.foe);
            say("Foe %a\nfaints!");
            gain_experience(fighter(OURS), game.foe.level * EXPERIENCE_PER_LEVEL);
            draw_status(OURS);
            break;
        }
        if (!fighter(OURS)->hp) {
            word_a = NAME_OF(fighter(OURS));
            say("%a\nfaints!");
            if (first_standing() == CANCELLED)
                return 0;
            while (!switch_member()) {}
        }
    }
    return 1;
}

static void begin(u8 trainer, u8 species, u8 level)
{
    game.scene = SCENE_BATTLE;
    game.trainer = game.foes_waiting = trainer;
    game.slot = first_standing();
    create(&game.foe, species, level);
    open_page();
    send_out(OURS);
}

static u8 end(u8 standing)
{
    game.scene = SCENE_SCRIPT;
    if (standing)
        show_map();
    else
        black_out();
    return standing;
}

u8 wild_battle(void)
{
    u8 species = roll(2) ? NIBBIT : PIPWING;
    begin(0, species, 2 + roll(3));
    if (!fight("A wild %a\njumps out!"))
        return end(0);
    if (!game.foe.hp)
        earn(WILD_PRIZE);
    return end(1);
}

u8 leader_battle(void)
{
    begin(1, NIBBIT, 7);
    if (!fight("MARL sends out\n%a!"))
        return end(0);
    game.foes_waiting = 0;
    create(&game.foe, COBBLOD, 9);
    return end(fight("MARL sends out\n%a!"));
}
