#include "server/stream/viewer/draft.h"

#include "protocol/frame/record.h"

// Counts are known only at the end, so their place is kept: one byte for the map, and the 32-bit form for a list.
enum { BARE_KEYS = 3, MSGPACK_SMALL_MAP = 0x80, MSGPACK_LONG_ARRAY = 0xdd };

draft draft_begin(buffer *out, uint64_t seq, uint64_t tick) {
    static const char opening[] = "\x80\xa4type\xa5"
                                  "frame\xa3seq";
    draft self = {.out = out, .start = out->size, .keys = BARE_KEYS};
    msgpack_packer packer = record_packer(out);
    buffer_append(out, opening, sizeof opening - 1);
    msgpack_pack_uint64(&packer, seq);
    record_pack_text(&packer, "tick");
    msgpack_pack_uint64(&packer, tick);
    return self;
}

size_t draft_size(const draft *self) { return self->out->size - self->start; }
bool draft_is_bare(const draft *self) { return self->keys == BARE_KEYS; }
void draft_finish(draft *self) { self->out->bytes[self->start] = (uint8_t)(MSGPACK_SMALL_MAP | self->keys); }

bool draft_pay(draft *self, size_t size, draft_urgency urgency) {
    float left = self->credit - (float)size;
    if (urgency == DRAFT_URGENT ? left < 0 : left < self->reserve || self->room <= 0) return false;
    self->credit = left;
    self->room -= (float)size;
    return true;
}

void draft_add_key(draft *self, const buffer *key_and_value) {
    buffer_append(self->out, key_and_value->bytes, key_and_value->size);
    self->keys++;
}

void draft_open_list(draft *self, const char *key) {
    self->list_key = key;
    self->list_items = 0;
}

static void count_items(draft *self, uint32_t count) {
    if (!self->list_items) {
        msgpack_packer packer = record_packer(self->out);
        record_pack_text(&packer, self->list_key);
        self->list_start = self->out->size;
        buffer_append(self->out, (uint8_t[5]){MSGPACK_LONG_ARRAY}, 5);
        self->keys++;
    }
    self->list_items += count;
}

void draft_add_items(draft *self, const buffer *items, uint32_t count) {
    count_items(self, count);
    buffer_append(self->out, items->bytes, items->size);
}

void draft_add_number(draft *self, uint32_t number) {
    count_items(self, 1);
    msgpack_packer packer = record_packer(self->out);
    msgpack_pack_uint32(&packer, number);
}

void draft_close_list(draft *self) {
    for (size_t i = 1; i < 5 && self->list_items; i++)
        self->out->bytes[self->list_start + i] = (uint8_t)(self->list_items >> (32 - 8 * i));
}
