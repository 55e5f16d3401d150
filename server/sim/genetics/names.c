// A name's length is drawn first, whatever its parents' are, so names don't grow down the generations. Recipes are then
// tried at random until one gives a word of that length that is pronounceable and polite.
#include "server/sim/genetics/names.h"

#include "common/memory.h"
#include "server/sim/genetics/name_parts.h"
#include "server/sim/genetics/name_sounds.h"

#include <string.h>

enum { SHORTEST_STEM = 6, LONGEST_STEM = 13, LONGEST_PARENT = 20, SHORTEST_ROOT = 3, INHERITING_ATTEMPTS = 200 };

// Lower-case ASCII letters, with room for a prefix, two parents and a suffix.
typedef struct {
    char letters[64];
    size_t length;
} word;

static word word_from(const char *letters, size_t length) {
    word made = {.length = length};
    memcpy(made.letters, letters, length);
    return made;
}

static word word_of(const char *letters) { return word_from(letters, strlen(letters)); }
static word word_head(word whole, size_t length) { return word_from(whole.letters, length); }
static word word_tail(word whole, size_t start) { return word_from(whole.letters + start, whole.length - start); }
static bool word_is(const word *made, const char *letters) { return strcmp(made->letters, letters) == 0; }
static bool vowel_at(const word *made, size_t index) { return name_letter_is_vowel(made->letters[index]); }

// Where two vowels would meet, the first gives way: abysso and anchovy make abyssanchovy.
static word word_joined(word front, word back) {
    if (front.length > 0 && vowel_at(&front, front.length - 1) && vowel_at(&back, 0)) front.length--;
    memcpy(front.letters + front.length, back.letters, back.length + 1);
    front.length += back.length;
    return front;
}

// Reads one character, and gives its plain lower-case letter, or 0 if it has none.
static char read_letter(const char **text) {
    static const char latin_1[] = "aaaaaaeceeeeiiiidnooooo\0ouuuuyts";
    unsigned char byte = (unsigned char)*(*text)++, next = (unsigned char)**text;
    if (byte == 0xc3 && (next & 0xc0) == 0x80) {
        (*text)++;
        return latin_1[next & 0x1f];
    }
    byte |= 0x20;
    return byte >= 'a' && byte <= 'z' ? (char)byte : '\0';
}

// The longest word of a name, a numeral aside. It is empty for a name in another script.
static word main_word(const char *name) {
    word longest = {0};
    for (const char *text = name; text && *text != '\0';) {
        bool numeral = text != name && text[strspn(text, "IVXLCDM()")] == '\0';
        if (numeral) break;
        word current = {0};
        for (char letter; *text != '\0' && (letter = read_letter(&text)) != '\0';)
            if (current.length < LONGEST_PARENT) current.letters[current.length++] = letter;
        if (current.length > longest.length) longest = current;
    }
    return longest;
}

static word without_prefix(word name) {
    for (int family = 0; family < NAME_FAMILY_COUNT; family++) {
        for (int i = 0; i < NAME_PREFIXES_PER_FAMILY; i++) {
            const char *prefix = name_prefixes[family][i];
            size_t length = strlen(prefix);
            if (name.length < length + SHORTEST_ROOT || strncmp(name.letters, prefix, length - 1) != 0) continue;
            if (name.letters[length - 1] == prefix[length - 1]) return word_tail(name, length);
            if (vowel_at(&name, length - 1)) return word_tail(name, length - 1);
        }
    }
    return name;
}

static bool drop_ending(word *name, const char *ending) {
    size_t length = strlen(ending);
    if (name->length < length + SHORTEST_ROOT || strcmp(name->letters + name->length - length, ending) != 0)
        return false;
    *name = word_head(*name, name->length - length);
    return true;
}

// What is left to carry a suffix, ending in a consonant: "sard" or "sardin" of Cryosardine, "lantern" of Lanternfish.
static word root_of(word name, random_stream *random) {
    word root = without_prefix(name);
    bool dropped = drop_ending(&root, "fish");
    for (int i = 0; i < NAME_SUFFIXES && !dropped; i++) dropped = drop_ending(&root, name_suffixes[i]);
    for (size_t end = SHORTEST_ROOT; end < root.length; end++) {
        bool ends_syllable = !vowel_at(&root, end - 1) && vowel_at(&root, end) && strcspn(root.letters, "aeiouy") < end;
        if (ends_syllable && (end > 5 || end + 1 == root.length || random_chance(random, 0.5f)))
            return word_head(root, end);
    }
    return root;
}

// From 35% to 65% of the way along.
static size_t cut_in(const word *name, random_stream *random) {
    size_t first = (name->length * 35 + 99) / 100, last = name->length * 65 / 100;
    return last > first ? first + random_below(random, (uint32_t)(last - first + 1)) : first;
}

// Empty unless a vowel meets a consonant at the seam, which is what makes it sound like one word.
static word portmanteau(word front, word back, random_stream *random) {
    word head = word_head(front, cut_in(&front, random));
    word tail = word_tail(back, cut_in(&back, random));
    bool seamless = head.length > 1 && tail.length > 1 && vowel_at(&head, head.length - 1) != vowel_at(&tail, 0);
    return seamless ? word_joined(head, tail) : (word){0};
}

