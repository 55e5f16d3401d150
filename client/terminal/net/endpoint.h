// Which server to talk to, and as whom.
#pragma once

#include "client/terminal/cli/subcommand.h"

enum { ENDPOINT_URL_SIZE = 512, ENDPOINT_TOKEN_SIZE = 256 };

typedef struct {
    char url[ENDPOINT_URL_SIZE];       // for messages
    char authority[ENDPOINT_URL_SIZE]; // HOST:PORT as typed
    char host[ENDPOINT_URL_SIZE];      // with no brackets
    char prefix[ENDPOINT_URL_SIZE];    // the path under which a proxy serves it, with no slash at the end
    int port;
    bool secure, loopback;
    const char *ca_file;             // NULL to trust the system's authorities
    char token[ENDPOINT_TOKEN_SIZE]; // empty for none
    bool token_guessed;              // it is the data folder's, which may be another server's
} endpoint;

// Takes http, https, ws and wss URLs, and a bare HOST or HOST:PORT.
bool endpoint_parse(endpoint *server, const char *url, failure *why);
// From the flags, then the environment, then the defaults.
bool endpoint_find(endpoint *server, const invocation *call, failure *why);
// For a token that the server refused. One that was only guessed is dropped, and it is worth asking again as a visitor.
bool endpoint_drop_guessed_token(endpoint *server);
