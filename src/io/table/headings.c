#include "io/table/headings.h"

constexpr int MOST_PAIRED_COLUMNS = 48; /* looking for pairs is quadratic */

/* In order of preference. Both words may have the same addition, as in pre_id and post_id. Of
 * BioGRID's identifiers, only its own are never missing or shared. */
static const struct {
    const char *from, *to;
    nn_naming naming;
    nullnet_kind kind;
} PAIRS[] = {
    {.from = "source", .to = "target", .naming = NN_CERTAIN_NAMES},
    {.from = "from", .to = "to", .naming = NN_CERTAIN_NAMES},
    {.from = "biogrididinteractora", .to = "biogrididinteractorb", .naming = NN_CERTAIN_NAMES},
    {.from = "level0", .to = "level1", .naming = NN_CERTAIN_NAMES},
    {.from = "origin",
     .to = "dest destination",
     .naming = NN_CERTAIN_NAMES,
     .kind = NULLNET_DIRECTED},
    {.from = "src source", .to = "dst dest destination tgt trg", .naming = NN_CERTAIN_NAMES},
    {.from = "regulator tf transcriptionfactor kinase",
     .to = "target targetgene gene regulated substrate",
     .naming = NN_USUAL_NAMES,
     .kind = NULLNET_DIRECTED},
    {.from = "pre presynaptic",
     .to = "post postsynaptic",
     .naming = NN_USUAL_NAMES,
     .kind = NULLNET_DIRECTED},
    {.from = "sender actor caller exporter donor lender buyer supplier",
     .to = "receiver recipient callee importer borrower seller customer",
     .naming = NN_USUAL_NAMES,
     .kind = NULLNET_DIRECTED},
    {.from = "citing follower winner nominator",
     .to = "cited followee followed loser nominee",
     .naming = NN_USUAL_NAMES,
     .kind = NULLNET_DIRECTED},
    {.from = "prey resource",
     .to = "predator consumer",
     .naming = NN_USUAL_NAMES,
     .kind = NULLNET_DIRECTED},
    {.from = "parent head governor subject",
     .to = "child dependent tail object",
     .naming = NN_USUAL_NAMES,
     .kind = NULLNET_DIRECTED},
    {.from = "plant host",
     .to = "pollinator visitor disperser herbivore parasite parasitoid insect bee bird animal",
     .naming = NN_USUAL_NAMES,
     .kind = NULLNET_TWO_MODE},
    {.from = "drug compound mirna",
     .to = "target",
     .naming = NN_USUAL_NAMES,
     .kind = NULLNET_TWO_MODE},
    {.from = "ego focal student person respondent",
     .to = "alter friend partner",
     .naming = NN_USUAL_NAMES},
    {.from = "bait", .to = "prey", .naming = NN_USUAL_NAMES},
    {.from = "row", .to = "col column", .naming = NN_USUAL_NAMES},
};

/* These end two like headings, as in node1 and node2, or Interactor A and Interactor B. */
static const char *const ENDINGS[] = {"12", "ab", "ij", "uv", "xy"};

static const char THINGS[] =
    "node vertex gene protein interactor symbol enzyme metabolite reaction pathway drug compound "
    "disease patient neuron cell region roi species taxon otu asv feature plant pollinator visitor "
    "animal insect bee bird fruit host parasite site plot island sample word language document "
    "user ind individual organization organisation firm "
    "person people student actor author character member woman customer item product movie film "
    "paper event group club company board country";
/* Of the same kind as whatever stands beside them. */
static const char RELATIVES[] = "friend partner neighbour neighbor contact alter other opponent "
                                "coauthor collaborator nomination choice target source follower";
static const char IDENTIFIERS[] = "id ids name label code";
static const char INDICES[] = "index idx edge edgeid unnamed0 t time timestamp date datetime year";
static const char WEIGHTS[] =
    "weight weights edgeweight w value strength combinedscore count frequency freq";
static const char AMOUNTS[] = "weight count counts freq frequency score strength abundance amount "
                              "volume visits interactions synapses correlation similarity";
