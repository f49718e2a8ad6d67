// Many envs on a pool of threads. The caller's thread is one of them, whenever Python has no work.
#include <pthread.h>
#include <stdlib.h>

#include "env.h"

// An idle thread watches for work this often before it sleeps. That is about as long as the caller
// takes between two steps, and waking a thread takes longer.
enum { SPINS = 4000 };
enum { NOTHING_LEFT = -1 };

// Each env is in at most one queue at a time.
typedef struct {
    u32 *items;
    u32 first, length;
} Queue;

// What a finished step leaves for NumPy to read, for each env.
typedef struct {
    f64 reward;
    s64 frames;
    s64 status;
    s64 finished_as;  // counts up from 1 in the order of finishing; 0 while the step is under way
} Result;

typedef struct {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    u64 changes;  // what `changed` signals, for threads that spin
    Env **envs;
    Result *results;
    u32 size, running, thread_count;
    s64 finished;
    bool closing;
    Queue ready, for_python;
    pthread_t *threads;
} Batch;

static void push(Batch *batch, Queue *queue, u32 env) {
    queue->items[(queue->first + queue->length++) % batch->size] = env;
}

static u32 pop(Batch *batch, Queue *queue) {
    u32 env = queue->items[queue->first];
    queue->first = (queue->first + 1) % batch->size, queue->length--;
    return env;
}

// The next three are called with the lock held.

static void announce(Batch *batch) {
    __atomic_fetch_add(&batch->changes, 1, __ATOMIC_RELAXED);
    pthread_cond_broadcast(&batch->changed);
}

static void await_change(Batch *batch) {
    u64 seen = batch->changes;
    pthread_mutex_unlock(&batch->lock);
    for (u32 i = 0; i < SPINS && __atomic_load_n(&batch->changes, __ATOMIC_RELAXED) == seen; i++) {
#if defined(__x86_64__)
        __builtin_ia32_pause();
#endif
    }
    pthread_mutex_lock(&batch->lock);
    if (batch->changes == seen) pthread_cond_wait(&batch->changed, &batch->lock);
}

static void advance_one(Batch *batch) {
    u32 index = pop(batch, &batch->ready);
    Env *env = batch->envs[index];
    batch->running++;
    pthread_mutex_unlock(&batch->lock);
    Status status = env_advance(env);
    pthread_mutex_lock(&batch->lock);
    batch->running--;
    batch->results[index] = (Result){env->reward, env->counts.frames, status, 0};
    if (status == DONE)
        batch->results[index].finished_as = ++batch->finished;
    else
        push(batch, &batch->for_python, index);
    announce(batch);
}

static void *work(void *argument) {
    Batch *batch = argument;
    pthread_mutex_lock(&batch->lock);
    while (!batch->closing) (batch->ready.length ? advance_one : await_change)(batch);
    pthread_mutex_unlock(&batch->lock);
    return NULL;
}

// Has some envs go on: each with a new step if `buttons` is given, or else with the one it is in.
EXPORT void batch_start(Batch *batch, const u32 *indices, const u8 *buttons, u32 count) {
    pthread_mutex_lock(&batch->lock);
    for (u32 i = 0; i < count; i++) {
        Env *env = batch->envs[indices[i]];
        if (buttons)
            env->phase = PHASE_PRESS, env->step->frames = 0, env->step->buttons = buttons[i];
        batch->results[indices[i]].finished_as = 0;
        push(batch, &batch->ready, indices[i]);
    }
    announce(batch);
    pthread_mutex_unlock(&batch->lock);
}

// Works until an env needs Python, and returns it. Returns NOTHING_LEFT once so many more steps
// have finished, or none is under way.
EXPORT s32 batch_work(Batch *batch, s64 steps) {
    pthread_mutex_lock(&batch->lock);
    s64 finished = batch->finished + steps;
    while (!batch->for_python.length && batch->finished < finished &&
           (batch->ready.length || batch->running))
        (batch->ready.length ? advance_one : await_change)(batch);
    s32 env = batch->for_python.length ? (s32)pop(batch, &batch->for_python) : NOTHING_LEFT;
    pthread_mutex_unlock(&batch->lock);
    return env;
}

EXPORT void batch_close(Batch *batch) {
    pthread_mutex_lock(&batch->lock);
    batch->closing = true;
    announce(batch);
    pthread_mutex_unlock(&batch->lock);
    for (u32 i = 0; i < batch->thread_count; i++) pthread_join(batch->threads[i], NULL);
    pthread_cond_destroy(&batch->changed);
    pthread_mutex_destroy(&batch->lock);
    free(batch->threads), free(batch->ready.items), free(batch->for_python.items), free(batch);
}

// Starts `threads` besides the caller's. The caller keeps both arrays alive.
EXPORT Batch *batch_open(Env **envs, Result *results, u32 size, u32 threads) {
    Batch *batch = calloc(1, sizeof *batch);
    if (!batch) return NULL;
    batch->envs = envs, batch->results = results, batch->size = size;
    pthread_mutex_init(&batch->lock, NULL);
    pthread_cond_init(&batch->changed, NULL);
    batch->ready.items = calloc(size, sizeof(u32));
    batch->for_python.items = calloc(size, sizeof(u32));
    batch->threads = calloc(threads + 1, sizeof(pthread_t));
    bool is_whole = batch->ready.items && batch->for_python.items && batch->threads;
    while (is_whole && batch->thread_count < threads) {
        is_whole = !pthread_create(&batch->threads[batch->thread_count], NULL, work, batch);
        batch->thread_count += is_whole;
    }
    if (is_whole) return batch;
    batch_close(batch);
    return NULL;
}