static word any_prefix(name_family family, random_stream *random) {
    return word_of(name_prefixes[family % NAME_FAMILY_COUNT][random_below(random, NAME_PREFIXES_PER_FAMILY)]);
}

static word any_suffix(random_stream *random) { return word_of(name_suffixes[random_below(random, NAME_SUFFIXES)]); }

static bool is_founder(const word *name) {
    for (int i = 0; i < NAME_PAIRINGS; i++)
        if (word_is(name, name_pairings[i].first) || word_is(name, name_pairings[i].second)) return true;
    return false;
}

static word fresh_name(name_family family, random_stream *random) {
    word root = word_of(name_roots[random_below(random, NAME_ROOTS)]);
    if (random_chance(random, 0.4f)) root = word_joined(any_prefix(family, random), root);
    return word_joined(root, any_suffix(random));
}

// May be empty, as may `other`.
static word draw_name(word parent, word other, name_family family, random_stream *random) {
    if (other.length > 0 && random_chance(random, 0.5f)) return portmanteau(parent, other, random);
    // Without new roots a few would take over, and old seas would be all numerals.
    if (!is_founder(&parent) && random_chance(random, 0.2f)) return fresh_name(family, random);
    word prefix = any_prefix(family, random);
    word suffix = any_suffix(random);
    switch (random_below(random, 4)) {
    case 0: return word_joined(prefix, without_prefix(parent));
    case 1: return word_joined(root_of(parent, random), suffix);
    default: return word_joined(word_joined(prefix, root_of(parent, random)), suffix);
    }
}

static bool is_fit(const word *name, const word parents[2]) {
    if (name->length < SHORTEST_STEM || name->length > LONGEST_STEM) return false;
    if (word_is(name, parents[0].letters) || word_is(name, parents[1].letters) || is_founder(name)) return false;
    return name_is_pronounceable(name->letters) && name_is_polite(name->letters);
}

// Many fresh names fit, so the loop is short.
static word fit_fresh_name(const word parents[2], name_family family, random_stream *random) {
    for (;;) {
        word name = fresh_name(family, random);
        if (is_fit(&name, parents)) return name;
    }
}

static word choose_name(const word parents[2], name_family family, random_stream *random) {
    for (int i = 0; i < NAME_PAIRINGS; i++)
        for (int first = 0; first < 2; first++)
            if (word_is(&parents[first], name_pairings[i].first) && word_is(&parents[!first], name_pairings[i].second))
                return word_of(name_pairings[i].child);

    size_t longest = LONGEST_STEM - random_below(random, 6);
    for (int attempt = 0; attempt < INHERITING_ATTEMPTS; attempt++) {
        uint32_t first = random_below(random, 2);
        if (parents[first].length < SHORTEST_ROOT) continue;
        word name = draw_name(parents[first], parents[!first], family, random);
        if (name.length + 1 >= longest && name.length <= longest && is_fit(&name, parents)) return name;
    }
    return fit_fresh_name(parents, family, random); // nothing of the parents can be used
}

static void write_stem(char stem[NAME_STEM_SIZE], word name) {
    memcpy(stem, name.letters, name.length + 1);
    stem[0] = (char)(stem[0] - 'a' + 'A');
}

void name_make_fresh_stem(char stem[NAME_STEM_SIZE], name_family family, random_stream *random) {
    write_stem(stem, fit_fresh_name((word[2]){0}, family, random));
}

void name_make_stem(char stem[NAME_STEM_SIZE], const char *first, const char *second, name_family family,
                    random_stream *random) {
    word parents[2] = {main_word(first), main_word(second)};
    write_stem(stem, choose_name(parents, family, random));
}

// From 4,000 on, the thousands go in brackets: 4,001 is (IV)I.
static char *write_numeral(char *end, uint32_t number) {
    static const struct {
        uint32_t value;
        const char *letters;
    } numerals[] = {{1000, "M"}, {900, "CM"}, {500, "D"}, {400, "CD"}, {100, "C"}, {90, "XC"}, {50, "L"},
                    {40, "XL"},  {10, "X"},   {9, "IX"},  {5, "V"},    {4, "IV"},  {1, "I"}};
    if (number >= 4000) {
        end = stpcpy(write_numeral(stpcpy(end, "("), number / 1000), ")");
        number %= 1000;
    }
    for (size_t i = 0; i < COUNT_OF(numerals); i++)
        for (; number >= numerals[i].value; number -= numerals[i].value) end = stpcpy(end, numerals[i].letters);
    return end;
}

void name_with_numeral(char name[NAME_NUMBERED_SIZE], const char *stem, uint32_t use) {
    size_t length = strnlen(stem, NAME_STEM_SIZE - 1);
    memmove(name, stem, length);
    name[length] = '\0';
    if (use > 1) write_numeral(stpcpy(name + length, " "), use);
}
