// Sets of names, the word filter and garbling.
#include "kit/chat/state.h"

#include <herald/utf8.h>
#include <stdlib.h>

HR_DEFINE_ARRAY(hr_chat_names, hr_name);

static char lowered(char letter) {
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

hr_name hr_name_lowered(hr_name name) {
    hr_name result = {""};
    for (int i = 0; i < HR_MAX_NAME_LENGTH && name.text[i]; i++)
        result.text[i] = lowered(name.text[i]);
    return result;
}

static hr_name name_of(const char *start, size_t length) {
    hr_name name = {""};
    memcpy(name.text, start, length < HR_MAX_NAME_LENGTH ? length : HR_MAX_NAME_LENGTH);
    return name;
}

const char *hr_chat_take_word(const char *line, hr_name *word) {
    line += strspn(line, " ");
    size_t length = strcspn(line, " ");
    *word = name_of(line, length);
    return line + length + strspn(line + length, " ");
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const hr_name *)a)->text, ((const hr_name *)b)->text);
}

static const hr_name *find_name(const hr_context *ctx, hr_chat_names names, const hr_name *name) {
    size_t count = (size_t)hr_chat_names_count(ctx, names);
    if (!count) return NULL;
    hr_name key = hr_name_lowered(*name);
    return bsearch(&key, hr_chat_names_items(ctx, names), count, sizeof key, compare_names);
}

static void sort_names(hr_context *ctx, hr_chat_names names) {
    size_t count = (size_t)hr_chat_names_count(ctx, names);
    if (count) qsort(hr_chat_names_at(ctx, names, 0), count, sizeof(hr_name), compare_names);
}

bool hr_chat_names_have(const hr_context *ctx, hr_chat_names names, const hr_name *name) {
    return find_name(ctx, names, name) != NULL;
}

void hr_chat_names_add(hr_context *ctx, hr_chat_names *names, const hr_name *name) {
    if (find_name(ctx, *names, name)) return;
    hr_chat_names_push(ctx, names, hr_name_lowered(*name));
    sort_names(ctx, *names);
}

void hr_chat_names_drop(hr_context *ctx, hr_chat_names *names, const hr_name *name) {
    const hr_name *found = find_name(ctx, *names, name);
    if (found) hr_chat_names_remove(ctx, names, (int)(found - hr_chat_names_items(ctx, *names)));
}

// Beyond ASCII, words are parted by the signs of Latin-1, General Punctuation such as curly quotes,
// and a byte order mark.
static bool is_in_word(uint32_t code) {
    if (code >= 0xC0) return !(code >= 0x2000 && code <= 0x206F) && code != 0xFEFF;
    return (code >= 'a' && code <= 'z') || (code >= 'A' && code <= 'Z') ||
           (code >= '0' && code <= '9');
}

static const char *skip(const char *text, bool in_word) {
    for (const char *next = text; *next && is_in_word(hr_utf8_next(&next)) == in_word;) text = next;
    return text;
}

typedef struct word {
    size_t start, length;
} word;

/// Moves on from one word, or from zero, to the next.
static bool next_word(const char *text, word *at) {
    const char *start = skip(text + at->start + at->length, false);
    *at = (word){(size_t)(start - text), (size_t)(skip(start, true) - start)};
    return at->length > 0;
}

hr_chat_names hr_chat_words_of(hr_context *ctx, const char *text) {
    hr_chat_names words = {0};
    for (word at = {0}; next_word(text, &at);)
        hr_chat_names_push(ctx, &words, hr_name_lowered(name_of(text + at.start, at.length)));
    sort_names(ctx, words);
    return words;
}

bool hr_chat_mask(const hr_context *ctx, hr_chat_names words, char *text) {
    bool found = false;
    for (word at = {0}; next_word(text, &at);) {
        hr_name name = name_of(text + at.start, at.length);
        if (!hr_chat_names_have(ctx, words, &name)) continue;
        memset(text + at.start, '*', at.length);
        found = true;
    }
    return found;
}

// FNV-1a.
static uint32_t mix(uint32_t hash, const char *text, size_t length) {
    for (size_t i = 0; i < length; i++) hash = (hash ^ (unsigned char)lowered(text[i])) * 16777619u;
    return hash;
}

// The letters come from a hash of the whole word, so that no table of letters can undo it.
void hr_chat_garble(const hr_name *language, char *text) {
    static const char *const sounds[] = {"bdfghklmnrstvz", "aeiouy"};
    uint32_t accent = mix(2166136261u, language->text, strlen(language->text));
    for (word at = {0}; next_word(text, &at);) {
        uint32_t hash = mix(accent, text + at.start, at.length);
        for (size_t i = 0; i < at.length; i++) {
            char *letter = &text[at.start + i];
            const char *choices = sounds[(i + at.length) % 2];
            hash = mix(hash, "?", 1);
            char sound = choices[(hash >> 16) % strlen(choices)];
            *letter = (char)(*letter == lowered(*letter) ? sound : sound - 'a' + 'A');
        }
    }
}
