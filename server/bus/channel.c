#include "server/bus/channel.h"

#include <stdlib.h>
#include <unistd.h>

enum { FRAGMENT_SIZE = 64 << 10, LARGEST_PACKET = 64 << 20, KEPT_CAPACITY = 4 << 20 };

uint64_t channel_random_id(void) {
    uint64_t id = 0;
    if (getentropy(&id, sizeof id) != 0) abort();
    return id | 1;
}

void channel_send(channel_writer *self, const packet_writer *sent) {
    packet_writer wrapped = {0};
    for (size_t at = 0; at < sent->out.size; at += FRAGMENT_SIZE) {
        size_t left = sent->out.size - at;
        packet_begin(&wrapped);
        packet_put_whole(&wrapped, self->sender);
        packet_put_whole(&wrapped, self->id);
        packet_put_whole(&wrapped, self->seq++);
        packet_put_whole(&wrapped, left <= FRAGMENT_SIZE);
        packet_put_bytes(&wrapped, sent->out.bytes + at, left < FRAGMENT_SIZE ? left : FRAGMENT_SIZE);
        bus_publish(self->bus, self->subject, wrapped.out.bytes, wrapped.out.size);
    }
    buffer_free(&wrapped.out);
}

bool fragment_read(const bus_message *message, fragment *read) {
    packet wrapped;
    packet_open(&wrapped, message->bytes, message->size);
    read->sender = packet_take_whole(&wrapped, UINT64_MAX);
    read->id = packet_take_whole(&wrapped, UINT64_MAX);
    read->seq = packet_take_whole(&wrapped, UINT64_MAX);
    read->last = packet_take_whole(&wrapped, 1);
    read->body = packet_take_bytes(&wrapped);
    packet_close(&wrapped);
    return !wrapped.broken;
}

channel_news channel_receive(channel_reader *self, const fragment *next, packet *whole) {
    buffer *gathered = &self->gathered;
    if (next->id != self->id || next->seq != self->seq++ || gathered->size > LARGEST_PACKET) return CHANNEL_BROKEN;
    if (!gathered->size && gathered->capacity > KEPT_CAPACITY) buffer_free(gathered);
    buffer_append(gathered, next->body.bytes, next->body.size);
    if (!next->last) return CHANNEL_WAITING;
    packet_open(whole, gathered->bytes, gathered->size);
    gathered->size = 0;
    return CHANNEL_PACKET;
}
