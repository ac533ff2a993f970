// A program of its own, since SFML has no GL without an X display. One sf::Text holds the whole
// block, so a frame is one draw call, and its strings are made UTF-32 beforehand.
#include "text_inputs.h"

#include <SFML/Graphics.hpp>
#include <SFML/OpenGL.hpp>
#include <algorithm>
#include <chrono>
#include <cmath>
#include <iostream>
#include <vector>

static std::vector<sf::String> make_strings(size_t glyphs, uint64_t seed) {
    std::vector<sf::String> strings;
    std::vector<char> words(text_bytes(glyphs));
    for (int i = 0; i < TEXT_VARIANTS; i++) {
        draw_words(&seed, glyphs, words.data());
        strings.emplace_back(words.data());
    }
    return strings;
}

static uint64_t checksum(const sf::Text &text) {
    const sf::String &shown = text.getString();
    auto glyphs = std::count_if(shown.begin(), shown.end(), [](sf::Uint32 c) { return c > ' '; });
    float last_line = text.findCharacterPos(shown.getSize()).y;
    return hash_layout(glyphs,
                       1 + std::lround(last_line / text.getFont()->getLineSpacing(TEXT_SIZE)));
}

int main(int argc, char **argv) {
    setenv("GALLIUM_NOOP", "1", 1);
    sf::Font font;
    sf::RenderTexture target;
    if (argc != 4 || !font.loadFromFile(FONT_FILE) || !target.create(1280, 720))
        return EXIT_FAILURE;
    size_t glyphs = strtoull(argv[1], nullptr, 10), rounds = strtoull(argv[3], nullptr, 10);
    std::vector<sf::String> strings = make_strings(glyphs, strtoull(argv[2], nullptr, 10));

    sf::Text text("", font, TEXT_SIZE);
    double best = INFINITY;
    for (size_t frame = 1; frame <= rounds; frame++) {
        auto start = std::chrono::steady_clock::now();
        text.setString(strings[frame % TEXT_VARIANTS]);
        target.clear();
        target.draw(text);
        glFinish();
        std::chrono::duration<double, std::nano> took = std::chrono::steady_clock::now() - start;
        best = std::min(best, took.count() / static_cast<double>(glyphs));
    }
    std::cout << best << ' ' << checksum(text) << '\n';
}
