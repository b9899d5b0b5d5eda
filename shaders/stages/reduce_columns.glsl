// One level of a reduction of columns. A thread folds its share of a column, and adjacent threads
// take adjacent columns. The shares of each matrix are the rows of a lower matrix for the next
// level, until one is left.
//
// In a narrow matrix, adjacent threads also take adjacent rows, if the operator commutes.
#input $depth           elements that a thread has in flight
#input k_width
#input k_pitch
#input k_height
#input k_segments
#input k_shares         of each column
#input k_share_length   a multiple of $depth
#input k_interleaved    the shares that take turns at the rows; a power of two
#input k_threads
#input k_tile           threads
#input k_earlier        the shares of the level before; null in the first
#input k_later          this level's
#include "parts/current_segment.glsl"
#include "parts/source.glsl"
#include "operators/operator.glsl"
#include "operators/collectives.glsl"
#include "parts/result.glsl"
#define K_TILED_LENGTH k_threads
#define K_EACH_ROW [[unroll]] for (uint d = 0; d < $depth; d++)

Position k_count_rows; // that lie wholly below k_count

// A division of 64 bits is long, and seldom needed.
Position k_divide(const Position a, const Position b) {
    if ((a | b) == Position(uint(a | b)))
        return Position(uint(a) / uint(b));
    return a / b;
}

Address k_share_word(const Address shares, const Position share, const uint word) {
    return vkp_advance(vkp_skip(shares, share, 4 * K_STATE_WORDS), 4 * word);
}

// In these two a row past the end repeats the last one, since loads in branches would wait for each other.
K_STATE k_fold_elements(const Position first, const Position step, const uint rows, const Position row) {
    k_element elements[$depth];
    K_EACH_ROW elements[d] = k_element_at(first + min(d, rows - 1) * step, 0);
    K_STATE state = k_identity();
    K_EACH_ROW {
        Position i = first + min(d, rows - 1) * step;
        k_origin = i - (row + min(d, rows - 1) * k_interleaved);
        K_STATE more = k_combine(state, K_ENTER(K_VALUE_OF(elements[d], i), i));
        state = d < rows ? more : state;
    }
    return state;
}

K_STATE k_fold_shares(const Position first, const Position step, const uint rows) {
    K_STATE state = k_identity();
    K_EACH_ROW {
        K_STATE share = k_identity();
        [[unroll]] for (uint w = 0; w < K_STATE_WORDS; w++)
            vkp_set_word(share, w, VKP_AT(uint, k_share_word(k_earlier, first + min(d, rows - 1) * step, w)));
        K_STATE more = k_combine(state, share);
        state = d < rows ? more : state;
    }
    return state;
}

void k_fold_column(const Position thread) {
    Position line = k_divide(thread, k_width);
    Position column = thread - line * k_width;
    Position matrix = k_divide(line, k_shares);
    Position share = line - matrix * k_shares;
    Position turn = share & (k_interleaved - 1);
    Position row = (share - turn) * k_share_length + turn;
    k_segment = matrix * k_width + column;
    if (k_segment >= k_segments)
        return;
    Position height = k_height;
    if (vkp_is_null(k_earlier)) {
        Position counted = k_count_rows + Position(column < k_count - k_count_rows * k_pitch);
        height = min(height, counted - min(counted, matrix * k_height));
    }
    uint rows = (vkp_tile_length(height, row, k_share_length * k_interleaved) + k_interleaved - 1) >> findMSB(k_interleaved);
    Position step = k_interleaved * k_pitch;
    K_STATE state = k_identity();
    [[dont_unroll]] for (uint done = 0; done < rows; done += $depth, row += $depth * k_interleaved) {
        Position first = (matrix * k_height + row) * k_pitch + column;
        if (vkp_is_null(k_earlier))
            state = k_combine(state, k_fold_elements(first, step, rows - done, row));
        else
            state = k_combine(state, k_fold_shares(first, step, rows - done));
    }
    if (k_shares == 1) {
        k_store_result(k_segment, state);
    } else {
        [[unroll]] for (uint w = 0; w < K_STATE_WORDS; w++)
            VKP_AT(uint, k_share_word(k_later, thread, w)) = vkp_word(state, w);
    }
}

void k_run(const uint group) {
    Position first = Position(group) * k_tile;
    k_count_rows = k_divide(k_count, k_pitch);
    for (uint at = vkp_thread(); at < vkp_tile_length(k_threads, first, k_tile); at += VKP_WORKGROUP_SIZE)
        k_fold_column(first + at);
}
