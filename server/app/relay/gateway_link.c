#include "server/app/relay/gateway_link.h"

void relay_outbox_send(relay_outbox *self, channel_writer *channel) {
    channel_send(channel, &self->draft);
    self->totals->bytes_published += self->draft.out.size;
}

packet_writer *gateway_link_begin(gateway_link *self, link_kind kind, uint64_t number) {
    packet_put_whole(link_begin(&self->outbox->draft, kind), number);
    return &self->outbox->draft;
}

void gateway_link_send(gateway_link *self) { relay_outbox_send(self->outbox, &self->to); }
