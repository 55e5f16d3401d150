// Forwards to the new names.
#pragma once

#include "protocol/packet.h"

#define letter packet
#define letter_begin packet_begin
#define letter_bytes packet_bytes
#define letter_close packet_close
#define letter_has_more packet_has_more
#define letter_open packet_open
#define letter_put_bytes packet_put_bytes
#define letter_put_float packet_put_float
#define letter_put_json packet_put_json
#define letter_put_packed packet_put_packed
#define letter_put_text packet_put_text
#define letter_put_whole packet_put_whole
#define letter_take_bytes packet_take_bytes
#define letter_take_float packet_take_float
#define letter_take_json packet_take_json
#define letter_take_text packet_take_text
#define letter_take_whole packet_take_whole
#define letter_writer packet_writer
