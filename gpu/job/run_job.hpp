// Runs what an instance has posted through its processor. Every device runs this same code.
#pragma once

#include "gpu/job/engine.hpp"
#include "gpu/job/handshake.hpp"
#include "gpu/job/span_audio.hpp"

namespace heddle {

template <Processor P>
class JobRun {
public:
    HEDDLE_DSP_INLINE JobRun(const Job& job, Workspace& work)
        : job_(job),
          work_(work),
          engine_(*static_cast<Engine<P>*>(job.engine)),
          cursor_(engine_.cursor),
          posted_(acquire_posted(*job.link)) {}

    HEDDLE_DSP_INLINE void run() {
        if (posted_ == cursor_.done) {
            return;
        }
        // Each step has one call site, since the GPU's compiler inlines them all.
        const typename P::State* latest = &engine_.state;
        for (;;) {
            const bool begin_first = take_events();
            const bool frames_wait = ahead(posted_.frames, cursor_.done.frames) > 0;
            if (!begin_first && !frames_wait) {
                break;
            }
            if (!cursor_.tick_begun) {
                begin_tick();
            }
            if (!begin_first) {
                latest = &run_span();
            }
        }
        if constexpr (meter_count > 0) {
            each_lane([&](int lane) {
                if (lane < meter_count) {
                    report<float>(job_.link->meters[lane], latest->meters[lane]);
                }
            });
        }
        report_rest();
        engine_.cursor = cursor_;
        release_done(*job_.link, cursor_.done);
    }

private:
    static constexpr int inputs = P::description.inputs;
    static constexpr int keys = P::description.keys;
    static constexpr int outputs = P::description.outputs;
    static constexpr int meter_count = P::description.meters.size();
    static constexpr int control_count = control_at(P::description.parameters.size()).slot;
    static constexpr bool takes_midi = P::description.takes_midi;
    static constexpr bool takes_file = !P::description.files.empty();
    static_assert(meter_count <= max_meters && control_count <= max_controls);

    HEDDLE_DSP_INLINE Context context() const {
        return {engine_.controls, job_.rate, cursor_.clock, engine_.memory(), work_};
    }

    HEDDLE_DSP_INLINE void report_rest() {
        if constexpr (CanRest<P>) {
            const bool resting = cursor_.clock > 0 && !cursor_.file_waiting &&
                                 !engine_.controls.moving() && P::at_rest(context(), engine_.state);
            if (resting || cursor_.rest_reported) {
                const Counts where{cursor_.tick_start, resting ? cursor_.done.events : 0};
                once([&] { report(job_.link->at_rest, where); });
            }
            cursor_.rest_reported = resting;
        }
    }

    // Applies the events of the current tick. True if it stopped at one that must follow the tick's
    // beginning.
    HEDDLE_DSP_INLINE bool take_events() {
        while (cursor_.done.events != posted_.events) {
            if (ahead(next_event_frame_, cursor_.tick_start) >= tick_frames && next_event_known_) {
                return false;
            }
            const int count = min(ahead(posted_.events, cursor_.done.events), lane_count);
            fetch_events(count);
            for (int index = 0; index < count;) {
                const Event event = fetched(index);
                const int offset = ahead(event.frame, cursor_.tick_start);
                if (event.type != EventType::reset) {
                    next_event_known_ = offset >= tick_frames;
                    next_event_frame_ = event.frame;
                    if (next_event_known_ ||
                        (!cursor_.tick_begun && (offset > 0 || event.type == EventType::midi))) {
                        sync_lanes();
                        return !next_event_known_;
                    }
                }
                const int taken = aims_control(event) ? aim_controls(index, count) : 1;
                apply(event, offset);
                index += taken;
                cursor_.done.events += taken;
                if (takes_midi && event.type == EventType::midi) {
                    break;  // the processor may have used the scratch
                }
            }
        }
        next_event_known_ = false;
        sync_lanes();
        return false;
    }

    static constexpr int event_words = sizeof(Event) / sizeof(float);

    HEDDLE_DSP_INLINE void fetch_events(int count) {
        each_lane([&](int lane) {
            if (lane < count) {
                const Event event =
                    job_.link->events[(cursor_.done.events + lane) % event_capacity];
                memcpy(work_.scratch + lane * event_words, &event, sizeof event);
            }
        });
    }

