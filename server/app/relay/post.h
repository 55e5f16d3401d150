// What a world's server and its gateways say to each other, and where.
//
// A gateway joins the server, and they then share a link: a channel each way, and the server's broadcast to all.
// Nothing is ever sent again. A lost letter or a silence ends the link, and the gateway closes its viewers and joins
// afresh, so to them it looks as if the server had restarted.
#pragma once

#include "server/app/settings/settings.h"
#include "server/bus/channel.h"

// Raise the number when a letter or the frame format changes within a release.
#define POST_VERSION SHOAL_VERSION "/1"

// Subjects, after nats.subject. The second and third end in a process's id, so two worlds never share a command.
#define POST_JOIN "join"
#define POST_WORLD "world"
#define POST_GATEWAY "gateway"
#define POST_ALL "all"

enum { POST_PULSE_MS = 1000, POST_SILENT_PULSES = 5 };

// A letter begins with its kind. The rest of its items are given here.
typedef enum {
    // From a gateway:
    POST_KNOCK,   // version; the first letter of a link
    POST_REPORT,  // viewers; each second
    POST_WANTS,   // see broadcast.h
    POST_PROBE,   // asker, left, top, right, bottom; answered by POST_DEBUG
    POST_HELLO,   // session, token
    POST_COMMAND, // session, message
    POST_FOCUS,   // session, x, y, radius
    POST_CLOSE,   // session
    POST_REQUEST, // call, whether it is a POST, path, token, address, body; then each parameter's name and value
    POST_MORE,    // call; answered by POST_PART
    POST_DONE,    // call; ends a response that came in parts
    POST_LEAVE,
    // To one gateway:
    POST_ADMIT,    // the broadcast's id and next seq
    POST_DISMISS,  // reason
    POST_PULSE,    // each second
    POST_DEBUG,    // asker, section
    POST_MESSAGE,  // session, message
    POST_RESPONSE, // call, status, content type, file name, retry after, size, body (empty if it comes in parts)
    POST_PART,     // call, bytes
    // To all:
    POST_SETTINGS, // the text of each of post_shared_settings; each second, and on a change
    POST_CLOCK,    // message
    POST_UPDATE,   // see broadcast.h
    POST_KINDS,
} post_kind;

// The live settings that a gateway takes from the world, unless it has been given its own.
static const setting_id post_shared_settings[] = {SETTING_PUBLIC_URL, SETTING_ORIGINS, SETTING_STREAM_BUDGET,
                                                  SETTING_STREAM_CAP};

// An id of 0 is left out.
void post_subject(const settings *chosen, const char *name, uint64_t id, char subject[BUS_SUBJECT_SIZE]);
bus_access post_access(const settings *chosen);
// Empties the writer, puts the kind, and returns the writer.
letter_writer *post_begin(letter_writer *out, post_kind kind);
