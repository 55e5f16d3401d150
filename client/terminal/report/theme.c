#include "client/terminal/report/theme.h"

#include "client/terminal/watch/screen/colour.h"

#include <stdlib.h>
#include <string.h>

enum {
    OWN_ACCENT = 0x2aa5c4,
    WHITE = 0xffffff,
    BLACK = 0x000000,
    NAVY = 0x1c4468,
    COVER = 0x0b5078,
    NO_HEAT = 0xf5f8fa
};

// As WCAG defines them.
static float luminance_of(colour of) {
    static const float weights[] = {0.0722f, 0.7152f, 0.2126f};
    float sum = 0;
    for (int i = 0; i < 3; i++) {
        float channel = colour_channel(of, 8 * i) / 255;
        sum += weights[i] * (channel <= 0.04045f ? channel / 12.92f : powf((channel + 0.055f) / 1.055f, 2.4f));
    }
    return sum;
}

static float contrast_of(colour a, colour b) {
    float ratio = (luminance_of(a) + 0.05f) / (luminance_of(b) + 0.05f);
    return max_f(ratio, 1 / ratio);
}

static colour standing_out(colour of, colour ground, float contrast) {
    for (int step = 0; step < 50 && contrast_of(of, ground) < contrast; step++)
        of = colour_mix(of, ground == WHITE ? BLACK : WHITE, 0.05f);
    return of;
}

void theme_write(buffer *css, const char *accent) {
    bool is_given = strlen(accent) == 7 && *accent == '#' && strspn(accent + 1, "0123456789abcdef") == 6;
    colour given = is_given ? (colour)strtoul(accent + 1, NULL, 16) : OWN_ACCENT, fill = standing_out(given, WHITE, 2);
    // Weekends must differ from other days, however dark the accent.
    colour shade = contrast_of(fill, WHITE) > 4.5f ? colour_mix(fill, WHITE, 0.5f) : NAVY;
    buffer_printf(css,
                  ":root{--accent:#%06x;--shade:#%06x;--tint:#%06x;--glow:#%06x}.heat0{background:#%06x;color:#0000}",
                  fill, shade, colour_mix(WHITE, fill, 0.1f), standing_out(given, COVER, 4.5f), NO_HEAT);
    for (int level = 1; level <= HOTTEST; level++) {
        colour ground = colour_mix(WHITE, fill, (float)level / HOTTEST);
        buffer_printf(css, ".heat%d{background:#%06x;color:#%06x}", level, ground,
                      contrast_of(ground, WHITE) >= 4.5f ? WHITE : BLACK);
    }
}
