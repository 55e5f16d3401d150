#include "client/terminal/cli/subcommand_list.h"
#include "client/terminal/watch/panes/news_log.h"
#include "client/terminal/watch/panes/prompt.h"
#include "client/terminal/watch/sea/sea.h"
#include "common/memory.h"
#include "common/random.h"

#include <criterion/criterion.h>
#include <stdlib.h>

static void type(prompt *line, const char *keys) {
    for (; *keys; keys++) prompt_press(line, *keys);
}

Test(prompt, completes_commands_flags_and_names_with_spaces) {
    prompt line = {.program = &shoal_syntax,
                   .catalog = json_pack("{s:[s,s,s]}", "predators", "Shark", "Shark O'Malley", "Whale")};
    prompt_open(&line, "");
    type(&line, "pred\t1 2 --sp\tsh\t");
    cr_expect_str_eq(line.line, "predator 1 2 --species Shark");
    type(&line, "\t");
    word_list typed;
    cr_assert(words_split(line.line, &typed));
    cr_expect_str_eq(typed.words[typed.count - 1], "Shark O'Malley");
    json_decref(line.catalog);
    prompt_free(&line);
}

Test(prompt, recalls_lines_and_keeps_the_draft) {
    prompt line = {.program = &shoal_syntax};
    const char *lines[] = {"pause\r", "resume\r", "resume\r", "dra"};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        prompt_open(&line, "");
        type(&line, lines[i]);
    }
    const char *seen[] = {"resume", "pause", "pause", "resume", "dra", "dra"};
    for (size_t i = 0; i < COUNT_OF(seen); i++) {
        prompt_press(&line, i < 3 ? PRESS_UP : PRESS_DOWN);
        cr_expect_str_eq(line.line, seen[i]);
    }
    prompt_free(&line);
}

Test(prompt, stays_sound_under_any_keys) {
    static const int32_t keys[] = {'e',
                                   ' ',
                                   ' ',
                                   '"',
                                   '\\',
                                   L'魚',
                                   L'魚',
                                   L'é',
                                   PRESS_TAB,
                                   PRESS_SHIFT_TAB,
                                   PRESS_LEFT,
                                   PRESS_RIGHT,
                                   PRESS_BACKSPACE,
                                   PRESS_DELETE,
                                   PRESS_PAGE_UP};
    prompt line = {.program = &shoal_syntax};
    screen picture = {.unicode = true};
    screen_resize(&picture, 30, 2);
    random_stream random = random_keyed(1, 0, 0, 0);
    for (int i = 0; i < 3000; i++) {
        prompt_press(&line, i % 1500 ? keys[random_below(&random, COUNT_OF(keys))] : PRESS_ENTER);
        prompt_draw(&line, &picture, (region){0, 0, 30, 2});
        json_t *valid = json_stringn(line.line, line.caret);
        if (!valid || line.caret > strlen(line.line)) cr_assert_fail("the caret is astray after %d keys", i);
        json_decref(valid);
    }
    cr_expect_gt(strlen(line.line), PROMPT_SIZE - 16);
    screen_free(&picture);
    prompt_free(&line);
}

Test(screen, cuts_text_by_its_width_and_never_halves_a_character) {
    screen picture = {.unicode = true};
    screen_resize(&picture, 6, 1);
    screen_fill(&picture, (region){0, 0, 6, 1}, 0);
    pen line = pen_in(&picture, (region){0, 0, 6, 1}, 0);
    pen_write(&line, 0, "\033魚魚魚");
    screen_put(&picture, 2, 0, 'x', 0);
    const int32_t wanted[] = {0xfffd, ' ', 'x', L'魚', 0, L'…'};
    for (int i = 0; i < 6; i++) cr_expect_eq(picture.cells[i].character, wanted[i], "column %d", i);
    screen_free(&picture);
}

