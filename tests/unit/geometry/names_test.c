#include "common/memory.h"
#include "server/sim/genetics/name_parts.h"
#include "server/sim/genetics/name_sounds.h"
#include "server/sim/genetics/names.h"

#include <criterion/criterion.h>
#include <regex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef char stem[NAME_STEM_SIZE];

static const stem founders[] = {"Sardine",    "Anchovy",   "Tang",  "Shrimp", "Mackerel", "Lanternfish",
                                "Pufferfish", "Jellyfish", "Crab",  "Turtle", "Octopus",  "Anglerfish",
                                "Barracuda",  "Tuna",      "Shark", "Whale"};

static int compare_text(const void *first, const void *second) { return strcmp(first, second); }

static size_t count_distinct(stem *names, size_t count) {
    qsort(names, count, sizeof *names, compare_text);
    size_t distinct = 1;
    for (size_t i = 1; i < count; i++) distinct += strcmp(names[i - 1], names[i]) != 0;
    return distinct;
}

// Judged by rules of the test's own, not by those that chose the names.
static void expect_presentable(stem *names, size_t count) {
    regex_t shape, flaws;
    regcomp(&shape, "^[A-Z][a-z]{5,12}$", REG_EXTENDED | REG_NOSUB);
    regcomp(&flaws, "[aeiouy]{3}|[^aeiouy]{5}|^[^aeiouy]{4}|aa|ii|uu|anus|shit|cunt|merd|pute|puta|culo",
            REG_EXTENDED | REG_NOSUB | REG_ICASE);
    for (size_t i = 0; i < count; i++)
        if (regexec(&shape, names[i], 0, NULL, 0) != 0 || regexec(&flaws, names[i], 0, NULL, 0) == 0)
            cr_assert_fail("'%s'", names[i]);
    regfree(&shape);
    regfree(&flaws);
}

Test(names, stay_short_varied_and_presentable_for_a_thousand_generations) {
    enum { GENERATIONS = 1000, BROOD = 32, SAMPLE = 1000 };
    static stem names[GENERATIONS * BROOD];
    random_stream random = {1};
    const stem *parents = founders;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (i >= BROOD && i % BROOD == 0) parents = (const stem *)&names[i - BROOD];
        uint32_t choices = parents == founders ? COUNT_OF(founders) : BROOD;
        const char *first = parents[random_below(&random, choices)];
        const char *second = parents[random_below(&random, choices)];
        name_make_stem(names[i], first, i % 3 ? second : NULL, i % NAME_FAMILY_COUNT, &random);
        if (strcmp(names[i], first) == 0) cr_assert_fail("%s is named after its parent", first);
    }

    size_t early_letters = 0, late_letters = 0, early_longest = 0, late_longest = 0;
    for (size_t i = 0; i < SAMPLE; i++) {
        stem grandchild;
        name_make_stem(grandchild, names[i % BROOD], i % 3 ? names[i / BROOD] : NULL, i % NAME_FAMILY_COUNT, &random);
        size_t early = strlen(grandchild), late = strlen(names[COUNT_OF(names) - 1 - i]);
        early_letters += early, late_letters += late;
        early_longest = max_u(early_longest, early), late_longest = max_u(late_longest, late);
    }
    expect_presentable(names, COUNT_OF(names));
    size_t distinct_late = count_distinct(names + COUNT_OF(names) - SAMPLE, SAMPLE),
           distinct = count_distinct(names, COUNT_OF(names));
    printf("%zu distinct names of %zu; %.2f letters in generation 2, %.2f near 1,000\n", distinct, COUNT_OF(names),
           (double)early_letters / SAMPLE, (double)late_letters / SAMPLE);
    cr_assert_gt(distinct, 10000);
    cr_assert_gt(distinct_late, SAMPLE * 8 / 10);
    cr_assert_leq(late_longest, early_longest);
    cr_assert_leq(late_letters, early_letters * 102 / 100); // 2% is the noise of such a sample
}

