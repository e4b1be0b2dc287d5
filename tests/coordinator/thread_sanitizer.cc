// Debian's Abseil and gRPC are not built for ThreadSanitizer, which therefore cannot see what they
// synchronise. These functions stand in front of theirs, and tell it.
#ifdef __SANITIZE_THREAD__

#include <dlfcn.h>
#include <grpc/grpc.h>
#include <sanitizer/tsan_interface.h>

#include "absl/synchronization/mutex.h"

namespace {

// The library's function that has the caller's name.
[[gnu::noinline]] void* Namesake() {
  Dl_info caller;
  dladdr(__builtin_return_address(0), &caller);
  return dlsym(RTLD_NEXT, caller.dli_sname);
}

template <typename Result, typename... Arguments>
Result Call(void* function, Arguments... arguments) {
  return reinterpret_cast<Result (*)(Arguments...)>(function)(arguments...);
}

// Whichever thread holds the mutex may evaluate a waiter's condition.
struct Awaited {
  static bool Holds(Awaited* awaited) {
    __tsan_acquire(awaited->mutex);
    const bool holds = awaited->inner.Eval();
    __tsan_release(awaited->mutex);
    return holds;
  }

  absl::Mutex* mutex;
  const absl::Condition& inner;
  absl::Condition condition{&Holds, this};
};

struct Unlocked {
  explicit Unlocked(absl::Mutex* held) : mutex(held) { __tsan_release(mutex); }
  ~Unlocked() { __tsan_acquire(mutex); }
  absl::Mutex* mutex;
};

grpc_event Completed(const grpc_event& event) {
  if (event.type == GRPC_OP_COMPLETE) __tsan_acquire(event.tag);
  return event;
}

}  // namespace

void absl::Mutex::Lock() {
  static void* const real = Namesake();
  Call<void>(real, this);
  __tsan_acquire(this);
}

bool absl::Mutex::TryLock() {
  static void* const real = Namesake();
  const bool locked = Call<bool>(real, this);
  if (locked) __tsan_acquire(this);
  return locked;
}

void absl::Mutex::Unlock() {
  static void* const real = Namesake();
  __tsan_release(this);
  Call<void>(real, this);
}

void absl::Mutex::Await(const Condition& condition) {
  static void* const real = Namesake();
  Awaited awaited{this, condition};
  const Unlocked unlocked(this);
  Call<void>(real, this, &awaited.condition);
}

bool absl::Mutex::AwaitWithTimeout(const Condition& condition, Duration timeout) {
  static void* const real = Namesake();
  Awaited awaited{this, condition};
  const Unlocked unlocked(this);
  return Call<bool>(real, this, &awaited.condition, timeout);
}

void absl::CondVar::Wait(Mutex* mutex) {
  static void* const real = Namesake();
  const Unlocked unlocked(mutex);
  Call<void>(real, this, mutex);
}

bool absl::CondVar::WaitWithDeadline(Mutex* mutex, Time deadline) {
  static void* const real = Namesake();
  const Unlocked unlocked(mutex);
  return Call<bool>(real, this, mutex, deadline);
}

// An operation is started before its tag comes out of a completion queue.
grpc_call_error grpc_call_start_batch(grpc_call* call, const grpc_op* ops, size_t count, void* tag,
                                      void* reserved) {
  static void* const real = Namesake();
  __tsan_release(tag);
  return Call<grpc_call_error>(real, call, ops, count, tag, reserved);
}

grpc_event grpc_completion_queue_next(grpc_completion_queue* queue, gpr_timespec deadline,
                                      void* reserved) {
  static void* const real = Namesake();
  return Completed(Call<grpc_event>(real, queue, deadline, reserved));
}

// These libraries order their own memory by atomics, which nothing can stand in front of. So does
// gRPC for what it allocates for an incoming call.
extern "C" const char* __tsan_default_suppressions() {
  return "called_from_lib:libgrpc.so\n"
         "called_from_lib:libgpr.so\n"
         "called_from_lib:libupb.so\n"
         "called_from_lib:libabsl_cord.so\n"
         "called_from_lib:libabsl_graphcycles_internal.so\n"
         "called_from_lib:libabsl_status.so\n"
         "called_from_lib:libabsl_time_zone.so\n"
         "race:status_internal::Payload\n"
         "race:_Function_handler<grpc_core::Server::\n";
}

#endif