Test(canvas, shows_dots_as_braille_and_paint_as_blocks) {
    screen picture = {.unicode = true, .depth = COLOURS_TRUE};
    canvas water = {0};
    screen_resize(&picture, 2, 1);
    canvas_resize(&water, 2, 1);
    canvas_dot(&water, 0, 0, 0xff0000, 2);
    canvas_dot(&water, 1, 3, 0xff0000, 2);
    canvas_dot(&water, 1, 1, 0x00ff00, 1);
    canvas_paint(&water, 2, 3, 0x0000ff, 1);
    canvas_paint(&water, 3, 3, 0x0000ff, 1);
    canvas_show(&water, &picture, 0, 0);
    cr_expect(picture.cells[0].character == L'⢁' && picture.cells[0].ink == 0xff0000);
    cr_expect(picture.cells[1].character == L'▂' && picture.cells[1].ink == 0x0000ff && picture.cells[1].paper == 0);
    canvas_free(&water);
    screen_free(&picture);
}

Test(camera, keeps_the_cursor_in_view_and_in_the_sea) {
    camera viewpoint = {.world = {4000, 2250}, .pixels = {160, 84}, .scale = 2};
    random_stream random = random_keyed(2, 0, 0, 0);
    camera_look_at(&viewpoint, (vec2){2000, 1000});
    vec2 before = camera_to_pixel(&viewpoint, (vec2){2050, 1030});
    camera_zoom(&viewpoint, 2, (vec2){2050, 1030});
    cr_expect_lt(vec2_distance(before, camera_to_pixel(&viewpoint, (vec2){2050, 1030})), 0.01f);
    for (int i = 0; i < 5000; i++) {
        vec2 step = random_in_disc(&random, (vec2){0, 0}, 100);
        if (i % 3 == 0) camera_zoom(&viewpoint, random_between(&random, 0.2f, 2.5f), viewpoint.cursor);
        if (i % 3 == 1) camera_drag(&viewpoint, step);
        if (i % 3 == 2) camera_nudge(&viewpoint, step, 0.2f);
        if (!rect_holds(camera_view(&viewpoint), viewpoint.cursor) ||
            !rect_holds((rect){0, 0, 4000, 2250}, viewpoint.cursor))
            cr_assert_fail("after %d moves", i);
    }
}

Test(news_log, tells_each_birth_death_and_event_once) {
    scene *sea = memory_zeroed(1, sizeof *sea);
    news_log *news = memory_zeroed(1, sizeof *news);
    sea->species[0] = (species_look){.id = 1, .name = "Shark"};
    sea->species[1] = (species_look){.id = 2, .name = "Octopus"};
    sea->species[2] = (species_look){.id = 3, .parent_a = 1, .parent_b = 2, .name = "Krakenodon", .born_tick = 5};
    sea->populations[0] = sea->populations[1] = sea->populations[2] = 9;
    sea->events[sea->event_count++] = (scene_event){.id = 1, .name = "famine", .start_tick = 7};
    for (sea->tick = 10; sea->tick < 20; sea->tick++) {
        if (sea->tick == 15) sea->populations[2] = 0;
        news_log_observe(news, sea);
    }
    cr_assert_eq(news->count, 3);
    cr_expect_str_eq(news->items[0].detail, "died out");
    cr_expect_str_eq(news->items[1].subject, "famine");
    cr_expect_str_eq(news->items[2].detail, "from Shark × Octopus");
    sea->populations[2] = 5;
    sea->tick++;
    news_log_observe(news, sea);
    cr_expect_str_eq(news->items[0].detail, "is back");
    free(news);
    free(sea);
}

