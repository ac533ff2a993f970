#include "support/caller.h"

#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

static const char mud[] = BIN_DIR "/mud";
static program server;
static int port;

static void start_mud(void) {
    enter_scratch_folder();
    server = start_program(mud, "--port", "0", "--trace", "trace.jsonl", "--dump", "dump.json");
    port = port_of(server);
}

static int enter(const char *name) {
    int player = call(port);
    say(player, format_text("%s\r\n", name));
    hear(player, "The Great Hall");
    return player;
}

static const char *play(int player, const char *command, const char *answer) {
    say(player, format_text("%s\r\n", command));
    return hear(player, answer);
}

TEST(players_talk_by_room_by_name_and_by_party) {
    start_mud();
    int ann = enter("Ann"), bob = enter("Bob"), cat = call(port);
    play(cat, "ann", "That name is taken");
    play(cat, "Cat\r\ngo east", "The Garden");
    play(ann, "say hello", "You say: hello");
    hear(bob, "Ann says: hello\r\n");
    play(ann, "whisper Cat psst", "You whisper to Cat: psst");
    assert_null(strstr(hear(cat, "Ann whispers: psst\r\n"), "hello"));
    play(ann, "join guild Owls\r\ninvite guild Cat", "You invite Cat");
    play(cat, "join guild Owls\r\nspeak elvish\r\nguild secret",
         "[guild] You say in elvish: secret");
    hear(ann, "[guild] Cat says in elvish: ");
    assert_null(strstr(hear(ann, "\n"), "secret"));
    play(ann, "quit", "Farewell");
    const char *overheard = hear(bob, "Ann fades away");
    assert_true(!strstr(overheard, "psst") && !strstr(overheard, "guild"));
    assert_contains(stop_server(server, SIGINT).last_line, "scene=keep");
}

TEST(a_recorded_game_replays_with_no_network) {
    enter_scratch_folder();
    server = start_program(mud, "--port", "0", "--record", "game.rec");
    port = port_of(server);
    int ann = enter("Ann"), bob = enter("Bob");
    play(ann, "say hello", "You say: hello");
    close(bob);
    hear(ann, "Bob fades away");
    const char *ending = stop_server(server, SIGTERM).last_line;
    outcome replayed =
        run_program(mud, "--replay", "game.rec", "--check-sync", "--dump", "dump.json");
    assert_string_equal(assert_succeeds(replayed).out, format_text("%s\n", ending));
    assert_contains(read_text("dump.json"), "Ann");
}

TEST(the_key_opens_the_door_and_outlasts_its_holder) {
    start_mud();
    int ann = enter("Ann"), bob = enter("Bob");
    play(bob, "go north", "The door is locked");
    play(bob, "unlock door", "You need the key");
    play(ann, "go east\r\ntake key\r\ngo west", "The Great Hall");
    close(ann);
    hear(bob, "Ann fades away");
    play(bob, "take key\r\nunlock door\r\ngo north", "The Vault");
    stop_server(server, SIGTERM);
}

TEST(an_explosion_burns_the_door_down_over_time) {
    start_mud();
    int ann = enter("Ann");
    assert_contains(play(ann, "cast explosion\r\ngo north", "The door is locked"),
                    "The door is burned for 15 points, and catches fire!");
    assert_contains(hear(ann, "collapses into ashes"), "The door burns.\r\nThe door burns.");
    play(ann, "go north", "The Vault");
    play(ann, "cast heal", "You feel better");
    stop_server(server, SIGTERM);
}

TEST(rain_puts_the_fire_out) {
    start_mud();
    play(enter("Ann"), "cast explosion\r\ncast rain", "The fire on the door goes out");
    stop_server(server, SIGTERM);
}

TEST(no_control_reaches_another_player_or_a_log) {
    start_mud();
    int ann = enter("Ann"), bob = enter("Bob");
    say(ann, "say a\x1b[2J\xC2\x9B\xE2\x80\x8F\xFF\xFF\xFB\x01z\r\n");
    hear(bob, "Ann says: ");
    assert_string_equal(hear(bob, "\n"), "a[2J?\?z\r\n");
    stop_server(server, SIGTERM);
    assert_contains(read_text("trace.jsonl"), "\"say a[2J?\?z\"");
    assert_contains(read_text("dump.json"), "\"a[2J?\?z\"");
}

TEST(a_server_short_of_files_says_that_it_is_full) {
    enter_scratch_folder();
    server = start_program("sh", "-c", "ulimit -n 26 && exec \"$0\" --port 0", mud);
    port = port_of(server);
    int ann = enter("Ann");
    enter("Bob");
    hear(call(port), "The server is full");
    play(ann, "cast rain", "Clouds gather");
    stop_server(server, SIGTERM);
}

TEST(the_telnet_client_plays_the_world) {
    if (run_program("sh", "-c", "command -v telnet").status) {
        print_message("telnet is not installed\n");
        skip();
    }
    start_mud();
    int bob = enter("Bob");
    assert_int_equal(mkfifo("keys", 0600), 0);
    program client = start_program("sh", "-c", format_text("exec telnet 127.0.0.1 %d <keys", port));
    FILE *keys = fopen("keys", "w");
    assert_non_null(keys);
    await_output(client, "What is your name?");
    fputs("Ann\nsay hello\ngo east\ntake key\ngo west\nunlock door\ngo north\n", keys);
    fflush(keys);
    hear(bob, "Ann says: hello\r\n");
    play(bob, "whisper Ann well met", "You whisper");
    await_output(client, "The Vault");
    await_output(client, "Bob whispers: well met");
    fputs("quit\n", keys);
    fflush(keys);
    assert_contains(finish_program(client).out, "Farewell.");
    fclose(keys);
    stop_server(server, SIGTERM);
}

TEST(it_runs_headless_with_no_network) {
    enter_scratch_folder();
    outcome result = assert_succeeds(run_program(mud, "--headless", "--ticks", "200"));
    assert_ptr_equal(strstr(result.out, "tick=200 scene=keep"), result.out);
}

TEST(the_load_program_finds_every_line_delivered) {
    enter_scratch_folder();
    outcome result = assert_succeeds(run_program(BIN_DIR "/mud-load", "60", "1"));
    assert_contains(result.out, "delivered\t1140\nlost\t0\nmisrouted\t0\n");
}

RUN_TESTS(a_recorded_game_replays_with_no_network, players_talk_by_room_by_name_and_by_party,
          the_key_opens_the_door_and_outlasts_its_holder,
          an_explosion_burns_the_door_down_over_time, rain_puts_the_fire_out,
          no_control_reaches_another_player_or_a_log, a_server_short_of_files_says_that_it_is_full,
          the_telnet_client_plays_the_world, it_runs_headless_with_no_network,
          the_load_program_finds_every_line_delivered);
