/* Text boxes and menus. What they show is also in `game`, where a decoder reads it. */
#include "game.h"

#define TEXT_TOP 13 /* rows */
#define NOTE 8      /* bytes */

const char *word_a, *word_b;
u16 number_n, number_m;

static u8 page_open; /* whether the panel covers the map */
static char notes[MENU_SIZE][NOTE];

static char *put_number(char *out, u16 number)
{
    if (number >= 10)
        out = put_number(out, number / 10);
    *out = '0' + number % 10;
    return out + 1;
}

/* Writes one line of `text` to `out` with its blanks filled in, and returns where the line ends. */
static const char *format(char *out, const char *text)
{
    const char *word;
    for (; *text >= ' '; text++) {
        if (*text != '%')
            *out++ = *text;
        else if (*++text >= 'm')
            out = put_number(out, *text == 'n' ? number_n : number_m);
        else
            for (word = *text == 'a' ? word_a : word_b; *word;)
                *out++ = *word++;
    }
    *out = 0;
    return text;
}

static void put_line(u8 x, u8 y, const char *line)
{
    while (*line)
        console_patterns(x++, y, 1, *line++, PAPER);
}

void print(u8 x, u8 y, const char *text)
{
    char line[PANEL_COLUMNS + 1];
    format(line, text);
    put_line(x, y, line);
}

void clear_rows(u8 top, u8 end)
{
    for (; top < end; top++)
        console_patterns(0, top, PANEL_COLUMNS, ' ', PAPER);
}

/* Covers the map with blank paper, until `close_page`. */
void open_page(void)
{
    clear_rows(0, PANEL_ROWS);
    hide_people();
    console_palettes(portrait_palettes);
    console_panel(0);
    page_open = 1;
    frame();
}

void close_page(void)
{
    page_open = 0;
    hush();
}

void draw_portrait(u8 x, u8 y, u8 species, u8 mirrored)
{
    u8 pattern = world.species[species].portrait, style = species | SECOND_BANK | mirrored;
    for (u8 column = 0; column < 6; column++)
        for (u8 row = 0; row < 6; row++)
            console_patterns(x + (mirrored ? 5 - column : column), y + row, 1, pattern++, style);
}

static void draw_box_row(u8 y, u8 edge, u8 middle)
{
    console_patterns(0, y, 1, edge, PAPER);
    console_patterns(1, y, PANEL_COLUMNS - 2, middle, PAPER);
    console_patterns(PANEL_COLUMNS - 1, y, 1, edge, PAPER | MIRRORED);
}

static void draw_box(u8 top, u8 end)
{
    draw_box_row(top, PATTERN_TOP_CORNER, PATTERN_TOP);
    for (u8 y = top + 1; y < end - 1; y++)
        draw_box_row(y, PATTERN_SIDE, ' ');
    draw_box_row(end - 1, PATTERN_BOTTOM_CORNER, PATTERN_BOTTOM);
    if (!page_open)
        console_panel(top);
}

/* Shows two lines at most, and returns what is left of the text. */
static const char *show_page(const char *text)
{
    text = format(game.text[0], text);
    text = format(game.text[1], *text == '\n' ? text + 1 : text);
    draw_box(TEXT_TOP, PANEL_ROWS);
    put_line(1, TEXT_TOP + 1, game.text[0]);
    put_line(1, TEXT_TOP + 3, game.text[1]);
    return text;
}

/* Shows a text and leaves it there. */
void show(const char *text)
{
    show_page(text);
}

void hush(void)
{
    game.text[0][0] = game.text[1][0] = 0;
    if (!page_open)
        console_panel(PANEL_ROWS);
}

/* Shows a text, page by page; \n ends a line and \f a page. */
void say(const char *text)
{
    do {
        text = show_page(text);
        console_patterns(PANEL_COLUMNS - 3, PANEL_ROWS - 1, 1, PATTERN_MORE, PAPER);
        await_key(KEY_A | KEY_B);
    } while (*text++);
    hush();
}

/* Adds a line to the next menu; its note stands at the right. */
void add_entry(const char *label, const char *note)
{
    format(game.entries[game.entry_count], label);
    format(notes[game.entry_count++], note);
}

static void draw_cursor(u8 top, u8 pattern)
{
    if (game.menu == MENU_BATTLE)
        console_patterns(game.cursor & 1 ? 11 : 2, top + 1 + (game.cursor & 2), 1, pattern, PAPER);
    else
        console_patterns(1, top + 1 + game.cursor, 1, pattern, PAPER);
}

/* Draws the menu at the bottom, or above the text if there is one, and returns its first row. */
static u8 draw_menu(void)
{
    u8 end = game.text[0][0] ? TEXT_TOP : PANEL_ROWS;
    u8 top = end - game.entry_count - 2;
    if (end == PANEL_ROWS && (top > TEXT_TOP || game.menu == MENU_BATTLE))
        top = TEXT_TOP;
    draw_box(top, end);
    for (u8 i = 0; i < game.entry_count; i++) {
        u8 length = 0;
        while (notes[i][length])
            length++;
        if (game.menu == MENU_BATTLE)
            put_line(i & 1 ? 12 : 3, top + 1 + (i & 2), game.entries[i]);
        else
            put_line(2, top + 1 + i, game.entries[i]);
        put_line(PANEL_COLUMNS - 1 - length, top + 1 + i, notes[i]);
    }
    return top;
}

static void close_menu(u8 top)
{
    game.menu = game.entry_count = game.cursor = 0;
    clear_rows(top, TEXT_TOP);
    hush();
}

/* Opens a menu of the entries added, and returns the index chosen or CANCELLED. */
u8 choose(u8 menu)
{
    u8 columns = menu == MENU_BATTLE ? 2 : 1, top, key, choice;
    frame(); /* a text and a menu together are more than a Game Boy draws in one frame */
    game.menu = menu;
    top = draw_menu();
    do {
        draw_cursor(top, '>');
        key = await_key((u8)~(KEY_SELECT | (menu == MENU_START ? 0 : KEY_START)));
        draw_cursor(top, ' ');
        if (key & KEY_UP && game.cursor >= columns)
            game.cursor -= columns;
        else if (key & KEY_DOWN && game.cursor + columns < game.entry_count)
            game.cursor += columns;
        else if (key & KEY_LEFT && columns == 2)
            game.cursor &= 2;
        else if (key & KEY_RIGHT && columns == 2)
            game.cursor |= 1;
    } while (!(key & (KEY_A | KEY_B | KEY_START)));
    choice = key & KEY_A ? game.cursor : CANCELLED;
    close_menu(top);
    return choice;
}

u8 ask(u8 menu, const char *question)
{
    show(question);
    add_entry("YES", "");
    add_entry("NO", "");
    return choose(menu) == 0;
}

/* Returns a number from 1 to `most`, or 0 if the player thinks better of it. */
u8 ask_quantity(u8 most, u8 price)
{
    u8 quantity = 1, top, key;
    show("How many?");
    frame();
    game.menu = MENU_QUANTITY;
    do {
        number_n = quantity;
        number_m = (u16)quantity * price;
        game.entry_count = 0;
        add_entry("%n", "$%m");
        top = draw_menu();
        key = await_key(KEY_A | KEY_B | KEY_UP | KEY_DOWN);
        if (key == KEY_UP && quantity < most)
            quantity++;
        else if (key == KEY_DOWN && quantity > 1)
            quantity--;
    } while (!(key & (KEY_A | KEY_B)));
    close_menu(top);
    return key & KEY_A ? quantity : 0;
}
