// Packets of any size in one direction over a bus. They are cut into numbered fragments, so that a reader gets every
// one in order, or knows that it has not.
#pragma once

#include "protocol/packet.h"
#include "server/bus/bus.h"

// Never 0, and different in every process and at every call.
uint64_t channel_random_id(void);

typedef struct {
    bus *bus;
    char subject[BUS_SUBJECT_SIZE];
    uint64_t sender, id; // of the process and of the channel
    uint64_t seq;        // of the next fragment
} channel_writer;

void channel_send(channel_writer *self, const packet_writer *sent);

typedef struct {
    uint64_t sender, id, seq;
    bool last;
    packet_bytes body; // within the message
} fragment;

// Returns false for a message that no channel sent.
bool fragment_read(const bus_message *message, fragment *read);

typedef struct {
    uint64_t id, seq; // of the next fragment
    buffer gathered;  // its owner frees it
} channel_reader;

typedef enum { CHANNEL_WAITING, CHANNEL_PACKET, CHANNEL_BROKEN } channel_news;

// Takes one of the channel's fragments. With CHANNEL_PACKET it opens `whole`, which holds until the next call.
channel_news channel_receive(channel_reader *self, const fragment *next, packet *whole);