    HEDDLE_DSP_INLINE Event fetched(int index) const {
        Event event;
        memcpy(&event, work_.scratch + index * event_words, sizeof event);
        return event;
    }

    // Takes together the events from `first` on that aim controls at one frame, in rising order
    // so that none comes twice. Returns how many there were.
    HEDDLE_DSP_INLINE int aim_controls(int first, int count) {
        const auto follows = [&](int index) {
            const Event before = fetched(index - 1);
            const Event event = fetched(index);
            return aims_control(event) && event.frame == before.frame && event.slot > before.slot;
        };
        const int end = lowest(generate([&](int index) {
            return index > first && index < count && !follows(index) ? index : count;
        }));
        engine_.controls.aim(end - first, [&](int lane) {
            const Event event = fetched(first + lane);
            return Controls::Aim{{event.slot},
                                 event.aim.value,
                                 event.aim.glide,
                                 event.type == EventType::logarithmic};
        });
        return end - first;
    }

    HEDDLE_DSP_INLINE void apply(const Event& event, int offset) {
        switch (event.type) {
            case EventType::reset:
                cursor_ = {{event.frame, cursor_.done.events},
                           event.frame,
                           event.ring_position,
                           0,
                           false,
                           false,
                           cursor_.rest_reported};
                zero(engine_.controls);
                zero(engine_.state);
                break;
            case EventType::linear:
            case EventType::logarithmic:
                break;  // see aim_controls()
            case EventType::midi:
                if constexpr (takes_midi) {
                    sync_lanes();
                    P::receive(context(), engine_.state, offset, event.midi);
                }
                break;
            case EventType::slept:
                cursor_.clock += event.frames_slept;
                if constexpr (CanSkip<P>) {
                    P::skip(engine_.state, event.frames_slept);
                }
                break;
            case EventType::file_data:
                once([&] { engine_.file.data = event.pointer; });
                break;
            case EventType::file_work:
                once([&] { engine_.file.work = event.pointer; });
                cursor_.file_waiting = true;
                break;
        }
    }

    HEDDLE_DSP_INLINE void begin_tick() {
        const bool fresh = cursor_.clock == 0;
        bool retune = fresh || engine_.controls.moving();
        if (retune) {
            engine_.controls.step(control_count, fresh);
        }
        if constexpr (takes_file) {
            if (cursor_.file_waiting) {
                P::attach(context(), engine_.state, engine_.file);
                sync_lanes();
                cursor_.file_waiting = false;
                retune = true;
            }
        }
        if (retune) {
            P::retune(context(), engine_.state);
            sync_lanes();
        }
        cursor_.tick_begun = true;
    }

    HEDDLE_DSP_INLINE const P::State& run_span() {
        const int present = ahead(posted_.frames, cursor_.tick_start);
        const bool preview = present < tick_frames;
        int ticks = min(present / tick_frames, max_span_ticks);
        if (preview || engine_.controls.moving() || cursor_.file_waiting) {
            ticks = 1;
        } else if (next_event_known_) {
            ticks = min(ticks, ahead(next_event_frame_, cursor_.tick_start) / tick_frames);
        }
        const int frames = min(present, ticks * tick_frames);

        const SpanAudio audio{job_,
                              work_,
                              cursor_.ring_position,
                              ticks,
                              ahead(cursor_.done.frames, cursor_.tick_start),
                              frames};
        audio.fetch<inputs, keys>(engine_.controls);
        if (preview) {
            copy(engine_.preview, engine_.state);
        }
        typename P::State& state = preview ? engine_.preview : engine_.state;
        P::process(Span{context(), ticks, preview}, state);
        audio.deliver<inputs, keys, outputs>(engine_.controls);

        cursor_.done.frames = cursor_.tick_start + frames;
        if (!preview) {
            cursor_.tick_start += frames;
            cursor_.clock += frames;
            cursor_.ring_position += frames;
            if (cursor_.ring_position >= job_.ring_frames) {
                cursor_.ring_position -= job_.ring_frames;
            }
            cursor_.tick_begun = false;
        }
        return state;
    }

    const Job& job_;
    Workspace& work_;
    Engine<P>& engine_;
    Cursor cursor_;
    const Counts posted_;
    // Saves reading an event of a later tick across the bus again.
    bool next_event_known_ = false;
    std::uint32_t next_event_frame_ = 0;
};

}  // namespace heddle