Test(news_log, tells_a_fate_and_an_arrival_but_not_a_changed_look) {
    scene *sea = memory_zeroed(1, sizeof *sea);
    news_log *news = memory_zeroed(1, sizeof *news);
    species_look *shark = &sea->species[0], *hybrid = &sea->species[1];
    *shark = (species_look){.id = 1, .name = "Shark"};
    *hybrid = (species_look){.id = 3, .parent_a = 1, .name = "Krakenodon"};
    sea->populations[0] = sea->populations[1] = 9;
    for (sea->tick = 10; sea->tick < 20; sea->tick++, hybrid->genes[0] += 20, hybrid->length++) {
        if (sea->tick == 12) *shark = (species_look){.id = 1, .name = "Shark", .fate = "worn down by parasites"};
        if (sea->tick == 13) sea->populations[0] = 0;
        if (sea->tick == 15) *shark = (species_look){.id = 1, .name = "Shark", .arrived_tick = 15};
        if (sea->tick == 16) sea->populations[0] = 2;
        news_log_observe(news, sea);
    }
    cr_assert_eq(news->count, 3);
    cr_expect_str_eq(news->items[0].detail, "came from the open ocean");
    cr_expect_str_eq(news->items[1].detail, "worn down by parasites");
    cr_expect_str_eq(news->items[2].detail, "from Shark");
    free(news);
    free(sea);
}

// Draws the scene, and gives the screen.
static screen picture_of(const scene *sea, camera viewpoint, bool unicode, colour_depth depth) {
    screen picture = {.unicode = unicode, .depth = depth};
    canvas water = {0};
    screen_resize(&picture, 40, 12);
    canvas_resize(&water, 40, 12);
    viewpoint.pixels = (vec2){80, 48};
    camera_settle(&viewpoint);
    sea_draw(&(painter){&water, &viewpoint, sea, 0, unicode, depth});
    canvas_show(&water, &picture, 0, 0);
    canvas_free(&water);
    return picture;
}

Test(sea, an_ascii_fish_faces_the_way_it_swims) {
    scene *sea = memory_zeroed(1, sizeof *sea);
    scene_animal fish = {.position = {500, 500}, .length = 12};
    sea->animals = &fish;
    sea->animal_count = 1;
    for (int way = -1; way <= 1; way += 2) {
        fish.velocity.x = (float)way;
        screen picture =
            picture_of(sea, (camera){.world = {1000, 1000}, .centre = {500, 500}, .scale = 2}, false, COLOURS_NONE);
        for (int i = 0; i < 3; i++)
            cr_expect_eq(screen_at(&picture, 19 + i, 6)->character, (way > 0 ? "><>" : "<><")[i]);
        screen_free(&picture);
    }
    free(sea);
}

Test(sea, everything_shows_on_every_terminal) {
    static const char *const looks[] = {"ring",     "wave", "cloud", "sparks", "bolts",   "tint",
                                        "darkness", "glow", "swirl", "snow",   "bubbles", "quake"};
    camera viewpoint = {.world = {1000, 1000}, .centre = {500, 500}, .scale = 2};
    scene *sea = memory_zeroed(1, sizeof *sea);
    scene_object object = {.shape = {{500, 520}, {500, 480}, 25}, .level = 1};
    *sea = (scene){.tick = 120, .daylight = 1, .objects = &object};
    sea->events[0] = (scene_event){.colour = 0xff8040, .position = {500, 500}, .radius = 40, .end_tick = 240};

    for (int terminal = 0; terminal < 8; terminal++) {
        bool unicode = terminal & 1;
        sea->object_count = sea->event_count = 0;
        screen empty = picture_of(sea, viewpoint, unicode, terminal / 2);
        for (size_t thing = 0; thing < SCENE_OBJECT_KINDS + COUNT_OF(looks); thing++) {
            sea->object_count = thing < SCENE_OBJECT_KINDS;
            sea->event_count = !sea->object_count;
            object.kind = (uint8_t)thing;
            if (sea->event_count)
                snprintf(sea->events[0].look, sizeof sea->events[0].look, "%s", looks[thing - SCENE_OBJECT_KINDS]);
            screen picture = picture_of(sea, viewpoint, unicode, terminal / 2);
            cr_expect(memcmp(picture.cells, empty.cells, sizeof(cell) * 40 * 12) != 0, "thing %zu on terminal %d",
                      thing, terminal);
            for (int i = 0; !unicode && i < 40 * 12; i++)
                if (picture.cells[i].character > 126) cr_assert_fail("thing %zu is not ASCII", thing);
            screen_free(&picture);
        }
        screen_free(&empty);
    }
    free(sea);
}
