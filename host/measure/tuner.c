#include "measure/tuner.h"

#include "base/clock.h"
#include "base/memory.h"
#include "measure/stats.h"

#include <math.h>
#include <sys/param.h>

static const struct extent local_sizes[] = {{8, 8}, {256, 1}, {32, 8}, {16, 16}, {4, 64}, {1, 64}};

enum {
    VECTOR_B = 16,
    LARGEST_ARITHMETIC_BLOCK_PX = 16,
    STEP_TRIALS = 3,
};

/* Only the candidates this near the best, after one trial, are worth a second. */
static const double contender_ratio = 1.4;
/* Quick launches are noisy and get many trials; slow ones are steady and get few. */
static const double step_race_s = 0.06;
static const double final_race_s = 0.2;
static const double slow_launch_ns = 12e6;
static const double notable_ratio = 1.1;

static void add(struct search *search, struct launch launch)
{
    for (size_t i = 0; i < search->count; i++) {
        if (launch_equal(&search->candidates[i].launch, &launch))
            return;
    }
    search->candidates[search->count++] = (struct candidate){.launch = launch};
}

/* The work-group that a block is first tried in goes first: a row for a row, else a square. */
static void add_block(struct search *search, const struct search_space *space, struct extent block,
                      bool streaming)
{
    const bool whole_lines = block.width * space->pixel_B % CACHE_LINE_B == 0;
    if (streaming && !(block.height <= space->streamable_rows && whole_lines))
        return;
    if (space->fixed_local_size.width) {
        add(search, (struct launch){space->fixed_local_size, block, streaming});
        return;
    }
    if (block.height > 1)
        add(search, (struct launch){local_sizes[0], block, streaming});
    add(search, (struct launch){space->first_local_size, block, streaming});
    for (size_t i = 0; i < COUNT_OF(local_sizes); i++)
        add(search, (struct launch){local_sizes[i], block, streaming});
}

void search_init(struct search *search, const struct search_space *space)
{
    search->count = 0;
    if (space->fixed_block.width) {
        add_block(search, space, space->fixed_block, false);
        add_block(search, space, space->fixed_block, true);
        return;
    }
    const uint32_t vector_px = VECTOR_B / space->pixel_B;
    const uint32_t line_px = CACHE_LINE_B / space->pixel_B;
    const struct launch blocks[] = {
        {.block = {1, 1}},
        {.block = {vector_px, 1}},
        {.block = {line_px, 1}},
        {.block = {line_px, 1}, .streaming = true},
        {.block = {4, 4}},
        {.block = {8, 8}},
        {.block = {line_px, MIN(4, space->pixel_B)}, .streaming = true},
    };
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        const struct extent block = blocks[i].block;
        if (block.width <= space->output_size.width && block.height <= space->output_size.height &&
            (!space->does_arithmetic || extent_area(block) <= LARGEST_ARITHMETIC_BLOCK_PX))
            add_block(search, space, block, blocks[i].streaming);
    }
}

double candidate_time_ns(const struct candidate *candidate)
{
    return candidate->trial_count ? stats_median(candidate->trials_ns, candidate->trial_count).value
                                  : INFINITY;
}

struct tuning {
    struct search *search;
    time_launch_fn time_launch;
    void *context;
};

static bool try_once(const struct tuning *tuning, struct candidate *candidate)
{
    const bool is_first = candidate->trial_count == 0;
    double *time_ns = &candidate->trials_ns[candidate->trial_count++];
    if (!tuning->time_launch(tuning->context, &candidate->launch, time_ns))
        return false;
    /* A first launch may follow a compilation, which leaves the device asleep. */
    return !is_first || *time_ns > slow_launch_ns ||
           tuning->time_launch(tuning->context, &candidate->launch, time_ns);
}

static const struct candidate *leader(const struct search *search)
{
    const struct candidate *best = &search->candidates[0];
    for (size_t i = 1; i < search->count; i++) {
        if (candidate_time_ns(&search->candidates[i]) < candidate_time_ns(best))
            best = &search->candidates[i];
    }
    return best;
}

static double quickest_trial_ns(const struct candidate *candidate)
{
    double quickest_ns = INFINITY;
    for (size_t i = 0; i < candidate->trial_count; i++)
        quickest_ns = fmin(quickest_ns, candidate->trials_ns[i]);
    return quickest_ns;
}

/* Each further trial goes to the contender for which it is most likely to change the outcome: the
 * one that has been quickest, with a handicap for the trials it has had. */
static bool race(const struct tuning *tuning, size_t most_trials, double budget_s)
{
    struct search *search = tuning->search;
    const double deadline_s = clock_now_s() + budget_s;
    while (clock_now_s() < deadline_s) {
        const double limit_ns = candidate_time_ns(leader(search)) * contender_ratio;
        struct candidate *next = NULL;
        double next_rank = INFINITY;
        size_t contenders = 0;
        for (struct candidate *at = search->candidates; at < search->candidates + search->count;
             at++) {
            const double quickest_ns = quickest_trial_ns(at);
            const double rank = quickest_ns * pow((double)at->trial_count, 0.2);
            if (quickest_ns > limit_ns)
                continue;
            contenders++;
            if (at->trial_count < most_trials && rank < next_rank) {
                next = at;
                next_rank = rank;
            }
        }
        if (!next || contenders < 2)
            break;
        if (!try_once(tuning, next))
            return false;
    }
    return true;
}

static bool try_all(const struct tuning *tuning, const struct launch *like,
                    bool (*alike)(const struct launch *, const struct launch *))
{
    for (size_t i = 0; i < tuning->search->count; i++) {
        struct candidate *candidate = &tuning->search->candidates[i];
        if (candidate->trial_count == 0 && alike(&candidate->launch, like) &&
            !try_once(tuning, candidate))
            return false;
    }
    return true;
}

static bool same_group(const struct launch *a, const struct launch *b)
{
    return extent_equal(a->local_size, b->local_size);
}

/* Some drivers compile once for every work-group shape, so the search moves along one axis at a
 * time and tries about a third of the candidates. */
static bool explore(const struct tuning *tuning)
{
    struct search *search = tuning->search;
    for (size_t i = 0; i < search->count; i++) {
        struct candidate *at = &search->candidates[i];
        if ((i == 0 || !launch_same_block(&at->launch, &at[-1].launch)) && !try_once(tuning, at))
            return false;
    }
    if (!race(tuning, STEP_TRIALS, step_race_s))
        return false;

    const struct candidate *best_block = leader(search);
    if (!try_all(tuning, &best_block->launch, launch_same_block) ||
        !race(tuning, STEP_TRIALS, step_race_s))
        return false;

    /* Only a work-group that made a difference can change which block is best. */
    const struct candidate *best_group = leader(search);
    if (candidate_time_ns(best_block) > candidate_time_ns(best_group) * notable_ratio &&
        !try_all(tuning, &best_group->launch, same_group))
        return false;
    return race(tuning, MOST_TRIALS, final_race_s);
}

bool search_run(struct search *search, time_launch_fn time_launch, void *context,
                struct launch *winner)
{
    if (search->count > 1 && !explore(&(struct tuning){search, time_launch, context}))
        return false;
    *winner = leader(search)->launch;
    return true;
}
