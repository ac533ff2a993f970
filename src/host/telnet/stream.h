/// One client's side of the telnet protocol: bytes in, lines out, and the reverse. It has no
/// socket.
#ifndef HERALD_HOST_TELNET_STREAM_H
#define HERALD_HOST_TELNET_STREAM_H

#include "base/memory.h"

#include <stdbool.h>

typedef HR_VECTOR(char) hr_telnet_bytes;

typedef struct hr_telnet_stream {
    /// For the client. Whoever sends it calls `hr_telnet_stream_sent`.
    hr_telnet_bytes output;
    /// The output has passed its limit, so that some was lost.
    bool has_overflowed;
    /// A line has gone on far past its limit.
    bool is_endless;

    // The rest is the stream's own.
    struct telnet_t *protocol;
    /// Whole lines, each ended by a zero, from `next_line` to `line_start`; then the line so far.
    hr_telnet_bytes input;
    size_t next_line, line_start;
    /// Of the line so far, with what has been left out of it.
    size_t line_length;
    bool after_return;
    /// The two bytes that came last.
    unsigned char before[2];
    /// Zero if the client has not said.
    int columns;
} hr_telnet_stream;

/// It starts by asking for the window's size.
hr_telnet_stream *hr_telnet_stream_create(void);
void hr_telnet_stream_free(hr_telnet_stream *stream);

/// May change `bytes`.
void hr_telnet_stream_receive(hr_telnet_stream *stream, char *bytes, size_t size);
bool hr_telnet_stream_has_line(const hr_telnet_stream *stream);
/// The oldest whole line, made plain, or null. It lasts until more is received.
const char *hr_telnet_stream_take_line(hr_telnet_stream *stream);

/// As `hr_telnet_write` describes.
void hr_telnet_stream_write(hr_telnet_stream *stream, const char *text);
void hr_telnet_stream_sent(hr_telnet_stream *stream, size_t size);

#endif
