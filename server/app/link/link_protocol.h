// What a world's server and its gateways say to each other, and where.
//
// A gateway joins the server, and they then share a link: a channel each way, and the server's broadcast to all.
// Nothing is ever sent again. A lost packet or a silence ends the link, and the gateway closes its viewers and joins
// afresh, so to them it looks as if the server had restarted.
#pragma once

#include "server/app/settings/settings.h"
#include "server/bus/channel.h"

// Raise the number when a packet or the frame format changes within a release.
#define LINK_VERSION SHOAL_VERSION "/3"

// Subjects, after nats.subject. The second and third end in a process's id, so two worlds never share a command.
#define LINK_SUBJECT_JOIN "join"
#define LINK_SUBJECT_WORLD "world"
#define LINK_SUBJECT_GATEWAY "gateway"
#define LINK_SUBJECT_ALL "all"

enum { LINK_HEARTBEAT_MS = 1000, LINK_MISSED_HEARTBEATS = 5 };

// A packet begins with its kind. The rest of its items are given here.
typedef enum {
    // From a gateway:
    LINK_JOIN,      // version; the first packet of a link
    LINK_REPORT,    // viewers; each second
    LINK_WANTS,     // see broadcast.h
    LINK_ASK_DEBUG, // asker, left, top, right, bottom; answered by LINK_DEBUG
    LINK_HELLO,     // session, address, token
    LINK_COMMAND,   // session, message
    LINK_FOCUS,     // session, x, y, radius
    LINK_CLOSE,     // session
    LINK_REQUEST,   // call, whether it is a POST, path, token, address, charset, body; then each parameter's name and
                    // value
    LINK_MORE,      // call; answered by LINK_PART
    LINK_DONE,      // call; its client has gone, or has had all the parts
    LINK_LEAVE,
    // To one gateway:
    LINK_ADMIT,     // the broadcast's id and next seq
    LINK_DISMISS,   // reason
    LINK_HEARTBEAT, // each second
    LINK_DEBUG,     // asker, section
    LINK_MESSAGE,   // session, message
    LINK_RESPONSE,  // call, status, content type, file name, retry after, size, body (empty if it comes in parts)
    LINK_PART,      // call, bytes
    // To all:
    LINK_SETTINGS,     // the text of each of link_shared_settings; each second, and on a change
    LINK_ANNOUNCEMENT, // a message for every viewer
    LINK_UPDATE,       // see broadcast.h
    LINK_KINDS,
} link_kind;

// The live settings that a gateway takes from the world, unless it has been given its own.
static const setting_id link_shared_settings[] = {SETTING_PUBLIC_URL, SETTING_ORIGINS, SETTING_TRUSTED_PROXIES,
                                                  SETTING_STREAM_BUDGET, SETTING_STREAM_CAP};

// An id of 0 is left out.
void link_subject(const settings *chosen, const char *name, uint64_t id, char subject[BUS_SUBJECT_SIZE]);
bus_access link_access(const settings *chosen);
// Empties the writer, puts the kind, and returns the writer.
packet_writer *link_begin(packet_writer *out, link_kind kind);
