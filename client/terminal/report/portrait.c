#include "client/terminal/report/portrait.h"

#include "client/terminal/report/markup.h"
#include "client/terminal/text/fields.h"
#include "client/terminal/watch/sea/anatomy.h"

// In the sketch's own pixels. The proportions are those of client/web/src/report/main.ts.
enum { WIDTH = 208, HEIGHT = 130, BODY_LENGTH = 160 };

static colour colour_of(const species_look *look, const anatomy *body, colour skin, body_part part) {
    switch (part) {
    case PART_EYE: return 0x04142a;
    case PART_LAMP: return 0xfff6b0;
    case PART_SHELL: return colour_scale(skin, 0.65f);
    case PART_FIN: return colour_scale(skin, 0.8f);
    case PART_MARKING: return colour_mix(skin, anatomy_accent(look), anatomy_contrast(body));
    default: return skin;
    }
}

static body_part part_at(const anatomy *body, int x, int y) {
    vec2 from_middle = {(float)x - WIDTH / 2.0f, (float)y - HEIGHT / 2.0f};
    return x < WIDTH ? anatomy_part_at(body, vec2_scale(from_middle, 1.0f / BODY_LENGTH)) : PART_NONE;
}

// The terminal's drawing of it, as a line for each run of pixels.
static void write_sketch(buffer *html, const json_t *species) {
    species_look look = {0};
    for (size_t gene = 0; gene < LOOK_GENES; gene++) {
        float value = (float)json_number_value(json_array_get(json_object_get(species, "genome"), gene));
        look.genes[gene] = (uint8_t)lrintf(clamp_f(value, 0, 1) * UINT8_MAX);
    }
    anatomy body = anatomy_of(&look, BODY_LENGTH / 2.0f, 0);
    buffer runs[PART_LAMP + 1] = {0};
    for (int y = 0; y < HEIGHT; y++) {
        body_part part = PART_NONE;
        for (int x = 0, start = 0; x <= WIDTH; x++) {
            body_part next = part_at(&body, x, y);
            if (next == part) continue;
            if (part != PART_NONE) buffer_printf(&runs[part], "M%d %dh%d", start, y, x - start);
            part = next, start = x;
        }
    }
    colour skin = colour_of_body((float)field_number(species, "hue"), (float)field_number(species, "saturation"));
    markup(html, "<svg viewBox=\"0 0 %d %d\" stroke-width=\"2.2\" stroke-linecap=\"round\">", WIDTH, HEIGHT);
    static const body_part back_to_front[] = {PART_FIN, PART_BODY, PART_SHELL, PART_MARKING,
                                              PART_EYE, PART_LAMP, PART_NONE};
    for (const body_part *part = back_to_front; *part != PART_NONE; part++) {
        if (runs[*part].size > 0)
            buffer_printf(html, "<path stroke=\"#%06x\" d=\"%s\"/>", colour_of(&look, &body, skin, *part),
                          (char *)runs[*part].bytes);
        buffer_free(&runs[*part]);
    }
    markup(html, "</svg>");
}

void portrait_write(buffer *html, const json_t *species) {
    markup(
        html,
        "<span class=\"portrait\" aria-hidden=\"true\" data-appearance='{\"hue\":%.3f,\"saturation\":%.3f,\"genes\":[",
        field_number(species, "hue"), field_number(species, "saturation"));
    for (size_t gene = 0; gene < LOOK_GENES; gene++)
        markup(html, "%s%.3f", gene ? "," : "",
               json_number_value(json_array_get(json_object_get(species, "genome"), gene)));
    markup(html, "]}'>");
    write_sketch(html, species);
    markup(html, "</span>");
}
