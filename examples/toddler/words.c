#include "toddler.h"

static const char *const languages[LANGUAGES] = {"English", "Français", "Deutsch", "Español"};

static const struct {
    const char *picture;
    const uint32_t *words[LANGUAGES];
} things[PICTURES] = {
    {"sun", {U"SUN", U"SOLEIL", U"SONNE", U"SOL"}},
    {"moon", {U"MOON", U"LUNE", U"MOND", U"LUNA"}},
    {"star", {U"STAR", U"ÉTOILE", U"STERN", U"ESTRELLA"}},
    {"tree", {U"TREE", U"ARBRE", U"BAUM", U"ÁRBOL"}},
    {"key", {U"KEY", U"CLÉ", U"SCHLÜSSEL", U"LLAVE"}},
    {"bear", {U"BEAR", U"OURS", U"BÄR", U"OSO"}},
    {"cheese", {U"CHEESE", U"FROMAGE", U"KÄSE", U"QUESO"}},
    {"boat", {U"BOAT", U"BATEAU", U"BOOT", U"BARCO"}},
    {"fish", {U"FISH", U"POISSON", U"FISCH", U"PEZ"}},
    {"mouse", {U"MOUSE", U"SOURIS", U"MAUS", U"RATÓN"}},
    {"cake", {U"CAKE", U"GÂTEAU", U"KUCHEN", U"PASTEL"}},
    {"mountain", {U"MOUNTAIN", U"MONTAGNE", U"BERG", U"MONTAÑA"}},
};

const char *toddler_language_name(int language) {
    return languages[language];
}

const char *toddler_picture(const Toddler *game) {
    return things[game->order[game->round]].picture;
}

const uint32_t *toddler_word(const Toddler *game, const hr_context *ctx) {
    return things[game->order[game->round]].words[hr_common(ctx, ToddlerSaved)->language];
}

uint32_t toddler_capital(uint32_t letter) {
    bool is_small = (letter >= 'a' && letter <= 'z') || (letter >= U'à' && letter <= U'þ');
    return is_small ? letter - ('a' - 'A') : letter;
}

uint32_t toddler_without_accent(uint32_t capital) {
    static const uint32_t accented[] = U"ÁÂÄÉÑÓÜ", plain[] = U"AAAENOU";
    for (int i = 0; accented[i]; i++) {
        if (accented[i] == capital) return plain[i];
    }
    return capital;
}
