#include "protocol/frame/species_look.h"

#include "common/memory.h"
#include "protocol/frame/record.h"

const char *const look_rarity_names[LOOK_RARITIES] = {"common", "uncommon", "rare", "epic", "legendary"};
const uint32_t look_rarity_colours[LOOK_RARITIES] = {0xb0bec5, 0x66bb6a, 0x42a5f5, 0xab47bc, 0xffa726};

static const record_field fields[] = {
    RECORD_FIELD(species_look, "slot", WHOLE, slot),
    RECORD_FIELD(species_look, "id", WHOLE, id),
    RECORD_FIELD(species_look, "name", TEXT, name),
    RECORD_FIELD(species_look, "parent_a", WHOLE, parent_a),
    RECORD_FIELD(species_look, "parent_b", WHOLE, parent_b),
    RECORD_FIELD(species_look, "genes", BYTES, genes),
    RECORD_FIELD(species_look, "hue", WHOLE, hue),
    RECORD_FIELD(species_look, "saturation", WHOLE, saturation),
    RECORD_FIELD(species_look, "length", WHOLE, length),
    RECORD_FIELD(species_look, "rarity", WHOLE, rarity),
    RECORD_FIELD(species_look, "tier", WHOLE, tier),
    RECORD_FIELD(species_look, "born", WHOLE, born_tick),
    RECORD_FIELD(species_look, "x", FLOAT, birthplace.x),
    RECORD_FIELD(species_look, "y", FLOAT, birthplace.y),
    {0},
};

// An older server sends none of these.
static const record_field later_fields[] = {
    RECORD_FIELD(species_look, "fate", TEXT, fate),
    RECORD_FIELD(species_look, "arrived", WHOLE, arrived_tick),
    RECORD_FIELD(species_look, "by_visitor", WHOLE, by_visitor),
    {0},
};

void species_look_pack(const species_look *look, msgpack_packer *packer) {
    msgpack_pack_map(packer, COUNT_OF(fields) - 1 + COUNT_OF(later_fields) - 1);
    record_pack_fields(fields, look, packer);
    record_pack_fields(later_fields, look, packer);
}

bool species_look_read(species_look *look, const msgpack_object *map) {
    species_look read = {0};
    if (!record_read(fields, &read, map) || read.slot >= LOOK_SLOTS || read.rarity >= LOOK_RARITIES) return false;
    if (record_find(map, "fate") && !record_read(later_fields, &read, map)) return false;
    *look = read;
    return true;
}
