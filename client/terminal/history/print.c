#include "client/terminal/history/print.h"

#include "protocol/frame/species_look.h"

#include <string.h>

style species_rarity_style(const json_t *species) {
    for (size_t i = 1; i < LOOK_RARITIES; i++)
        if (strcmp(field_text(species, "rarity"), look_rarity_names[i]) == 0) return STYLE_RGB(look_rarity_colours[i]);
    return STYLE_PLAIN;
}

style species_style(const json_t *species) {
    return species_rarity_style(species) | (species_is_extinct(species) ? STYLE_DIM : STYLE_BOLD);
}

void print_species_name(const json_t *species) {
    output_print(species_style(species), "%s", field_text(species, "name"));
    output_print(STYLE_DIM, " #%lld", (long long)field_whole(species, "id"));
}

short_text species_lifetime(const json_t *species, int64_t tick) {
    int64_t end = species_is_extinct(species) ? field_whole(species, "extinct_tick") : tick;
    return text_ticks(end - field_whole(species, "born_tick"));
}

short_text text_minute(const json_t *object, const char *key) {
    short_text minute;
    snprintf(minute.text, sizeof minute.text, "%.16s", field_text(object, key));
    char *separator = strchr(minute.text, 'T');
    if (separator) *separator = ' ';
    return minute;
}
