#include "support/caller.h"

#include <netinet/in.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <unistd.h>

int port_of(program server) {
    static const char before[] = "listening on 127.0.0.1 port ";
    return (int)strtol(strstr(await_output(server, before), before) + strlen(before), NULL, 10);
}

outcome stop_server(program server, int signal_number) {
    assert_int_equal(kill(server.process, signal_number), 0);
    return assert_succeeds(finish_program(server));
}

int call(int port) {
    int caller = socket(AF_INET, SOCK_STREAM, 0);
    struct timeval patience = {.tv_sec = 60};
    setsockopt(caller, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    struct sockaddr_in place = {.sin_family = AF_INET,
                                .sin_port = htons((uint16_t)port),
                                .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    assert_int_equal(connect(caller, (struct sockaddr *)&place, sizeof place), 0);
    return caller;
}

void say(int caller, const char *text) {
    assert_int_equal(send(caller, text, strlen(text), MSG_NOSIGNAL), strlen(text));
}

const char *hear(int caller, const char *part) {
    static char text[1 << 16];
    size_t length = 0, wanted = strlen(part);
    text[0] = 0;
    while (length < wanted || strcmp(text + length - wanted, part) != 0) {
        if (length + 1 == sizeof text || recv(caller, text + length, 1, 0) != 1)
            fail_msg("no \"%s\" in \"%s\"", part, text);
        text[++length] = 0;
    }
    return text;
}

void hear_the_end(int caller) {
    char bytes[4096];
    while (recv(caller, bytes, sizeof bytes, 0) > 0) continue;
    assert_in_range(recv(caller, bytes, sizeof bytes, MSG_DONTWAIT), 0, 0);
    close(caller);
}