Test(names, thirty_pairs_of_founders_have_a_set_name) {
    random_stream random = {2};
    stem name, reversed;
    int set = 0;
    for (size_t i = 0; i < COUNT_OF(founders); i++) {
        for (size_t j = 0; j < i; j++) {
            name_make_stem(name, founders[i], founders[j], NAME_FAMILY_SIZE, &random);
            bool always = true;
            for (name_family family = 0; family < NAME_FAMILY_COUNT; family++) {
                name_make_stem(reversed, founders[j], founders[i], family, &random);
                always &= strcmp(name, reversed) == 0;
            }
            set += always;
        }
    }
    cr_assert_eq(set, 30);
    name_make_stem(name, "Octopus", "Shark II", NAME_FAMILY_DEPTH, &random);
    cr_assert_str_eq(name, "Krakenodon");
    name_make_stem(name, "whale", "SARDINE", NAME_FAMILY_DEPTH, &random);
    cr_assert_str_eq(name, "Leviathan");
    for (int i = 0; i < NAME_PAIRINGS; i++)
        cr_assert(name_is_polite(name_pairings[i].child), "%s", name_pairings[i].child);
}

static bool can_be_named(const char *first, const char *second, name_family family, const char *part) {
    random_stream random = {3};
    for (int i = 0; i < 2000; i++) {
        stem name;
        name_make_stem(name, first, second, family, &random);
        if (strcasestr(name, part)) return true;
    }
    return false;
}

Test(names, every_affix_can_be_drawn_and_prefixes_follow_the_family) {
    for (name_family family = 0; family < NAME_FAMILY_COUNT; family++)
        for (int i = 0; i < NAME_PREFIXES_PER_FAMILY; i++)
            cr_expect(can_be_named("Crab", NULL, family, name_prefixes[family][i]), "%s", name_prefixes[family][i]);
    for (int i = 0; i < NAME_SUFFIXES; i++)
        cr_expect(can_be_named("Shark", NULL, NAME_FAMILY_SIZE, name_suffixes[i]), "%s", name_suffixes[i]);
    cr_assert_not(can_be_named("Crab", NULL, NAME_FAMILY_WARMTH, "cryo"));
}

Test(names, portmanteaus_are_cut_near_the_middle) {
    cr_assert(can_be_named("Mackerel", "Octopus", NAME_FAMILY_SPEED, "Mackopus"));
    cr_assert_not(can_be_named("Mackerel", "Octopus", NAME_FAMILY_SPEED, "Mackeropus"));
    cr_assert_not(can_be_named("Mackerel", "Octopus", NAME_FAMILY_SPEED, "Mactopus"));
}

Test(names, any_text_can_be_a_parent) {
    const char *odd[] = {"",           "7",
                         "XIV",        "🐟🐟",
                         "金魚 II",    "<script>alert(1)</script>",
                         "=1+1",       "Zzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzz",
                         "Aeiouaeiou", "\xc3",
                         "Shit",       "Señor Culo III",
                         "O'Neil"};
    static stem names[COUNT_OF(odd) * COUNT_OF(odd) * 10];
    random_stream random = {4};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        name_make_stem(names[i], odd[i % COUNT_OF(odd)], odd[i / COUNT_OF(odd) % COUNT_OF(odd)], i % NAME_FAMILY_COUNT,
                       &random);
    expect_presentable(names, COUNT_OF(names));
    cr_assert(can_be_named("Mr Éclair MMMDCCCLXXXVIII", NULL, NAME_FAMILY_COLD, "Eclairodon"));
}

Test(names, rude_words_are_caught_in_three_languages) {
    const char *rude[] = {"vulcanalis", "shrimpissima", "megacon", "tunabite", "anoptera", "crabputa", "cryomierda"};
    for (size_t i = 0; i < COUNT_OF(rude); i++) cr_expect_not(name_is_polite(rude[i]), "%s", rude[i]);
    cr_assert(name_is_polite("titanosardine") && name_is_polite("draconyx"));
}

Test(names, repeats_take_roman_numerals) {
    const struct {
        uint32_t use;
        const char *name;
    } cases[] = {
        {1, "Scylla"}, {2, "Scylla II"}, {49, "Scylla XLIX"}, {1994, "Scylla MCMXCIV"}, {4001, "Scylla (IV)I"}};
    char name[NAME_NUMBERED_SIZE];
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        name_with_numeral(name, "Scylla", cases[i].use);
        cr_assert_str_eq(name, cases[i].name);
    }
    name_with_numeral(name, "Abcdefghijklmno", 3888888888u); // the longest of all
    cr_assert_lt(strlen(name), sizeof name);
}
