#include "server/sim/genetics/name_sounds.h"

#include <string.h>

// Each list has a space on both sides of every entry.
#define ONSETS " bl br ch chr cl cr dr fl fr gl gr kr ph pl pr pt sc scl sh shr sp st str th thr tr wh "
#define CODAS " ch ck ct ll mp nd ng nk nt ps rb rd rg rk rl rm rn rp rt sh ss st th "
#define MEDIALS                                                                                                      \
    " bb cc chth dd ff gg gm gn mb mm nc nch ngl nn ns nth nv pp rc rct rr rs rtl rv tt zz ft ld lf lg lp lt lv lc " \
    "nf "                                                                                                            \
    "mbr ndr mpr "
#define DIPHTHONGS " ae ai au ay ea ee eo ey ia ie io iu oa oe oi oo ou ua ue ui ya yo "

// An entry matches anywhere in a word; ^ ties it to the start, and $ to the end.
static const char rude_fragments[] =
    // English
    "anal anus arse ass bastard bitch bollo boner boob bugger bum butt cancer chink clit cock coit cok coon crap cum "
    "cunt dago damn dick dik dild dong dyke erect fag fart feca fellat fuc fuk fuq gook hitler homo horny idiot "
    "incest jap jiz kike kum kunt lucifer molest moron nazi negr nig nipp orgas orgi orgy paki pedo penis phall phuc "
    "^pis piss poo porn prick pube pubi puss queer rape rapi recta rectu satan scrot semen sepsis sex shag shart shat "
    "shit slag slut smeg sodom spaz sperm spic spunk suck tampon tard testi tit$ titi tits titt tosser tranny tumor "
    "turd twat urin vagin vibrat vomit vulv wank whor wop "
    // French
    "baise bite bordel bougn branl burne caca chatte chiant chie chiot con$ conar conas conn couil crott cul fion "
    "foutr garce gouin merd nichon nique pede petas pine$ pipi putain pute queue salaud salop suce tapette teub zizi "
    "zob "
    // Spanish
    "^ano cabron caga cago capull carajo chich ching choch chota cojon concha cono$ foll gilip huevon jode joto mamad "
    "mamon maric mierd ojete ^orto paja pendej pene perra pich pija pinche ping pito poll puta puto ramera sudaca "
    "tanga$ teta teton verga zorra ";

bool name_letter_is_vowel(char letter) { return letter != '\0' && strchr("aeiouy", letter); }

static bool listed(const char *list, const char *letters, size_t length) {
    for (const char *space = list; space[1] != '\0'; space = strchr(space + 1, ' '))
        if (strncmp(space + 1, letters, length) == 0 && space[1 + length] == ' ') return true;
    return false;
}

static bool can_open(const char *run, size_t length) { return length == 1 || listed(ONSETS, run, length); }

static bool can_close(const char *run, size_t length) {
    return length == 1 ? !strchr("hjqvw", run[0]) : listed(CODAS, run, length);
}

// Between vowels, consonants may also be the end of one syllable and the start of the next, as in "rf" or "ntr".
static bool can_join(const char *run, size_t length) {
    if (can_open(run, length) || can_close(run, length) || listed(MEDIALS, run, length)) return true;
    if (length > 3) return false;
    bool soft_close = strchr("lnrs", run[0]) && run[0] != run[1] && !strchr("hjlqrwxz", run[1]);
    return (soft_close && can_open(run + 1, length - 1)) || (length == 3 && run[2] == 'f' && can_close(run, 2));
}

static bool run_is_sayable(const char *run, size_t length, bool opens_word) {
    if (name_letter_is_vowel(run[0])) return length == 1 || listed(DIPHTHONGS, run, length);
    if (run[length - 1] == 'q' && run[length] != 'u') return false;
    if (opens_word) return can_open(run, length);
    return run[length] == '\0' ? can_close(run, length) : can_join(run, length);
}

// As in "tatata" or "sardardine".
static bool stutters(const char *word) {
    size_t length = strlen(word);
    for (size_t period = 2; period <= 4; period++)
        for (size_t at = 0; at + 2 * period <= length; at++)
            if (memcmp(word + at, word + at + period, period) == 0) return true;
    return false;
}

bool name_is_pronounceable(const char *word) {
    bool has_vowel = false;
    for (const char *run = word; *run != '\0';) {
        bool vowels = name_letter_is_vowel(run[0]);
        size_t length = 1;
        while (run[length] != '\0' && name_letter_is_vowel(run[length]) == vowels) length++;
        if (!run_is_sayable(run, length, run == word)) return false;
        has_vowel |= vowels;
        run += length;
    }
    return has_vowel && !stutters(word);
}

static bool fragment_is_at(const char *fragment, const char *letters) {
    for (; *fragment != ' ' && *fragment != '$'; fragment++, letters++)
        if (*fragment != *letters) return false;
    return *fragment == ' ' || *letters == '\0';
}

bool name_is_polite(const char *word) {
    for (const char *fragment = rude_fragments; *fragment != '\0'; fragment = strchr(fragment, ' ') + 1) {
        if (fragment[0] == '^' && fragment_is_at(fragment + 1, word)) return false;
        for (const char *letters = word; *letters != '\0'; letters++)
            if (fragment_is_at(fragment, letters)) return false;
    }
    return true;
}