static const char SHORT_AMOUNTS[] = "n nr r rho cor corr number total flow times";
static const char NO_WEIGHTS[] = "id year time date since stamp type sign layer pvalue pval key";

typedef enum side {
    FRONT,
    BACK
} side;

/* What is left of the key without the longest of the words that stands on that side of it. Its data
 * is NULL if none does. */
static nn_span without(nn_span key, side side, const char *words) {
    nn_span rest = nn_span_of(words), left = {nullptr, key.length};
    for (nn_span word; (word = nn_next_word(&rest)).length > 0;)
        if (word.length <= key.length && key.length - word.length < left.length &&
            memcmp(side == FRONT ? key.data : nn_span_end(key) - word.length, word.data,
                   word.length) == 0)
            left =
                (nn_span){key.data + (side == FRONT ? word.length : 0), key.length - word.length};
    return left;
}

static bool is_addition(nn_span key) {
    return key.length == 0 || nn_is_word(key, "s") || without(key, BACK, IDENTIFIERS).data ||
           without(key, BACK, THINGS).data;
}

/* "plant", of "Plant species" or "plant_id"; or empty. */
static nn_span thing_in(nn_span key) {
    nn_span rest = without(key, FRONT, THINGS);
    return (nn_span){key.data, rest.data && is_addition(rest) ? key.length - rest.length : 0};
}

static bool is_default(nn_span key) {
    nn_span number = without(key, FRONT, "v x var col column");
    uint64_t count;
    return nn_parse_count(number.data ? number : key, &count);
}

nn_meaning nn_meaning_of(nn_span heading) {
    char buffer[NN_KEY_SIZE];
    nn_span key = nn_label_key(heading, buffer);
    if (nn_is_one_of(key, WEIGHTS))
        return NN_MEANS_WEIGHT;
    if (nn_is_one_of(key, INDICES))
        return NN_MEANS_INDEX;
    if (nn_is_one_of(key, IDENTIFIERS) || thing_in(key).length > 0)
        return NN_MEANS_THING;
    if (without(key, BACK, NO_WEIGHTS).data)
        return NN_MEANS_NO_WEIGHT;
    if (without(key, BACK, AMOUNTS).data || without(key, FRONT, "numof numberof nbr").data ||
        nn_is_one_of(key, SHORT_AMOUNTS))
        return NN_MEANS_AMOUNT;
    return is_default(key) ? NN_MEANS_ANYTHING : NN_MEANS_NOTHING;
}

bool nn_lists_relatives(const nn_rows *header) {
    char buffers[2][NN_KEY_SIZE];
    nn_span first = without(nn_label_key(nn_field(header, 1), buffers[0]), FRONT, RELATIVES);
    nn_span second = without(nn_label_key(nn_field(header, 2), buffers[1]), FRONT, RELATIVES);
    return first.data && second.data && nn_is_word(first, "1") && nn_is_word(second, "2");
}

size_t nn_find_column(const nn_rows *header, const char *keys) {
    nn_span rest = nn_span_of(keys);
    for (nn_span wanted; (wanted = nn_next_word(&rest)).length > 0;) {
        for (size_t column = 0; column < header->filled; column++) {
            char key[NN_KEY_SIZE];
            if (nn_span_equal(nn_label_key(nn_field(header, column), key), wanted))
                return column;
        }
    }
    return NN_NO_COLUMN;
}

size_t nn_find_weight(const nn_rows *header) {
    return nn_find_column(header, WEIGHTS);
}

static nn_naming naming_by_ending(nn_span first, nn_span second) {
    if (first.length == 0 || first.length != second.length || nn_is_digit(*first.data))
        return NN_UNKNOWN_NAMES;
    nn_span stem = {first.data, first.length - 1};
    for (size_t i = 0; i < NN_COUNT(ENDINGS) && memcmp(first.data, second.data, stem.length) == 0;
         i++)
        if (first.data[stem.length] == ENDINGS[i][0] && second.data[stem.length] == ENDINGS[i][1] &&
            (stem.length > 0 || strchr("iu", *first.data)))
            return (stem.length > 1 && is_addition(stem)) || is_default(first) ? NN_USUAL_NAMES
                                                                               : NN_PAIRED_NAMES;
    return NN_UNKNOWN_NAMES;
}

