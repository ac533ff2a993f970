// Linked into each sanitised program, so that LeakSanitizer blames only Herald and the game.

// GL drivers keep memory in their globals, which looks lost once they have been unloaded.
int dlclose(__attribute__((unused)) void *library) {
    return 0;
}

// D-Bus loses its global tables when SDL stops using it.
const char *__lsan_default_suppressions(void) {
    return "leak:libdbus-1\n";
}

const char *__lsan_default_options(void) {
    return "print_suppressions=0";
}

// Clang 14 guesses where a loaded library's thread-local data lies, and now and then its leak check
// crashes on a wrong guess.
const char *__asan_default_options(void) {
    return "intercept_tls_get_addr=0";
}
