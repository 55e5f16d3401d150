#include "server/stream/piece.h"

#include "protocol/frame/record.h"

bit_writer piece_begin(buffer *bits, bool keyframe, uint16_t tick) {
    bits->size = 0;
    bit_writer out = {.out = bits};
    bits_write(&out, keyframe, 1);
    bits_write(&out, tick, TILE_TICK_BITS);
    return out;
}

void piece_write_keyframe(buffer *bits, uint16_t tick, const roster rosters[ROSTER_MAX_PER_TILE]) {
    bit_writer out = piece_begin(bits, true, tick);
    for (uint32_t i = 0; i < ROSTER_MAX_PER_TILE && rosters[i].format; i++) roster_write_keyframe(&rosters[i], &out);
    bits_finish(&out);
}

void piece_wrap(tile_piece *self, tile_key key, uint64_t version, const uint8_t *bits, size_t size) {
    self->encoded.version = version;
    self->encoded.bytes.size = 0;
    msgpack_packer packer = record_packer(&self->encoded.bytes);
    msgpack_pack_uint32(&packer, key);
    msgpack_pack_bin_with_body(&packer, bits, size);
}