/* The row of PAIRS that the keys fit, or their count. */
static size_t find_pair(nn_span first, nn_span second, bool *is_exact) {
    for (size_t i = 0; i < NN_COUNT(PAIRS); i++) {
        for (side side = FRONT; side <= BACK; side++) {
            nn_span rest = without(first, side, PAIRS[i].from);
            nn_span other = rest.data ? without(second, side, PAIRS[i].to) : rest;
            *is_exact = rest.length == 0;
            if (other.data && nn_span_equal(rest, other) && is_addition(rest))
                return i;
        }
    }
    return NN_COUNT(PAIRS);
}

/* `*rank` is lower for a better pair. */
static nn_ends judge_keys(nn_span first, nn_span second, size_t *rank) {
    bool is_exact;
    size_t pair = find_pair(first, second, &is_exact);
    *rank = pair + (is_exact ? 0 : NN_COUNT(PAIRS));
    if (pair < NN_COUNT(PAIRS))
        return (nn_ends){.naming = PAIRS[pair].naming, .kind = PAIRS[pair].kind};
    *rank = 2 * NN_COUNT(PAIRS);
    return (nn_ends){.naming = naming_by_ending(first, second)};
}

static bool is_word(nn_span key) {
    return key.length > 2 && !nn_is_digit(key.data[key.length - 1]) &&
           !without(key, FRONT, RELATIVES).data;
}

nn_ends nn_ends_at(const nn_rows *header, size_t from, size_t to) {
    char buffers[2][NN_KEY_SIZE];
    nn_span first = nn_label_key(nn_field(header, from), buffers[0]);
    nn_span second = nn_label_key(nn_field(header, to), buffers[1]);
    size_t rank;
    nn_ends ends = judge_keys(first, second, &rank);
    if (!ends.naming)
        ends = judge_keys(second, first, &rank);
    nn_span things[] = {thing_in(first), thing_in(second)};
    if (!ends.naming && is_word(first) && is_word(second) && !nn_span_equal(first, second) &&
        (things[0].length == 0 || !nn_span_equal(things[0], things[1])))
        ends = (nn_ends){.naming = things[0].length > 0 && things[1].length > 0 ? NN_USUAL_NAMES
                                                                                : NN_UNKNOWN_NAMES,
                         .kind = NULLNET_TWO_MODE};
    else if (!ends.naming && things[0].length > 0 && without(second, FRONT, RELATIVES).data)
        ends.naming = NN_USUAL_NAMES;
    return (nn_ends){.from = from, .to = to, .naming = ends.naming, .kind = ends.kind};
}

nn_ends nn_find_ends(const nn_rows *header) {
    char buffers[MOST_PAIRED_COLUMNS][NN_KEY_SIZE];
    nn_span keys[MOST_PAIRED_COLUMNS];
    size_t columns = NN_MIN(header->filled, MOST_PAIRED_COLUMNS), best_rank = 0, rank;
    nn_ends best = {.from = 0, .to = 1, .naming = NN_UNKNOWN_NAMES};
    for (size_t column = 0; column < columns; column++)
        keys[column] = nn_is_text(header, column)
                           ? nn_label_key(nn_field(header, column), buffers[column])
                           : nn_span_of("");
    for (size_t from = 0; from < columns; from++) {
        bool is_known = false;
        for (size_t i = 0; keys[from].length > 0 && !is_known && i < NN_COUNT(PAIRS); i++)
            is_known = without(keys[from], FRONT, PAIRS[i].from).data ||
                       without(keys[from], BACK, PAIRS[i].from).data;
        for (size_t to = 0; to < columns; to++) {
            rank = 2 * NN_COUNT(PAIRS);
            nn_ends own = is_known ? judge_keys(keys[from], keys[to], &rank)
                                   : (nn_ends){.naming = naming_by_ending(keys[from], keys[to])};
            if (own.naming > best.naming || (own.naming == best.naming && rank < best_rank)) {
                best = (nn_ends){.from = from, .to = to, .naming = own.naming, .kind = own.kind};
                best_rank = rank;
            }
        }
    }
    return best;
}
