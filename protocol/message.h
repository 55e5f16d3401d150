// Messages are msgpack on a WebSocket and JSON over HTTP. Both become jansson values, so one reader serves the two.
#pragma once

#include "common/buffer.h"
#include "common/failure.h"

#include <jansson.h>

#define MESSAGE_SUBPROTOCOL "shoal.v1"

enum {
    MESSAGE_MAX_DEPTH = 8,
    MESSAGE_MAX_REQUEST_SIZE = 8192, // bytes, for anything that a client sends
};

// True if the bytes are exactly one msgpack value, nested no deeper than the limit, whose counts they can honour.
// Only then is it safe to give them to msgpack-c, which allocates whatever a count declares.
bool message_check_bounds(const uint8_t *bytes, size_t size, failure *why);
// The same for the first of several, whose size it gives.
bool message_measure(const uint8_t *bytes, size_t size, size_t *first_size, failure *why);

// Reads one msgpack value. Bins and extensions become null, and keys that are not text are skipped. Refuses broken
// UTF-8, NULs in text, and numbers that are not finite.
json_t *message_from_msgpack(const uint8_t *bytes, size_t size, failure *why);
json_t *message_from_json(const uint8_t *bytes, size_t size, failure *why);

void message_to_msgpack(const json_t *message, buffer *out);
void message_to_json(const json_t *message, buffer *out);

// {"code", "message", "reason", "details"}, which is the `error` of the next two.
json_t *message_describe_failure(const failure *why);
// {"type": "error", "error": {"code", "message"}}
json_t *message_error(const failure *why);
// {"type": "result", "ok": false, "error": {"code", "message"}}
json_t *message_refusal(const failure *why);
// Fills `why` from a message's `error`. Returns false if it has none.
bool message_read_error(const json_t *message, failure *why);
