/// Sockets that never block.
#ifndef HERALD_HOST_TELNET_SOCKETS_H
#define HERALD_HOST_TELNET_SOCKETS_H

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

/// Returns the socket, or -1. A `*port` of zero becomes the one that was free.
int hr_socket_listen(const char *address, uint16_t *port, hr_error *error);
/// Returns the socket, or -1 with `errno` set.
int hr_socket_accept(int listener);
/// Whether the call that has just failed only needs trying again later.
bool hr_socket_is_busy(void);

/// Raises the process's limit on open files if it may, and returns how many of `wanted` sockets
/// then fit, with some to spare for assets and saves.
size_t hr_socket_make_room(size_t wanted);

#endif
