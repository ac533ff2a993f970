#include "draw/canvas_state.h"

enum { FEW_PIECES = 48 };

static hr_layer *current_layer(hr_canvas *canvas) {
    return &canvas->layers.items[canvas->layers.count - 1];
}

static void note_z(hr_layer *layer, float z) {
    if (z >= layer->top)
        layer->top = z;
    else
        layer->needs_sort = true;
}

void hr_piece_seal(hr_canvas *canvas) {
    if (!canvas->open_key) return;
    hr_piece *last = &canvas->pieces.items[canvas->pieces.count - 1];
    last->count = (uint32_t)canvas->quads.count - last->first;
    canvas->open_key = 0;
}

void hr_piece_add(hr_canvas *canvas, hr_piece piece) {
    hr_piece_seal(canvas);
    note_z(current_layer(canvas), piece.z);
    piece.pen = canvas->scope.pen;
    *hr_vector_add(&canvas->pieces) = piece;
}

/// Orders as the floats do, with both zeros alike and a place for NaN.
static uint32_t sort_key(const hr_piece *piece) {
    float z = piece->z + 0.0f;
    uint32_t bits;
    memcpy(&bits, &z, sizeof bits);
    return bits >> 31 ? ~bits : bits | 1u << 31;
}

static void insertion_sort(hr_piece *pieces, size_t count) {
    for (size_t i = 1; i < count; i++) {
        hr_piece piece = pieces[i];
        size_t j = i;
        for (; j > 0 && sort_key(&pieces[j - 1]) > sort_key(&piece); j--) pieces[j] = pieces[j - 1];
        pieces[j] = piece;
    }
}

/// The C library's sort is not stable, and may allocate.
static void radix_sort(hr_piece *pieces, hr_piece *spare, size_t count) {
    hr_piece *from = pieces, *to = spare;
    for (int shift = 0; shift < 32; shift += 8) {
        uint32_t starts[257] = {0};
        for (size_t i = 0; i < count; i++) starts[(sort_key(&from[i]) >> shift & 255) + 1]++;
        if (starts[(sort_key(from) >> shift & 255) + 1] == count) continue;
        for (int digit = 0; digit < 256; digit++) starts[digit + 1] += starts[digit];
        for (size_t i = 0; i < count; i++)
            to[starts[sort_key(&from[i]) >> shift & 255]++] = from[i];
        hr_piece *sorted = to;
        to = from;
        from = sorted;
    }
    if (from != pieces) memcpy(pieces, from, count * sizeof *pieces);
}

static void sort_pieces(hr_canvas *canvas, hr_piece *pieces, size_t count) {
    canvas->reordered = true;
    if (count <= FEW_PIECES) {
        insertion_sort(pieces, count);
        return;
    }
    hr_vector_reserve(&canvas->spare_pieces, count);
    radix_sort(pieces, canvas->spare_pieces.items, count);
}

void hr_layer_open(hr_canvas *canvas, float z) {
    hr_piece_seal(canvas);
    *hr_vector_add(&canvas->layers) =
        (hr_layer){.first_piece = canvas->pieces.count, .z = z, .top = -INFINITY};
}

void hr_layer_close(hr_canvas *canvas) {
    hr_piece_seal(canvas);
    hr_layer layer = canvas->layers.items[--canvas->layers.count];
    size_t count = canvas->pieces.count - layer.first_piece;
    if (!count) return;
    hr_piece *pieces = &canvas->pieces.items[layer.first_piece];
    if (layer.needs_sort) sort_pieces(canvas, pieces, count);
    if (!canvas->layers.count) return;
    // Neighbours with one z stay together through every later stable sort.
    for (size_t i = 0; i < count; i++) pieces[i].z = layer.z;
    note_z(current_layer(canvas), layer.z);
}
