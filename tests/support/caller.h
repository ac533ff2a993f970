/// Clients of a server that the test has started, on loopback.
#ifndef HERALD_TESTS_CALLER_H
#define HERALD_TESTS_CALLER_H

#include "support/program.h"

/// Waits until the server listens, and returns its port.
int port_of(program server);
/// Ends it with the signal, and asserts that it ended well.
outcome stop_server(program server, int signal_number);

/// Returns the socket.
int call(int port);
void say(int caller, const char *text);
/// Reads until `part` has come, and returns all up to its end. That lasts until the next call.
const char *hear(int caller, const char *part);
/// Reads until the server hangs up.
void hear_the_end(int caller);

#endif
