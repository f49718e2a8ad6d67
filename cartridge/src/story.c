/* The title, what people say and do, and the start menu. A line holds 18 letters. */
#include "game.h"

#define STARTER_LEVEL 5
#define MAX_STACK 99
#define BADGE_PRIZE 500 /* money */

void title(void)
{
    open_page();
    print(2, 2, "F E R N W I C K");
    print(2, 4, "A practice game");
    for (u8 i = 0; i < 3; i++) {
        frame();
        draw_portrait(1 + 6 * i, 6, SPRIGLET + i, 0);
    }
    console_patterns(1, 12, 18, PATTERN_GROUND, PAPER);
    print(4, 15, "Press START");
    await_key(KEY_START | KEY_A);
    say("Morning comes to\nFERNWICK.\fToday you get a\ncritter of your\fown. The LAB is\nwaiting!");
}

void black_out(void)
{
    say("Nobody is left to\nfight.\fYou hurry home.");
    game.money /= 2;
    heal_party();
    game.player.facing = LEFT;
    go_to(HOUSE, 2, 3);
    say("MUM: There, all\nrested. Take care!");
}

static void offer_starter(u8 species)
{
    Creature starter;
    u8 taken;
    open_page();
    draw_portrait(7, 2, species, 0);
    frame();
    word_a = world.species[species].name;
    word_b = world.types[world.species[species].type];
    taken = ask(ASK_STARTER, "Take %a,\nthe %b type?");
    if (taken) {
        create(&starter, species, STARTER_LEVEL);
        join_party(&starter);
        game.events |= GOT_STARTER;
        dismiss_people();
        say("%a hatches\nand joins you!");
    }
    show_map();
}

static void nurse(void)
{
    if (ask(ASK_HEAL, "Shall I rest your\ncritters?")) {
        heal_party();
        say("All fit again!");
    } else {
        say("Mind how you go.");
    }
}

static void sell(u8 item)
{
    u8 price = world.items[item].price, most = MAX_STACK - game.bag[item], quantity;
    if (game.money / price < most)
        most = game.money / price;
    if (!most) {
        say(game.money < price ? "You are short of\nmoney." : "Your bag is full.");
        return;
    }
    quantity = ask_quantity(most, price);
    word_a = world.items[item].name;
    if (quantity && ask(ASK_PURCHASE, "%a x%n for\n$%m. A deal?")) {
        game.money -= (u16)quantity * price;
        game.bag[item] += quantity;
        say("Here you are!");
    }
}

static void shop(void)
{
    u8 choice;
    show("Need anything for\nthe road?");
    add_entry("BUY", "");
    add_entry("CANCEL", "");
    if (choose(MENU_SHOP) != 0)
        return;
    for (;;) {
        number_n = game.money;
        show("You have $%n.");
        frame();
        for (u8 item = 1; item < ITEM_COUNT; item++) {
            number_n = world.items[item].price;
            add_entry(world.items[item].name, "$%n");
        }
        add_entry("CANCEL", "");
        choice = choose(MENU_WARES);
        if (choice >= ITEM_COUNT - 1)
            return;
        sell(choice + 1);
    }
}

static void leader(void)
{
    if (game.events & GOT_BADGE) {
        say("MARL: That badge\nsuits you.");
        return;
    }
    say("MARL: So you made\nit up the hill.\fShow me what you\nhave learnt!");
    if (leader_battle()) {
        game.events |= GOT_BADGE;
        earn(BADGE_PRIZE);
        say("MARL: Well played!\nThe CAIRN BADGE\fis yours, and $500\nwith it.");
    }
}

static void mum(void)
{
    if (game.events & MET_MUM) {
        say("MUM: The LAB has\nthe purple roof.");
        return;
    }
    game.events |= MET_MUM;
    if (game.bag[POTION] < MAX_STACK)
        game.bag[POTION]++;
    say("MUM: Up at last!\nTake this POTION.\fThe LAB has the\npurple roof.");
}

static const char *const lines[] = {
    [RANGER] = "Wild critters live\nup this road.\fCome back with one\nof your own.",
    [GARDENER] = "The blue roof is\nthe CLINIC.\fA rest there costs\nnothing.",
    [BOTANIST] = "Three eggs, and\none is for you.\fLEAF beats AQUA,\nAQUA beats FLAME,\f"
                 "and FLAME beats\nLEAF.",
    [HIKER] = "You can hop down a\nledge, but not up.",
    [COACH] = "MARL is tough.\nTrain to level 10!",
    [TOWN_SIGN] = "FERNWICK\nSmall, and proud.",
    [LAB_SIGN] = "CRITTER LAB\nEggs hatched here.",
    [ROUTE_SIGN] = "ROUTE 1\nUphill to the GYM.",
    [GYM_SIGN] = "HILLTOP GYM\nLeader: MARL",
};

void run_script(u8 script, u8 species)
{
    switch (script) {
    case MUM: mum(); break;
    case EGG: offer_starter(species); break;
    case NURSE: nurse(); break;
    case SHOPKEEPER: shop(); break;
    case LEADER: leader(); break;
    default: say(lines[script]);
    }
}

/* The member chosen moves to the front, and so fights first. */
static void party_menu(void)
{
    Creature chosen;
    u8 slot;
    if (!game.party_count) {
        say("You have no\ncritter yet.");
        return;
    }
    if ((slot = choose_member()) == CANCELLED)
        return;
    copy_creature(&chosen, &game.party[slot]);
    copy_creature(&game.party[slot], &game.party[0]);
    copy_creature(&game.party[0], &chosen);
    word_a = NAME_OF(&chosen);
    number_n = chosen.level;
    say("%a, Lv%n,\nleads the way.");
}

static void bag_menu(void)
{
    u8 item = choose_item();
    if (item == POTION && game.party_count)
        use_potion();
    else if (item)
        say("This is not the\ntime for that.");
}

void start_menu(void)
{
    game.scene = SCENE_SCRIPT;
    for (;;) {
        number_n = game.money;
        add_entry("PARTY", "");
        add_entry("BAG", "$%n");
        add_entry("SAVE", "");
        add_entry("EXIT", "");
        switch (choose(MENU_START)) {
        case 0: party_menu(); break;
        case 1: bag_menu(); break;
        case 2: say("You doodle in your\ndiary."); break;
        default: return;
        }
    }
}
