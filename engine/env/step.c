#include "step.h"

static void run(Step *step, u32 frames, u32 buttons, bool draw) {
    machine_run(step->reader.machine, frames, buttons | step->held, draw);
    memo_forget(&step->reader);
    step->frames += frames;
}

Status step_advance(Step *step) {
    Reader *reader = &step->reader;
    Machine *machine = reader->machine;
    machine->unseen = true;
    if (!step->frames) {
        memo_forget(reader);
        Value value = memo_look_up(reader, step->press_rule);
        if (value == MISSING) return NEEDS_QUERY;
        const PressRule *rule = (const PressRule *)memo_bytes(reader->memo, value);
        step->hold = step->buttons & rule->quick_buttons ? rule->quick_frames : step->usual_hold;
        step->held = rule->held;
        run(step, step->hold, step->buttons, false);
        run(step, step->least_frames - step->seen_frames - step->hold, 0, false);
    }
    while (step->waits && step->frames + step->seen_frames < step->most_frames && !machine->fault) {
        Value takes_input = memo_look_up(reader, step->takes_input);
        if (takes_input == MISSING) return NEEDS_QUERY;
        if (*memo_bytes(reader->memo, takes_input)) break;
        run(step, step->poll_frames, 0, false);
    }
    machine->unseen = false;
    run(step, step->seen_frames, 0, step->draws);
    return machine->fault ? FAULTED : DONE;
}
