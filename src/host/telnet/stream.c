#include "host/telnet/stream.h"

#include "host/telnet/wrap.h"

#include <herald/telnet.h>
#include <herald/utf8.h>
#include <libtelnet.h>
#include <string.h>

enum {
    ENDLESS_LINE = 16 * HR_MAX_TELNET_LINE,
    NARROWEST = 8,
    UNASSIGNED_OPTION = 63,
    DELETE = 127
};

static void add_output(hr_telnet_stream *stream, const char *bytes, size_t size) {
    hr_telnet_bytes *output = &stream->output;
    stream->has_overflowed |= output->count + size > HR_MAX_TELNET_BACKLOG;
    if (stream->has_overflowed) return;
    hr_vector_reserve(output, output->count + size);
    memcpy(output->items + output->count, bytes, size);
    output->count += size;
}

static void end_line(hr_telnet_stream *stream) {
    if (stream->line_length <= HR_MAX_TELNET_LINE) {
        *hr_vector_add(&stream->input) = 0;
        stream->line_start = stream->input.count;
    } else {
        stream->input.count = stream->line_start;
        hr_telnet_stream_write(stream, "That is too long: a line has at most " HR_PP_TEXT(
                                           HR_MAX_TELNET_LINE) " bytes.");
    }
    stream->line_length = 0;
}

// A line that is too long already stays so.
static void erase_character(hr_telnet_stream *stream) {
    if (stream->line_length > HR_MAX_TELNET_LINE) return;
    while (stream->line_length) {
        stream->line_length--;
        if ((stream->input.items[--stream->input.count] & 0xC0) != 0x80) return;
    }
}

// RFC 854. With nothing running to interrupt, Ctrl-C drops the line so far.
static void take_command(hr_telnet_stream *stream, unsigned char command) {
    if (command == TELNET_AYT) hr_telnet_stream_write(stream, "The server is here.");
    if (command == TELNET_EC) erase_character(stream);
    if (command != TELNET_EL && command != TELNET_IP) return;
    stream->input.count = stream->line_start;
    stream->line_length = 0;
}

// Some clients send each key as it is pressed. Clients end a line with CR LF, CR NUL, LF or CR.
static void take_text(hr_telnet_stream *stream, char byte) {
    bool is_second_half = stream->after_return && byte == '\n';
    stream->after_return = byte == '\r';
    if (!byte || is_second_half) return;
    if (byte == '\r' || byte == '\n')
        end_line(stream);
    else if (byte == '\b' || byte == DELETE)
        erase_character(stream);
    else if (++stream->line_length <= HR_MAX_TELNET_LINE)
        *hr_vector_add(&stream->input) = byte;
    stream->is_endless |= stream->line_length > ENDLESS_LINE;
}

// RFC 1073: the width and the height, two bytes each, where zero is unknown.
static void take_window_size(hr_telnet_stream *stream, const char *bytes, size_t size) {
    if (size != 4) return;
    int columns = (unsigned char)bytes[0] << 8 | (unsigned char)bytes[1];
    stream->columns = columns && columns < NARROWEST ? NARROWEST : columns;
}

static void take_event(HR_UNUSED telnet_t *protocol, telnet_event_t *event, void *user) {
    hr_telnet_stream *stream = user;
    if (event->type == TELNET_EV_SEND) add_output(stream, event->data.buffer, event->data.size);
    if (event->type == TELNET_EV_DATA)
        for (size_t i = 0; i < event->data.size; i++) take_text(stream, event->data.buffer[i]);
    if (event->type == TELNET_EV_IAC) take_command(stream, event->iac.cmd);
    if (event->type == TELNET_EV_SUBNEGOTIATION && event->sub.telopt == TELNET_TELOPT_NAWS)
        take_window_size(stream, event->sub.buffer, event->sub.size);
}

hr_telnet_stream *hr_telnet_stream_create(void) {
    // Go Ahead is never sent, and RFC 1123 says to agree to that. Offering it would take many
    // clients out of their own editing of lines.
    static const telnet_telopt_t options[] = {{TELNET_TELOPT_SGA, TELNET_WILL, TELNET_DO},
                                              {TELNET_TELOPT_NAWS, TELNET_WONT, TELNET_DO},
                                              {-1, 0, 0}};
    hr_telnet_stream *stream = hr_alloc(sizeof *stream);
    stream->protocol = telnet_init(options, take_event, 0, stream);
    if (!stream->protocol) abort();
    telnet_negotiate(stream->protocol, TELNET_DO, TELNET_TELOPT_NAWS);
    return stream;
}

void hr_telnet_stream_free(hr_telnet_stream *stream) {
    telnet_free(stream->protocol);
    free(stream->input.items);
    free(stream->output.items);
    free(stream);
}

// libtelnet 0.21 starts to inflate the stream at a COMPRESS2 subnegotiation even if it refused that
// option, so a client could slip past every limit on bytes. It skips options that it does not know.
static void hide_other_options(hr_telnet_stream *stream, char *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        unsigned char byte = (unsigned char)bytes[i];
        bool is_option = stream->before[0] == TELNET_IAC && stream->before[1] == TELNET_SB;
        if (is_option && byte != TELNET_TELOPT_NAWS) bytes[i] = UNASSIGNED_OPTION;
        stream->before[0] = stream->before[1];
        stream->before[1] = (unsigned char)bytes[i];
    }
}

static void drop_front(hr_telnet_bytes *bytes, size_t size) {
    bytes->count -= size;
    if (size) memmove(bytes->items, bytes->items + size, bytes->count);
}

void hr_telnet_stream_receive(hr_telnet_stream *stream, char *bytes, size_t size) {
    drop_front(&stream->input, stream->next_line);
    stream->line_start -= stream->next_line;
    stream->next_line = 0;
    hide_other_options(stream, bytes, size);
    telnet_recv(stream->protocol, bytes, size);
}

bool hr_telnet_stream_has_line(const hr_telnet_stream *stream) {
    return stream->next_line < stream->line_start;
}

const char *hr_telnet_stream_take_line(hr_telnet_stream *stream) {
    if (!hr_telnet_stream_has_line(stream)) return NULL;
    char *line = stream->input.items + stream->next_line;
    stream->next_line += strlen(line) + 1;
    hr_utf8_make_plain(line);
    return line;
}

// Later rows are indented, so that what a player types cannot pass for a line of its own.
static void write_wrapped(hr_telnet_stream *stream, const char *line) {
    for (int indent = 0;; indent = 2) {
        size_t length =
            stream->columns ? hr_row_length(line, stream->columns - indent) : strlen(line);
        telnet_send(stream->protocol, "  ", (size_t)indent);
        telnet_send(stream->protocol, line, length);
        telnet_send(stream->protocol, "\r\n", 2);
        line += length + strspn(line + length, " ");
        if (!*line) return;
    }
}

void hr_telnet_stream_write(hr_telnet_stream *stream, const char *text) {
    char *copy = hr_copy_text(text);
    for (char *line = copy, *next; line; line = next) {
        next = strchr(line, '\n');
        if (next) *next++ = 0;
        hr_utf8_make_plain(line);
        write_wrapped(stream, line);
    }
    free(copy);
}

void hr_telnet_stream_sent(hr_telnet_stream *stream, size_t size) {
    drop_front(&stream->output, size);
}
