/// A game that is played over telnet. It links the component `telnet`, and has no window.
///
///     HR_GAME(mud, .server = &hr_telnet, .port = 4000, .scenes = ...);
///
/// The host listens, on loopback unless `--listen` says otherwise, and runs the game in real time.
/// With `--headless` and no `--port` it opens no socket, and what the game writes is dropped.
/// docs/telnet.md says what happens to a client that misbehaves.
#ifndef HERALD_TELNET_H
#define HERALD_TELNET_H

#include <herald/game.h>
#include <herald/owned.h>

HR_BEGIN_C

#define HR_MAX_TELNET_CLIENTS 10000
/// In bytes: a line from a client, and the output that waits for one.
#define HR_MAX_TELNET_LINE 1024
#define HR_MAX_TELNET_BACKLOG (256 << 10)
/// What one client may send in a second. It may be two seconds ahead; the rest waits its turn.
#define HR_MAX_TELNET_LINE_RATE 32
#define HR_MAX_TELNET_BYTE_RATE (16 << 10)

extern const struct hr_server_kind hr_telnet;

// To the top scene, each as an event of its own. `client` counts from 1, and is never reused while
// the program runs.

/// Comes first. The clients that a loaded state remembers are gone, and their numbers free again.
HR_EXTERN_STRUCT(hr_telnet_started);
HR_EXTERN_STRUCT(hr_telnet_opened, (uint32_t, client));
/// `text` is plain, as utf8.h defines, and has no line end.
HR_EXTERN_STRUCT(hr_telnet_line, (uint32_t, client), (hr_string, text));

/// LEFT: the client hung up or vanished. DISMISSED: the game sent `hr_telnet_close`. FLOODED: it
/// kept sending too much. STALLED: it did not read.
HR_EXTERN_ENUM(hr_telnet_reason, HR_TELNET_LEFT, HR_TELNET_DISMISSED, HR_TELNET_FLOODED,
               HR_TELNET_STALLED);
/// Comes once for each client, unless the game ends first.
HR_EXTERN_STRUCT(hr_telnet_closed, (uint32_t, client), (hr_telnet_reason, reason));

// To HR_PARENT, from any depth. One for a client that has gone does nothing.

/// Sends the text and a line end. "\n" parts lines; each is made plain, and wrapped to the client's
/// window if it has told its size.
HR_EXTERN_SYSTEM_MESSAGE(hr_telnet_write, (uint32_t, client), (hr_string, text));
/// Hangs up, once what was written has been sent.
HR_EXTERN_SYSTEM_MESSAGE(hr_telnet_close, (uint32_t, client));

HR_END_C

#endif
